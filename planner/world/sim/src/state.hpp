#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "content.hpp"
#include "ploy/body/detail/attack_resolver.hpp"
#include "ploy/body/stage.hpp"
#include "ploy/core/detail/handle_table.hpp"
#include "scene_surroundings.hpp"

namespace ploy::sim::detail {

/// An actor in a scene.
struct Character {
    body::Actor actor;
    std::string name;
    body::LazyVector<PartView> parts;
    std::uint32_t team = 0;
    /// The world has reported its destruction.
    bool destruction_reported = false;

    [[nodiscard]] Handle handle() const { return actor.physique().handle; }
    /// Its spawn's name, which a group shares.
    [[nodiscard]] body::Tag group() const { return actor.physique().tags[0]; }
    void refresh_parts();
};

/// A marker or a pickup.
struct Item {
    /// The handle is invalid while it is away.
    body::Presence presence;
    std::size_t heap = 0;
    /// Its name as a thing.
    std::string name;
    /// The tick on which one that was taken is back.
    std::optional<std::int64_t> back_at;
};

/// Where a handle's agent or item is kept.
struct Location {
    enum class List : std::uint8_t { agents, items };
    List list = List::agents;
    std::uint32_t index = 0;
};

struct Team {
    std::string name;
    std::size_t living = 0;
};

/// Memory that is kept between ticks, but is no part of a snapshot.
struct StepMemory {
    StepMemory() = default;
    StepMemory(const StepMemory& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
    StepMemory& operator=(const StepMemory& /*other*/) {
        surroundings.forget();
        return *this;
    }
    ~StepMemory() = default;

    body::Stage stage;
    SceneSurroundings surroundings;
    std::vector<body::Actor*> actors;
};

/// An object that follows a thing's fact `open`.
struct Door {
    Thing thing = Thing::none;
    std::string object;
    /// Nothing until it is first looked at.
    std::optional<bool> was_open;
};

struct WorldState {
    std::shared_ptr<const Content> content;
    Things things;
    /// Snapshots share these two until an object comes or goes.
    std::shared_ptr<const body::Scenery> scenery = content->scenery;
    body::Ways ways;
    std::int64_t tick = 0;
    std::size_t next_thing = 0;
    std::vector<Door> doors;
    /// How many the caller has added.
    std::uint64_t added_things = 0;
    std::size_t next_event = 0;
    std::size_t next_spawn = 0;
    /// How many agents and heaps have been placed. Each has its own stream of random numbers.
    std::uint64_t streams = 0;
    bool annotating = false;
    bool any_destroyed = false;
    /// Some wreck has yet to vanish.
    bool any_to_vanish = false;
    /// Some agent has had parts.
    bool any_parts = false;
    body::LevelOfDetail level_of_detail;

    HandleTable<Handle, Location> handles;
    std::vector<Character> characters;
    std::vector<Item> items;
    /// A heap, soonest first, of ticks and the items that may be back then.
    std::vector<std::pair<std::int64_t, std::size_t>> restocks;
    std::vector<Team> teams;
    body::AttackResolver attacks;
    std::vector<Incident> incidents;
    /// Those that the next tick will report.
    std::vector<Incident> pending;
    /// Of events and of the game: those of the last tick, and those that the next will begin with.
    std::vector<Noise> noises;
    std::vector<Noise> due_noises;
    StepMemory scratch;

