#pragma once

#include "counting/linear_task.hpp"
#include "engine/effort.hpp"

namespace ploy::detail {

/// How many times a column is used. A linear programme gives fractions.
struct Use {
    ColumnId column;
    double count = 0;
};

/// Which of a set of uses could happen if nothing were ever used up. One that cannot needs something that only it, or
/// others like it, would give: the iron for the pick that mines the iron.
class Supply {
public:
    explicit Supply(std::pmr::memory_resource* memory) : gained_(memory), stuck_(memory) {}

    /// `deficit` gives each threshold's.
    template <class Deficit>
    Effort find(const LinearTask& task, std::span<const Use> uses, Deficit deficit) {
        gained_.assign(task.quantities.size(), 0);
        // Those far from the goal come last, and tend to happen first.
        stuck_.assign(uses.rbegin(), uses.rend());
        Effort effort = gained_.size() / 4;
        for (std::size_t before = 0; before != stuck_.size();) {
            before = stuck_.size();
            effort += 15 * before;
            std::erase_if(stuck_, [&](const Use& use) {
                if (use.count == 0) return true;
                const Column& column = task.columns[use.column];
                for (const ThresholdId need : column.needs) {
                    if (!covers(task, need, deficit(need))) return false;
                }
                for (const Change& change : column.changes) {
                    if (change.gain > 0) gained_[change.quantity] += change.gain * use.count;
                }
                return true;
            });
        }
        return effort;
    }

    [[nodiscard]] bool covers(const LinearTask& task, ThresholdId threshold, double deficit) const {
        return gained_[task.thresholds[threshold].quantity] >= deficit * (1 - 1e-7);
    }
    [[nodiscard]] std::span<const Use> stuck() const { return stuck_; }

private:
    IdArray<QuantityId, double> gained_;
    Array<Use> stuck_;
};

}  // namespace ploy::detail
