#include "world.hpp"

#include <algorithm>

namespace lagoon {
namespace {

using namespace ploy;
using body::Presence;
using body::Tag;

/// Longer than a lunge, so that one lunge is one bite.
constexpr float shield_seconds = 1.2F;
/// How far ahead of the diver its `swim` target is kept.
constexpr float lure_distance = 4;
constexpr float pearl_reach = 0.25F;

bool touches(const body::Kinematics& body, Vec centre, float radius) {
    return glm::distance(body.position, centre) <= body.radius + radius;
}

}  // namespace

World::World(Level level, std::uint64_t seed) : level_(std::move(level)), random_(seed) { restart(); }

void World::restart() {
    actors_.clear();
    for (const model::Spawn& spawn : level_.spawns) {
        const body::Species species = *level_.species.get(spawn.agent.value_or(""));
        const Vec centre = spawn.position ? Vec((*spawn.position)[0], (*spawn.position)[1], 0) : Vec(0);
        for (int i = 0; i < spawn.count.value_or(1); ++i) {
            const Presence presence{.handle = {.index = static_cast<std::uint32_t>(actors_.size())},
                                    .body = {scatter(centre, static_cast<float>(spawn.spread.value_or(0)))},
                                    .team = Tag(spawn.team.value_or(spawn.name)),
                                    .tags = {Tag(species.blueprint().domain().agent().name)}};
            actors_.push_back(make_actor(species, presence));
        }
    }
    score_ = ticks_ = 0;
    lay_pearls();
}

Result<> World::reload(Level level) {
    if (level.spawns.front().agent != level_.spawns.front().agent) return Error("the diver must stay the first spawn");
    if (Result<> moved = stage_.reload(actors_, level.species, *this); !moved) return moved;
    const bool same_beds =
        std::ranges::equal(level.scenery.heaps, level_.scenery.heaps, {}, &body::Heap::count, &body::Heap::count);
    const bool same_rocks = level.scenery.obstacles == level_.scenery.obstacles;
    level_ = std::move(level);
    if (!same_beds || !same_rocks) lay_pearls();
    return {};
}

Result<> World::step(const Input& input) {
    cues_.clear();
    const bool playing = !won() && !lost();
    steer_diver(playing ? input : Input());
    publish();
    Result<> stepped = stage_.step(actors_, *this, tick_seconds);
    for (const Actor& actor : actors_) {
        note_deeds(actor);
        resolve_attacks(actor);
    }
    replace_the_eaten();
    if (playing) {
        gather_pearls();
        ++ticks_;
    }
    return stepped;
}

bool World::shielded() const { return won() || diver().physique().since_hit < shield_seconds; }

const Presence* World::find(body::Handle handle) const {
    return handle.valid() && handle.index < seen_.size() && seen_[handle.index].handle == handle ? &seen_[handle.index]
                                                                                                 : nullptr;
}

// A hundred creatures need no grid. For thousands, see `steering::NeighbourGrid`.
void World::each_near(Vec centre, float range, Visit visit) const {
    for (const Presence& other : seen_) {
        if (other.handle.valid() && glm::distance(other.body.position, centre) <= range) visit(other);
    }
}

/// Tries a few times for a place that is clear of the rocks.
Vec World::scatter(Vec centre, float spread) {
    Vec place = centre;
    for (int tries = 0; tries < 20; ++tries) {
        place = centre + Vec(random_.in_ball<2>(), 0) * spread;
        const auto covers = [&](const body::Obstacle& rock) {
            return steering::clearance(rock, place).distance < 0.8F;
        };
        if (std::ranges::none_of(obstacles(), covers)) break;
    }
    return place;
}

/// A new generation makes stale every handle to whoever had that index before.
Actor World::make_actor(const body::Species& species, Presence presence) {
    presence.handle.generation = ++generation_;
    return {species, presence, steering::Random(random_.next())};
}

void World::lay_pearls() {
    pearls_.clear();
    beds_.clear();
    for (std::size_t bed = 0; bed < level_.scenery.heaps.size(); ++bed) {
        const body::Heap& heap = level_.scenery.heaps[bed];
        for (int i = 0; heap.pickup && i < heap.count; ++i) {
            pearls_.push_back({.handle = {static_cast<std::uint32_t>(actors_.size() + pearls_.size()), ++generation_},
                               .body = {.position = scatter(heap.position, heap.spread), .radius = heap.radius},
                               .tags = {Tag(heap.tag)}});
            beds_.push_back(bed);
        }
    }
}

void World::publish() {
    seen_.clear();
    for (const Actor& actor : actors_) {
        seen_.push_back(actor.physique());
        if (actor.physique().destroyed) seen_.back().handle = {};
    }
    seen_.insert(seen_.end(), pearls_.begin(), pearls_.end());
}

/// The player only asks. Cooldowns, preconditions and interruptions are the hub's, as they are for the creatures.
void World::steer_diver(const Input& input) {
    Agent& mind = actors_.front().mind();
    const Controls& controls = level_.controls;
    const Vec lure = diver().physique().body.position + input.swim * lure_distance;
    mind.set_target(mind.domain()[controls.swim].target, Target::at({lure.x, lure.y, 0}));
    if (!mind.action().valid()) mind.request(controls.swim);
    if (input.dash) mind.request(controls.dash);
    if (input.flash) mind.request(controls.flash);
}

/// Every attack in this game is a ball.
void World::resolve_attacks(const Actor& attacker) {
    for (const body::Attack& attack : attacker.physique().attacks) {
        for (Actor& victim : actors_) {
            const body::Physique& self = victim.physique();
            const bool is_diver = &victim == &diver();
            if (self.destroyed || self.team == attacker.physique().team || (is_diver && shielded())) continue;
            if (!touches(self.body, attack.position, attack.radius)) continue;
            const auto wound = victim.hurt(attack.payload, attack.direction, attacker.physique());
            if (is_diver && wound && wound->amount > 0) cues_.push_back({Cue::Kind::bitten, self.body.position});
        }
    }
}

void World::gather_pearls() {
    for (std::size_t i = 0; i < pearls_.size(); ++i) {
        Presence& pearl = pearls_[i];
        if (!touches(diver().physique().body, pearl.body.position, pearl.body.radius + pearl_reach)) continue;
        cues_.push_back({Cue::Kind::pearl, pearl.body.position});
        const body::Heap& bed = level_.scenery.heaps[beds_[i]];
        pearl.body.position = scatter(bed.position, bed.spread);
        pearl.handle.generation = ++generation_;
        ++score_;
        // Rare enough to go by name. What pearls are good for is the file's business.
        for (Actor& actor : actors_) actor.mind().set({"pearls", static_cast<double>(score_)});
    }
}

void World::replace_the_eaten() {
    for (Actor& actor : actors_) {
        const body::Physique& self = actor.physique();
        if (!self.destroyed || !self.vanishes || &actor == &diver()) continue;
        cues_.push_back({Cue::Kind::eaten, self.body.position});
        actor = make_actor(actor.species(), {self.handle, {self.home}, self.team, self.tags});
    }
}

/// The file names its phases, and the game gives each name a look.
void World::note_deeds(const Actor& actor) {
    const Vec here = actor.physique().body.position;
    for (const std::string_view phase : actor.physique().phases_begun) {
        if (phase == "coil") cues_.push_back({Cue::Kind::coil, here});
        if (phase == "flash") cues_.push_back({Cue::Kind::flash, here});
    }
    if (&actor != &diver()) return;
    for (const Event& event : actor.mind().events()) {
        if (event.kind == EventKind::start && event.action == level_.controls.dash)
            cues_.push_back({Cue::Kind::dash, here});
    }
}

}  // namespace lagoon
