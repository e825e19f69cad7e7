#include "heuristics/relaxed_plan.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

/// Sums are kept under this, so that only a dead end is infinite.
constexpr double largest_estimate = 1e200;

/// It lowers something that the goal wants, and that nothing raises.
bool is_lost_for_good(const LinearTask& task, const Change& change) {
    const Quantity& quantity = task.quantities[change.quantity];
    return change.gain < 0 && quantity.goal.valid() && quantity.raisers.empty();
}

}  // namespace

void RelaxedPlan::reset(const Problem& problem, double bias) {
    const LinearTask& task = *problem.counts;
    costs_ = problem.counts.costs();
    first_pending_.clear();
    double total = 0;
    double actions = 0;
    for (const ColumnId id : task.columns.ids()) {
        const Column& column = task.columns[id];
        first_pending_.push_back({.unmet = static_cast<std::uint32_t>(column.needs.size()) + !problem.counts.usable(id),
                                  .may_spoil = std::ranges::any_of(column.changes, [&](const Change& change) {
                                      return is_lost_for_good(task, change);
                                  })});
        if (!column.action.valid()) continue;
        // The least that a varying cost can be is often 0, which would say nothing.
        const Operator& op = problem.space.search_data()[column.action];
        if (!op.fixed_cost) costs_[id] = std::fmax(costs_[id], op.cost->evaluate(problem.space.start()));
        total += costs_[id] = std::min(costs_[id], 1e100);
        ++actions;
    }
    surcharge_ = bias * (total > 0 ? total / actions : 1);
    for (const ColumnId id : task.columns.ids()) costs_[id] += task.columns[id].action.valid() ? surcharge_ : 0;
    repeats_.assign(problem.space.search_data().domain().actions.size(), 0);
    helpful_.clear();
    effort_ += 20 * task.columns.size();
}

double RelaxedPlan::present_gain(const Problem& problem, const Word* state, const Change& change) {
    const DomainData& domain = problem.space.search_data().domain();
    const Operator& op = problem.space.search_data()[problem.counts->columns[change.column].action];
    after_.assign(state, state + problem.space.words());
    for (const auto& [fact, code] : op.constants) domain.fields[fact.index()].write_code(after_.data(), code);
    for (const ComputedEffect& update : op.updates) {
        const double value = update.value->evaluate({state, after_.size()});
        const Interval range = domain.ranges[update.fact.index()];
        if (!std::isnan(value))
            domain.fields[update.fact.index()].write(after_.data(), std::clamp(value, range.low, range.high));
    }
    effort_ += 30 + 30 * op.updates.size();
    const Quantity& quantity = problem.counts->quantities[change.quantity];
    return quantity.value(after_.data()) - quantity.value(state);
}

void RelaxedPlan::fire(const Problem& problem, const Word* state, ColumnId column) {
    const LinearTask& task = *problem.counts;
    effort_ += 6 + 2 * task.columns[column].changes.size();
    const auto spoils_goal = [&](const Change& change) {
        const Quantity& quantity = task.quantities[change.quantity];
        return is_lost_for_good(task, change) && reached_[quantity.goal].deficit > change.gain;
    };
    if (pending_[column].may_spoil && std::ranges::any_of(task.columns[column].changes, spoils_goal)) return;
    for (const Change& change : task.columns[column].changes) {
        if (change.gain <= 0) continue;
        const Quantity& quantity = task.quantities[change.quantity];
        std::optional<double> gain;
        for (std::size_t i = quantity.last_threshold; i-- > quantity.first_threshold;) {
            const ThresholdId threshold(i);
            Reached& reached = reached_[threshold];
            if (reached.deficit <= 0) break;
            effort_ += 4;
            if (reached.settled || task.thresholds[threshold].deficit(change.most_after) > 0) continue;
            if (!gain)
                gain = change.least == change.gain || quantity.is_flag() ? change.gain
                                                                         : present_gain(problem, state, change);
            // With no gain at present, it is taken to need steps that bring its gain up to 1.
            const double repeats = *gain > 0 ? times_to_cover(reached.deficit, *gain)
                                             : times_to_cover(reached.deficit, std::min(change.gain, 1.0)) + 1 - *gain;
            const double cost = std::min(pending_[column].cost_of_needs + repeats * costs_[column], largest_estimate);
            if (cost >= reached.cost) continue;
            reached.cost = cost;
            reached.repeats = repeats;
            reached.supporter = column;
            heap_.emplace_back(cost, threshold);
            std::ranges::push_heap(heap_, std::greater());
            effort_ += 35;
        }
    }
}

