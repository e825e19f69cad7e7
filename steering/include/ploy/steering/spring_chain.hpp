#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ploy/steering/obstacle.hpp"
#include "ploy/steering/swarm.hpp"
#include "ploy/steering/vector.hpp"

namespace ploy::steering {

/// Any of these may change from one update to the next.
template <int D>
struct ChainSettings {
    float tight_length = 0.34F;  ///< Of a link at rest.
    float loose_length = 0.4F;   ///< Of a link pulled as far as it goes. Less than `tight_length` counts as that.
    /// How fast a link lines up behind its leader and returns to its tight length, per second.
    /// 0 is a rope, about 1 a snake, and 100 nearly a rod.
    float stiffness = 1;
    float damping = 20;         ///< How fast a segment stops sliding sideways, per second.
    float bend_limit = pi / 4;  ///< Radians between one link and the next.
    Vec<D> gravity{0.0F};       ///< Units/s².
    bool operator==(const ChainSettings&) const = default;
};

template <int D>
struct ChainSegment {
    Vec<D> position{0.0F};
    Vec<D> last_position{0.0F};
    /// What it would move in the next step if left alone: the last step, less what stiffness added.
    Vec<D> momentum{0.0F};
    bool operator==(const ChainSegment&) const = default;
};

template <int D>
struct ChainClock {
    Vec<D> forward = axis<D>(0);
    /// Seconds that have passed but do not yet make a step.
    float owed = 0;
    bool operator==(const ChainClock&) const = default;
};

/// A chain in memory that the caller owns. Both spans have one element for the head and one for each link.
/// The functions are those of `SpringChain`.
template <int D>
struct ChainRef {
    std::span<Vec<D>> joints;
    std::span<ChainSegment<D>> segments;
    ChainClock<D>& clock;

    Status place(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings) const;
    Status update(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings, float dt) const;
    Status teleport(Vec<D> head) const;
    Status keep_out(Obstacles<D> obstacles, float radius) const;
    /// For `keep_links_out`. The joint loses the motion that led against the push.
    void displace(std::size_t joint, Vec<D> to) const;
};

/// The body of a snake or a centipede, or a rope: Verlet segments that follow a head which the caller moves.
/// It takes fixed steps of its own, so it moves alike at any frame rate and in slow motion.
/// A call with a number that is not finite, or with a negative step, is refused and changes nothing.
template <int D>
class SpringChain {
public:
    SpringChain() = default;
    /// Lays `links` segments straight behind the head, at rest. If a number is not finite, all lie at the origin.
    SpringChain(Vec<D> head, Vec<D> forward, std::size_t links, const ChainSettings<D>& settings = {})
        : joints_(links + 1), segments_(links + 1) {
        place(head, forward, settings);
    }

    /// Lays it straight behind the head again, at rest.
    Status place(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings) {
        return ref().place(head, forward, settings);
    }
    /// Follows the head to where it now is. Of a frame longer than half a second, only that much is simulated.
    Status update(Vec<D> head, Vec<D> forward, const ChainSettings<D>& settings, float dt) {
        return ref().update(head, forward, settings, dt);
    }
    /// Carries the whole chain along with a teleported head, keeping its shape and its motion.
    Status teleport(Vec<D> head) { return ref().teleport(head); }
    /// Makes obstacles solid to joints of that radius. Call it after each `update`.
    Status keep_out(Obstacles<D> obstacles, float radius) { return ref().keep_out(obstacles, radius); }

    /// The head, then the end of each link.
    [[nodiscard]] std::span<const Vec<D>> joints() const { return joints_; }
    bool operator==(const SpringChain&) const = default;

private:
    ChainRef<D> ref() { return {joints_, segments_, clock_}; }

    std::vector<Vec<D>> joints_;
    std::vector<ChainSegment<D>> segments_;
    ChainClock<D> clock_;
};

/// The width of joint `index` of `count`, as a share of the head's: 1, then narrowing to `tip` over the last `share`.
[[nodiscard]] float taper(std::size_t index, std::size_t count, float share = 0.4F, float tip = 0.25F);

}  // namespace ploy::steering
