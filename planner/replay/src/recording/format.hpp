#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ploy/search/state.hpp"

// The layout that docs/recordings.md explains.
namespace ploy::detail::recording {

inline constexpr std::string_view signature = "PLOYREC\x1A";
inline constexpr std::size_t version_bytes = 4;

/// Stored by number. A reader skips the kinds that it does not know.
enum class EntryKind : std::uint8_t { behaviour = 1, build, tick, end, names };

/// An entry's head is its kind, its body's length and checksum, and a running checksum of all heads so far.
inline constexpr std::size_t field_bytes = 4;
inline constexpr std::size_t checked_head_bytes = 1 + 2 * field_bytes;
inline constexpr std::size_t head_bytes = checked_head_bytes + field_bytes;

/// What a record in a tick is about. Stored by name, so a new kind needs no new version.
enum class RecordKind : std::uint8_t {
    add,
    remove,
    become,
    event,
    note,
    waits,
    // Each of the rest replaces a part of the agent's Moment.
    facts,
    origin,
    position,
    places,
    goal,
    action,
    plan,
    controller,
    active,
    thinking,
    locked,
    cooling,
    max_nodes,
    goals,
    health,
    overlay,
    /// Only in version 1, where it holds all from `goal` to `max_nodes`. Keep it last.
    version1_decision,
};
inline constexpr auto record_kinds = static_cast<std::size_t>(RecordKind::version1_decision);
inline constexpr std::string_view record_names =
    "add, remove, become, event, note, waits, facts, origin, position, places, goal, action, plan, controller, active, "
    "thinking, locked, cooling, max_nodes, goals, health, overlay";

/// An agent's `max_nodes` until a record gives another.
inline constexpr NodeCount default_max_nodes = 100'000;

// The flags of an action in an `overlay` record.
inline constexpr unsigned disabled_flag = 1;
inline constexpr unsigned has_rule_flag = 2;

}  // namespace ploy::detail::recording
