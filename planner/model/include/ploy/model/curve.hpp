#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/diagnostic.hpp"

namespace ploy::model {

inline constexpr std::size_t most_curve_points = 1000;

/// The mistakes in the points of the curve at `path`.
[[nodiscard]] Diagnostics check_points(const Curve& curve, const Path& path);

/// The function that a curve stands for. It is a view of a table, which must outlive it.
class CurveFunction {
public:
    /// Points that `check_points` refuses are left out, and a curve with none left is 0 everywhere.
    [[nodiscard]] static std::vector<double> table_of(const Curve& curve);
    explicit CurveFunction(std::span<const double> table) : table_(table) {}

    /// NaN for NaN. It has the same bits on every platform.
    [[nodiscard]] double operator()(double input) const;
    /// Bounds on the outputs for inputs from `low` to `high`.
    [[nodiscard]] std::pair<double, double> outputs(double low, double high) const;
    /// Whether it does so anywhere.
    [[nodiscard]] bool rises() const;
    [[nodiscard]] bool falls() const;

private:
    /// A row of the table: a point, and the stretch from it to the next.
    struct Knot {
        double input;
        double output;
        /// The slopes at the two ends of the stretch, as multiples of its mean slope. A straight one has 1 and 1.
        double leaving;
        double arriving;
    };
    static constexpr std::size_t columns = 4;

    [[nodiscard]] std::size_t size() const { return table_.size() / columns; }
    [[nodiscard]] Knot knot(std::size_t index) const;
    /// How many points have this input or a lower one.
    [[nodiscard]] std::size_t points_up_to(double input) const;
    /// The output, widened by what rounding could add to those of nearby inputs.
    [[nodiscard]] std::pair<double, double> around(double input) const;

    std::span<const double> table_;
};

}  // namespace ploy::model
