#include <algorithm>
#include <array>
#include <bit>

#include "carry_over.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/body/detail/digest.hpp"
#include "strategies/patrol.hpp"

// In the Archive's namespace, where it looks for them. Those that use `values` are fixed for good.
namespace ploy::detail {

using namespace body;

template <class Word>
static void serialize_as_word(Archive& archive, Word& item) {
    auto word = std::bit_cast<std::uint64_t>(item);
    archive.value(word);
    if (archive.reading()) item = std::bit_cast<Word>(word);
}

static void serialize(Archive& archive, Tag& tag) { serialize_as_word(archive, tag); }
static void serialize(Archive& archive, steering::Random& random) { serialize_as_word(archive, random); }
static void serialize(Archive& archive, Vec& vector) { archive.values(vector.x, vector.y, vector.z); }
static void serialize(Archive& archive, Handle& handle) { archive.values(handle.index, handle.generation); }
static void serialize(Archive& archive, Joint& joint) { archive.values(joint.position, joint.radius, joint.first); }
static void serialize(Archive& archive, StageState::TargetQuery& query) { archive("rest", query.rest); }

/// What an archive goes through of a Lazy. Only one that reads makes it.
template <class T>
static T& contents(const Archive& archive, Lazy<T>& lazy) {
    return archive.reading() ? lazy.edit() : const_cast<T&>(*lazy);
}

static void serialize(Archive& archive, Kinematics& body) {
    archive("position", body.position);
    archive("velocity", body.velocity);
    archive("forward", body.forward);
    archive("spin", body.spin);
    archive("radius", body.radius);
    archive("remainder", body.remainder);
}

static void serialize(Archive& archive, Sighting& sighting) {
    archive("handle", sighting.handle);
    archive("body", sighting.body);
    archive("seen", sighting.seen);
}

static void serialize(Archive& archive, Effect& effect) {
    std::uint64_t stats = effect.stats.to_ullong();
    archive("name", effect.name);
    archive("tag", effect.tag);
    archive("seconds", effect.seconds);
    archive("stats", stats);
    archive("scale", effect.scale);
    archive("add", effect.add);
    archive("stun", effect.stun);
    archive("begun", effect.begun);
    if (archive.reading()) effect.stats = stats;
}

static void combat_fields(Archive& archive, Physique& combat) {
    archive("enemy", combat.enemy);
    archive("enemy_unseen", combat.enemy_unseen);
    archive("enemy_review", combat.enemy_review);
    archive("attacker", combat.attacker);
    archive("since_hit", combat.since_hit);
    archive("hull", combat.hull.left);
    archive("full_hull", combat.hull.full);
    archive("vanishes", combat.vanishes);
    archive("swings", combat.swings);
}

static void serialize(Archive& archive, AvoidanceSettings& avoidance) {
    archive("priority", avoidance.priority);
    archive("horizon", avoidance.horizon);
    archive("range", avoidance.range);
}

static void serialize(Archive& archive, Route& route) {
    using Status = Route::Status;
    archive.choice("status", route.status,
                   {Status::unknown, Status::asked, Status::found, Status::falls_short, Status::no_path});
    archive("corners", route.corners);
    archive("from", route.query.from);
    archive("to", route.query.to);
    archive("radius", route.query.radius);
    archive("within", route.query.within);
    archive("as_near_as_possible", route.query.as_near_as_possible);
    archive("planar", route.query.planar);
    archive("age", route.age);
    archive("spent", route.spent);
}

static void serialize(Archive& archive, Blocker& blocker) {
    archive("handle", blocker.handle);
    archive("position", blocker.position);
    archive("radius", blocker.radius);
}

static void serialize(Archive& archive, Escape& escape) {
    archive.choice("status", escape.status,
                   {Escape::Status::straight, Escape::Status::searching, Escape::Status::running});
    archive("threat", escape.threat);
    archive("age", escape.age);
    archive("refuge", escape.refuge);
    archive("score", escape.score);
    archive("way_out", escape.way_out);
    archive("searches", escape.searches);
}

static void serialize(Archive& archive, Arrival& arrival) {
    archive("target", arrival.target);
    archive("gap", arrival.gap);
    archive("roamed", arrival.roamed);
}

static void serialize(Archive& archive, Journey& journey) {
    Detour& detour = contents(archive, journey.detour);
    archive("route", detour.route);
    archive("blockers", detour.blockers);
    archive("hemmed_in", detour.hemmed_in);
    archive.field("headway", [&] {
        archive("gain", journey.headway.gain);
        archive("stalled", journey.headway.stalled);
        archive("waited", journey.headway.waited);
        archive("careful", journey.headway.careful);
        archive("finds_way", journey.headway.finds_way);
        archive("blocked_goal", detour.blocked_goal);
    });
    archive.field("right_of_way", [&] {
        archive("yields_to", detour.right_of_way.yields_to);
        archive("trapped", detour.right_of_way.trapped);
        archive("seniority", journey.seniority);
    });
    archive("escape", detour.escape);
    archive("arrival", contents(archive, journey.arrival));
    archive("failure_reported", journey.failure_reported);
}

static void serialize(Archive& archive, PathBookmark& bookmark) {
    archive("path", bookmark.path);
    archive("segment", bookmark.segment);
}

void serialize(detail::Archive& archive, StageState::Gesture& gesture) {
    archive("binding", gesture.binding);
    archive("run", gesture.run);
}

static void serialize(Archive& archive, Waypoint& waypoint) {
    archive("position", waypoint.position);
    archive("pause", waypoint.pause);
    archive("heading", waypoint.heading);
}

static void serialize(Archive& archive, PatrolRoute& route) {
    archive("name", route.name);
    archive.choice("order", route.order, {PatrolRoute::Order::loop, PatrolRoute::Order::back_and_forth});
    archive("waypoints", route.waypoints);
}

static void serialize(Archive& archive, Patrol& patrol) {
    archive("fingerprint", patrol.fingerprint);
    archive("stop", patrol.stop);
    archive("paused", patrol.paused);
    archive("held", patrol.held);
    archive("missed", patrol.missed);
    archive("speed", patrol.speed);
    archive("post_facing", patrol.post_facing);
    // The fingerprint stands for the route.
    if (archive.hashing()) return;
    std::optional<PatrolRoute> route = patrol.route ? std::optional(*patrol.route) : std::nullopt;
    archive("route", route);
    if (!archive.reading() || !route) return;
    const bool is_whole = fault_in(*route).empty() && patrol.stop.value_or(0) < route->stops();
    if (archive.require(is_whole, "its patrol route cannot be read"))
        patrol.route = std::make_shared<const PatrolRoute>(*std::move(route));
}

static void serialize(Archive& archive, Stall& stall) {
    archive("binding", stall.binding);
    archive("position", stall.position);
    archive("waited", stall.waited);
}

}  // namespace ploy::detail

