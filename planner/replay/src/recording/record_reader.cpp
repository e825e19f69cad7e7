#include "recording/index.hpp"

#include <algorithm>
#include <iterator>

#include "ploy/search/detail/things_data.hpp"
#include "recording/version1.hpp"

namespace ploy::detail::recording {
namespace {

using Moment = Recording::Moment;

void read_steps(Input& in, const Domain& domain, std::vector<ActionId>& steps) {
    steps.resize(in.length());
    for (ActionId& step : steps) step = ActionId(in.below(domain.actions().size(), "a plan has an unknown action"));
}

/// Reads ids up to the id 0, and calls `read` for the values that follow each.
template <class ItemId, class Read>
void read_each(Input& in, std::size_t items, Read read) {
    for (auto item = in.id<ItemId>(items); item.valid(); item = in.id<ItemId>(items)) read(item);
}

void read_facts(Input& in, Moment& moment) {
    read_each<FactId>(in, moment.domain.facts().size(), [&](FactId fact) {
        if (!moment.domain.set(moment.state, fact, in.finite())) in.fail("a fact has a value that it cannot hold");
    });
}

void read_places(Input& in, const NameTables& names, Moment& moment) {
    read_each<TargetId>(in, moment.places.size(), [&](TargetId target) {
        Place& place = moment.places[target.index()];
        place.status = names.read<Place::Status>(Table::place_statuses, in).value_or(Place().status);
        place.position = read_point(in);
    });
}

void read_claimed_places(Input& in, Moment& moment) {
    for (Place& place : moment.places) place.claimed = false;
    read_each<TargetId>(in, moment.places.size(),
                        [&](TargetId target) { moment.places[target.index()].claimed = true; });
}

void read_counts(Input& in, Moment& moment) {
    read_each<FactId>(in, moment.domain.facts().size(), [&](FactId fact) {
        const FactInfo& info = moment.domain[fact];
        const double value = in.finite();
        if (info.kind != FactKind::count || value < info.min || value > info.max || value != std::floor(value))
            return in.fail("a count has a value that it cannot hold");
        restore_count(moment.domain, moment.state, fact, value);
    });
}

void read_things(Input& in, std::vector<Thing>& things) {
    things.resize(in.length());
    for (Thing& thing : things) thing = read_thing(in);
}

/// The record lists those that have joined the set or left it.
void read_set(Input& in, std::vector<Thing>& things) {
    std::vector<Thing> toggled;
    HandleSteps handles;
    for (Thing thing = handles.read(in); thing != Thing::none; thing = handles.read(in)) {
        if (!toggled.empty() && thing <= toggled.back()) return in.fail("its things are out of order");
        toggled.push_back(thing);
    }
    const std::vector<Thing> before = std::exchange(things, {});
    std::ranges::set_symmetric_difference(before, toggled, std::back_inserter(things));
}

void read_claims(Input& in, const NameTables& names, Moment& moment) {
    moment.claims.clear();
    for (Thing thing = read_thing(in); thing != Thing::none; thing = read_thing(in)) {
        const auto kind = names.read<ThingClaim::Kind>(Table::claim_kinds, in);
        const auto fact = static_cast<std::uint32_t>(in.below(UINT32_MAX, "a count is too large"));
        const double amount = in.finite();
        if (kind) moment.claims.push_back({.thing = thing, .kind = *kind, .fact = fact, .amount = amount});
    }
}

void read_avoided(Input& in, Moment& moment) {
    moment.avoided.clear();
    read_each<ActionId>(in, moment.domain.actions().size(), [&](ActionId action) {
        moment.avoided.push_back({moment.domain.id_of(action), read_thing(in)});
    });
}

void read_beside(Input& in, Moment& moment) {
    moment.beside.clear();
    read_each<ActionId>(in, moment.domain.actions().size(), [&](ActionId action) {
        moment.beside.push_back({{action, read_thing(in)}, {in.id<GoalId>(moment.goals.size()), read_thing(in)}});
    });
}

void read_still_wanted(Input& in, Moment& moment) {
    std::vector<ThingGoal>& goals = moment.goal_memory.still_wanted;
    goals.clear();
    read_each<GoalId>(in, moment.goals.size(),
                      [&](GoalId goal) { goals.push_back({moment.domain.id_of(goal), read_thing(in)}); });
    std::ranges::stable_sort(goals, {}, &ThingGoal::thing);
}

void read_taken(Input& in, Moment& moment) {
    std::vector<TakenGoal>& taken = moment.goal_memory.taken;
    taken.clear();
    read_each<GoalId>(in, moment.goals.size(), [&](GoalId goal) {
        taken.push_back({{moment.domain.id_of(goal), read_thing(in)}, read_thing(in), in.finite()});
    });
    std::ranges::stable_sort(taken, {}, [](const TakenGoal& one) { return one.goal.thing; });
}

void read_memories(Input& in, const NameTables& names, Moment& moment) {
    const auto share = [&] { return std::clamp(in.finite() / 20, 0.0, 1.0); };
    moment.memories.resize(in.below(most_memories + 1, "an agent has too many memories"));
    for (Recording::Recollection& one : moment.memories) {
        one = {read_thing(in), read_point(in), names.read<Sign>(Table::signs, in).value_or(Sign::told),
               share(),        share(),        in.count() != 0};
    }
}

void read_beliefs(Input& in, Moment& moment) {
    const Domain& domain = moment.domain;
    KeptBeliefs& beliefs = moment.beliefs;
    beliefs.things.clear();
    beliefs.words.clear();
    State believed = domain.initial_state();
    read_each<ThingTypeId>(in, domain.thing_types().size(), [&](ThingTypeId id) {
        const Belief belief{read_thing(in), read_point(in), beliefs.words.size(), id};
        if (beliefs.things.size() == most_memories ||
            (!beliefs.things.empty() && belief.thing <= beliefs.things.back().thing))
            return in.fail("its beliefs are too many, or out of order");
        beliefs.things.push_back(belief);
        const ThingTypeInfo& type = domain.thing_types()[id.index()];
        for (const FactId fact : type.facts) {
            if (domain[fact].writable() && !domain.set(believed, fact, in.finite()))
                in.fail("a fact has a value that it cannot hold");
        }
        std::ranges::copy(believed.words().subspan(type.first_word, type.words), std::back_inserter(beliefs.words));
    });
    // Damaged bytes may give a thing a narrower type than it has, and a query must still read within bounds.
    beliefs.words.resize(beliefs.words.size() + believed.words().size());
}

std::vector<ThingTypeId> types_to_notice(const Domain& domain) {
    std::vector<ThingTypeId> types;
    if (!domain.agent().perception) return types;
    for (const std::string& name : domain.agent().perception->of) {
        if (const auto type = domain.find_thing_type(name)) types.push_back(*type);
    }
    return types;
}

void read_goals(Input& in, const NameTables& names, Moment& moment) {
    read_each<GoalId>(in, moment.goals.size(), [&](GoalId id) {
        Recording::Goal& goal = moment.goals[id.index()];
        goal = {names.read<GoalStatus>(Table::goal_statuses, in).value_or(GoalStatus::unwanted), in.finite(),
                in.finite()};
        if (goal.scale < 0) in.fail("a goal has a negative weight");
    });
}

void read_health(Input& in, Moment& moment) {
    read_each<SlotId>(in, moment.health.size(), [&](SlotId slot) { moment.health[slot.index()] = in.finite(); });
}

void read_overlay(Input& in, Moment& moment) {
    moment.overlay = {};
    moment.ruled.clear();
    ActionId last;
    read_each<ActionId>(in, moment.domain.actions().size(), [&](ActionId action) {
        // Any other order would take quadratic time to insert.
        if (last.valid() && action <= last) return in.fail("an overlay is out of order");
        last = action;
        const std::uint64_t flags = in.count();
        const double scale = in.finite();
        if (!moment.overlay.reweight(action, scale, in.finite())) in.fail("an action has a negative weight");
        moment.overlay.enable(action, (flags & disabled_flag) == 0);
        if ((flags & has_rule_flag) != 0) moment.ruled.push_back(action);
    });
}

void read_event_field(EventField field, Input& in, const NameTables& names, Recording::Happening& happening) {
    const Domain& domain = *happening.domain;
    Event& event = *happening.event;
    switch (field) {
        case EventField::action: event.action = in.id<ActionId>(domain.actions().size()); break;
        case EventField::goal: event.goal = in.id<GoalId>(domain.goals().size()); break;
        case EventField::other_goal: event.other_goal = in.id<GoalId>(domain.goals().size()); break;
        case EventField::steps: read_steps(in, domain, happening.steps); break;
        case EventField::slot: event.slot = in.id<SlotId>(domain.slots().size()); break;
        // Checked against the slot once all fields are read.
        case EventField::state: event.state = in.id<EnumValue>(INT32_MAX); break;
        case EventField::cause: event.cause = names.read<Cause>(Table::causes, in).value_or(Cause::none); break;
        case EventField::reason: happening.text = in.text(); break;
    }
}

void read_extra_field(ExtraField field, Input& in, const NameTables& names, Recording::Happening& happening) {
    Event& event = *happening.event;
    switch (field) {
        case ExtraField::thing: event.thing = read_thing(in); break;
        case ExtraField::claimed: event.claimed = read_thing(in); break;
        case ExtraField::holder: event.holder = read_thing(in); break;
        case ExtraField::trigger:
            event.trigger = names.read<Trigger>(Table::triggers, in).value_or(Trigger::none);
            break;
        case ExtraField::step_things: read_things(in, happening.step_things); break;
    }
}

}  // namespace

Moment fresh_moment(const Domain& domain) {
    return {.domain = domain,
            .state = domain.initial_state(),
            .places = std::vector<Place>(domain.targets().size()),
            .health = std::vector<double>(domain.slots().size()),
            .goals = std::vector<Recording::Goal>(domain.goals().size()),
            .max_nodes = default_max_nodes,
            .beliefs = {types_to_notice(domain)}};
}

const Domain* read_build_number(Input& in, std::span<const Domain> builds) {
    const std::size_t build = in.below(builds.size(), "it refers to a build that is not there");
    return in.ok() ? &builds[build] : nullptr;
}

void read_change(RecordKind kind, Input& in, const NameTables& names, Moment& moment) {
    switch (kind) {
        case RecordKind::facts: read_facts(in, moment); break;
        case RecordKind::origin: moment.position = moment.origin = read_point(in); break;
        case RecordKind::position: moment.position = read_point(in); break;
        case RecordKind::places: read_places(in, names, moment); break;
        case RecordKind::goal: moment.goal = in.id<GoalId>(moment.goals.size()); break;
        case RecordKind::action: moment.action = in.id<ActionId>(moment.domain.actions().size()); break;
        case RecordKind::plan: read_steps(in, moment.domain, moment.plan); break;
        case RecordKind::controller:
            moment.controller = names.read<ControllerKind>(Table::controllers, in).value_or(ControllerKind::planner);
            break;
        case RecordKind::active: moment.active = in.count() != 0; break;
        case RecordKind::thinking: moment.thinking = in.count() != 0; break;
        case RecordKind::approximate: moment.approximate = in.count() != 0; break;
        case RecordKind::locked: moment.locked = in.count() != 0; break;
        case RecordKind::cooling: moment.cooling = in.number(); break;
        case RecordKind::max_nodes:
            moment.max_nodes = in.count();
            if (moment.max_nodes == 0) in.fail("an agent has no budget to search with");
            break;
        case RecordKind::goals: read_goals(in, names, moment); break;
        case RecordKind::health: read_health(in, moment); break;
        case RecordKind::overlay: read_overlay(in, moment); break;
        case RecordKind::counts: read_counts(in, moment); break;
        case RecordKind::claimed_places: read_claimed_places(in, moment); break;
        case RecordKind::handle: moment.thing = read_thing(in); break;
        case RecordKind::goal_thing: moment.goal_thing = read_thing(in); break;
        case RecordKind::action_thing: moment.action_thing = read_thing(in); break;
        case RecordKind::plan_things: read_things(in, moment.plan_things); break;
        case RecordKind::awareness:
            moment.knows_all = in.count() != 0;
            moment.self = read_thing(in);
            break;
        case RecordKind::exceptions: read_set(in, moment.exceptions); break;
        case RecordKind::remembered: read_set(in, moment.remembered); break;
        case RecordKind::claims: read_claims(in, names, moment); break;
        case RecordKind::avoided: read_avoided(in, moment); break;
        case RecordKind::beside: read_beside(in, moment); break;
        case RecordKind::still_wanted: read_still_wanted(in, moment); break;
        case RecordKind::taken: read_taken(in, moment); break;
        case RecordKind::memories: read_memories(in, names, moment); break;
        case RecordKind::beliefs: read_beliefs(in, moment); break;
        case RecordKind::version1_decision: version1::read_decision(in, names, moment); break;
        default: break;
    }
}

void read_waits(Input& in, double since, Moment& moment) {
    while (!moment.overlay.waits().empty()) moment.overlay.set_wait(moment.overlay.waits().back().action, 0);
    ActionId last;
    read_each<ActionId>(in, moment.domain.actions().size(), [&](ActionId action) {
        if (last.valid() && action <= last) return in.fail("its waits are out of order");
        last = action;
        moment.overlay.set_wait(action, std::max(0.0, in.finite() - since));
    });
}

bool read_event(Input& in, const RecordingData& data, Recording::Happening& happening) {
    const Domain* build = read_build_number(in, data.builds);
    const auto kind = data.names.read<EventKind>(Table::events, in);
    if (build == nullptr || !kind) return false;
    happening.domain = *build;
    const Event& event = happening.event.emplace(Event{.kind = *kind});
    const auto read_field = [&](std::uint64_t number) {
        constexpr std::size_t plain_fields = all_values<EventField>.size();
        const auto field = data.names.value<std::size_t>(Table::event_fields, number, in);
        if (!field) return;
        if (*field < plain_fields) return read_event_field(static_cast<EventField>(*field), in, data.names, happening);
        read_extra_field(static_cast<ExtraField>(*field - plain_fields), in, data.names, happening);
    };
    if (data.version == 1) {
        for (std::size_t number = 0; number < data.names.size(Table::event_fields); ++number) read_field(number);
    } else {
        for (std::uint64_t tag = in.count(); tag != 0; tag = in.count()) in.sized([&] { read_field(tag - 1); });
    }
    const bool lacks_state = name_in(*build, event, EventField::state).empty();
    if (event.state.valid() && lacks_state) in.fail("an event has a state that its slot lacks");
    return true;
}

}  // namespace ploy::detail::recording
