#include "execution/action_hub.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/search/families.hpp"
#include "things/claiming.hpp"
#include "things/locating.hpp"
#include "things/watching.hpp"

namespace ploy {
namespace {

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
    if (agent.channel.action().valid() && !plan.started()) ActionHub(agent).cancel(cause);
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

void control_by_plan(AgentCore& agent) {
    Planner& planner = agent.planner;
    if (planner.round() != Planner::Round::none || planner.goals().review_due(agent.time)) finish_deciding(agent);
    if (agent.channel.action().valid() || planner.plan().empty() || agent.stopping()) return;
    if (!planner.plan_still_works(agent.situation(), agent.frame->workspace)) return planner.drop_plan(Trigger::facts);
    ActionHub hub(agent);
    // `idle` is for having no plan, so it ends even if the step has to wait.
    hub.cancel(Cause::replaced);
    const ThingAction step = planner.plan().front();
    if (hub.cooling(step.action) || detail::awaits_room(agent, step) || hub.start(step, true)) return;
    planner.drop_plan(agent.frame->workspace.walk.kept_out() ? Trigger::claim : Trigger::action);
}

void control_by_priority(AgentCore& agent) {
    Hub hub(agent);
    for (const ActionId action : agent.analysis().controller.priorities) {
        if (action == agent.channel.action() || hub.start(action)) return;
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
    const bool is_running =
        action == agent.channel.action() && (thing == Thing::none || thing == agent.channel.step().thing);
    if (!action.valid() || is_running || agent.owner->locked() || agent.stopping() || hub.cooling(action)) return {};
    const ThingTypeId type = type_needed(agent.domain(), action, agent.things());
    const ThingAction step{action,
                           type.valid() && thing == Thing::none ? nearest_thing_for(agent, action, type) : thing};
    return hub.applies(step) && !detail::awaits_room(agent, step) ? step : ThingAction();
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
    return step.action.valid() && ActionHub(*core_).start(step, false);
}

bool Hub::cancel() {
    if (!core_->channel.action().valid() || agent().locked()) return false;
    ActionHub(*core_).cancel(Cause::halted);
    return true;
}

bool Hub::cancel(ActionId action) { return core_->domain().id_of(action) == core_->channel.action() && cancel(); }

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
    if (agent.controls.hand_over()) agent.planner.reset(agent.frame->workspace);
}

void detail::control(AgentCore& agent) {
    hand_over(agent);
    switch (agent.controls.in_charge()) {
        case ControllerKind::planner: return control_by_plan(agent);
        case ControllerKind::priority: return control_by_priority(agent);
        case ControllerKind::player: return control_by_player(agent);
        case ControllerKind::game: return control_by_game(agent);
    }
}

}  // namespace ploy
