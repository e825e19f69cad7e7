#pragma once

#include <optional>

#include "ploy/steering/obstacle.hpp"
#include "ploy/steering/swarm.hpp"
#include "ploy/steering/vector.hpp"

/// A tail is an array of pieces that the caller owns; the first is its base. Each follows the anchor of the piece
/// before it, then puts its own anchor behind itself. A call with a number that is not finite, or with a negative
/// step, is refused and changes nothing.
namespace ploy::steering {

enum class TailMode {
    /// A force pulls each piece, under mass and drag. It reads `position` and `velocity`, so the game may knock it.
    physical,
    /// Each piece eases from its `last_position`, so nothing that moves it between updates can disturb it.
    light,
};

struct TailSettings {
    TailMode mode = TailMode::physical;
    float spacing = 0.3F;  ///< From a piece to its own anchor.
    /// How fast a piece turns to line up with the base, per second. At 0 a resting tail keeps its curves.
    float straighten = 1;
    /// A piece further than this from the anchor that it follows is put back at this distance.
    std::optional<float> max_distance;
    float pull = 600;  ///< Physical: the force for each unit of distance.
    float mass = 1;    ///< Physical.
    float drag = 32;   ///< Physical: the force against each unit/s of velocity.
    float ease = 25;   ///< Light: how fast the gap closes, per second.
    bool operator==(const TailSettings&) const = default;
};

template <int D>
struct TailPiece {
    Vec<D> position{0.0F};
    Vec<D> velocity{0.0F};
    Vec<D> forward = axis<D>(0);
    Vec<D> anchor{0.0F};
    /// Where the last update left it.
    Vec<D> last_position{0.0F};
    bool operator==(const TailPiece&) const = default;
};

template <int D>
using Tail = SpanOf<TailPiece<D>>;

/// Lays the pieces straight behind the base, at rest. Use it too after a teleport.
template <int D>
Status place_tail(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings);

/// Moves the base, and the rest after it.
template <int D>
Status update_tail(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings, float dt);

/// Makes obstacles solid to pieces of that radius. Call it after each `update_tail`.
template <int D>
Status keep_tail_out(Tail<D> tail, Obstacles<D> obstacles, float radius);

/// For `keep_links_out`. The piece loses the velocity that led against the push.
template <int D>
void displace_piece(TailPiece<D>& piece, Vec<D> to);

/// What the physical mode would do to one piece.
template <int D>
struct TailPull {
    Vec<D> force{0.0F};       ///< Drag included.
    Vec<D> correction{0.0F};  ///< The move that puts it back within `max_distance`.
};

/// The physical mode for a game with its own rigid bodies. Copy their positions and velocities into the pieces,
/// call this, and apply each pull to its body. It updates the anchors and integrates nothing.
/// `pulls` is as long as `tail`; the base's is zero.
template <int D>
Status pull_tail(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings, float dt,
                 SpanOf<TailPull<D>> pulls);

}  // namespace ploy::steering
