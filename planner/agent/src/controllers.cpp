#include "controllers.hpp"

#include <cmath>

#include "cooling.hpp"
#include "hub.hpp"
#include "planner.hpp"

namespace ploy {
namespace {

constexpr double default_buffer = 0.15;

void control_by_priority(detail::Mind& mind) {
    Hub hub(mind);
    for (const ActionId action : mind.analysis().controller.priorities) {
        if (action == mind.action() || hub.start(action)) return;
    }
}

void control_by_player(detail::Mind& mind) {
    Hub hub(mind);
    if (std::exchange(mind.cancel_requested, false)) hub.cancel();
    const ActionId action = std::exchange(mind.requested, {});
    if (!action.valid() || hub.start(action)) return;
    if (!mind.requested.valid() && mind.time + mind.frame->dt <= mind.request_expires) mind.requested = action;
}

void control_by_game(detail::Mind& mind) {
    Hub hub(mind);
    // A copy, since the controller may give the agent another Blueprint.
    if (const auto controller = mind.shared().controller) return (*controller)(hub);
    mind.frame->host.control(hub);
}

ControllerKind controller_named(std::string_view name) {
    if (name == "planner") return ControllerKind::planner;
    if (name == "priority") return ControllerKind::priority;
    return name == "player" ? ControllerKind::player : ControllerKind::game;
}

}  // namespace

Agent& Hub::agent() const { return *mind_->owner; }

bool Hub::can_start(ActionId action) const {
    detail::Mind& mind = *mind_;
    action = mind.domain().id_of(action);
    return action.valid() && action != mind.action() && !mind.locked() && !mind.stopping() &&
           detail::cooldown_left(mind, action) <= 0 && detail::applies_now(mind, action);
}

bool Hub::start(ActionId action) {
    action = mind_->domain().id_of(action);
    if (!action.valid()) mind_->note_refusal("the controller tried to start an action that is not one of this agent's");
    return can_start(action) && detail::start_action(*mind_, action, false);
}

bool Hub::cancel() {
    if (!mind_->action().valid() || mind_->locked()) return false;
    detail::cancel_run(*mind_, Cause::halted);
    return true;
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
        if (const auto action = domain.find_action(name.text())) {
            setup.priorities.push_back(*action);
        } else {
            setup.problems.push_back({.message = "in the controller's `actions`: " + action.error().message()});
        }
    }
    return setup;
}

void detail::hand_over(Mind& mind) {
    if (std::exchange(mind.in_control, mind.controller) != mind.controller) reset_planner(mind);
}

void detail::control(Mind& mind) {
    hand_over(mind);
    switch (mind.in_control) {
        case ControllerKind::planner: return control_by_plan(mind);
        case ControllerKind::priority: return control_by_priority(mind);
        case ControllerKind::player: return control_by_player(mind);
        case ControllerKind::game: return control_by_game(mind);
    }
}

}  // namespace ploy
