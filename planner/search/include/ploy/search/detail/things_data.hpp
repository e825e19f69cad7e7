#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <unordered_map>

#include "ploy/search/detail/thing_tree.hpp"
#include "ploy/search/things.hpp"

namespace ploy::detail {

/// Something that may matter to an agent's plans. Moves are only counted.
struct ThingChange {
    enum class Kind : std::uint8_t { added, removed, raised, lowered, distances };

    Kind kind = Kind::added;
    Thing thing = Thing::none;
    Id<ThingTypeTag> type;
    /// Its position among the type's facts.
    std::uint32_t fact = 0;
    Point position{};
};

/// The latest changes, by their number since the first.
class ChangeLog {
public:
    [[nodiscard]] std::uint64_t begin() const { return end_ - ring_.size(); }
    [[nodiscard]] std::uint64_t end() const { return end_; }
    [[nodiscard]] const ThingChange& operator[](std::uint64_t number) const {
        return ring_[static_cast<std::size_t>((number - first_) % ring_.size())];
    }

    /// It keeps enough for a busy tick among so many `things`.
    void add(const ThingChange& change, std::size_t things) {
        if (ring_.size() < std::max<std::size_t>(512, std::bit_floor(things) / 2)) {
            std::ranges::rotate(ring_, ring_.begin() + static_cast<std::ptrdiff_t>(
                                                           ring_.empty() ? 0 : (begin() - first_) % ring_.size()));
            first_ = begin();
            ring_.emplace_back();
        }
        ring_[static_cast<std::size_t>((end_++ - first_) % ring_.size())] = change;
    }

    /// Forgets them all, so that whoever has not seen `number` of them takes everything to have changed.
    void restart_at(std::uint64_t number) {
        ring_.clear();
        first_ = end_ = number;
    }

private:
    std::vector<ThingChange> ring_;
    std::uint64_t first_ = 0;
    std::uint64_t end_ = 0;
};

/// The things of one type.
struct ThingShelf {
    struct WordsLess {
        using is_transparent = void;
        bool operator()(StateView one, StateView other) const {
            return std::ranges::lexicographical_compare(one, other);
        }
    };

    ThingTree tree;
    /// How many have each combination of facts, which tells a search what is on offer without looking at them all.
    std::map<std::vector<std::uint64_t>, std::size_t, WordsLess> census;
    std::uint64_t moves = 0;
    bool supplied = false;
};

struct ThingRecord {
    Id<ThingTypeTag> type;
    ThingKey key;
    std::string name;
};

struct ThingsData {
    Domain domain;
    /// By type.
    std::vector<ThingShelf> shelves;
    /// For lookups only: its order is not the same everywhere.
    std::unordered_map<Thing, ThingRecord> records;
    std::uint64_t next_order = 0;
    ChangeLog changes;
    Distances distances;

    void log(const ThingChange& change) { changes.add(change, records.size()); }

    /// Null if there is no such thing.
    [[nodiscard]] const ThingRecord* find(Thing thing) const {
        const auto found = records.find(thing);
        return found == records.end() ? nullptr : &found->second;
    }

    [[nodiscard]] StateView words(const ThingRecord& record) const {
        return shelves[record.type.index()].tree.words(record.key);
    }
};

/// The things that one agent knows of. It borrows all that it is given.
class KnownThings {
public:
    KnownThings(const Things& things, const Domain& domain, const Awareness& awareness, const Point& position)
        : data_(things.data()),
          types_(domain.thing_types()),
          awareness_(awareness),
          position_(position),
          range_(awareness.range.value_or(domain.agent().awareness.value_or(std::numeric_limits<double>::infinity()))) {
    }

    [[nodiscard]] const ThingsData& data() const { return data_; }
    [[nodiscard]] const Awareness& awareness() const { return awareness_; }
    /// Whether it knows of such things only as it has noticed them.
    [[nodiscard]] bool goes_by_memory(Id<ThingTypeTag> type) const {
        return std::ranges::any_of(awareness_.beliefs.types,
                                   [&](ThingTypeId one) { return one.index() == type.index(); });
    }
    /// Whether it knows of all things of the type but itself and its exceptions.
    [[nodiscard]] bool is_unbounded(Id<ThingTypeTag> type) const {
        return awareness_.knows_all && std::isinf(range_) && !goes_by_memory(type);
    }

