#include "aim.hpp"

#include <string>

namespace ploy::body {

Description Aim::describe(std::string_view kind, std::string_view help, std::string_view about, Otherwise otherwise) {
    return {
        kind,
        help,
        {Param::point("position", "A fixed place, instead of `target`.").in("units"), target_param(about, otherwise)}};
}

Param Aim::target_param(std::string_view about, Otherwise otherwise) {
    const std::string fallback = otherwise == Otherwise::home ? ", else where the agent began." : ".";
    const std::string help = std::string(about) + ". By default the action's target, else the enemy" + fallback;
    return Param::component("target", help, Role::target);
}

Aim::Aim(const Parameters& parameters, Otherwise otherwise) : otherwise_(otherwise) {
    parameters.either("position", "target", "where");
    if (parameters.has("position")) position_ = parameters.point("position");
    finder_ = parameters.target("target");
    if (position_ || finder_) return;
    of_action_ = parameters.has_action_target();
    if (!of_action_) parameters.watches_enemies();
}

Aim Aim::leading(const Parameters& parameters, Otherwise otherwise) {
    Aim aim(parameters, otherwise);
    if (aim.of_action_) parameters.finds_own_way();
    return aim;
}

Quantity Aim::within(const Parameters& parameters) const {
    return of_action_ ? parameters.arrival("within") : parameters.quantity("within");
}

std::optional<Sighting> Aim::operator()(Context& context) const {
    if (position_) return Sighting::at(context.flat(*position_));
    if (finder_) return find_any(context, *finder_);
    if (of_action_) return context.action_target();
    if (context.self.foe || otherwise_ == Otherwise::nothing) return context.self.foe;
    return Sighting::at(context.self.home);
}

std::optional<Sighting> find_any(Context& context, const Finder& finder) {
    return finder.find(context, [](Handle) { return true; });
}

Param speed_param() {
    return Param::quantity("speed", "The fastest that it goes. By default, `max_speed`.").in("units/s").from(0);
}

Param endless_param() {
    return Param::flag("endless", "It never finishes by itself, so the action's `duration` applies.", false);
}

}  // namespace ploy::body
