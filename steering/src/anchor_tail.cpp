#include "ploy/steering/anchor_tail.hpp"

#include <algorithm>

#include "instantiate.hpp"
#include "ploy/steering/links.hpp"
#include "swarm/input.hpp"

namespace ploy::steering {
namespace {

constexpr float longest_tail_frame = 0.5F;

template <int D>
detail::Check check_tail(Vec<D> base, Vec<D> forward, const TailSettings& settings) {
    return detail::Check()
        .point("base", base)
        .point("forward", forward)
        .finite("spacing", settings.spacing)
        .finite("straighten", settings.straighten)
        .finite("max_distance", settings.max_distance.value_or(0))
        .finite("pull", settings.pull)
        .finite("mass", settings.mass)
        .finite("drag", settings.drag)
        .finite("ease", settings.ease);
}

/// The physical mode also reads what the game may have written into the pieces.
template <int D>
Status check_update(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings, float dt, bool physical) {
    if (const Status status = check_tail(base, forward, settings).step(dt).status(); !status) return status;
    for (std::size_t i = 1; physical && i < tail.size(); ++i) {
        const detail::Check check =
            detail::Check().point("position", tail[i].position).point("velocity", tail[i].velocity);
        if (!check.passed()) return check.status(i);
    }
    return {};
}

template <int D>
void place_base(TailPiece<D>& piece, Vec<D> position, Vec<D> forward, float spacing, float dt) {
    piece.velocity = (position - piece.last_position) / dt;
    piece.position = piece.last_position = position;
    piece.forward = direction(forward, piece.forward);
    piece.anchor = position - piece.forward * spacing;
}

/// Drags the anchor behind the piece like a trailer. Aiming the piece at the anchor that it follows
/// would make it spin at rest, when the two are on one point.
template <int D>
void trail_anchor(TailPiece<D>& piece, Vec<D> base_forward, float spacing, float straightening) {
    const Vec<D> moved = piece.position - piece.last_position;
    const Vec<D> dragged = piece.forward + across(moved, piece.forward) / std::max(spacing, tiny);
    piece.forward = direction(dragged + (base_forward - dragged) * straightening, piece.forward);
    piece.anchor = piece.position - piece.forward * spacing;
    piece.last_position = piece.position;
}

template <int D>
Vec<D> leash_correction(Vec<D> position, Vec<D> anchor, const TailSettings& settings) {
    if (!settings.max_distance) return Vec<D>(0.0F);
    return truncate(position - anchor, std::max(*settings.max_distance, 0.0F)) - (position - anchor);
}

/// An implicit step, which stays stable however strong the pull or small the mass.
template <int D>
void pull_piece(TailPiece<D>& piece, Vec<D> anchor, const TailSettings& settings, float dt) {
    const float mass = std::max(settings.mass, tiny);
    const float pull = std::max(settings.pull, 0.0F) * dt;
    const Vec<D> momentum = piece.velocity * mass + (anchor - piece.position) * pull;
    piece.velocity = momentum / (mass + (std::max(settings.drag, 0.0F) + pull) * dt);
    if (length_squared(piece.velocity) < tiny * tiny) piece.velocity = Vec<D>(0.0F);
    piece.position += piece.velocity * dt;
    const Vec<D> correction = leash_correction(piece.position, anchor, settings);
    piece.position += correction;
    // `max_distance` stops a piece that is leaving, but does not fling it forward.
    const Vec<D> inward = direction(correction);
    piece.velocity -= inward * std::min(dot(piece.velocity, inward), 0.0F);
}

/// Exact for an anchor that moves steadily through the step, so the lag is the same at any frame rate.
template <int D>
void ease_piece(TailPiece<D>& piece, Vec<D> old_anchor, Vec<D> anchor, const TailSettings& settings, float share,
                float dt) {
    const float lag = share > 0 ? share / (settings.ease * dt) : 1;
    piece.position = anchor + (piece.last_position - old_anchor) * (1 - share) - (anchor - old_anchor) * lag;
    piece.position += leash_correction(piece.position, anchor, settings);
    piece.velocity = (piece.position - piece.last_position) / dt;
}

}  // namespace

template <int D>
Status place_tail(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings) {
    if (const Status status = check_tail(base, forward, settings).status(); !status) return status;
    const Vec<D> facing = direction(forward, axis<D>(0));
    Vec<D> position = base;
    for (TailPiece<D>& piece : tail) {
        piece = {position, Vec<D>(0.0F), facing, position - facing * settings.spacing, position};
        position = piece.anchor;
    }
    return {};
}

template <int D>
Status update_tail(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings, float dt) {
    const bool light = settings.mode == TailMode::light;
    const Status status = check_update<D>(tail, base, forward, settings, dt, !light);
    if (!status || tail.empty() || dt == 0) return status;
    const float frame = std::min(dt, longest_tail_frame);
    const int steps = 1 + static_cast<int>(frame * (light ? 59.0F : 239.0F));
    const float step = frame / static_cast<float>(steps);
    const float straightening = eased_share(settings.straighten, step);
    const float share = eased_share(settings.ease, step);
    const TailPiece<D> start = tail.front();
    const Vec<D> facing = direction(forward, start.forward);
    for (int left = steps - 1; left >= 0; --left) {
        const float before_end = static_cast<float>(left) / static_cast<float>(steps);
        Vec<D> old_anchor = tail.front().anchor;
        place_base(tail.front(), base + (start.last_position - base) * before_end,
                   facing + (start.forward - facing) * before_end, settings.spacing, step);
        for (std::size_t i = 1; i < tail.size(); ++i) {
            if (light) {
                ease_piece(tail[i], old_anchor, tail[i - 1].anchor, settings, share, step);
            } else {
                pull_piece(tail[i], tail[i - 1].anchor, settings, step);
            }
            old_anchor = tail[i].anchor;
            trail_anchor(tail[i], tail.front().forward, settings.spacing, straightening);
        }
    }
    return {};
}

template <int D>
Status pull_tail(Tail<D> tail, Vec<D> base, Vec<D> forward, const TailSettings& settings, float dt,
                 SpanOf<TailPull<D>> pulls) {
    std::ranges::fill(pulls, TailPull<D>{});
    const Status status = check_update<D>(tail, base, forward, settings, dt, true);
    if (!status || tail.empty() || dt == 0) return status;
    const float straightening = eased_share(settings.straighten, dt);
    place_base(tail.front(), base, forward, settings.spacing, dt);
    for (std::size_t i = 1; i < std::min(tail.size(), pulls.size()); ++i) {
        TailPiece<D>& piece = tail[i];
        const Vec<D> anchor = tail[i - 1].anchor;
        pulls[i].correction = leash_correction(piece.position, anchor, settings);
        piece.position += pulls[i].correction;
        pulls[i].force = (anchor - piece.position) * settings.pull - piece.velocity * settings.drag;
        trail_anchor(piece, tail.front().forward, settings.spacing, straightening);
    }
    return {};
}

template <int D>
void displace_piece(TailPiece<D>& piece, Vec<D> to) {
    const Vec<D> outward = direction(to - piece.position);
    piece.velocity -= outward * std::min(dot(piece.velocity, outward), 0.0F);
    piece.anchor += to - piece.position;
    piece.position = piece.last_position = to;
}

template <int D>
Status keep_tail_out(Tail<D> tail, Obstacles<D> obstacles, float radius) {
    const Status status = detail::Check().finite("radius", radius).status();
    if (!status) return status;
    keep_links_out<D>(
        tail.size(), [&](std::size_t piece) { return tail[piece].position; }, obstacles, radius,
        [&](std::size_t piece, Vec<D> to) { displace_piece(tail[piece], to); });
    return {};
}

PLOY_IN_2D_AND_3D(displace_piece);
PLOY_IN_2D_AND_3D(keep_tail_out);
PLOY_IN_2D_AND_3D(place_tail);
PLOY_IN_2D_AND_3D(update_tail);
PLOY_IN_2D_AND_3D(pull_tail);

}  // namespace ploy::steering
