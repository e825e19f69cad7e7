#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/agent/scheduler.hpp"
#include "ploy/model/document.hpp"
#include "ploy/sim/view.hpp"

namespace ploy {

namespace body {
class Library;
}
namespace sim::detail {
struct WorldState;
}

struct WorldOptions {
    /// Empty for the file's first scene or, if it has none, its first agent alone at the origin.
    std::string scene;
    std::uint64_t seed = 0;
    /// A game's own senses and strategies, with the built-in ones. Left out, the built-in ones alone.
    std::shared_ptr<const body::Library> library;
    /// Left out, agents find their way round the scene's obstacles.
    std::shared_ptr<const body::PathFinder> path_finder;
};

/// The mistakes that only loading a valid document's bodies and scenes can find, with paths, and warnings of
/// misspelt stats, and of tags, slots and effects that nothing in the file has. It runs no tick.
[[nodiscard]] Diagnostics check_simulation(const model::Document& document,
                                           std::shared_ptr<const body::Library> library = {});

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
    Result<> step(const ParallelFor& parallel_for = {});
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
    /// `index` must be below `agent_count()`.
    [[nodiscard]] sim::AgentView agent_at(std::size_t index) const;
    [[nodiscard]] Result<sim::AgentView> agent(sim::Handle handle) const;
    [[nodiscard]] Result<sim::Handle> find(std::string_view name) const;
    [[nodiscard]] std::span<const sim::ObstacleView> obstacles() const;
    [[nodiscard]] std::vector<sim::ThingView> things() const;
    [[nodiscard]] std::vector<sim::ShotView> shots() const;
    /// From the next tick, agents record the vectors and targets behind their steering. It changes no result.
    void annotate(bool on);
    /// The same for one agent, which in a crowd costs far less.
    Result<> annotate(sim::Handle agent, bool on);

    // What happened in the last tick.
    [[nodiscard]] std::span<const sim::Incident> incidents() const;
    /// Appends its incidents and its agents' events as JSON, one object a line.
    void append_trace(std::string& trace) const;

    // Changing, at any time between steps. A stale handle is an error.
    /// Adds one agent, or `count` of them, and gives the first.
    Result<sim::Handle> add(const model::Spawn& spawn);
    Result<> remove(sim::Handle agent);
    /// The agent arrives at rest, and looks for its way afresh.
    Result<> teleport(sim::Handle agent, sim::Vec position);
    /// Does now what a timed event would. Its `tick` and `agent` are not read.
    Result<> apply(sim::Handle agent, const model::SceneEvent& event);
    /// For all else: facts by id, a player's requests, `game` targets. Null for a stale handle. Do not tick it.
    [[nodiscard]] Agent* mind(sim::Handle agent);

private:
    friend class Rewind;
    friend class SceneChecks;
    friend class Tournament;
    explicit World(std::unique_ptr<sim::detail::WorldState> state);

    std::unique_ptr<sim::detail::WorldState> state_;
};

}  // namespace ploy
