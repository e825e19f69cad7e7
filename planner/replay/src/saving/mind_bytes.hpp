#pragma once

#include <array>

#include "mind.hpp"
#include "ploy/core/detail/bytes.hpp"

// A Mind as bytes. write_mind.cpp and read_mind.cpp go through its members in the same order.
// All that version 2 added is behind flags that version 1 left clear, so one reader serves both.
namespace ploy::detail {

// An enum is saved as its place in one of these lists, so they may only grow at the end.
inline constexpr std::array saved_controllers{ControllerKind::planner, ControllerKind::priority, ControllerKind::player,
                                              ControllerKind::game};
inline constexpr std::array saved_standings{GoalStatus::disabled, GoalStatus::unwanted, GoalStatus::met,
                                            GoalStatus::waiting};
inline constexpr std::array saved_verdicts{Cause::none, Cause::unreachable, Cause::out_of_budget};
inline constexpr std::array saved_partings{Cause::none, Cause::goal_met, Cause::goal_dropped};
inline constexpr std::array saved_places{Place::Status::unknown, Place::Status::at_position, Place::Status::missing};
/// All that can happen to an agent between two ticks.
inline constexpr std::array saved_events{EventKind::part, EventKind::cancel, EventKind::rebuilt};

void write_mind(const Mind& mind, Output& out);

/// A paused search as it is saved: its query, and how far it had got.
struct SavedSearch {
    State start;
    std::vector<GoalId> held;
    Point origin{};
    std::vector<Place> places;
    Overlay overlay;
    std::vector<ActionId> ruled;
    NodeCount max_nodes = 0;
    double weight = 1;
    bool build_tables = false;
    NodeCount spent = 0;
    std::vector<ActionId> rival;
};

/// What was read that needs the game's code, or work, before the Mind is whole.
struct Unfinished {
    /// The actions that had rules.
    std::vector<ActionId> ruled;
    std::optional<SavedSearch> search;
};

/// Fills a new Mind. If `in` is still ok afterwards, the Mind is safe to tick, whatever the bytes were.
[[nodiscard]] Unfinished read_mind(Input& in, Mind& mind);

}  // namespace ploy::detail
