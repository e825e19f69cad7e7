#pragma once

#include <QHash>
#include <QStringList>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/agent/event.hpp"
#include "ploy/search/things.hpp"

namespace ploy::editor {

using LaneId = Id<struct LaneTag>;

/// What kind of thing an entry of a lane is.
enum class EntryKind : std::uint8_t {
    goal,
    plan,
    no_plan,
    start,
    finish,
    fail,
    cancel,
    part,
    hit,
    gone,
    warning,
    note
};

/// What each agent did, and when. It is a plain value, so it can be filled on another thread. Its size is bounded:
/// past the budget, the longest lanes forget their oldest entries.
class EventLog {
public:
    static constexpr std::size_t usual_budget = 400'000;
    static constexpr std::size_t most_lanes = 20'000;

    struct Phrase {
        EntryKind kind = EntryKind::note;
        /// Of the goal or the action. For a part, its slot and state.
        QString name;
        /// Worded to follow the agent's name: "starts `walk`".
        QString words;
        /// Those that its action has. Empty for one that needs the whole agent.
        QStringList channels;
    };
    struct Entry {
        /// It happened during this tick, so it is first seen where `Player::tick` is one more.
        std::int64_t tick = 0;
        std::shared_ptr<const Phrase> phrase;
    };
    struct Lane {
        QString name;
        /// For `series_colour`.
        std::size_t team = 0;
        /// Each change of goal. Both lists are in the order of their ticks.
        std::vector<Entry> goals;
        std::vector<Entry> entries;
        /// Entries before this tick have been forgotten.
        std::int64_t kept_from = 0;
        /// One for each row of actions. Empty for an agent that does one thing at a time.
        QStringList channels;
    };

    /// `budget` counts entries.
    explicit EventLog(std::size_t budget = usual_budget) : budget_(budget) {}

    /// The lane of this name, made if it is new. Past `most_lanes` it is invalid, and what is added to it is dropped.
    LaneId add_lane(std::string_view name, std::size_t team = 0);
    // Within one lane, call each of these in the order of ticks.
    /// Empty for no goal. It adds nothing if the goal is the same as before.
    void set_goal(LaneId lane, std::int64_t tick, std::string_view goal);
    /// Leaves out the kinds of event that `shows` refuses.
    void add(LaneId lane, std::int64_t tick, const Domain& domain, const Event& event, std::string_view words,
             const Things* things = nullptr);
    void add(LaneId lane, std::int64_t tick, EntryKind kind, std::string_view words);
    [[nodiscard]] static bool shows(EventKind kind);

    /// Ticks before this one are covered.
    [[nodiscard]] std::int64_t end() const { return end_; }
    /// Moving it back forgets all from that tick on.
    void set_end(std::int64_t tick);
    /// Lets this lane keep far more than its share of the budget.
    void favour(LaneId lane) { favoured_ = lane; }

    [[nodiscard]] std::span<const Lane> lanes() const { return lanes_; }
    [[nodiscard]] const Lane& operator[](LaneId lane) const { return lanes_[lane.index()]; }
    [[nodiscard]] LaneId find(const QString& name) const { return by_name_.value(name); }
    /// In entries.
    [[nodiscard]] std::size_t size() const { return size_; }
    /// The first tick from `tick` on with such an entry. An invalid lane stands for all.
    [[nodiscard]] std::optional<std::int64_t> next(EntryKind kind, LaneId lane, std::int64_t tick) const;
    /// The last one before `tick`.
    [[nodiscard]] std::optional<std::int64_t> previous(EntryKind kind, LaneId lane, std::int64_t tick) const;
    /// How many of the entries come before `tick`.
    [[nodiscard]] static std::size_t count_before(std::span<const Entry> entries, std::int64_t tick);

private:
    void append(std::vector<Entry>& entries, std::int64_t tick, Phrase phrase);
    void trim();
    [[nodiscard]] std::span<const Lane> one_or_all(LaneId lane) const;

    std::size_t budget_;
    std::size_t size_ = 0;
    std::int64_t end_ = 0;
    LaneId favoured_;
    std::vector<Lane> lanes_;
    QHash<QString, LaneId> by_name_;
    /// Recent phrases by their words, so that entries can share them.
    QHash<QString, std::shared_ptr<const Phrase>> phrases_;
};

}  // namespace ploy::editor
