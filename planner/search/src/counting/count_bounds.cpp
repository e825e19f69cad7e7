#include "counting/count_bounds.hpp"

namespace ploy::detail {

Effort CountBounds::set_state(const LinearTask& task, const Word* state, bool travels) {
    travels_ = travels;
    values_.resize(task.quantities.size());
    deficits_.resize(task.thresholds.size());
    first_demands_.assign(task.quantities.size(), {.least_net = -infinity});
    for (const QuantityId id : task.quantities.ids()) {
        const Quantity& quantity = task.quantities[id];
        const bool ignored = !travels && quantity.positions != 0;
        const double value = values_[id] = ignored ? 1 : quantity.value(state);
        for (std::size_t i = quantity.first_threshold; i < quantity.last_threshold; ++i) {
            const double deficit = task.thresholds[ThresholdId(i)].deficit(value);
            deficits_[ThresholdId(i)] =
                deficit > 0 || quantity.goal.valid() ? round_up(deficit, quantity.step) : deficit;
        }
        if (ignored || quantity.balance.empty()) continue;
        first_demands_[id].least_net =
            quantity.floor >= value ? 0 : round_up(shortfall(quantity.floor, value), quantity.step);
        first_demands_[id].balanced = true;
    }
    return 12 * values_.size() + 5 * deficits_.size();
}

void CountBounds::enqueue(QuantityId quantity) {
    if (!std::exchange(demands_[quantity].queued, true)) queue_.push_back(quantity);
}

void CountBounds::require(const LinearTask& task, ThresholdId threshold) {
    if (deficits_[threshold] <= 0 || std::exchange(listed_[threshold], 1) != 0) return;
    landmarks_.push_back(threshold);
    ThresholdId& highest = demands_[task.thresholds[threshold].quantity].highest_landmark;
    if (!highest.valid() || highest < threshold) highest = threshold;
}

void CountBounds::raise(const LinearTask& task, ColumnId column, double count) {
    const double before = low_[column];
    if (count <= before) return;
    low_[column] = count;
    feasible_ = feasible_ && count <= high_[column];
    if (before == 0) {
        for (const ThresholdId need : task.columns[column].needs) require(task, need);
    }
    for (const Change& change : task.columns[column].changes) {
        Demand& demand = demands_[change.quantity];
        if (change.gain >= 0 || !demand.balanced) continue;
        demand.used -= change.gain * (count - before);
        // Once something has lowered it, it never ends under its floor, even if it starts there.
        const Quantity& quantity = task.quantities[change.quantity];
        if (before == 0 && quantity.floor > values_[change.quantity]) {
            const double to_floor = round_up(shortfall(quantity.floor, values_[change.quantity]), quantity.step);
            demand.least_net = std::max(demand.least_net, to_floor);
        }
        if (demand.least_net + demand.used > 0) enqueue(change.quantity);
    }
    effort_ += 10 + 4 * task.columns[column].changes.size();
}

void CountBounds::cover(const LinearTask& task, QuantityId quantity, double amount, ThresholdId threshold) {
    const Change* first = nullptr;
    bool several = false;
    for (const Change& change : task.quantities[quantity].raisers) {
        effort_ += 4;
        if (high_[change.column] == 0 || (threshold.valid() && !change.can_precede(threshold))) continue;
        const std::vector<ThresholdId>& needs = task.columns[change.column].needs;
        if (!first) {
            first = &change;
            shared_needs_.assign(needs.begin(), needs.end());
            continue;
        }
        several = true;
        for (ThresholdId& shared : shared_needs_) {
            const auto same = std::ranges::find(needs, task.thresholds[shared].quantity,
                                                [&task](ThresholdId need) { return task.thresholds[need].quantity; });
            shared = same == needs.end() ? ThresholdId() : std::min(shared, *same);
        }
        std::erase(shared_needs_, ThresholdId());
        if (shared_needs_.empty()) break;
    }
    if (!first) {
        feasible_ = false;
    } else if (!several) {
        raise(task, first->column, times_to_cover(amount, first->gain));
    } else {
        for (const ThresholdId need : shared_needs_) require(task, need);
    }
    effort_ += 15;
}

bool CountBounds::propagate(const CountTask& task, std::span<const Limit> limits) {
    return propagate_from(task, task->goal, limits);
}

bool CountBounds::propagate_to(const CountTask& task, ThresholdId threshold, std::span<const Limit> limits) {
    return propagate_from(task, {&threshold, 1}, limits);
}

double CountBounds::least_gain(QuantityId quantity) const {
    const Demand& demand = demands_[quantity];
    const double for_landmark = demand.highest_landmark.valid() ? deficits_[demand.highest_landmark] : 0;
    return std::isinf(demand.least_net) ? for_landmark
                                        : std::max(for_landmark, shortfall(demand.used, -demand.least_net));
}

bool CountBounds::propagate_from(const CountTask& task, std::span<const ThresholdId> goal,
                                 std::span<const Limit> limits) {
    demands_ = first_demands_;
    low_.assign(task->columns.size(), 0);
    high_.resize(task->columns.size());
    for (const ColumnId column : high_.ids()) {
        high_[column] = task.usable(column) && (travels_ || !task->columns[column].destination) ? infinity : 0;
    }
    listed_.assign(task->thresholds.size(), 0);
    landmarks_.clear();
    queue_.clear();
    feasible_ = true;
    effort_ += 50 + demands_.size() + 2 * low_.size();
    for (const Limit& limit : limits) {
        if (limit.at_most) high_[limit.column] = std::min(high_[limit.column], limit.count);
    }
    for (const ThresholdId need : goal) {
        Demand& demand = demands_[task->thresholds[need].quantity];
        if (demand.balanced) demand.least_net = std::max(demand.least_net, deficits_[need]);
        require(*task, need);
    }
    for (const Limit& limit : limits) {
        if (!limit.at_most) raise(*task, limit.column, limit.count);
    }

    // Recipes that feed each other could raise their bounds for ever. The linear programme settles those.
    const std::size_t most_rounds = 64 + 8 * demands_.size();
    for (std::size_t landmark = 0, round = 0; feasible_;) {
        if (landmark < landmarks_.size()) {
            const ThresholdId threshold = landmarks_[landmark++];
            cover(*task, task->thresholds[threshold].quantity, deficits_[threshold], threshold);
        } else if (round < std::min(queue_.size(), most_rounds)) {
            const QuantityId quantity = queue_[round++];
            Demand& demand = demands_[quantity];
            demand.queued = false;
            const double amount = shortfall(demand.used, -demand.least_net);
            if (amount > 0) cover(*task, quantity, amount, {});
        } else {
            break;
        }
    }
    return feasible_;
}

}  // namespace ploy::detail