    [[nodiscard]] float dt() const { return static_cast<float>(1 / content->tick_rate); }
    /// Nothing for a stale handle, or one of the other list.
    [[nodiscard]] std::optional<std::size_t> index_in(Location::List list, Handle handle) const;
    [[nodiscard]] const Character* character(Handle handle) const;
    [[nodiscard]] Character* character(Handle handle);
    /// Notes something that happened to `agent`, for the end of this tick or else the next.
    void report(Incident::Kind kind, const Character& agent, std::string_view name = {}, float amount = 0,
                Handle other = {});
};

/// Events that a check adds to its scene's own, and the path of their list.
struct AddedEvents {
    std::span<const model::SceneEvent> events;
    Path path;
};

/// Refuses a document with any error.
[[nodiscard]] Result<std::shared_ptr<SharedSpeciesCache>> validated_cache(
    const model::Document& document, const std::shared_ptr<const body::Library>& library);
[[nodiscard]] Result<std::shared_ptr<const Content>> load_content(std::shared_ptr<SharedSpeciesCache> species_cache,
                                                                  const WorldOptions& options,
                                                                  const AddedEvents& added = {});
[[nodiscard]] Result<std::unique_ptr<WorldState>> first_state(const std::shared_ptr<const Content>& content);
/// Both of those, with chains and tails laid out so that they can be seen before the first tick.
[[nodiscard]] Result<std::unique_ptr<WorldState>> load_state(std::shared_ptr<SharedSpeciesCache> species_cache,
                                                             const WorldOptions& options,
                                                             const AddedEvents& added = {});
Result<Handle> add_spawn(WorldState& state, const model::Spawn& spawn, const Path& path);
/// Adds the scene's spawns up to the present tick, and gives the first refusal.
Result<> add_due_spawns(WorldState& state);
/// Places the heaps from that index on.
void add_items(WorldState& state, std::size_t first_heap = 0);
/// Brings back an item that is away, or takes one away.
void show_item(WorldState& state, std::size_t index);
void hide_item(WorldState& state, Item& item);
/// Removes, in one pass, each agent for which `leaves` holds.
void remove_characters(WorldState& state, body::FunctionRef<bool(const Character&)> leaves);
/// All of an event but `leave`, for which the SceneSurroundings must have been published. If it is refused, the
/// character may be partly changed.
Result<> change(WorldState& state, Character& character, const model::SceneEvent& event, const Path& path);
[[nodiscard]] Result<Vec> to_position(const WorldState& state, const model::Coordinates& coordinates, const Path& path);
[[nodiscard]] Result<std::optional<Noise>> noise_of(const WorldState& state, const model::SceneEvent& event,
                                                    const Path& path);
Result<> step(WorldState& state, const ParallelFor& parallel_for, Profiler* profiler);

// Things and objects.

/// A world with no one and nothing in it yet.
[[nodiscard]] Result<WorldState> empty_state(const std::shared_ptr<const Content>& content);
/// Adds the scene's things up to the present tick, and gives the first refusal.
Result<> add_due_things(WorldState& state);
[[nodiscard]] Result<> check_door(const WorldState& state, const model::SceneThing& thing, const Path& path);
void add_doors(WorldState& state, Thing thing, const model::SceneThing& written);
void swing_doors(WorldState& state);
/// Any one of an object's doors keeps it out, whoever would put it back.
[[nodiscard]] std::shared_ptr<const body::Scenery> with_doors_open(const WorldState& state,
                                                                   std::shared_ptr<const body::Scenery> scenery);
/// Each makes it one of the world's things if it should be one, and takes it out of them if not.
void enter_as_thing(WorldState& state, const Character& character);
void enter_as_thing(WorldState& state, const Item& item);
Result<> move_thing(WorldState& state, Thing thing, const model::Coordinates& position, const Path& path);
Result<> remove_thing(WorldState& state, Thing thing);
/// Changes the event's `thing`, or each of that group. If it is refused, nothing has changed.
Result<> change_things(WorldState& state, const model::SceneEvent& event, const Path& path);
/// The scenery after the event's `remove_objects` and `add_objects`.
[[nodiscard]] Result<std::shared_ptr<const body::Scenery>> scenery_after(const WorldState& state,
                                                                         const model::SceneEvent& event,
                                                                         const Path& path);
/// It must have the present one's heaps first. Items, ways and distances follow.
void set_scenery(WorldState& state, std::shared_ptr<const body::Scenery> scenery);
/// Measures afresh, on the present obstacles.
void survey_ways(WorldState& state);
[[nodiscard]] const Distances& distances_for(const WorldState& state, const body::Actor& actor);

/// Appends those that are not there yet.
void collect(Diagnostics& all, const Diagnostics& more);
/// Puts every diagnostic that has no place of its own at `path`.
[[nodiscard]] Error placed(Error error, const Path& path);

// Moving a running world to an edited document.

/// Whether two documents differ only in their scenes, checks and the like.
[[nodiscard]] bool behave_alike(const model::Document& one, const model::Document& other);
/// Fails if the edited document cannot supply some agent's build.
[[nodiscard]] Result<> can_revise(const WorldState& state, SharedSpeciesCache& edited);
/// Agents that the edit does not touch go on undisturbed. If it is refused, nothing has changed.
Result<> revise(WorldState& state, const std::shared_ptr<SharedSpeciesCache>& edited);

}  // namespace ploy::sim::detail
