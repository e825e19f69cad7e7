#include "movement/travel.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::body {
namespace {

/// A body that keeps under this share of its speed is hindered.
constexpr float crawl = 0.25F;

/// How much nearer a body must get to count as moving on.
float least_progress(const Physique& self) { return std::max(self.body.radius / 5, 2 * least_gap(self.body.position)); }

/// Seconds in which an unhindered body makes that progress from rest, with plenty to spare.
float time_to_move_on(const Physique& self) {
    const float speed = self.journey.headway.attempt ? self.journey.headway.attempt->speed : 0;
    if (speed <= 0 || !self.can_move()) return 0;
    const float gap = least_progress(self);
    const float acceleration = self.stat(Stat::max_acceleration);
    return gap / (crawl * speed) + std::sqrt(8 * gap / acceleration) + crawl * speed / (2 * acceleration);
}

}  // namespace

float least_gap(Vec position) { return 2e-4F + steering::resolution_at(position); }

bool is_crawling(const Physique& self, float speed) {
    return steering::length(self.body.velocity) < crawl * std::min(speed, self.stat(Stat::max_speed));
}

void head_for(Context& context, Vec waypoint, float speed) {
    if (!context.owns_journey) return;
    Physique& self = context.self;
    self.journey.headway.attempt = {self.body.position, waypoint, std::min(speed, self.stat(Stat::max_speed))};
}

void measure_headway(Physique& self, float dt) {
    Headway& headway = self.journey.headway;
    if (!headway.attempt) {
        constexpr float seconds_to_forget_a_trap = 10;
        if (Detour* detour = self.journey.detour.made()) {
            detour->right_of_way.trapped = std::max(detour->right_of_way.trapped - dt / seconds_to_forget_a_trap, 0.0F);
            detour->blocked_goal.reset();
        }
        if (Habits* habits = self.habits.made()) {
            habits->unreached.seconds_left = std::max(habits->unreached.seconds_left - dt, 0.0F);
            if (habits->unreached.seconds_left == 0) habits->unreached.things.clear();
        }
        headway.gain = headway.stalled = headway.waited = 0;
        headway.careful = headway.finds_way = false;
        return;
    }
    self.journey.seniority += dt;
    // The difference of the two distances, in a form that keeps its precision however far off the waypoint is.
    const Vec before = headway.attempt->waypoint - headway.attempt->from;
    const Vec after = headway.attempt->waypoint - self.body.position;
    const float both = std::max(steering::length(before) + steering::length(after), steering::tiny);
    const float nearer = steering::dot(self.body.position - headway.attempt->from, before + after) / both;
    // Ground that was lost to a shove must be won back, but not all that was lost to a long knock.
    headway.gain = std::max(headway.gain + nearer, -10 * least_progress(self));
    if (headway.gain >= least_progress(self)) {
        // A crawl, as when it shoves another along, is progress but leaves it hindered.
        const float at_a_crawl = headway.gain / std::max(crawl * headway.attempt->speed, steering::tiny);
        headway.stalled = std::clamp(headway.stalled - at_a_crawl, 0.0F, time_to_move_on(self) + 1);
        headway.gain = headway.waited = 0;
    } else if (self.journey.detour->route.status != Route::Status::asked) {
        headway.stalled += dt;
        headway.waited += dt;
    }
}

float seconds_hindered(const Physique& self) {
    return self.journey.headway.stalled - stall_grace - time_to_move_on(self);
}

bool is_stuck(const Context& context, float patience) {
    const Physique& self = context.self;
    const Headway& headway = self.journey.headway;
    if (!context.owns_journey || headway.waited <= patience || !headway.attempt) return false;
    const float turning = self.can_move() ? 2 * headway.attempt->speed / self.stat(Stat::max_acceleration) : 0;
    // One that has lost ground may be turning round, and must then win it back.
    const bool nearing = steering::dot(self.body.velocity, headway.attempt->waypoint - self.body.position) > 0;
    const float allowance = headway.gain < 0 || nearing ? turning + 2 * time_to_move_on(self) : 0;
    return headway.waited > patience + time_to_move_on(self) + allowance;
}

}  // namespace ploy::body
