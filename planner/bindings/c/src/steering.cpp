#include "axes.hpp"
#include "context.hpp"
#include "ploy/steering/avoidance.hpp"
#include "ploy/steering/combine.hpp"
#include "ploy/steering/path.hpp"
#include "ploy/steering/relative.hpp"
#include "ploy/steering/roam.hpp"

using namespace ploy::capi;
namespace steer = ploy::steering;

namespace {

/// One call's mover, and the means to read its other arguments.
template <int D>
struct Steerer : Axes<D> {
    Steerer(Axes<D> axes, ploy_context& owner, const ploy_mover& mover)
        : Axes<D>(axes),
          context(owner),
          self{.body = axes.in(mover.body),
               .limits = {upper_limit(mover.max_speed, "max_speed"),
                          upper_limit(mover.max_acceleration, "max_acceleration"),
                          upper_limit(mover.max_turn_rate, "max_turn_rate"),
                          upper_limit(mover.max_angular_acceleration, "max_angular_acceleration")},
               .dt = amount(mover.dt, "dt"),
               .response = amount(mover.response, "response")},
          caution{amount(mover.horizon, "horizon"), amount(mover.margin, "margin")} {}

    [[nodiscard]] steer::Body<D> body(const ploy_body* other, const char* argument) const {
        return this->in(required(other, argument));
    }

    /// Only one such array can be in use at a time.
    template <class T, class... Name>
    [[nodiscard]] auto all(const T* first, std::uint32_t count, const char* argument, Name... name) const {
        const auto given = elements(first, count, argument);
        using Element = decltype(this->in(*first, name...));
        const auto converted = context.scratch<Element>(count);
        for (std::size_t index = 0; index < count; ++index) converted[index] = this->in(given[index], name...);
        return std::span<const Element>(converted);
    }

    /// Arguments that are each in range can still overflow together.
    void check(steer::Vec<D> linear, steer::Spin<D> angular) const {
        if (std::isfinite(steer::length(linear) + steer::length(angular))) return;
        refuse(PLOY_ERROR_INVALID, "the numbers are too large to steer by");
    }

    ploy_context& context;
    steer::Mover<D> self;
    steer::Caution caution;
};

template <class Behaviour>
ploy_result behave(ploy_context* context, const char* function, const ploy_mover* mover, ploy_steering* steering,
                   const Behaviour& behaviour) {
    return guarded(context, function, [&] {
        ploy_steering& answer = required(steering, "steering");
        answer = with_axes(sized(mover, "mover").axes, [&]<int D>(Axes<D> axes) {
            const Steerer<D> one(axes, *context, *mover);
            const steer::Steering<D> asked = behaviour(one);
            one.check(asked.linear, asked.angular);
            return ploy_steering{axes.out(asked.linear), axes.spin_out(asked.angular)};
        });
    });
}

}  // namespace

ploy_result ploy_mover_init(ploy_context* context, ploy_axes axes, ploy_mover* mover) {
    return guarded(context, __func__, [&] {
        check_constant(axes, PLOY_AXES_Y_UP, "axes");
        const steer::Mover<3> usual;
        fill(mover, "mover",
             {.axes = axes,
              .body = {.forward = {1, 0, 0}, .radius = usual.body.radius},
              .max_speed = usual.limits.max_speed,
              .max_acceleration = usual.limits.max_acceleration,
              .max_turn_rate = usual.limits.max_turn_rate,
              .max_angular_acceleration = usual.limits.max_angular_acceleration,
              .response = usual.response,
              .dt = usual.dt,
              .horizon = steer::Caution().horizon,
              .margin = steer::Caution().margin});
    });
}

ploy_result ploy_mover_move(ploy_context* context, ploy_mover* mover, const ploy_steering* steering,
                            const ploy_obstacle* obstacles, uint32_t count) {
    return guarded(context, __func__, [&] {
        with_axes(sized(mover, "mover").axes, [&]<int D>(Axes<D> axes) {
            const Steerer<D> one(axes, *context, *mover);
            const auto solid = one.all(obstacles, count, "obstacles");
            steer::Body<D> body = one.self.body;
            body.remainder = axes.in(mover->remainder, "remainder");
            steer::integrate(body, axes.in(required(steering, "steering")), one.self.limits, one.self.dt);
            if (!solid.empty()) steer::keep_out<D>(body, one.self.body.position, solid);
            one.check(body.position + body.velocity + body.forward, body.spin);
            mover->body = {.position = axes.out(body.position, axes.height(mover->body.position)),
                           .velocity = axes.out(body.velocity, axes.height(mover->body.velocity)),
                           .forward = axes.out(body.forward),
                           .spin = axes.spin_out(body.spin),
                           .radius = body.radius};
            mover->remainder = axes.out(body.remainder);
        });
    });
}

