#pragma once

#include <vector>

#include "level.hpp"
#include "ploy/body/stage.hpp"

namespace lagoon {

using ploy::body::Actor;
using ploy::body::Vec;

inline constexpr float tick_seconds = 1.0F / 60;
inline constexpr int pearls_to_win = 30;

/// What the player wants in one tick.
struct Input {
    /// A direction, or zero.
    Vec swim{0.0F};
    bool dash = false;
    bool flash = false;
};

/// Something that happened in the last tick, for the view and the recording.
struct Cue {
    enum class Kind { pearl, bitten, eaten, dash, flash, coil };
    Kind kind = Kind::pearl;
    Vec position{0.0F};
};

/// The game's own world and rules. Ploy decides and steers; this says what is where, and what a hit does.
class World final : public ploy::body::Surroundings {
public:
    World(Level level, std::uint64_t seed);

    void restart();
    /// Everyone stays where they are and keeps their facts. With an error, the old level goes on.
    ploy::Result<> reload(Level level);
    ploy::Result<> step(const Input& input);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Actor& diver() const { return actors_.front(); }
    /// The diver comes first. An actor's place here is the index of its handle.
    [[nodiscard]] std::span<const Actor> actors() const { return actors_; }
    [[nodiscard]] std::span<const ploy::body::Presence> pearls() const { return pearls_; }
    [[nodiscard]] std::span<const Cue> cues() const { return cues_; }
    [[nodiscard]] int score() const { return score_; }
    [[nodiscard]] float seconds() const { return static_cast<float>(ticks_) * tick_seconds; }
    [[nodiscard]] bool won() const { return score_ >= pearls_to_win; }
    [[nodiscard]] bool lost() const { return diver().physique().destroyed; }
    /// For a moment after a bite, the diver cannot be bitten again.
    [[nodiscard]] bool shielded() const;

    // All that Ploy asks of a world.
    [[nodiscard]] int dimensions() const override { return 2; }
    [[nodiscard]] const ploy::body::Presence* find(ploy::body::Handle handle) const override;
    void each_near(Vec centre, float range, Visit visit) const override;
    [[nodiscard]] std::span<const ploy::body::Obstacle> obstacles() const override { return level_.scenery.obstacles; }

private:
    [[nodiscard]] Vec scatter(Vec centre, float spread);
    [[nodiscard]] Actor make_actor(const ploy::body::Species& species, ploy::body::Presence presence);
    void lay_pearls();
    void publish();
    void steer_diver(const Input& input);
    void resolve_attacks(const Actor& attacker);
    void gather_pearls();
    void replace_the_eaten();
    void note_deeds(const Actor& actor);

    Level level_;
    ploy::steering::Random random_;
    ploy::body::Stage stage_;
    std::vector<Actor> actors_;
    std::vector<ploy::body::Presence> pearls_;
    /// By pearl: the scenery's heap that it belongs to.
    std::vector<std::size_t> beds_;
    /// The actors and then the pearls as the last tick left them, so that no one sees another's move too early.
    std::vector<ploy::body::Presence> seen_;
    std::vector<Cue> cues_;
    std::uint32_t generation_ = 0;
    int score_ = 0;
    int ticks_ = 0;
};

}  // namespace lagoon
