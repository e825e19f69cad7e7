#pragma once

#include <memory>
#include <optional>

#include "ploy/sim/rewind.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

/// Plays a World, and logs what its agents do. Loading happens off the UI thread.
class Playback : public Player {
public:
    /// Runs on another thread.
    using Loader = std::function<Result<World>()>;

    /// The scene starts again once it has loaded, and plays on if the last one was playing.
    void load(Loader loader);
    void load(std::shared_ptr<const model::Document> document, const WorldOptions& options);
    /// The same, but the user's changes are kept, and it runs to where it was.
    void reload(Loader loader);
    /// The world goes on from this tick with the behaviour of the one that `edited` loads. If its agents cannot be
    /// moved to that, `edited` is reloaded.
    void revise(Loader edited);
    /// Null before the first load, and after one that failed.
    [[nodiscard]] const World* world() const { return rewind_ ? &rewind_->world() : nullptr; }
    [[nodiscard]] const Rewind* rewind() const { return rewind_ ? &*rewind_ : nullptr; }
    /// The document whose behaviour the world has. There must be a world.
    [[nodiscard]] const model::Document& source() const { return world()->document(); }
    /// Why there is no world.
    [[nodiscard]] const Diagnostics& failure() const { return failure_; }
    /// The last edit has errors, so the world has gone on without it.
    [[nodiscard]] bool lacks_edit() const { return lacks_edit_; }
    [[nodiscard]] std::optional<sim::AgentView> agent(std::string_view name) const;
    /// Every agent records the vectors behind its steering, or none does.
    void set_annotating(bool annotating);
    /// Only these agents record them. While it is paused, the vectors appear at once.
    void set_annotated(std::vector<std::string> names);

    /// While it is on, the ticks that run are timed. Each start, and each new world, forgets those so far.
    void set_timing(bool timing);
    [[nodiscard]] const Timings& timings() const { return timings_; }
    [[nodiscard]] std::int64_t timed_ticks() const { return timed_ticks_; }

    /// As `Rewind::change`.
    Result<> change(const model::SceneEvent& event);
    /// Sets facts of an agent and, by names such as `north.ore`, of things. It stops at the first refusal.
    Result<> set_facts(const std::string& agent, std::span<const model::Assignment> set);
    void take_back(std::size_t index);
    /// Why the rewind's change at this index was skipped. Null if it was applied, or has not been reached.
    [[nodiscard]] const Error* refusal(std::size_t index) const;

    /// Where the selected agent is, if the view should follow it.
    [[nodiscard]] std::optional<sim::Vec> followed() const;
    [[nodiscard]] bool is_following() const { return following_; }
    void set_following(bool following);
    /// Called after `restart` has gone back to tick 0.
    std::function<void()> on_restart;

    [[nodiscard]] std::int64_t tick() const override { return rewind_ ? world()->ticks() : 0; }
    [[nodiscard]] std::int64_t length() const override { return rewind_ ? world()->length() : 600; }
    [[nodiscard]] double tick_rate() const override { return rewind_ ? world()->tick_rate() : 60; }
    [[nodiscard]] std::optional<AgentFacts> facts_of(const std::string& name) const override;
    [[nodiscard]] const Things* things() const override { return rewind_ ? &world()->things() : nullptr; }
    [[nodiscard]] bool is_busy() const override { return loading_ || Player::is_busy(); }
    [[nodiscard]] bool is_loading() const override { return loading_; }
    void restart() override;

protected:
    [[nodiscard]] bool is_ready() const override { return rewind_.has_value(); }
    [[nodiscard]] bool is_endless() const override { return true; }
    void jump_towards(std::int64_t tick) override;
    void advance() override;
    std::optional<sim::Breakpoints::Hit> test(sim::Breakpoints& breakpoints) const override;
    [[nodiscard]] PlotReader plot_reader() const override;

private:
    /// What was last logged for one agent, which saves a lookup by name in every tick.
    struct LoggedAgent {
        sim::Handle handle;
        LaneId lane;
        std::optional<GoalId> goal;
    };

    void fetch(Loader loader, std::function<void(Result<World>&)> receive);
    void install(Result<World>& loaded, std::span<const model::SceneEvent> changes);
    void replay_with(Result<World>& loaded);
    void choose_annotated();
    void record(const World& world);
    void rewritten_from(std::int64_t tick);
    void record_outcomes();

    std::optional<Rewind> rewind_;
    /// Whether each of the rewind's changes so far could be applied, in its order.
    std::vector<Result<>> outcomes_;
    Diagnostics failure_;
    /// By the index of a handle.
    std::vector<LoggedAgent> logged_;
    std::vector<std::string> annotated_;
    Timings timings_;
    std::int64_t timed_ticks_ = 0;
    bool timing_ = false;
    bool loading_ = false;
    /// The load that is under way is of a whole new world, which an edit must not cancel.
    bool replacing_ = false;
    bool lacks_edit_ = false;
    bool annotating_ = false;
    bool following_ = false;
    LatestJob loader_;
};

[[nodiscard]] Playback::Loader loader_of(std::shared_ptr<const model::Document> document, const WorldOptions& options);
/// The world of `start`, whose agents behave as those of `edited` do.
[[nodiscard]] Playback::Loader with_behaviour_of(Playback::Loader start, Playback::Loader edited);

}  // namespace ploy::editor
