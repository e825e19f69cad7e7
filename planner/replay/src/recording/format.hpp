#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ploy/agent/agent.hpp"

// The numbers that docs/recordings.md explains. A change to any of them is a new version.
namespace ploy::detail::recording {

inline constexpr std::string_view signature = "PLOYREC\x1A";
inline constexpr std::size_t version_bytes = 4;

enum class EntryKind : std::uint8_t { behaviour = 1, build, tick, end };

/// An entry's head is its kind, its body's length and checksum, and a checksum that runs through all heads so far.
inline constexpr std::size_t field_bytes = 4;
inline constexpr std::size_t checked_head_bytes = 1 + 2 * field_bytes;
inline constexpr std::size_t head_bytes = checked_head_bytes + field_bytes;

/// A record in a tick starts with `record_kinds` times its track, plus one of these.
enum class RecordKind : std::uint8_t { add, remove, become, change, event, note, waits };
inline constexpr std::size_t record_kinds = 8;

/// The sections of a change, in order. Its first byte has a bit for each that follows.
enum class Section : std::uint8_t { facts, origin, position, places, decision, goals, health, overlay };
[[nodiscard]] constexpr unsigned bit_of(Section section) { return 1U << static_cast<unsigned>(section); }

// A decision's flags. The controller is in the two bits below them.
inline constexpr unsigned controller_bits = 3;
inline constexpr unsigned inactive_flag = 4;
inline constexpr unsigned thinking_flag = 8;
inline constexpr unsigned cooling_flag = 16;
inline constexpr unsigned budget_flag = 32;
inline constexpr unsigned locked_flag = 64;
/// The `max_nodes` of a decision that gives none.
inline constexpr NodeCount usual_budget = 100'000;
// An overlay entry's flags.
inline constexpr unsigned disabled_flag = 1;
inline constexpr unsigned ruled_flag = 2;

// These enums are stored by value, so a new value needs a new version.
inline constexpr std::size_t goal_statuses = 7;
inline constexpr std::size_t place_statuses = 3;
inline constexpr std::size_t event_kinds = 15;
inline constexpr std::size_t causes = 20;
static_assert(static_cast<std::size_t>(GoalStatus::out_of_budget) == goal_statuses - 1);
static_assert(static_cast<std::size_t>(Place::Status::missing) == place_statuses - 1);
static_assert(static_cast<unsigned>(ControllerKind::game) == controller_bits);
static_assert(static_cast<std::size_t>(EventKind::refused) == event_kinds - 1);
static_assert(static_cast<std::size_t>(Cause::no_path) == causes - 1);

}  // namespace ploy::detail::recording
