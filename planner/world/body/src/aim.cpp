#include "aim.hpp"

#include <algorithm>
#include <string>

#include "catalogue.hpp"
#include "movement/travel.hpp"

namespace ploy::body {

Description Aim::describe(std::string_view kind, std::string_view help, std::string_view about, Otherwise otherwise) {
    return {kind, help, {position_param(), target_param(about, otherwise)}};
}

Param Aim::target_param(std::string_view about, Otherwise otherwise) {
    const std::string fallback = otherwise == Otherwise::home ? ", else where the agent began." : ".";
    const std::string help = std::string(about) + ". By default the action's target, else the enemy" + fallback;
    return Param::component("target", help, Role::target);
}

Aim::Aim(const Parameters& parameters, Otherwise otherwise) : otherwise_(otherwise) {
    parameters.either("position", "target", "where");
    if (parameters.has("position")) position_ = parameters.point("position");
    selector_ = parameters.target("target");
    if (position_ || selector_) return;
    of_action_ = parameters.has_action_target();
    if (!of_action_) default_ = parameters.use_default_target();
}

Aim Aim::leading(const Parameters& parameters, Otherwise otherwise) {
    Aim aim(parameters, otherwise);
    if (aim.of_action_) parameters.finds_own_way();
    return aim;
}

Aim Aim::destination(const Parameters& parameters, Otherwise otherwise) {
    Aim aim = leading(parameters, otherwise);
    aim.is_destination_ = true;
    return aim;
}

Quantity Aim::within(const Parameters& parameters) const {
    return of_action_ ? parameters.arrival("within") : parameters.quantity("within");
}

bool Aim::as_near_as_possible(const Parameters& parameters) const {
    return (of_action_ && parameters.take_as_near_as_possible()) || parameters.flag("as_near_as_possible");
}

std::optional<Sighting> Aim::operator()(Context& context) const {
    if (position_) return Sighting::at(context.flat(*position_));
    if (selector_) return is_destination_ ? find_reachable(context) : find_any(context, *selector_);
    if (of_action_) return context.action_target();
    const auto found = default_.find ? default_.find(context) : std::nullopt;
    return found || otherwise_ == Otherwise::nothing ? found : Sighting::at(context.self.home);
}

void Aim::give_up_on(Context& context, const Sighting& target) const {
    constexpr std::size_t most_unreached = 256;
    constexpr float seconds_remembered = 30;
    if (!selector_ || !target.handle.valid()) return;
    Unreached& unreached = context.self.habits.edit().unreached;
    // When it comes back to one for want of others, they all get another turn.
    if (std::ranges::count(unreached.things, target.handle) > 0) unreached.things.clear();
    if (unreached.things.size() == most_unreached) unreached.things.erase(unreached.things.begin());
    unreached.things.push_back(target.handle);
    unreached.seconds_left = seconds_remembered;
}

std::optional<Sighting> Aim::find_reachable(Context& context) const {
    const std::vector<Handle>& unreached = context.self.habits->unreached.things;
    const auto found =
        selector_->find(context, [&](Handle other) { return std::ranges::count(unreached, other) == 0; });
    return found || unreached.empty() ? found : find_any(context, *selector_);
}

Param position_param() { return Param::point("position", "A fixed place, instead of `target`.").in("units"); }

Param speed_param() {
    return Param::quantity("speed", "The fastest that it goes. By default, `max_speed`.").in("units/s").from(0);
}

Param within_param(double fallback) {
    return length_param("within", "It finishes this near: from a place, or from touching an agent or a thing.",
                        fallback);
}

Param patience_param() {
    return time_param("patience", "It fails with `no_progress` after getting nowhere for about this long.",
                      usual_patience);
}

Param as_near_as_possible_param() {
    return Param::flag("as_near_as_possible",
                       "Where it cannot get `within`, it goes as near as it can, and that counts as there.", false);
}

Param endless_param() {
    return Param::flag("endless", "It never finishes by itself, so the action's `duration` applies.", false);
}

}  // namespace ploy::body
