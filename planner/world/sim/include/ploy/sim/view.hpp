#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/body/physique.hpp"
#include "ploy/body/scenery.hpp"
#include "ploy/body/shot_view.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {
class Agent;
}

/// What a World shows. Views borrow from it, and last until it next changes.
namespace ploy::sim {

using body::Handle;
using body::ShotView;
using body::Vec;

struct PartView {
    /// The slot's state, by its place in the part's list.
    EnumValue state;
    /// From 0 to 1.
    float health = 1;
};

struct AgentView {
    Handle handle;
    /// The spawn's name. In a group, a number follows: `fish#12`.
    std::string_view name;
    std::string_view team;
    /// Counts teams from 0 in the order of their first spawns.
    std::size_t team_index = 0;
    Vec position{0};
    Vec velocity{0};
    /// A unit vector.
    Vec forward{1, 0, 0};
    float radius = 0;
    /// A wreck: it no longer senses, acts or moves.
    bool destroyed = false;

    const Domain* domain = nullptr;
    /// Its plan, its cooldowns and all else that it has in mind.
    const Agent* mind = nullptr;
    StateView facts;
    /// Invalid while it has none.
    GoalId goal;
    ActionId action;
    /// By SlotId.
    std::span<const PartView> parts;

    /// The corners that it has still to pass.
    std::span<const Vec> path;
    std::span<const body::Joint> joints;
    /// Empty unless the World is annotating.
    std::span<const body::Annotation> annotations;
    /// All else about its body: stats, timed effects, the enemy that it has in mind.
    const body::Physique* physique = nullptr;
};

using ObstacleView = body::Outline;

/// Something to go to: a marker or a pickup.
struct ThingView {
    Handle handle;
    std::string_view tag;
    Vec position{0};
    float radius = 0;
    bool pickup = false;
    Handle claimed_by;
};

/// Something that the world did to an agent. What agents themselves do is in `AgentView::mind->events()`.
struct Incident {
    enum class Kind : std::uint8_t {
        /// The attack of `other` took `amount` of health from the part in the slot `name`, if it has parts.
        hit,
        /// By `other`, if anyone.
        destroyed,
        /// It took a pickup with the tag `name`.
        pickup,
        /// The timed effect `name` has begun, for `amount` seconds.
        effect,
        effect_over,
        /// Its action has begun the phase `name`.
        phase,
        /// It has joined the scene after the first tick.
        spawn,
        /// It has left the scene.
        leave,
        /// A scene's event has damaged the part in the slot `name` by `amount` of health, or repaired it.
        damage,
        repair,
    };
    Kind kind = Kind::hit;
    Handle agent;
    Handle other;
    std::string agent_name;
    std::string other_name;
    std::string name;
    float amount = 0;

    /// Whether it reads best before its tick's agent events, as their cause, or after them.
    [[nodiscard]] bool precedes_decisions() const { return kind != Kind::pickup && kind != Kind::destroyed; }
};

/// As the agent's name would go on: "is destroyed by red".
[[nodiscard]] std::string describe(const Incident& incident);

}  // namespace ploy::sim
