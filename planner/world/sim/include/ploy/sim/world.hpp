#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/agent/memory.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/body/level_of_detail.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/body/scenery.hpp"
#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"
#include "ploy/search/things.hpp"

/// What a World shows. Views borrow from it, and last until it next changes.
namespace ploy::sim {

using body::Handle;
using body::ShotView;
using body::Vec;

struct PartView {
    /// The slot's state, by its place in the part's list.
    EnumValue state;
    /// From 0 to 1.
    float health = 1;
};

struct AgentView {
    Handle handle;
    /// The spawn's name. In a group, a number follows: `fish#12`.
    std::string_view name;
    std::string_view team;
    /// Counts teams from 0 in the order of their first spawns.
    std::size_t team_index = 0;
    Vec position{0};
    Vec velocity{0};
    /// A unit vector.
    Vec forward{1, 0, 0};
    float radius = 0;
    /// A wreck: it no longer senses, acts or moves.
    bool destroyed = false;

    const Domain* domain = nullptr;
    /// Its plan, its cooldowns and all else that it has in mind.
    const Agent* mind = nullptr;
    StateView facts;
    /// Invalid while it has none.
    GoalId goal;
    ActionId action;
    /// By SlotId.
    std::span<const PartView> parts;

    /// The corners that it has still to pass.
    std::span<const Vec> path;
    std::span<const body::Joint> joints;
    /// Empty unless the World is annotating.
    std::span<const body::Annotation> annotations;
    /// All else about its body: stats, timed effects, the enemy that it has in mind.
    const body::Physique* physique = nullptr;
};

using ObstacleView = body::Outline;

/// Something to go to: a marker or a pickup.
struct ThingView {
    Handle handle;
    std::string_view tag;
    Vec position{0};
    float radius = 0;
    bool pickup = false;
    Handle claimed_by;
};

/// Something that the world did to an agent. What agents themselves do is in `AgentView::mind->events()`.
struct Incident {
    enum class Kind : std::uint8_t {
        /// The attack of `other` took `amount` of health from the part in the slot `name`, if it has parts.
        hit,
        /// By `other`, if anyone.
        destroyed,
        /// It took a pickup with the tag `name`.
        pickup,
        /// The timed effect `name` has begun, for `amount` seconds.
        effect,
        effect_over,
        /// Its action has begun the phase `name`.
        phase,
        /// It has joined the scene after the first tick.
        spawn,
        /// It has left the scene.
        leave,
        /// A scene's event has damaged the part in the slot `name` by `amount` of health, or repaired it.
        damage,
        repair,
        /// `other`, which may be the agent itself, gave it `amount` of health, in the slot `name` if a part gained it.
        heal,
    };
    Kind kind = Kind::hit;
    Handle agent;
    Handle other;
    std::string agent_name;
    std::string other_name;
    std::string name;
    float amount = 0;

    /// Whether it reads best before its tick's agent events, as their cause, or after them.
    [[nodiscard]] bool precedes_decisions() const {
        return kind != Kind::pickup && kind != Kind::destroyed && kind != Kind::heal;
    }
};

/// As the agent's name would go on: "is destroyed by red".
[[nodiscard]] std::string describe(const Incident& incident);

}  // namespace ploy::sim

