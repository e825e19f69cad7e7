#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ploy/body/detail/digest.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/core/basics.hpp"

namespace ploy::body {

/// Carries attacks from tick to tick and finds whom they hit, in the order in which they were made. It is a value.
class AttackResolver {
public:
    /// What a ray or a projectile meets first in this tick.
    struct Impact {
        float distance = 0;
        Handle victim;
        bool blocked = false;
    };

    /// An attack that has still to do its work.
    struct Shot {
        Attack attack;
        /// As it was when it attacked.
        Presence owner;
        std::size_t team_index = 0;
        Impact impact{};
    };

    /// What one tick lends it.
    struct Tick {
        const Surroundings& world;
        /// The largest radius of any agent.
        float widest;
        float dt;
        /// Deals a hit that came along `direction`.
        FunctionRef<void(const Shot&, Handle victim, Vec direction)> hit;
        /// May be empty.
        const ParallelFor& parallel_for;
    };

    void add(Shot shot) { shots_.push_back(std::move(shot)); }
    void advance(const Tick& tick);

    [[nodiscard]] std::vector<ShotView> views() const;
    void hash(Digest& digest) const;
    /// An estimate of the memory that it holds.
    [[nodiscard]] std::size_t bytes() const { return shots_.size() * sizeof(Shot) + fading_.size() * sizeof(ShotView); }

private:
    /// Someone whom a lasting hitbox or area has already hit.
    struct SwingHit {
        Handle owner;
        std::uint32_t swing = 0;
        Handle victim;
        /// Its swing has gone on in this tick. It is forgotten after a tick without.
        bool live = true;
    };

    // Each is false once the shot is spent.
    bool resolve(const Tick& tick, Shot& shot);
    bool fly(const Tick& tick, Shot& shot);
    /// Hits all that touch a ball and have no obstacle between themselves and `source`.
    void hit_all(const Tick& tick, const Shot& shot, Vec centre, float radius, Vec source);
    /// True only the first time for each victim of a swing.
    bool is_first_hit(const Shot& shot, Handle victim);
    void show(const Shot& shot, ShotView::Shape shape, Vec from, Vec to, float radius);

    std::vector<Shot> shots_;
    std::vector<SwingHit> swing_hits_;
    /// Attacks that are over, and fade from view.
    std::vector<ShotView> fading_;
};

}  // namespace ploy::body