void RelaxedPlan::settle(const Problem& problem, const Word* state, ThresholdId threshold) {
    const std::vector<ColumnId>& users = problem.counts->users[threshold];
    reached_[threshold].settled = true;
    for (const ColumnId column : users) {
        pending_[column].cost_of_needs += reached_[threshold].cost;
        if (--pending_[column].unmet == 0) fire(problem, state, column);
    }
    effort_ += 3 + 2 * users.size();
}

bool RelaxedPlan::settle_up_to(const Problem& problem, const Word* state, ThresholdId wanted) {
    while (!reached_[wanted].settled) {
        if (heap_.empty()) return false;
        std::ranges::pop_heap(heap_, std::greater());
        const ThresholdId next = heap_.back().second;
        heap_.pop_back();
        if (!reached_[next].settled) settle(problem, state, next);
    }
    return true;
}

double RelaxedPlan::extract(const LinearTask& task, std::span<const ThresholdId> goal) {
    double total = 0;
    stack_.assign(goal.begin(), goal.end());
    while (!stack_.empty()) {
        Reached& reached = reached_[stack_.back()];
        stack_.pop_back();
        if (!reached.supporter.valid() || std::exchange(reached.in_plan, true)) continue;
        const Column& column = task.columns[reached.supporter];
        double& count = pending_[reached.supporter].count;
        if (count == 0) stack_.insert(stack_.end(), column.needs.begin(), column.needs.end());
        const double bulk = std::min(reached.repeats * (1 + reached.further / reached.deficit), 1e15);
        for (const Change& change : column.changes) {
            if (change.gain < 0 && change.own_need.valid())
                reached_[change.own_need].further -= change.gain * (bulk - 1);
        }
        total += std::max(reached.repeats - count, 0.0) * costs_[reached.supporter];
        count = std::max(count, reached.repeats);
        effort_ += 25;
        if (!column.action.valid()) continue;
        double& repeats = repeats_[column.action.index()];
        if (repeats == 0) helpful_.push_back(column.action);
        repeats = repeats == 0 ? bulk : std::min(repeats, bulk);
    }
    return std::min(total, largest_estimate);
}

double RelaxedPlan::extract_via(const Problem& problem, const Word* state) {
    const ColumnId via = problem.counts.via();
    if (!via.valid() || !problem.space.awaits_via(state)) return 0;
    const Column& column = problem.counts->columns[via];
    for (const ThresholdId need : column.needs) {
        if (!settle_up_to(problem, state, need)) return infinity;
    }
    if (std::exchange(pending_[via].count, 1) > 0) return 0;
    repeats_[column.action.index()] = 1;
    helpful_.push_back(column.action);
    return costs_[via] + extract(*problem.counts, column.needs);
}

double RelaxedPlan::evaluate(const Problem& problem, const Word* state, Estimate estimate) {
    const LinearTask& task = *problem.counts;
    for (const ActionId action : helpful_) repeats_[action.index()] = 0;
    helpful_.clear();
    heap_.clear();
    pending_ = first_pending_;
    reached_.resize(task.thresholds.size());
    for (const Quantity& quantity : task.quantities) {
        const double value = quantity.value(state);
        for (std::size_t i = quantity.first_threshold; i < quantity.last_threshold; ++i) {
            const double deficit = task.thresholds[ThresholdId(i)].deficit(value);
            reached_[ThresholdId(i)] = {.cost = deficit > 0 ? infinity : 0, .deficit = deficit};
        }
        effort_ += 5 + (quantity.decimal && quantity.terms.size() > 1 ? 30 : 2) * quantity.terms.size() +
                   3 * quantity.code.size();
    }
    effort_ += 50 + 5 * reached_.size() + 2 * pending_.size();
    for (const ColumnId column : task.columns.ids()) {
        if (first_pending_[column].unmet == 0) fire(problem, state, column);
    }
    for (const ThresholdId threshold : task.thresholds.ids()) {
        if (reached_[threshold].deficit <= 0) settle(problem, state, threshold);
    }

    double sum = 0;
    std::pair<double, ThresholdId> nearest{infinity, {}};
    gap_ = 0;
    for (const ThresholdId wanted : task.goal) {
        if (!settle_up_to(problem, state, wanted)) return infinity;
        const Reached& reached = reached_[wanted];
        if (!reached.supporter.valid()) continue;
        const double step = costs_[reached.supporter];
        sum += reached.cost;
        gap_ += reached.repeats * (step + surcharge_);
        nearest = std::min(nearest, {pending_[reached.supporter].cost_of_needs + step, wanted});
    }
    if (estimate == Estimate::nearest_goal && nearest.second.valid()) {
        extract(task, {&nearest.second, 1});
        return std::min(nearest.first, largest_estimate) + extract_via(problem, state);
    }
    const double plan_cost = extract(task, task.goal);
    return (estimate == Estimate::plan_cost ? plan_cost : std::min(sum, largest_estimate)) +
           extract_via(problem, state);
}

}  // namespace ploy::detail
