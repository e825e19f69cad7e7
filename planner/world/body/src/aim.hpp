#pragma once

#include <optional>

#include "ploy/body/library.hpp"

namespace ploy::body {

/// What a strategy or a sense is about: its `position`, else its `target`, else its action's target, else the
/// library's default target.
class Aim {
public:
    /// What stands in for the default target while there is none.
    enum class Otherwise { nothing, home };

    /// `about` begins the help, such as "What to run from".
    [[nodiscard]] static Description describe(std::string_view kind, std::string_view help, std::string_view about,
                                              Otherwise otherwise = Otherwise::nothing);
    /// Only `target`, for a strategy that copies a velocity or a facing, which a `position` lacks.
    [[nodiscard]] static Param target_param(std::string_view about, Otherwise otherwise = Otherwise::nothing);

    explicit Aim(const Parameters& parameters, Otherwise otherwise = Otherwise::nothing);
    /// For a strategy that moves in relation to its aim, so that its action need not travel there first.
    [[nodiscard]] static Aim leading(const Parameters& parameters, Otherwise otherwise = Otherwise::nothing);

    /// A `leading` one for a strategy that goes there. Its `target` passes over what the agent has given up on.
    [[nodiscard]] static Aim destination(const Parameters& parameters, Otherwise otherwise = Otherwise::nothing);

    /// For a `leading` strategy that finishes on getting there: its `within`, or that of the action's target.
    [[nodiscard]] Quantity within(const Parameters& parameters) const;
    /// For one that finds its way: its `as_near_as_possible`, or that of the action's target.
    [[nodiscard]] bool as_near_as_possible(const Parameters& parameters) const;

    [[nodiscard]] bool is_actions_target() const { return of_action_; }
    [[nodiscard]] std::optional<Sighting> operator()(Context& context) const;
    /// Notes that the agent could not get to what it was given. For an action's target, its mind does that.
    void give_up_on(Context& context, const Sighting& target) const;

private:
    [[nodiscard]] std::optional<Sighting> find_reachable(Context& context) const;

    std::optional<Vec> position_;
    std::optional<TargetSelector> selector_;
    DefaultTarget default_;
    bool of_action_ = false;
    bool is_destination_ = false;
    Otherwise otherwise_;
};

/// For a search that heeds no claims.
inline constexpr auto all_free = [](Handle) { return true; };

/// The choice of a selector that is not an action's, and so heeds no claims.
[[nodiscard]] inline std::optional<Sighting> find_any(Context& context, const TargetSelector& selector) {
    return selector.find(context, all_free);
}

// Parameters that most movements share.
[[nodiscard]] Param position_param();
[[nodiscard]] Param speed_param();
[[nodiscard]] Param endless_param();
[[nodiscard]] Param within_param(double fallback);
[[nodiscard]] Param patience_param();
[[nodiscard]] Param as_near_as_possible_param();

/// The progress of a strategy that has an end of its own unless it is `endless`.
[[nodiscard]] inline Progress progress_of(bool reached, bool endless) {
    if (endless) return running;
    return reached ? done : underway;
}

/// The same body on the plane, for a behaviour that would leave it in 3D.
[[nodiscard]] inline steering::Body<2> disc_of(const Kinematics& body) {
    return {body.position, body.velocity, body.forward, body.spin.z, body.radius};
}

/// Nothing where a behaviour asks for nothing, so that another can have its way or the body can brake.
[[nodiscard]] inline std::optional<Vec> unless_idle(const steering::Steering<3>& steering) {
    return steering.linear == Vec(0.0F) ? std::nullopt : std::optional(steering.linear);
}

}  // namespace ploy::body
