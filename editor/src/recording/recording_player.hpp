#pragma once

#include "recording/loaded_recording.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

/// Plays a recording, in which any tick is as near as the next.
class RecordingPlayer : public Player {
public:
    struct Present {
        TrackId track;
        Recording::Moment moment;
    };

    /// Null for none.
    void load(std::shared_ptr<const LoadedRecording> loaded);
    [[nodiscard]] const LoadedRecording* loaded() const { return loaded_.get(); }

    /// The recording's tick whose end is shown. Nothing is known from before the first, so that stands in.
    [[nodiscard]] std::int64_t shown_tick() const { return std::max<std::int64_t>(tick_ - 1, 0); }
    [[nodiscard]] std::optional<Recording::Moment> snapshot_of(const std::string& agent) const;
    /// Every agent that is there now. Valid until the player moves.
    [[nodiscard]] std::span<const Present> cast() const;

    [[nodiscard]] std::int64_t tick() const override { return tick_; }
    [[nodiscard]] std::int64_t length() const override { return loaded_ ? loaded_->recording.ticks() : 0; }
    [[nodiscard]] double tick_rate() const override;
    [[nodiscard]] double seconds_at(std::int64_t ticks) const override;
    [[nodiscard]] std::optional<Glimpse> glimpse(const std::string& agent) const override;

protected:
    [[nodiscard]] bool is_ready() const override { return length() > 0; }
    void jump_towards(std::int64_t tick) override { tick_ = std::clamp<std::int64_t>(tick, 0, length()); }
    void advance() override { jump_towards(tick_ + 1); }
    std::optional<sim::Breakpoints::Hit> test(sim::Breakpoints& breakpoints) const override;
    [[nodiscard]] PlotReader plot_reader() const override;

private:
    std::shared_ptr<const LoadedRecording> loaded_;
    std::int64_t tick_ = 0;
    mutable std::vector<Present> cast_;
    mutable std::optional<std::int64_t> cast_tick_;
};

}  // namespace ploy::editor
