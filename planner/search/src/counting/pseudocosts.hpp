#pragma once

#include "counting/count_bounds.hpp"

namespace ploy::detail {

/// How much branching on each column has raised the bound, down and up. The best column to branch on raises both.
class Pseudocosts {
public:
    explicit Pseudocosts(std::pmr::memory_resource* memory) : gains_(memory) {}

    void reset(std::size_t columns) { gains_.assign(columns, {}); }
    void note(const Limit& limit, double gain) {
        Mean& mean = limit.at_most ? gains_[limit.column].down : gains_[limit.column].up;
        mean.value += (gain - mean.value) / ++mean.samples;
    }
    /// Infinite until both ways have been tried. A gain under `least` counts as that.
    [[nodiscard]] double score(ColumnId column, double least) const {
        const auto& [down, up] = gains_[column];
        return down.samples == 0 || up.samples == 0 ? infinity
                                                    : std::max(down.value, least) * std::max(up.value, least);
    }

private:
    struct Mean {
        double value = 0;
        double samples = 0;
    };
    struct Gains {
        Mean down;
        Mean up;
    };

    IdArray<ColumnId, Gains> gains_;
};

}  // namespace ploy::detail