namespace ploy {

namespace body {
class Library;
}
namespace sim::detail {
class SharedSpeciesCache;
struct WorldState;
}  // namespace sim::detail

struct WorldOptions {
    /// Empty for the file's first scene or, if it has none, its first agent alone at the origin.
    std::string scene;
    std::uint64_t seed = 0;
    /// A game's own senses and strategies, with the built-in ones. Left out, the built-in ones alone.
    std::shared_ptr<const body::Library> library;
    /// Left out, agents find their way round the scene's obstacles.
    std::shared_ptr<const body::PathFinder> path_finder;
    /// A game's own measure of travel for plans. Left out, it is the length of the way that an agent would take.
    Distances distances;
};

namespace sim {
/// Whether each of these things is to be open, whatever its scene says.
using DoorStates = std::map<std::string, bool>;
/// What such as a check's `set` says of doors.
[[nodiscard]] DoorStates door_states(std::span<const model::Assignment> set);

/// A scene's things as its first tick finds them: its own, its agents that are things, and the markers and pickups
/// that `nearest` targets choose among. Their distances go round its obstacles, as the named agent or else the file's
/// first would. The document must be valid, and `library` is as in `WorldOptions`.
[[nodiscard]] Result<Things> things_at_start(const model::Document& document, const std::string& scene,
                                             const std::shared_ptr<const body::Library>& library = {},
                                             std::string_view agent = {}, const DoorStates& doors = {});
}  // namespace sim

/// The mistakes that only loading a valid document's bodies and scenes can find, with paths, and warnings of
/// misspelt stats, and of tags, slots and effects that nothing in the file has. It runs no tick.
[[nodiscard]] Diagnostics check_simulation(const model::Document& document,
                                           const std::shared_ptr<const body::Library>& library = {});

/// A scene, run in fixed steps. The same file, seed and changes give the same bits on any number of threads.
///
/// A World is a value: a copy is a snapshot, and goes on as the original would. Copies share only what never
/// changes, so each can be on a thread of its own. A refused call changes nothing.
class World {
public:
    /// Errors have paths, which `json::SourceMap::locate` turns into lines.
    [[nodiscard]] static Result<World> load(const model::Document& document, const WorldOptions& options = {});

    World(const World& other);
    World(World&& other) noexcept;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept;
    ~World();

    /// Runs one tick: timed events and hits, then senses, decisions and movement.
    /// Gives the errors of `body::Stage::step`, such as a sense that gave a bad value. The tick is taken all the same.
    /// `profiler`, if not null, is told where its time goes.
    Result<> step(const ParallelFor& parallel_for = {}, Profiler* profiler = nullptr);
    /// The ticks run so far, which is also the number of the next. The first is tick 0.
    [[nodiscard]] std::int64_t ticks() const;
    /// Ticks a second.
    [[nodiscard]] double tick_rate() const;
    /// The scene's `duration` in ticks. Stepping may go on past it.
    [[nodiscard]] std::int64_t length() const;
    [[nodiscard]] int dimensions() const;
    [[nodiscard]] const model::Scene& scene() const;
    /// The document whose behaviour its agents have.
    [[nodiscard]] const model::Document& document() const;
    /// Whether a fight is over: agents have been destroyed, and of several teams at most one is left.
    [[nodiscard]] bool decided() const;
    /// The team that is left, once decided. Nothing for a draw.
    [[nodiscard]] std::optional<std::string_view> winner() const;
    /// Covers the whole state.
    [[nodiscard]] std::uint64_t hash() const;

    // Looking. Agents are in the order in which they were added.
    [[nodiscard]] std::size_t agent_count() const;
    /// How many there are of each of the file's `agents`, by its name.
    [[nodiscard]] std::map<std::string, std::size_t> agents_by_kind() const;
    /// `index` must be below `agent_count()`.
    [[nodiscard]] sim::AgentView agent_at(std::size_t index) const;
    [[nodiscard]] Result<sim::AgentView> agent(sim::Handle handle) const;
    [[nodiscard]] Result<sim::Handle> find(std::string_view name) const;
    [[nodiscard]] std::span<const sim::ObstacleView> obstacles() const;
    /// The same as the pieces that block sight and movement.
    [[nodiscard]] std::span<const body::Obstacle> solids() const;
    [[nodiscard]] std::span<const std::shared_ptr<const body::PatrolRoute>> routes() const;
    /// The markers and pickups.
    [[nodiscard]] std::vector<sim::ThingView> markers() const;
    /// All that plans choose among. The handle of an agent or a marker is `body::to_thing` of its own.
    [[nodiscard]] const Things& things() const;
    /// For `describe`. It names the agents that hold claims too.
    [[nodiscard]] ThingNames thing_names() const;
    /// What that agent's plans measure travel by. `things().distances()` are for a body of the usual size.
    [[nodiscard]] Result<Distances> distances(sim::Handle agent) const;
    [[nodiscard]] std::vector<sim::ShotView> shots() const;
    /// From the next tick, agents record the vectors and targets behind their steering. It changes no result.
    void annotate(bool on);
    /// The same for one agent, which in a crowd costs far less.
    Result<> annotate(sim::Handle agent, bool on);