ploy_result ploy_steer_seek(ploy_context* context, const ploy_mover* mover, ploy_vec3 target, ploy_steering* steering) {
    return behave(context, __func__, mover, steering,
                  [&](const auto& one) { return steer::seek(one.self, one.in(target, "target")); });
}

ploy_result ploy_steer_arrive(ploy_context* context, const ploy_mover* mover, ploy_vec3 target,
                              ploy_steering* steering) {
    return behave(context, __func__, mover, steering,
                  [&](const auto& one) { return steer::arrive(one.self, one.in(target, "target")); });
}

ploy_result ploy_steer_flee(ploy_context* context, const ploy_mover* mover, ploy_vec3 threat, float range,
                            ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::flee(one.self, one.in(threat, "threat"), upper_limit(range, "range"));
    });
}

ploy_result ploy_steer_match_velocity(ploy_context* context, const ploy_mover* mover, ploy_vec3 velocity,
                                      ploy_steering* steering) {
    return behave(context, __func__, mover, steering,
                  [&](const auto& one) { return steer::match_velocity(one.self, one.in(velocity, "velocity")); });
}

ploy_result ploy_steer_stop(ploy_context* context, const ploy_mover* mover, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [](const auto& one) { return steer::stop(one.self); });
}

ploy_result ploy_steer_pursue(ploy_context* context, const ploy_mover* mover, const ploy_body* quarry, float horizon,
                              ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::pursue(one.self, one.body(quarry, "quarry"), amount(horizon, "horizon"));
    });
}

ploy_result ploy_steer_evade(ploy_context* context, const ploy_mover* mover, const ploy_body* hunter, float horizon,
                             float range, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::evade(one.self, one.body(hunter, "hunter"), amount(horizon, "horizon"),
                            upper_limit(range, "range"));
    });
}

ploy_result ploy_steer_wander(ploy_context* context, const ploy_mover* mover, float speed, float turn_rate,
                              ploy_wander_state* wander, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&]<int D>(const Steerer<D>& one) {
        steer::WanderState<D> state{one.spin_in(required(wander, "wander").turn, "wander.turn")};
        steer::Random random(wander->seed, wander->ticks);
        const auto asked =
            steer::wander(one.self, state, random,
                          {.speed = upper_limit(speed, "speed"), .turn_rate = amount(turn_rate, "turn_rate")});
        one.check(asked.linear, state.turn);
        *wander = {wander->seed, one.spin_out(state.turn), wander->ticks + 1};
        return asked;
    });
}

ploy_result ploy_steer_weave(ploy_context* context, const ploy_mover* mover, ploy_vec3 target, float angle,
                             float wavelength, ploy_weave_state* weave, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        const ploy_weave_state& before = required(weave, "weave");
        steer::WeaveState state{bounded(before.phase, "weave.phase"), bounded(before.angle, "weave.angle")};
        const auto asked =
            steer::weave(one.self, state, {bounded(angle, "angle"), amount(wavelength, "wavelength")},
                         [&](const auto& steady) { return steer::seek(steady, one.in(target, "target")); });
        one.check(asked.linear, asked.angular);
        *weave = {state.phase, state.angle};
        return asked;
    });
}

ploy_result ploy_steer_follow_path(ploy_context* context, const ploy_mover* mover, const ploy_vec3* points,
                                   uint32_t count, bool loop, float look_ahead, ploy_path_progress* progress,
                                   ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        const ploy_path_progress& before = required(progress, "progress");
        steer::PathProgress state{before.segment, before.started, before.remaining};
        const auto asked = steer::follow_path(one.self, one.all(points, count, "points", "points"), state,
                                              {.look_ahead = amount(look_ahead, "look_ahead"), .loop = loop});
        one.check(asked.linear, asked.angular);
        *progress = {state.segment, state.remaining, state.started};
        return asked;
    });
}

