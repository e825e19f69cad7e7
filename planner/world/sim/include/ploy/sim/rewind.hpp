#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ploy/sim/world.hpp"

namespace ploy {

/// A World that can go back. It keeps snapshots, and replays from the nearest, so the world at a tick has the same
/// bits however it was reached. Changes made through it are replayed too. A copy shares the snapshots, and can be
/// on a thread of its own. A refused call changes nothing.
class Rewind {
public:
    static constexpr std::size_t default_budget = std::size_t{256} << 20U;

    struct Change {
        /// It is made once so many ticks have run.
        std::int64_t tick = 0;
        /// With neither, it is a move to an edited document.
        std::optional<model::SceneEvent> event;
        std::optional<model::SceneThing> thing;

    private:
        friend class Rewind;
        std::shared_ptr<sim::detail::SharedSpeciesCache> edited_;
    };

    /// `changes` are made at their ticks, as by `change`.
    explicit Rewind(World start, std::span<const model::SceneEvent> changes = {});

    [[nodiscard]] const World& world() const { return world_; }
    /// Runs one tick. `seen` is given the world as the tick left it, before any changes that were made there.
    /// `profiler` is as for `World::step`.
    Result<> step(const std::function<void(const World&)>& seen = {}, Profiler* profiler = nullptr);
    /// Steps as far as it has to. A tick before the start means the start.
    void seek(std::int64_t tick);
    /// The quick half of `seek`, for a caller that spreads the steps over frames: it goes to the last snapshot up to
    /// `tick`, unless the world is already between the two.
    void jump_towards(std::int64_t tick);
    /// As `World::annotate` for the agents that `wanted` accepts, at any tick. Empty for none.
    void annotate(std::function<bool(const sim::AgentView&)> wanted);

    // After each of these, what had happened later is run afresh.
    /// Does now what a timed event would, to the one agent, the thing or the objects that it names. Its `tick` is not
    /// read. Later changes stay, and one that has become impossible is passed over.
    Result<> change(const model::SceneEvent& event);
    /// As `World::add_thing`.
    Result<> add_thing(const model::SceneThing& thing);
    /// From now on, agents behave as the document of `edited` says, and keep what `reload` keeps. The scene stays as
    /// it was. It takes the place of any such move at this tick or later.
    Result<> adopt(const World& edited);
    /// Undoes one of `changes()`. A world that was past its tick goes back to that tick or before.
    Result<> take_back(std::size_t index);
    /// In the order in which they are made.
    [[nodiscard]] std::span<const Change> changes() const { return changes_; }

    /// The most bytes that snapshots may take. The start is always kept; the rest thin out with their distance from
    /// the present.
    void set_budget(std::size_t bytes);
    [[nodiscard]] std::size_t snapshot_count() const { return snapshots_.size(); }
    /// An estimate.
    [[nodiscard]] std::size_t snapshot_bytes() const { return bytes_; }

private:
    /// Taken before the changes of its tick.
    struct Snapshot {
        std::int64_t tick = 0;
        std::size_t bytes = 0;
        std::shared_ptr<const World> world;
    };

    [[nodiscard]] std::vector<Snapshot>::iterator snapshot_after(std::int64_t tick);
    [[nodiscard]] std::vector<Change>::iterator change_after(std::int64_t tick);
    [[nodiscard]] Result<> make(const Change& change);
    Result<> make_and_keep(const Change& change);
    void make_due_changes();
    void restore(std::int64_t tick);
    void choose_annotated();
    void keep_snapshot();
    void keep_unchanged_present();
    void drop_snapshots_after(std::int64_t tick);
    void thin_snapshots();

    World world_;
    std::vector<Snapshot> snapshots_;
    std::vector<Change> changes_;
    std::size_t budget_ = default_budget;
    std::size_t bytes_ = 0;
    std::function<bool(const sim::AgentView&)> annotated_;
};

}  // namespace ploy
