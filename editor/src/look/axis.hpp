#pragma once

#include <vector>

namespace ploy::editor {

/// A scale with round numbers at its ticks.
struct PlotAxis {
    double low = 0;
    double high = 1;
    /// Between ticks: 1, 2 or 5 times a power of ten.
    double step = 1;

    /// The shortest that holds both numbers with about that many steps.
    [[nodiscard]] static PlotAxis around(double least, double most, int steps);

    [[nodiscard]] std::vector<double> ticks() const;
    /// 0 at the low end and 1 at the high.
    [[nodiscard]] double share_of(double value) const { return (value - low) / (high - low); }
    /// The finest difference that a pointer can choose.
    [[nodiscard]] double grain() const { return step / 20; }
    /// The nearest multiple of the grain, as a short decimal.
    [[nodiscard]] double snapped(double value) const;
};

/// Without the error of binary arithmetic, so that 0.3 is not saved as 0.30000000000000004.
[[nodiscard]] double tidy_number(double value);

}  // namespace ploy::editor