    // Where the agent takes the thing to be, and what facts it takes it to have.
    [[nodiscard]] ThingKey key_of(Thing thing, const ThingRecord& record) const {
        const Belief* belief = belief_in(thing);
        return belief ? ThingKey{belief->position, record.key.order} : record.key;
    }
    [[nodiscard]] StateView words_of(Thing thing, const ThingRecord& record) const {
        const Belief* belief = belief_in(thing);
        return belief ? awareness_.beliefs.words.subspan(belief->first_word, types_[record.type.index()].words)
                      : data_.words(record);
    }

    [[nodiscard]] bool would_know(Thing thing, Id<ThingTypeTag> type, const Point& position) const {
        const Belief* belief = belief_in(thing);
        return types_[type.index()].known && is_listed(thing) && (belief || !goes_by_memory(type)) &&
               (is_in_range(belief ? belief->position : position) ||
                std::ranges::binary_search(awareness_.remembered, thing));
    }

    /// Null unless there is such a thing and the agent knows of it.
    [[nodiscard]] const ThingRecord* find(Thing thing) const {
        const ThingRecord* record = data_.find(thing);
        return record && would_know(thing, record->type, record->key.position) ? record : nullptr;
    }

    /// Calls `visit(entry, words)` for each, in no fixed order.
    template <class Visit>
    void for_each(Id<ThingTypeTag> type, const Visit& visit) const {
        if (!types_[type.index()].known) return;
        if (goes_by_memory(type)) return for_each_believed(type, visit);
        if (awareness_.knows_all) {
            data_.shelves[type.index()].tree.for_each_within(position_, range_,
                                                             [&](const ThingEntry& entry, StateView words) {
                                                                 if (is_listed(entry.thing)) visit(entry, words);
                                                             });
        }
        for (const Thing thing : awareness_.knows_all ? awareness_.remembered : awareness_.exceptions) {
            const ThingRecord* record = find(thing);
            if (record && record->type == type && !(awareness_.knows_all && is_in_range(record->key.position)))
                visit(ThingEntry{record->key, thing}, data_.words(*record));
        }
    }

    /// Calls `visit(words, count)` so that the counts for each combination of facts add up. Some may be negative.
    template <class Visit>
    void take_census(Id<ThingTypeTag> type, const Visit& visit) const {
        if (!is_unbounded(type)) return for_each(type, [&](const ThingEntry&, StateView words) { visit(words, 1); });
        if (!types_[type.index()].known) return;
        for (const auto& [words, count] : data_.shelves[type.index()].census) visit(words, static_cast<int>(count));
        const auto leave_out = [&](Thing thing) {
            if (const ThingRecord* record = data_.find(thing); record && record->type == type)
                visit(data_.words(*record), -1);
        };
        std::ranges::for_each(awareness_.exceptions, leave_out);
        if (!std::ranges::binary_search(awareness_.exceptions, awareness_.self)) leave_out(awareness_.self);
    }

private:
    [[nodiscard]] const Belief* belief_in(Thing thing) const {
        const std::span<const Belief> beliefs = awareness_.beliefs.things;
        const auto found = std::ranges::lower_bound(beliefs, thing, {}, &Belief::thing);
        return found != beliefs.end() && found->thing == thing ? &*found : nullptr;
    }
    template <class Visit>
    void for_each_believed(Id<ThingTypeTag> type, const Visit& visit) const {
        for (const Belief& belief : awareness_.beliefs.things) {
            const ThingRecord* record = find(belief.thing);
            if (record && record->type == type)
                visit(ThingEntry{key_of(belief.thing, *record), belief.thing}, words_of(belief.thing, *record));
        }
    }
    [[nodiscard]] bool is_listed(Thing thing) const {
        return thing != awareness_.self &&
               std::ranges::binary_search(awareness_.exceptions, thing) != awareness_.knows_all;
    }
    [[nodiscard]] bool is_in_range(const Point& position) const {
        return std::isinf(range_) || straight_distance(position_, position) <= range_;
    }

    const ThingsData& data_;
    std::span<const ThingTypeInfo> types_;
    Awareness awareness_;
    Point position_;
    double range_;
};

/// For a state that was saved. The value must be in the range of a count.
void restore_count(const Domain& domain, State& state, FactId count, double value);

/// Why a position cannot be used, if it cannot.
[[nodiscard]] Result<> check_position(const Point& position);

}  // namespace ploy::detail
