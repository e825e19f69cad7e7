#pragma once

namespace ploy::body {

/// Shows `pass` what of a Physique's movement lasts from tick to tick, for saves and for the hash. A saved actor has
/// the rest, which is its route's corners, goal and age, in another place. `Self` may be const.
template <class Self, class Pass>
void pass_movement(Self& self, Pass& pass) {
    auto& journey = self.journey;
    auto& query = journey.route.query;
    pass(self.body.remainder, journey.route.status, journey.route.spent);
    pass(query.from, query.radius, query.within, query.as_near_as_possible, query.planar);
    pass.list(journey.blockers, [&](auto& each) { pass(each.handle, each.position, each.radius); });
    pass(journey.hemmed_in, journey.headway.gain, journey.headway.stalled, journey.headway.waited,
         journey.headway.careful);
    pass(journey.right_of_way.yields_to, journey.right_of_way.trapped);
    auto& escape = journey.escape;
    pass(escape.status, escape.threat, escape.age, escape.refuge, escape.score, escape.way_out, escape.searches);
    pass.maybe(journey.arrival, [&](auto& arrival) { pass(arrival.target, arrival.gap, arrival.roamed); });
    pass.list(self.bookmarks, [&](auto& each) { pass(each.path, each.segment); });
    pass.list(self.unreached.things, [&](auto& each) { pass(each); });
    pass(self.unreached.seconds_left, journey.headway.finds_way, journey.right_of_way.seniority,
         journey.failure_reported, self.stats_given);
    pass.maybe(journey.headway.blocked_goal, [&](auto& goal) { pass(goal); });
    pass.maybe(self.stall, [&](auto& stall) { pass(stall.binding, stall.position, stall.waited); });
}

}  // namespace ploy::body
