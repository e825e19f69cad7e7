#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "content.hpp"
#include "ploy/body/stage.hpp"
#include "scene_surroundings.hpp"

namespace ploy::sim::detail {

struct Resident {
    body::Actor actor;
    std::string name;
    /// Its spawn's name, which a group shares.
    body::Tag group;
    std::size_t team = 0;
    std::vector<PartView> parts;
    /// The world has reported its destruction.
    bool mourned = false;

    [[nodiscard]] Handle handle() const { return actor.physique().handle; }
    void refresh_parts();
};

/// A marker or a pickup.
struct Item {
    /// The handle is invalid while it is away.
    body::Presence presence;
    std::size_t heap = 0;
    /// The tick on which one that was taken is back.
    std::optional<std::int64_t> back_at;
};

/// An attack that has still to do its work.
struct Shot {
    body::Attack attack;
    /// As it was when it attacked.
    body::Presence owner;
    std::size_t team = 0;
};

/// Someone whom a lasting hitbox or area has already hit.
struct Struck {
    Handle owner;
    std::uint32_t swing = 0;
    Handle victim;
    /// Forgotten after a tick without that swing.
    std::int64_t live_at = 0;
};

/// Gives out handles, and knows where each one's agent or item is kept.
class Roll {
public:
    enum class Kind : std::uint8_t { free, agent, item };

    [[nodiscard]] Handle open(Kind kind, std::size_t place);
    void close(Handle handle);
    void move(Handle handle, std::size_t place) { entries_[handle.index].place = static_cast<std::uint32_t>(place); }
    [[nodiscard]] std::optional<std::size_t> place_of(Handle handle, Kind kind) const;
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::uint32_t generation = 0;
        std::uint32_t place = 0;
        Kind kind = Kind::free;
    };
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> free_;
};

struct Team {
    std::string name;
    std::size_t living = 0;
};

/// Memory that is kept between ticks, but is no part of a snapshot.
struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is assigned.
    Scratch& operator=(const Scratch& /*other*/) { return *this; }
    ~Scratch() = default;

    body::Stage stage;
    SceneSurroundings field;
    std::vector<body::Actor*> actors;
};

struct WorldState {
    std::shared_ptr<const Content> content;
    std::int64_t tick = 0;
    std::size_t next_event = 0;
    std::size_t next_spawn = 0;
    /// How many agents and spawners have been placed. Each has its own stream of random numbers.
    std::uint64_t streams = 0;
    bool annotating = false;
    bool bloodshed = false;

    Roll roll;
    std::vector<Resident> residents;
    std::vector<Item> items;
    std::vector<Team> teams;
    std::vector<Shot> shots;
    std::vector<Struck> struck;
    /// Attacks that are over, and fade from view.
    std::vector<ShotView> flashes;
    std::vector<Incident> incidents;
    /// Those that the next tick will report.
    std::vector<Incident> pending;
    Scratch scratch;

    [[nodiscard]] float dt() const { return static_cast<float>(1 / content->tick_rate); }
    [[nodiscard]] const Resident* resident(Handle handle) const;
    [[nodiscard]] Resident* resident(Handle handle);
    /// Notes something that happened to `agent`, for the end of this tick or else the next.
    void report(Incident::Kind kind, const Resident& agent, std::string_view name = {}, float amount = 0,
                Handle other = {});
};

/// Events that a check adds to its scene's own, and the path of their list.
struct AddedEvents {
    std::span<const model::SceneEvent> events;
    Path path;
};

[[nodiscard]] Result<std::shared_ptr<const Content>> load_content(std::shared_ptr<SharedSpeciesCache> species_cache,
                                                                  const WorldOptions& options,
                                                                  const AddedEvents& added = {});
[[nodiscard]] Result<std::unique_ptr<WorldState>> first_state(const std::shared_ptr<const Content>& content);
/// Lays out chains and tails, so that they can be seen before the first tick.
void place_residents(WorldState& state);
Result<Handle> add_spawn(WorldState& state, const model::Spawn& spawn, const Path& path);
void add_items(WorldState& state);
/// Removes, in one pass, each agent for which `leaves` holds.
void remove_residents(WorldState& state, body::FunctionRef<bool(const Resident&)> leaves);
/// All of an event but `leave`, for which the SceneSurroundings must have been published. If it is refused, the
/// resident may be partly changed.
Result<> change(WorldState& state, Resident& resident, const model::SceneEvent& event, const Path& path);
[[nodiscard]] Result<Vec> to_position(const WorldState& state, const model::Coordinates& coordinates, const Path& path);
void resolve_shots(WorldState& state);
void step(WorldState& state, const ParallelFor& parallel_for);

/// Appends those that are not there yet.
void collect(Diagnostics& all, const Diagnostics& more);
/// Puts every diagnostic that has no place of its own at `path`.
[[nodiscard]] Error placed(Error error, const Path& path);

}  // namespace ploy::sim::detail
