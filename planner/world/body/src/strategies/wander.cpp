#include <array>
#include <cmath>

#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"
#include "ploy/steering/detail/motions.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::body {
namespace {

/// A wanderer turns only as it moves, so one that an obstacle has stopped needs a new course.
std::optional<Vec> way_off_obstacle(Context& c, float speed) {
    if (!is_crawling(c.self, speed)) return std::nullopt;
    const Kinematics& body = c.self.body;
    const steering::Mover<3> mover = c.mover(speed);
    const auto is_free = [&](Vec course) {
        return c.can_walk(body.position, body.position + course * body.radius, body.radius);
    };
    if (is_free(body.forward) && is_free(steering::direction(body.velocity, body.forward))) return std::nullopt;
    const Vec course = c.planar() ? Vec(c.self.random.direction<2>(), 0) : c.self.random.direction<3>();
    if (!is_free(course)) return std::nullopt;
    return steering::match_velocity(mover, course * mover.limits.max_speed).linear;
}

class Wander {
public:
    explicit Wander(const Parameters& p)
        : state_(p.cell<steering::WanderState<3>>()),
          speed_(p.quantity("speed", unbounded)),
          turn_rate_(p.quantity("turn_rate")),
          persistence_(p.quantity("persistence")) {}

    Outcome operator()(Context& c) const {
        if (const auto push = way_off_obstacle(c, c(speed_))) return {running, push};
        const steering::WanderSettings settings{c(speed_), steering::radians(c(turn_rate_)), c(persistence_)};
        const steering::Mover<3> mover = c.mover();
        if (!c.planar()) return {running, steering::wander(mover, c[state_], c.self.random, settings).linear};

        const steering::Body<2> disc = disc_of(mover.body);
        steering::WanderState<2> turn{c[state_].turn.z};
        const auto push = steering::wander(steering::Mover<2>{disc, mover.limits, c.dt}, turn, c.self.random, settings);
        c[state_].turn.z = turn.turn;
        return {running, Vec(push.linear, 0)};
    }

    void operator()(const Cohort& cohort) const {
        const Setting& setting = cohort.setting;
        std::array<steering::detail::Motion, Cohort::most> motions;
        std::array<steering::detail::Stroll, Cohort::most> strolls;
        steering::detail::Drift drift(setting.dt);
        const std::size_t count = cohort.actors.size();
        for (std::size_t i = 0; i < count; ++i) {
            Context c = cohort.context(i);
            if (!setting.is_open_ground) cohort.outcomes[i]->linear = way_off_obstacle(c, c(speed_));
            Vec& turn = c[state_].turn;
            if (!cohort.outcomes[i]->linear) {
                const float rate = steering::radians(c(turn_rate_));
                c.planar() ? drift(turn.z, c.self.random, rate, c(persistence_))
                           : drift(turn, c.self.random, rate, c(persistence_));
            }
            motions[i].body = &c.self.body;
            motions[i].limits = c.self.limits();
            strolls[i] = {turn, c(speed_)};
        }
        steering::detail::Motions(setting.planar ? 2 : 3, setting.dt)
            .wander(std::span(motions).first(count), std::span(strolls).first(count));
        for (std::size_t i = 0; i < count; ++i) {
            if (cohort.outcomes[i]->linear) continue;
            cohort.outcomes[i]->linear = motions[i].linear;
            if (!cohort.actors[i]->stage_state().annotating) continue;
            const Kinematics& body = *motions[i].body;
            cohort.context(i).notes().arrow("bend", body.position, glm::cross(strolls[i].turn, body.velocity));
        }
    }

private:
    Cell<steering::WanderState<3>> state_;
    Quantity speed_;
    Quantity turn_rate_;
    Quantity persistence_;
};

Library::Run load_wander(const Parameters& p) {
    Wander wander(p);
    p.runs_in_cohorts(wander);
    return wander;
}

}  // namespace

void add_wander(Library& library) {
    library.add_strategy(
        {"wander",
         "Strolls in smooth random curves.",
         {speed_param(),
          Param::quantity("turn_rate", "How fast it typically turns.").in("degrees/s").otherwise(70).between(0, 720),
          time_param("persistence", "How long a bend tends to last.", 0.8)}},
        load_wander);
}

}  // namespace ploy::body
