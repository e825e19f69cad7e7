#pragma once

#include "counting/count_task.hpp"

namespace ploy::detail {

/// A choice made in branching: a column is used at least so many times, or at most.
struct Limit {
    ColumnId column;
    double count = 0;
    bool at_most = false;
};

/// What any plan from a state must do, by working back from the goal as a player reads recipes: three more planks take
/// a whole log, and only a table makes a pickaxe. It rounds at each step, which a linear programme cannot.
class CountBounds {
public:
    explicit CountBounds(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// With `travels` false, the agent counts as being everywhere, and makes no moves.
    Effort set_state(const LinearTask& task, const Word* state, bool travels);
    /// False if no plan keeps within the limits.
    bool propagate(const CountTask& task, std::span<const Limit> limits);
    /// The same for the steps up to when a threshold is first reached, in place of the goal.
    bool propagate_to(const CountTask& task, ThresholdId threshold, std::span<const Limit> limits);

    [[nodiscard]] double value(QuantityId quantity) const { return values_[quantity]; }
    /// What must be gained to reach it: above 0 unless it is met.
    [[nodiscard]] double deficit(ThresholdId threshold) const { return deficits_[threshold]; }
    // After `propagate`.
    [[nodiscard]] double low(ColumnId column) const { return low_[column]; }
    [[nodiscard]] double high(ColumnId column) const { return high_[column]; }
    /// The least that all a plan's changes to the quantity add up to.
    [[nodiscard]] double least_net(QuantityId quantity) const { return demands_[quantity].least_net; }
    /// The least that its raisers gain.
    [[nodiscard]] double least_gain(QuantityId quantity) const;
    /// The unmet thresholds that every plan reaches at some time.
    [[nodiscard]] std::span<const ThresholdId> landmarks() const { return landmarks_; }
    [[nodiscard]] bool is_landmark(const LinearTask& task, ThresholdId threshold) const {
        const ThresholdId highest = demands_[task.thresholds[threshold].quantity].highest_landmark;
        return highest.valid() && highest >= threshold;
    }
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }

private:
    struct Demand {
        double least_net = 0;
        /// What the columns use up at their lower bounds.
        double used = 0;
        ThresholdId highest_landmark;
        /// It has a balance row.
        bool balanced = false;
        bool queued = false;
    };

    bool propagate_from(const CountTask& task, std::span<const ThresholdId> goal, std::span<const Limit> limits);
    void raise(const LinearTask& task, ColumnId column, double count);
    void require(const LinearTask& task, ThresholdId threshold);
    void enqueue(QuantityId quantity);
    /// The quantity's raisers must gain this much, before it first reaches `threshold` if that is valid.
    void cover(const LinearTask& task, QuantityId quantity, double amount, ThresholdId threshold);

    std::pmr::memory_resource* memory_;
    IdArray<QuantityId, double> values_{memory_};
    IdArray<ThresholdId, double> deficits_{memory_};
    /// With no goal and no column used.
    IdArray<QuantityId, Demand> first_demands_{memory_};
    IdArray<QuantityId, Demand> demands_{memory_};
    IdArray<ColumnId, double> low_{memory_};
    IdArray<ColumnId, double> high_{memory_};
    IdArray<ThresholdId, std::uint8_t> listed_{memory_};
    Array<ThresholdId> landmarks_{memory_};
    Array<QuantityId> queue_{memory_};
    Array<ThresholdId> shared_needs_{memory_};
    bool travels_ = true;
    bool feasible_ = true;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
