#include "recording/record_reader.hpp"

#include <algorithm>

#include "recording/format.hpp"

namespace ploy::detail::recording {
namespace {

using Moment = Recording::Moment;

constexpr std::string_view unknown_value = "it holds a kind of value that the format lacks";

Point read_point(Input& in) { return {in.finite(), in.finite(), in.finite()}; }

void read_steps(Input& in, const Domain& domain, std::vector<ActionId>& steps) {
    steps.resize(in.length());
    for (ActionId& step : steps) step = ActionId(in.below(domain.actions().size(), "a plan has an unknown action"));
}

/// Reads ids until one that refers to nothing, each followed by what `read` reads.
template <class ItemId, class Read>
void read_each(Input& in, std::size_t items, Read read) {
    for (auto item = in.id<ItemId>(items); item.valid(); item = in.id<ItemId>(items)) read(item);
}

void read_facts(Input& in, Moment& moment) {
    read_each<FactId>(in, moment.domain.facts().size(), [&](FactId fact) {
        if (!moment.domain.set(moment.state, fact, in.finite())) in.fail("a fact has a value that it cannot hold");
    });
}

void read_places(Input& in, Moment& moment) {
    read_each<TargetId>(in, moment.places.size(), [&](TargetId target) {
        moment.places[target.index()] = {static_cast<Place::Status>(in.below(place_statuses, unknown_value)),
                                         read_point(in)};
    });
}

void read_decision(Input& in, Moment& moment) {
    const std::size_t flags = in.below(std::size_t{2} * locked_flag, unknown_value);
    moment.controller = static_cast<ControllerKind>(flags & controller_bits);
    moment.active = (flags & inactive_flag) == 0;
    moment.thinking = (flags & thinking_flag) != 0;
    moment.locked = (flags & locked_flag) != 0;
    moment.goal = in.id<GoalId>(moment.goals.size());
    moment.action = in.id<ActionId>(moment.domain.actions().size());
    read_steps(in, moment.domain, moment.plan);
    moment.cooling = (flags & cooling_flag) != 0 ? in.number() : 0;
    moment.max_nodes = (flags & budget_flag) != 0 ? in.count() : usual_budget;
    if (moment.max_nodes == 0) in.fail("an agent has no budget to search with");
    if (moment.cooling != 0 && moment.plan.empty()) in.fail("an agent without a plan waits for its first step");
}

void read_goals(Input& in, Moment& moment) {
    read_each<GoalId>(in, moment.goals.size(), [&](GoalId id) {
        Recording::Goal& goal = moment.goals[id.index()];
        goal = {static_cast<GoalStatus>(in.below(goal_statuses, unknown_value)), in.finite(), in.finite()};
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
        const std::size_t flags = in.below(std::size_t{2} * ruled_flag, unknown_value);
        const double scale = in.finite();
        if (!moment.overlay.reweight(action, scale, in.finite())) in.fail("an action has a negative weight");
        moment.overlay.enable(action, (flags & disabled_flag) == 0);
        if ((flags & ruled_flag) != 0) moment.ruled.push_back(action);
    });
}

/// Whether the event names all that its kind is about.
bool is_complete(const Event& event) {
    switch (event.kind) {
        case EventKind::plan:
        case EventKind::no_plan:
        case EventKind::passed_over: return event.goal.valid();
        case EventKind::start:
        case EventKind::finish:
        case EventKind::fail:
        case EventKind::cancel:
        case EventKind::commit:
        case EventKind::give_up:
        case EventKind::fault: return event.action.valid();
        case EventKind::part: return event.slot.valid();
        case EventKind::loop: return event.goal.valid() && event.other_goal.valid();
        case EventKind::idle:
        case EventKind::refused:
        case EventKind::rebuilt: return true;
    }
    return false;
}

}  // namespace

Moment fresh_moment(const Domain& domain) {
    return {.domain = domain,
            .state = domain.initial_state(),
            .places = std::vector<Place>(domain.targets().size()),
            .health = std::vector<double>(domain.slots().size()),
            .goals = std::vector<Recording::Goal>(domain.goals().size()),
            .max_nodes = usual_budget};
}

std::size_t footprint(const Moment& moment) {
    const auto bytes = [](const auto& items) { return std::span(items).size_bytes(); };
    return sizeof(Moment) + bytes(moment.state.words()) + bytes(moment.places) + bytes(moment.health) +
           bytes(moment.goals) + bytes(moment.overlay.entries()) + bytes(moment.overlay.waits()) + bytes(moment.ruled) +
           bytes(moment.plan);
}

const Domain* read_build_number(Input& in, std::span<const Domain> builds) {
    const std::size_t build = in.below(builds.size(), "it refers to a build that is not there");
    return in.ok() ? &builds[build] : nullptr;
}

void read_change(Input& in, Moment& moment) {
    const std::uint64_t sections = in.fixed(1);
    const auto has = [&](Section section) { return (sections & bit_of(section)) != 0; };
    if (has(Section::facts)) read_facts(in, moment);
    if (has(Section::origin)) moment.position = moment.origin = read_point(in);
    if (has(Section::position)) moment.position = read_point(in);
    if (has(Section::places)) read_places(in, moment);
    if (has(Section::decision)) read_decision(in, moment);
    if (has(Section::goals)) read_goals(in, moment);
    if (has(Section::health)) read_health(in, moment);
    if (has(Section::overlay)) read_overlay(in, moment);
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

void read_event(Input& in, std::span<const Domain> builds, Recording::Happening& happening) {
    const Domain* build = read_build_number(in, builds);
    if (build == nullptr) return;
    const Domain& domain = happening.domain.emplace(*build);
    Event& event = happening.event.emplace();
    event.kind = static_cast<EventKind>(in.below(event_kinds, unknown_value));
    event.cause = static_cast<Cause>(in.below(causes, unknown_value));
    event.action = in.id<ActionId>(domain.actions().size());
    event.goal = in.id<GoalId>(domain.goals().size());
    event.other_goal = in.id<GoalId>(domain.goals().size());
    event.slot = in.id<SlotId>(domain.slots().size());
    event.state = in.id<EnumValue>(event.slot.valid() ? domain[domain[event.slot].fact].values.size() : 0);
    read_steps(in, domain, happening.steps);
    happening.text = event.kind == EventKind::refused ? in.text() : "";
    if (!is_complete(event) || event.slot.valid() != event.state.valid()) in.fail("an event lacks its subject");
}

}  // namespace ploy::detail::recording
