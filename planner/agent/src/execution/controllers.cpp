#include "execution/action_hub.hpp"

#include <algorithm>
#include <cmath>

#include "channels/runs.hpp"
#include "channels/side_planning.hpp"
#include "ploy/search/families.hpp"
#include "things/claiming.hpp"
#include "things/locating.hpp"
#include "things/watching.hpp"

namespace ploy {
namespace {

using detail::ActionChannel;
using detail::ActionHub;
using detail::AgentCore;
using detail::Planner;

constexpr double default_buffer = 0.15;
/// Each pass can be undone by a lost claim or by a stop that changes the facts. Any more wait for the next tick.
constexpr int most_passes = 4;

/// Cancels an action that the plan no longer begins with. A locked one is left until it ends or unlocks.
void cancel_stray_action(AgentCore& agent) {
    detail::PlanExecution& plan = agent.planner.plan();
    if (!plan.started() && agent.channel.locked(agent.domain())) return;
    const Cause cause = plan.take_cancel_cause();
    if (!agent.channel.action().valid() || plan.started()) return;
    if (cause == Cause::replaced && agent.domain()[agent.channel.action()].uses != Channels::whole_agent)
        return set_first_run_aside(agent);
    ActionHub(agent).cancel(cause);
}

void act_on_decision(AgentCore& agent) {
    Planner& planner = agent.planner;
    if (planner.round() != Planner::Round::decided) return;
    planner.take_decision();
    if (agent.near && planner.yields_goal(agent.situation(), agent.frame->workspace)) return;
    if (planner.plan().unannounced() && !settle_claims(agent)) {
        planner.drop_plan(Trigger::claim);
        return locate(agent);
    }
    cancel_stray_action(agent);
    planner.report(agent.situation(), agent.frame->workspace);
}

/// Finishes deciding with what is left of the Frame's budget.
void finish_deciding(AgentCore& agent) {
    Planner& planner = agent.planner;
    detail::Frame& frame = *agent.frame;
    for (int pass = 0; pass < most_passes && !agent.stopping(); ++pass) {
        act_on_decision(agent);
        if (planner.goals().review_due(agent.time)) planner.review(agent.situation(), frame.workspace);
        if (planner.thinking() && frame.budget > 0) {
            const NodeCount used = planner.deliberate(agent.situation(), frame.workspace, {frame.budget, frame.budget});
            frame.budget -= std::min(frame.budget, used);
        }
        if (planner.round() != Planner::Round::decided) break;
    }
    if (!agent.stopping()) act_on_decision(agent);
    cancel_stray_action(agent);
}

void start_first_step(AgentCore& agent) {
    Planner& planner = agent.planner;

    if (agent.channel.action().valid() || planner.plan().empty() || agent.stopping()) return;
    if (!planner.plan_still_works(agent.situation(), agent.frame->workspace)) return planner.drop_plan(Trigger::facts);
    ActionHub hub(agent);
    // `idle` is for having no plan, so it ends even if the step has to wait.
    hub.cancel(Cause::replaced);
    const ThingAction step = planner.plan().front();
    if (agent.sides && !may_start_first_step(agent)) return;
    if (hub.cooling(step.action) || detail::awaits_room(agent, step)) return;
    if (agent.sides && hub.applies(step)) make_way(agent, step);
    if (hub.start(step, true)) return;
    planner.drop_plan(agent.frame->workspace.walk.kept_out() ? Trigger::claim : Trigger::action);
}

void control_by_plan(AgentCore& agent) {
    Planner& planner = agent.planner;
    if (planner.round() != Planner::Round::none || planner.goals().review_due(agent.time)) {
        finish_deciding(agent);
        if (agent.sides) agent.sides->has_changed = true;
    }
    start_first_step(agent);
    if (agent.sides) use_spare_channels(agent);
}

bool is_running(const AgentCore& agent, ActionId action) {
    return agent.find_run([&](const ActionChannel& run) { return run.action() == action; });
}

/// Whether the action would have to wait for one that is more urgent.
bool is_outranked(const AgentCore& agent, ActionId action, std::span<const ActionId> earlier) {
    return agent.find_run([&](const ActionChannel& run) {
        return clashes(agent, {action}, run) && std::ranges::count(earlier, run.action()) > 0;
    });
}

void control_by_priority(AgentCore& agent) {
    Hub hub(agent);
    const std::span<const ActionId> actions = agent.analysis().controller.priorities;
    for (std::size_t index = 0; index < actions.size(); ++index) {
        if (agent.sides && is_outranked(agent, actions[index], actions.first(index))) continue;
        const bool runs = is_running(agent, actions[index]) || hub.start(actions[index]);
        if (runs && agent.domain()[actions[index]].uses == Channels::whole_agent) return;
    }
}

void control_by_player(AgentCore& agent) {
    Hub hub(agent);
    if (agent.controls.take_cancel_request()) hub.cancel();
    const ThingAction step = agent.controls.take_request();
    if (step.action.valid() && !hub.start(step.action, step.thing))
        agent.controls.put_back(step, agent.time + agent.frame->dt);
}

void control_by_game(AgentCore& agent) {
    Hub hub(agent);
    // A copy, since the controller may give the agent another Blueprint.
    if (const auto controller = agent.shared().controller) return (*controller)(hub);
    agent.frame->host.control(hub);
}

/// The action with its thing. It refers to nothing if it cannot start.
ThingAction startable(AgentCore& agent, ActionId action, Thing thing) {
    ActionHub hub(agent);
    action = agent.domain().id_of(action);
    const auto is_same = [&](const ActionChannel& run) {
        return run.action() == action && (thing == Thing::none || thing == run.step().thing);
    };
    if (!action.valid() || agent.find_run(is_same) || agent.stopping() || hub.cooling(action)) return {};
    if (!agent.sides && agent.owner->locked()) return {};
    const ThingTypeId type = type_needed(agent.domain(), action, agent.things());
    const ThingAction step{action,
                           type.valid() && thing == Thing::none ? nearest_thing_for(agent, action, type) : thing};
    const auto bars_it = [&](const ActionChannel& run) {
        return run.locked(agent.domain()) && clashes(agent, step, run);
    };
    return hub.applies(step) && !detail::awaits_room(agent, step) && !agent.find_run(bars_it) ? step : ThingAction();
}

template <class Test>
bool cancel_unlocked(AgentCore& agent, Test is_meant) {
    bool has_cancelled = false;
    agent.each_run([&](ActionChannel& run) {
        if (!run.action().valid() || run.locked(agent.domain()) || !is_meant(run.action())) return;
        has_cancelled = true;
        ActionHub(agent, run).cancel(Cause::halted);
    });
    return has_cancelled;
}

/// Under a controller with no plan, `Agent::action` gives one of the running actions for as long as there is any.
void fill_first_run(AgentCore& agent) {
    const auto side = std::ranges::find_if(agent.sides->runs, &detail::SideRun::live);
    if (!agent.channel.busy() && side != agent.sides->runs.end()) swap_with_first(agent, *side);
}

ControllerKind controller_named(std::string_view name) {
    if (name == "planner") return ControllerKind::planner;
    if (name == "priority") return ControllerKind::priority;
    return name == "player" ? ControllerKind::player : ControllerKind::game;
}

}  // namespace

Agent& Hub::agent() const { return *core_->owner; }

bool Hub::can_start(ActionId action, Thing thing) const { return startable(*core_, action, thing).action.valid(); }

bool Hub::start(ActionId action, Thing thing) {
    action = core_->domain().id_of(action);
    if (!action.valid())
        core_->events.refuse("the controller tried to start an action that is not one of this agent's");
    const ThingAction step = startable(*core_, action, thing);
    if (!step.action.valid()) return false;
    if (core_->sides) make_way(*core_, step);
    if (core_->sides && core_->channel.busy()) return start_beside(*core_, step, {}, false);
    return ActionHub(*core_).start(step, false);
}

bool Hub::cancel() {
    return cancel_unlocked(*core_, [](ActionId) { return true; });
}

bool Hub::cancel(ActionId action) {
    return cancel_unlocked(*core_, [own = core_->domain().id_of(action)](ActionId other) { return other == own; });
}

std::vector<ComponentSpec> controller_specs() {
    const ParameterSpec actions{.name = "actions",
                                .type = ParameterType::action,
                                .help = "The actions to choose from, most urgent first. Left out, all in file order.",
                                .list = true};
    const ParameterSpec buffer{.name = "buffer",
                               .help = "How long a request waits if its action cannot start at once.",
                               .unit = "s",
                               .fallback = default_buffer,
                               .min = 0};
    return {
        {Role::controller, "planner",
         "Takes the highest wanted goal that has a plan, and runs the cheapest plan for it."},
        {Role::controller,
         "priority",
         "Runs the first action of a list that can start, cutting in on any later one.",
         {actions}},
        {Role::controller, "player", "Runs the actions that the player's input asks for.", {buffer}},
        {Role::controller, "game", "Leaves the choice of actions to the game's own code."},
    };
}

detail::ControllerSetup detail::read_controller(const Domain& domain) {
    const model::Component component = domain.agent().controller.value_or(model::Component{.kind = "planner"});
    ControllerSetup setup{.kind = controller_named(component.kind), .buffer = default_buffer};
    if (setup.kind == ControllerKind::player) setup.buffer = component.parameters["buffer"].number(default_buffer);
    if (!std::isfinite(setup.buffer) || setup.buffer < 0) {
        setup.problems.push_back({.message = "the controller's `buffer` must be 0 seconds or more"});
        setup.buffer = default_buffer;
    }
    const Value& listed = component.parameters["actions"];
    if (setup.kind != ControllerKind::priority || listed.is_null()) {
        for (std::size_t action = 0; action < domain.actions().size(); ++action) setup.priorities.emplace_back(action);
        return setup;
    }
    if (!listed.is_list()) setup.problems.push_back({.message = "the controller's `actions` must be a list of names"});
    // An action may be absent only because its part is, so the rest of the list still runs.
    for (const Value& name : listed.items()) {
        const std::vector<ActionId> actions = actions_named(domain, name.text());
        setup.priorities.insert(setup.priorities.end(), actions.begin(), actions.end());
        if (!actions.empty()) continue;
        setup.problems.push_back(
            {.message = "in the controller's `actions`: " + domain.find_action(name.text()).error().message()});
    }
    return setup;
}

void detail::hand_over(AgentCore& agent) {
    if (!agent.controls.hand_over()) return;
    agent.planner.reset(agent.frame->workspace);
    if (!agent.sides) return;
    agent.sides->first_goal = {};
    for (SideRun& run : agent.sides->runs) {
        run.goal = {};
        run.is_early_step = false;
    }
}

bool detail::decide_without_search(AgentCore& agent) {
    Planner& planner = agent.planner;
    for (int pass = 0; pass < most_passes && planner.round() == Planner::Round::decided && !agent.stopping(); ++pass) {
        act_on_decision(agent);
        if (agent.must_review()) planner.review(agent.situation(), agent.frame->workspace);
    }
    return !planner.thinking() && !planner.wants_refining();
}

void detail::control(AgentCore& agent) {
    hand_over(agent);
    if (agent.sides && agent.controls.in_charge() != ControllerKind::planner) fill_first_run(agent);
    switch (agent.controls.in_charge()) {
        case ControllerKind::planner: return control_by_plan(agent);
        case ControllerKind::priority: return control_by_priority(agent);
        case ControllerKind::player: return control_by_player(agent);
        case ControllerKind::game: return control_by_game(agent);
    }
}

}  // namespace ploy