ploy_result ploy_steer_face(ploy_context* context, const ploy_mover* mover, ploy_vec3 target, ploy_steering* steering) {
    return behave(context, __func__, mover, steering,
                  [&](const auto& one) { return steer::face(one.self, one.in(target, "target")); });
}

ploy_result ploy_steer_look_where_going(ploy_context* context, const ploy_mover* mover, ploy_steering* steering) {
    return behave(context, __func__, mover, steering,
                  [](const auto& one) { return steer::look_where_going(one.self); });
}

ploy_result ploy_steer_keep_distance(ploy_context* context, const ploy_mover* mover, const ploy_body* other,
                                     float nearest, float furthest, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::keep_distance(one.self, one.body(other, "other"), amount(nearest, "nearest"),
                                    upper_limit(furthest, "furthest"));
    });
}

ploy_result ploy_steer_orbit(ploy_context* context, const ploy_mover* mover, const ploy_body* centre, float radius,
                             bool clockwise, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::orbit(one.self, one.body(centre, "centre"),
                            {.radius = amount(radius, "radius"), .clockwise = clockwise});
    });
}

ploy_result ploy_steer_offset_pursuit(ploy_context* context, const ploy_mover* mover, const ploy_body* leader,
                                      ploy_vec3 offset, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&]<int D>(const Steerer<D>& one) {
        return steer::offset_pursuit(one.self, one.body(leader, "leader"), Axes<D>().in(offset, "offset"));
    });
}

ploy_result ploy_steer_follow_leader(ploy_context* context, const ploy_mover* mover, const ploy_body* leader,
                                     float behind, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::follow_leader(one.self, one.body(leader, "leader"), amount(behind, "behind"));
    });
}

ploy_result ploy_steer_interpose(ploy_context* context, const ploy_mover* mover, const ploy_body* first,
                                 const ploy_body* second, float share, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::interpose(one.self, one.body(first, "first"), one.body(second, "second"),
                                bounded(share, "share"));
    });
}

ploy_result ploy_steer_hide(ploy_context* context, const ploy_mover* mover, const ploy_body* threat,
                            const ploy_obstacle* obstacles, uint32_t count, float margin, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::hide(one.self, one.body(threat, "threat"), one.all(obstacles, count, "obstacles"),
                           amount(margin, "margin"));
    });
}

ploy_result ploy_steer_avoid_obstacles(ploy_context* context, const ploy_mover* mover, const ploy_obstacle* obstacles,
                                       uint32_t count, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::avoid_obstacles(one.self, one.all(obstacles, count, "obstacles"), one.caution);
    });
}

ploy_result ploy_steer_avoid_collisions(ploy_context* context, const ploy_mover* mover, const ploy_body* bodies,
                                        uint32_t count, uint32_t own, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::avoid_collisions(one.self, {one.all(bodies, count, "bodies"), own}, one.caution);
    });
}

ploy_result ploy_steer_separation(ploy_context* context, const ploy_mover* mover, const ploy_body* bodies,
                                  uint32_t count, uint32_t own, float margin, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::separation(one.self, {one.all(bodies, count, "bodies"), own}, amount(margin, "margin"));
    });
}

ploy_result ploy_steer_contain(ploy_context* context, const ploy_mover* mover, ploy_vec3 centre, ploy_vec3 half_size,
                               float radius, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&](const auto& one) {
        return steer::contain(one.self,
                              {one.in(centre, "centre"), one.in(half_size, "half_size"), amount(radius, "radius")},
                              one.caution);
    });
}

ploy_result ploy_steer_blend(ploy_context* context, const ploy_mover* mover, const ploy_steering* parts,
                             const float* weights, uint32_t count, ploy_steering* steering) {
    return behave(context, __func__, mover, steering, [&]<int D>(const Steerer<D>& one) {
        const auto given = elements(parts, count, "parts");
        const auto shares = elements(weights, count, "weights");
        const auto weighted = context->scratch<steer::Weighted<D>>(count);
        for (std::size_t index = 0; index < count; ++index) {
            weighted[index] = {one.in(given[index]), bounded(shares[index], "weights")};
        }
        return steer::blend<D>(one.self, weighted);
    });
}

ploy_result ploy_steer_priority(ploy_context* context, const ploy_mover* mover, const ploy_steering* choices,
                                uint32_t count, ploy_steering* steering) {
    return behave(context, __func__, mover, steering,
                  [&](const auto& one) { return steer::priority(one.self, one.all(choices, count, "choices")); });
}
