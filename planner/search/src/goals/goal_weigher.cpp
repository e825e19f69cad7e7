#include "ploy/search/detail/goal_weigher.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory_resource>

#include "domain/domain_data.hpp"
#include "ploy/search/detail/things_data.hpp"

namespace ploy::detail {
namespace {

constexpr double dearest_plan = std::numeric_limits<double>::max();

bool writes_any(const ActionInfo& action, std::span<const FactId> facts) {
    return std::ranges::any_of(
        action.effects, [&](const EffectInfo& effect) { return std::ranges::binary_search(facts, effect.fact); });
}

double least_value(const Domain& domain, const Expression& expression) {
    const Interval range = bound(expression.program().code, domain.data().ranges);
    return range.empty() ? 0 : std::max(range.low, 0.0);
}

/// The least that one of the actions costs, or nothing unless each is taken at a thing of the type.
std::optional<double> work_at(const Domain& domain, ThingTypeId type, std::span<const ActionId> actions) {
    double least = actions.empty() ? 0 : dearest_plan;
    for (const ActionId action : actions) {
        if (domain[action].thing_type != type || !domain[action].travels) return std::nullopt;
        least = std::min(least, least_value(domain, domain[action].cost));
    }
    return least;
}

/// The highest that a priority can be in one state, if its plan costs from `low` to `high`.
double highest_between(const Query& query, GoalId goal, const Expression& priority, StateView state, double low,
                       double high) {
    std::array<std::byte, 8192> room;
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
    std::pmr::vector<Instruction> code(priority.program().code.begin(), priority.program().code.end(), &memory);
    for (Instruction& step : code) {
        if (step.kind == syntax::Kind::name) {
            step = {.value = step.load(step.field.code(state.data()))};
        } else if (step.is_plan_cost) {
            step = low == high ? Instruction{.value = low} : Instruction{.kind = syntax::Kind::name, .fact = FactId(0)};
        }
    }
    const Interval cost{low, high};
    const double value = low == high ? evaluate(code, nullptr) : bound(code, {&cost, 1}).high;
    const GoalWeight weight =
        goal.index() < query.goal_weights.size() ? query.goal_weights[goal.index()] : GoalWeight();
    const double weighted = value * weight.scale + weight.extra;
    if (!std::isnan(weighted)) return weighted;
    return low == high ? std::numeric_limits<double>::lowest() : dearest_plan;
}

}  // namespace

GoalWeigher::GoalWeigher(const Domain& domain) {
    const std::span<const GoalInfo> goals = domain.goals();
    for (std::size_t index = 0; index < goals.size(); ++index) {
        const GoalInfo& goal = goals[index];
        Terms terms{.reads_cost = std::ranges::any_of(goal.priority.program().code, &Instruction::is_plan_cost),
                    .breaks_ties = domain.agent().ties == model::Ties::cheapest ||
                                   (goal.max_agents.has_value() && goal.thing_type.valid())};
        if (!terms.reads_cost && !terms.breaks_ties) continue;
        if (goal.thing_type.valid()) find_visits(domain, goal, terms);
        terms_.resize(goals.size());
        terms_[index] = std::move(terms);
    }
    if (terms_.empty()) return;
    const std::span<const FactId> reads = domain.travel_cost().reads();
    const auto is_count = [&](FactId fact) { return domain[fact].kind == FactKind::count; };
    if (std::ranges::any_of(reads, is_count) ||
        std::ranges::any_of(domain.actions(), [&](const ActionInfo& action) { return writes_any(action, reads); }))
        least_rate_ = least_value(domain, domain.travel_cost());
}

void GoalWeigher::find_visits(const Domain& domain, const GoalInfo& goal, Terms& terms) {
    const ThingTypeId type = goal.thing_type;
    terms.recounts = std::ranges::count(domain.data().counts, type, &CountInfo::self) > 0;
    if (goal.endless) terms.sure_work = work_at(domain, type, goal.perform);
    std::vector<ActionId> writers;
    for (std::size_t index = 0; index < goal.conditions.size(); ++index) {
        const std::span<const FactId> reads = goal.conditions[index].reads();
        if (!std::ranges::all_of(reads, [&](FactId fact) { return domain[fact].thing_type == type; })) continue;
        writers = domain[type].actions;
        std::erase_if(writers, [&](ActionId action) { return !writes_any(domain[action], reads); });
        if (const auto work = work_at(domain, type, writers)) terms.visits.push_back({index, *work});
    }
    if (terms.visits.size() != 1 || goal.conditions.size() != 1) return;
    terms.sure_work = terms.visits.front().work;
    terms.visits.clear();
}

void GoalWeigher::bind(const Domain& domain, const Query& query, const ThingGoal& goal, State& state) const {
    if (goal.thing == Thing::none || !query.among.things) return;
    const KnownThings known(*query.among.things, domain, query.among.awareness, query.origin);
    const ThingRecord* record = known.data().find(goal.thing);
    if (!record) return;
    std::ranges::copy(known.words_of(goal.thing, *record),
                      state.words().subspan(domain.thing_types()[record->type.index()].first_word).begin());
    if (terms_[goal.goal.index()].recounts)
        query.among.things->recount(domain, state, query.among.awareness, query.origin);
}

double GoalWeigher::least_cost(const Domain& domain, const Query& query, const ThingGoal& goal, StateView state) const {
    const Terms& terms = terms_[goal.goal.index()];
    std::optional<double> work = terms.sure_work;
    for (const Visit& visit : terms.visits) {
        if (!domain[goal.goal].conditions[visit.condition].holds(state)) work = std::max(work.value_or(0), visit.work);
    }
    const ThingRecord* record = work && query.among.things ? query.among.things->data().find(goal.thing) : nullptr;
    if (!work || !record) return 0;
    const auto is_cheapened = [](const Overlay::Entry& entry) { return entry.scale < 1; };
    if (query.overlay && std::ranges::any_of(query.overlay->entries(), is_cheapened)) work = 0;
    const double rate = least_rate_ ? *least_rate_ : domain.travel_cost().evaluate(state);
    const KnownThings known(*query.among.things, domain, query.among.awareness, query.origin);
    const double travel = straight_distance(query.origin, known.key_of(goal.thing, *record).position) * rate;
    return std::min(*work + (travel > 0 ? travel : 0), dearest_plan);
}

Prospect GoalWeigher::prospect(const Domain& domain, const Query& query, const ThingGoal& goal, double priority,
                               bool has_begun, State& state) const {
    const Terms& terms = terms_[goal.goal.index()];
    if (terms.reads_cost || !terms.visits.empty()) bind(domain, query, goal, state);
    const double least = has_begun ? 0 : least_cost(domain, query, goal, state);
    if (!terms.reads_cost) return {least, priority};
    return {least, highest_between(query, goal.goal, domain[goal.goal].priority, state, least, dearest_plan)};
}

double GoalWeigher::priority_at(const Domain& domain, const Query& query, const ThingGoal& goal, double cost,
                                State& state) const {
    bind(domain, query, goal, state);
    return highest_between(query, goal.goal, domain[goal.goal].priority, state, cost, cost);
}

}  // namespace ploy::detail
