#include "counting/count_task.hpp"

#include "engine/state_space.hpp"

namespace ploy::detail {
namespace {

bool fits(const LinearTask& linear, const StateSpace& space) {
    const DomainData& domain = space.search_data().domain();
    const auto holds = [&](const std::pair<FactId, Interval>& assumption) {
        const double value = domain.fields[assumption.first.index()].read(space.start().data());
        return value >= assumption.second.low && value <= assumption.second.high;
    };
    const auto lacks_place = [&](ActionId action) {
        return has_bit(space.usable(), action.index()) && !space.place(action);
    };
    return std::ranges::all_of(linear.assumptions, holds) &&
           std::ranges::none_of(space.search_data().targeted(), lacks_place);
}

LinearTask make_own(const StateSpace& space) {
    const SearchData& search_data = space.search_data();
    std::vector<const Condition*> goals{&space.task().goal};
    for (const GoalId goal : space.held()) goals.push_back(&search_data.task(goal).goal);
    // A plan with no steps need not have the held goals met.
    if (space.meets_goal(space.start().data())) goals.resize(1);
    std::vector<bool> located(search_data.domain().targets.size());
    for (const ActionId action : search_data.targeted()) {
        if (space.place(action)) located[search_data.domain().actions[action.index()].target.index()] = true;
    }
    return make_linear_task(search_data, {space.scope().actions, goals, space.start(), std::move(located)});
}

}  // namespace

double CountTask::trip_length(const StateSpace& space, const Column& trip) const {
    if (trip.from) return space.distance(*trip.from, *trip.to);
    constexpr std::size_t most_compared = 256;
    const std::size_t places = space.search_data().domain().targets.size() + 1;
    double nearest = places > most_compared ? 0 : infinity;
    for (Word from = 0; from < places && nearest > 0; ++from) {
        if (from != trip.to && space.is_somewhere(from)) nearest = std::min(nearest, space.distance(from, *trip.to));
    }
    return nearest;
}

Effort CountTask::reset(const StateSpace& space) {
    const bool is_plain = space.goal().valid() && &space.scope() == &space.task() && space.held().empty();
    linear_ = is_plain ? space.search_data().linear_task(space.goal()) : nullptr;
    is_own_ = !linear_ || !fits(*linear_, space);
    if (is_own_) linear_ = std::make_shared<const LinearTask>(make_own(space));

    costs_.clear();
    usable_.clear();
    via_ = {};
    std::size_t via_columns = 0;
    CommonStep common;
    for (const Column& column : linear_->columns) {
        double cost = column.cost;
        bool usable = true;
        if (column.action.valid()) {
            usable = has_bit(space.usable(), column.action.index());
            if (const Overlay::Entry* entry = space.overlay_entry(column.action))
                cost = cost * entry->scale + entry->extra;
            if (column.action == space.via()) via_ = ++via_columns == 1 ? ColumnId(costs_.size()) : ColumnId();
        } else if (column.to) {
            usable = space.is_somewhere(*column.to) && space.is_somewhere(column.from.value_or(0));
            cost = usable ? cost * trip_length(space, column) : 0;
        }
        // A step whose cost is not finite does not apply.
        usable_.push_back(usable && std::isfinite(cost) ? 1 : 0);
        costs_.push_back(usable_.back() != 0 ? cost : 0);
        common.add(costs_.back());
    }
    cost_step_ = common.step();
    return 100 + 15 * costs_.size() + (is_own_ ? 2000 + 400 * linear_->size : 0);
}

double CountTask::round_cost(double bound) const {
    return std::isinf(bound) ? bound : std::max(round_up(bound * (1 - 1e-12), cost_step_), 0.0);
}

}  // namespace ploy::detail
