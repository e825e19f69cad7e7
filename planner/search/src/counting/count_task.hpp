#pragma once

#include <memory>

#include "counting/linear_task.hpp"
#include "engine/effort.hpp"

namespace ploy::detail {

class StateSpace;

/// A LinearTask under one query: what each column costs there, and which may be used.
class CountTask {
public:
    explicit CountTask(std::pmr::memory_resource* memory) : costs_(memory), usable_(memory) {}

    /// Takes the Domain's LinearTask for the goal if the query fits it, and else makes one.
    Effort reset(const StateSpace& space);

    const LinearTask& operator*() const { return *linear_; }
    const LinearTask* operator->() const { return linear_.get(); }
    /// The least that one use costs.
    [[nodiscard]] const IdArray<ColumnId, double>& costs() const { return costs_; }
    [[nodiscard]] bool usable(ColumnId column) const { return usable_[column] != 0; }
    /// The least sum of those costs that is at least `bound`.
    [[nodiscard]] double round_cost(double bound) const;
    /// The column of `Query::via`, if it has exactly one.
    [[nodiscard]] ColumnId via() const { return via_; }
    [[nodiscard]] std::size_t bytes() const { return 9 * costs_.size() + (is_own_ ? 200 * linear_->size : 0); }

private:
    [[nodiscard]] double trip_length(const StateSpace& space, const Column& trip) const;

    std::shared_ptr<const LinearTask> linear_;
    bool is_own_ = false;
    IdArray<ColumnId, double> costs_;
    IdArray<ColumnId, std::uint8_t> usable_;
    double cost_step_ = 0;
    ColumnId via_;
};

}  // namespace ploy::detail