namespace ploy::body {
namespace {

/// A strategy's memory has no types, but -0 is a lone sign bit in half of a word, for a float and a double alike.
std::uint64_t without_negative_zeros(std::uint64_t word) {
    auto halves = std::bit_cast<std::array<std::uint32_t, 2>>(word);
    std::ranges::replace(halves, std::bit_cast<std::uint32_t>(-0.0F), std::uint32_t{0});
    return std::bit_cast<std::uint64_t>(halves);
}

}  // namespace

void actor_fields(detail::Archive& archive, Physique& self, StageState& state) {
    archive("handle", self.handle);
    archive("body", self.body);
    archive("team", self.team);
    archive("tags", self.tags);
    archive("rank", self.rank);
    archive("home", self.home);
    archive("random", self.random);
    archive("stats", self.stats);
    archive("stats_given", self.stats_given);
    archive("effects", self.effects);
    archive.field("combat", [&] { detail::combat_fields(archive, self); });
    archive("destroyed", self.destroyed);
    archive("solid", self.solid);
    archive("avoidance", detail::contents(archive, self.avoidance));
    archive("journey", self.journey);
    Habits& habits = detail::contents(archive, self.habits);
    archive("bookmarks", habits.bookmarks);
    if (archive.reading() || habits.patrol.route || habits.patrol.post_facing) archive("patrol", habits.patrol);
    archive("unreached", habits.unreached.things);
    archive("unreached_seconds", habits.unreached.seconds_left);
    archive("stall", habits.stall);
    archive.list<std::uint64_t>(
        "cells",
        [&](const auto& put) {
            for (const std::uint64_t word : self.cells) put(archive.hashing() ? without_negative_zeros(word) : word);
        },
        [&](std::uint64_t word) { self.cells.emplace_back(word); });
    archive("knobs", self.knobs);
    archive("linear", self.steering.linear);
    archive("angular", self.steering.angular);
    archive("joints", self.joints);
    archive("binding", state.binding);
    archive("run", state.run);
    if (archive.reading() || !state.gestures.empty()) archive("gestures", state.gestures);
    archive("queries", state.queries);
    if (archive.reading() || state.unsensed > 0) archive("unsensed", state.unsensed);
    archive("placed", state.placed);
    archive("inactive", state.inactive);
}

void Digest::add(const Kinematics& body) {
    (*this)(body.position, body.velocity, body.forward, body.spin, body.radius);
}

void Digest::add(const Effect& effect) {
    (*this)(effect.tag, effect.seconds, std::uint64_t{effect.stats.to_ullong()}, effect.scale, effect.add, effect.stun);
}

void Digest::add(const Actor& actor) {
    add(actor.mind().hash());
    detail::Archive archive(detail::Archive::Mode::hash);
    // An archive that hashes changes nothing.
    actor_fields(archive, const_cast<Physique&>(actor.physique()), const_cast<StageState&>(actor.stage_state()));
    add(archive.hash());
}

}  // namespace ploy::body