    // What happened in the last tick.
    [[nodiscard]] std::span<const sim::Incident> incidents() const;
    /// Those of its events, of the game and of actions, and the footsteps of those that are moving.
    [[nodiscard]] std::vector<Noise> noises() const;
    /// Appends its incidents and its agents' events as JSON, one object a line.
    void append_trace(std::string& trace) const;

    // Changing, at any time between steps. A stale handle is an error.
    /// Adds one agent, or `count` of them, and gives the first.
    Result<sim::Handle> add(const model::Spawn& spawn);
    Result<> remove(sim::Handle agent);
    /// The agent arrives at rest, and looks for its way afresh.
    Result<> teleport(sim::Handle agent, sim::Vec position);
    /// Gives it the scene's route of that name, or with an empty name none.
    Result<> set_route(sim::Handle agent, std::string_view route);
    /// Does now what a timed event would. Its `tick` and `agent` are not read.
    Result<> apply(sim::Handle agent, const model::SceneEvent& event);
    /// The same for one that is about a `thing`, objects or a `noise`, and has no `agent`.
    Result<> apply(const model::SceneEvent& event);
    /// A sound with no known maker, which is heard as the next tick begins. `loudness` is its reach in the open.
    Result<> make_noise(sim::Vec position, double loudness, std::string_view tag = {});

    /// From the next tick. Without bands, as at first, every agent thinks in every tick.
    Result<> set_level_of_detail(const body::LevelOfDetail& detail);
    [[nodiscard]] const body::LevelOfDetail& level_of_detail() const;

    /// Adds one thing, or `count` of them, and gives the first. Its `tick` is not read.
    Result<Thing> add_thing(const model::SceneThing& thing);
    // These take an agent or a marker that is a thing too.
    Result<> move_thing(Thing thing, sim::Vec position);
    Result<> set_thing(Thing thing, const model::Assignment& assignment);
    Result<> remove_thing(Thing thing);

    /// Adds an obstacle, a marker, a pickup or a route, written as in a scene's `objects`.
    Result<> add_object(const model::Component& object);
    /// Takes the objects of that name out of the scene or puts them back, as when a door opens or shuts.
    Result<> set_object_present(std::string_view name, bool present);

    /// For all else: facts by id, a player's requests, `game` targets. Null for a stale handle. Do not tick it.
    [[nodiscard]] Agent* mind(sim::Handle agent);

private:
    friend class Rewind;
    friend class SceneChecks;
    friend class Tournament;
    explicit World(std::unique_ptr<sim::detail::WorldState> state);

    std::unique_ptr<sim::detail::WorldState> state_;
};

namespace sim {

/// An assertion that did not come true, with both sides in words.
struct Breach {
    /// Its place in the check's `asserts`.
    std::size_t assertion = 0;
    /// What `World::ticks` was when that became certain.
    std::int64_t ticks = 0;
    /// The name of an agent to look at.
    std::string agent;
    std::string expected;
    std::string actual;
};

struct SceneCheckResult {
    /// Of the last run, which is the first to have failed if any did.
    std::uint64_t seed = 0;
    std::vector<Breach> breaches;

    [[nodiscard]] bool passed() const { return breaches.empty(); }
    /// "on seed 3, expected that ..., but ...", and so on for each breach.
    [[nodiscard]] std::string message() const;
};

/// "`red` starts `fire` in the first 5 s".
[[nodiscard]] std::string describe(const model::Assertion& assertion);

}  // namespace sim

/// Runs the checks of a document that name a scene. They share its compiled agents, from any thread.
class SceneChecks {
public:
    /// Errors have paths. `library` is as in `WorldOptions`.
    [[nodiscard]] static Result<SceneChecks> load(const model::Document& document,
                                                  const std::shared_ptr<const body::Library>& library = {});

    /// `check` is a place in the document's `checks`. `go_on` is asked before each tick; if it gives false, the
    /// result is an error.
    [[nodiscard]] Result<sim::SceneCheckResult> run(std::size_t check, const std::function<bool()>& go_on = {}) const;
    /// The check's scene with the check's own events, at its first tick.
    [[nodiscard]] Result<World> world(std::size_t check, std::uint64_t seed) const;

private:
    SceneChecks() = default;

    std::shared_ptr<sim::detail::SharedSpeciesCache> species_cache_;
};

}  // namespace ploy
