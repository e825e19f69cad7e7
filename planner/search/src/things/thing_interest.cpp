#include "ploy/search/detail/thing_interest.hpp"

#include "engine/action_cases.hpp"
#include "engine/search_data.hpp"
#include "things/thing_task.hpp"

namespace ploy::detail {
namespace {

std::uint32_t position_in_type(const Domain& domain, FactId fact) {
    return static_cast<std::uint32_t>(fact.index() - domain[domain[fact].thing_type].facts.front().index());
}

bool is_wanted_lower(const Domain& domain, FactId fact) {
    const auto lowers = [&](const Expression& condition, Directions wanted) {
        return std::ranges::any_of(helpful_moves(condition.program().code, wanted),
                                   [&](const auto& move) { return move.first == fact && move.second.down; });
    };
    return std::ranges::any_of(domain.goals(), [&](const GoalInfo& goal) {
        return std::ranges::any_of(goal.conditions, [&](const Expression& one) { return lowers(one, upward); }) ||
               (goal.endless &&
                std::ranges::any_of(goal.when, [&](const Expression& one) { return lowers(one, downward); }));
    });
}

/// Whether it can raise one of the agent's own facts, or lower one that a goal is about, as eating does hunger.
bool gives_something(const Domain& domain, const ActionInfo& action) {
    return std::ranges::any_of(action.effects, [&](const EffectInfo& effect) {
        if (domain[effect.fact].thing_type.valid()) return false;
        const Interval change = change_of(effect.value.program().code, effect.fact, domain.data().ranges);
        return change.high > 0 || (change.low < 0 && is_wanted_lower(domain, effect.fact));
    });
}

/// Whether it gives the fact a value that another action of its type asks for.
bool prepares_for_another(const Domain& domain, ActionId action, FactId fact) {
    const SearchData& search_data = *domain.data().search_data;
    const std::vector<ConstantEffect>& constants = search_data[action].constants;
    const auto effect = std::ranges::find(constants, fact, &ConstantEffect::fact);
    if (effect == constants.end() || is_number(domain[fact].type)) return false;
    return std::ranges::any_of(domain[domain[action].thing_type].actions, [&](ActionId other) {
        const FactTest* test = search_data[other].condition.test_of(fact);
        return other != action && test != nullptr && test->allowed[effect->code];
    });
}

}  // namespace

ThingInterest::ThingInterest(const Domain& domain)
    : types_(domain.thing_types().size()), own_bits_(domain.data().words()) {
    std::fill_n(own_bits_.begin(), domain.data().agent_words, ~Word{0});
    if (types_.empty()) return;
    for (std::size_t type = 0; type < types_.size(); ++type) {
        types_[type].facts.resize(domain.thing_types()[type].facts.size());
        types_[type].whole.is_in_goals = !domain.thing_types()[type].goals.empty();
        has_thing_goals_ = has_thing_goals_ || types_[type].whole.is_in_goals;
    }
    for (const CountInfo& count : domain.data().counts) {
        has_counts_ = types_[count.type.index()].whole.is_counted = true;
        counts_read_state_ = counts_read_state_ || count.reads_state;
        note_reads(domain, count.condition, &FactUse::is_counted);
        const BitField& field = domain.data().fields[count.fact.index()];
        if (count.self.valid()) own_bits_[field.word] &= ~field.bits();
    }
    for (std::size_t goal = 0; goal < domain.goals().size(); ++goal) add_goal(domain, GoalId(goal));
    contested_.resize(domain.actions().size());
    for (std::size_t action = 0; action < contested_.size(); ++action) {
        note_reads(domain, domain.actions()[action].cost, &FactUse::is_in_costs);
        find_contested(domain, ActionId(action));
    }
}

void ThingInterest::note_reads(const Domain& domain, const Expression& expression, bool FactUse::* use) {
    for (const FactId fact : expression.reads()) {
        const ThingTypeId type = domain[fact].thing_type;
        if (type.valid()) types_[type.index()].facts[position_in_type(domain, fact)].*use = true;
    }
}

void ThingInterest::add_goal(const Domain& domain, GoalId goal) {
    const GoalInfo& info = domain[goal];
    note_reads(domain, info.priority, &FactUse::is_in_goals);
    for (const Expression& condition : info.when) note_reads(domain, condition, &FactUse::is_in_goals);
    for (const Expression& condition : info.conditions) note_reads(domain, condition, &FactUse::is_in_goals);

    const Domain& searched = searched_domain(domain);
    const SearchData& search_data = *searched.data().search_data;
    const std::shared_ptr<const ThingTask> task = search_data.thing_task(goal);
    for (const TypeTask& type : task->types) {
        GoalUse& use = goals_.emplace_back(GoalUse{.is_used = !type.operators.empty(), .task = {task, &type}});
        for (const ThingOperator& op : type.operators)
            use.is_used_from_afar = use.is_used_from_afar || !searched[op.action].travels;
        for (const Directions helpful : type.helpful) {
            use.raising_helps.push_back(helpful.up);
            use.lowering_helps.push_back(helpful.down);
        }
    }
    for (const ActionId action : search_data.targeted()) {
        const ThingTypeId type = domain[searched[action].target].among;
        if (type.valid() && search_data.task(goal).has(action)) {
            GoalUse& use = goals_[goal.index() * types_.size() + type.index()];
            use.is_used = true;
            use.task.reset();
        }
    }
}

/// Work towards a goal, and a change that prepares a thing for other actions, are left open to all.
void ThingInterest::find_contested(const Domain& domain, ActionId action) {
    const ActionInfo& info = domain[action];
    if (!info.claim || !info.thing_type.valid()) return;
    for (const EffectInfo& effect : info.effects) {
        if (!domain[effect.fact].thing_type.valid()) continue;
        const std::uint32_t position = position_in_type(domain, effect.fact);
        const FactUse& use = types_[info.thing_type.index()].facts[position];
        const bool prepares = prepares_for_another(domain, action, effect.fact);
        if (gives_something(domain, info) || !(use.is_counted || use.is_in_goals || prepares))
            contested_[action.index()].push_back({effect.fact, position});
    }
}

bool ThingInterest::touches(const ThingChange& change, bool FactUse::* use) const {
    const TypeUse& type = types_[change.type.index()];
    const bool is_of_fact = change.kind == ThingChange::Kind::raised || change.kind == ThingChange::Kind::lowered;
    return (is_of_fact ? type.facts[change.fact] : type.whole).*use;
}

bool ThingInterest::may_sort_help(GoalId goal, const ThingChange& change) const {
    if (change.kind == ThingChange::Kind::removed || change.kind == ThingChange::Kind::distances) return false;
    const GoalUse& use = of(goal, change.type);
    const bool is_raised = change.kind == ThingChange::Kind::raised;
    return use.is_used && (change.kind == ThingChange::Kind::added ||
                           (is_raised ? use.raising_helps : use.lowering_helps)[change.fact]);
}

bool ThingInterest::may_help(GoalId goal, const ThingChange& change, const ThingsData& things) const {
    if (!may_sort_help(goal, change)) return false;
    const GoalUse& use = of(goal, change.type);
    const ThingRecord* record = things.find(change.thing);
    return record && record->type == change.type && (!use.task || use.task->can_serve(things.words(*record).data()));
}

}  // namespace ploy::detail
