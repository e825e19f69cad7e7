#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/core/detail/bytes.hpp"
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
    // These are about the things, and belong to no track.
    things,
    things_removed,
    things_added,
    things_moved,
    things_facts,
    things_status,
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
    approximate,
    counts,
    claimed_places,
    handle,
    goal_thing,
    action_thing,
    plan_things,
    awareness,
    exceptions,
    remembered,
    claims,
    avoided,
    beside,
    still_wanted,
    taken,
    memories,
    beliefs,
    /// Only in version 1, where it holds all from `goal` to `max_nodes`. Keep it last.
    version1_decision,
};
inline constexpr auto record_kinds = static_cast<std::size_t>(RecordKind::version1_decision);
inline constexpr std::string_view record_names =
    "add, remove, become, event, note, waits, things, things_removed, things_added, things_moved, things_facts, "
    "things_status, facts, origin, position, places, goal, action, plan, controller, active, thinking, locked, "
    "cooling, max_nodes, goals, health, overlay, approximate, counts, claimed_places, handle, goal_thing, "
    "action_thing, plan_things, awareness, exceptions, remembered, claims, avoided, beside, still_wanted, taken, "
    "memories, beliefs";

/// What any event may carry. In the table `event_fields`, these follow each EventField.
enum class ExtraField : std::uint8_t { thing, claimed, holder, trigger, step_things };
inline constexpr std::string_view extra_field_names = "thing, claimed, holder, trigger, step_things";

// `none` wraps round to 0.
inline void write_thing(Output& out, Thing thing) { out.count(static_cast<std::uint64_t>(thing) + 1); }
[[nodiscard]] inline Thing read_thing(Input& in) { return Thing{in.count() - 1}; }

/// A list of distinct handles, each as a step up from the last, which wraps round. The step 0 ends it.
class HandleSteps {
public:
    void write(Output& out, Thing thing) {
        out.count(static_cast<std::uint64_t>(thing) - last_);
        last_ = static_cast<std::uint64_t>(thing);
    }
    /// `none` at the end.
    [[nodiscard]] Thing read(Input& in) {
        const std::uint64_t step = in.count();
        last_ += step;
        return step == 0 ? Thing::none : Thing{last_};
    }

private:
    std::uint64_t last_ = static_cast<std::uint64_t>(Thing::none);
};

/// An agent's `max_nodes` until a record gives another.
inline constexpr NodeCount default_max_nodes = 100'000;

// The flags of an action in an `overlay` record.
inline constexpr unsigned disabled_flag = 1;
inline constexpr unsigned has_rule_flag = 2;

// A recording stores enums as numbers, and starts with tables that give each number's name. Readers go by the names.

enum class Table : std::uint8_t {
    records,
    events,
    causes,
    event_fields,
    goal_statuses,
    place_statuses,
    controllers,
    triggers,
    claim_kinds,
    signs
};
inline constexpr std::size_t table_count = static_cast<std::size_t>(Table::signs) + 1;

/// Splits "a, b, c".
[[nodiscard]] std::vector<std::string_view> split_names(std::string_view list);

/// The body of a `names` entry, in which each number is this library's own enum value.
void write_name_tables(Output& out);

/// Turns one recording's numbers into this library's enum values.
class NameTables {
public:
    /// From the body of a `names` entry.
    void read(Input& in);
    void set(Table table, std::span<const std::string_view> names);

    [[nodiscard]] std::size_t size(Table table) const { return values_[static_cast<std::size_t>(table)].size(); }
    /// Empty for a name that this library does not know. Fails the input for a number that is not in the table.
    template <class Enum>
    [[nodiscard]] std::optional<Enum> value(Table table, std::uint64_t number, Input& in) const {
        if (number >= size(table)) in.fail("it holds a number that its tables do not name");
        if (!in.ok()) return std::nullopt;
        const auto known = values_[static_cast<std::size_t>(table)][static_cast<std::size_t>(number)];
        return known ? std::optional(static_cast<Enum>(*known)) : std::nullopt;
    }
    template <class Enum>
    [[nodiscard]] std::optional<Enum> read(Table table, Input& in) const {
        return value<Enum>(table, in.count(), in);
    }

private:
    std::array<std::vector<std::optional<std::uint8_t>>, table_count> values_;
};

}  // namespace ploy::detail::recording
