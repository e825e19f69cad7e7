#pragma once

#include "recording/loaded_recording.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

/// Plays a recording. It can jump straight to any tick.
class RecordingPlayer : public Player {
public:
    struct ShownAgent {
        TrackId track;
        Recording::Moment moment;
    };

    /// Null for none.
    void load(std::shared_ptr<const LoadedRecording> loaded);
    [[nodiscard]] const LoadedRecording* loaded() const { return loaded_.get(); }

    /// The recording's tick whose end is shown. Before any tick has run, it is the first.
    [[nodiscard]] std::int64_t shown_tick() const { return std::max<std::int64_t>(tick_ - 1, 0); }
    [[nodiscard]] std::optional<Recording::Moment> moment_of(const std::string& agent) const;
    /// Every agent that is there now. Valid until the player moves.
    [[nodiscard]] std::span<const ShownAgent> agents() const;

    [[nodiscard]] std::int64_t tick() const override { return tick_; }
    [[nodiscard]] std::int64_t length() const override { return loaded_ ? loaded_->recording.ticks() : 0; }
    [[nodiscard]] double tick_rate() const override;
    [[nodiscard]] double seconds_at(std::int64_t ticks) const override;
    [[nodiscard]] std::optional<AgentFacts> facts_of(const std::string& agent) const override;
    [[nodiscard]] const Things* things() const override;

protected:
    [[nodiscard]] bool is_ready() const override { return length() > 0; }
    void jump_towards(std::int64_t tick) override { tick_ = std::clamp<std::int64_t>(tick, 0, length()); }
    void advance() override { jump_towards(tick_ + 1); }
    std::optional<sim::Breakpoints::Hit> test(sim::Breakpoints& breakpoints) const override;
    [[nodiscard]] PlotReader plot_reader() const override;

private:
    std::shared_ptr<const LoadedRecording> loaded_;
    std::int64_t tick_ = 0;
    mutable std::vector<ShownAgent> agents_;
    mutable std::optional<std::int64_t> agents_tick_;
    mutable std::optional<Things> things_;
    mutable std::optional<std::int64_t> things_tick_;
};

}  // namespace ploy::editor
