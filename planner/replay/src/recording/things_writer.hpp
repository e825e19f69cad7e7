#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ploy/search/detail/things_data.hpp"
#include "recording/track_writer.hpp"

namespace ploy::detail::recording {

/// Writes what has changed among the things. It keeps their trees as they last were, and these share every node that
/// has not changed since, so that it looks only at those that have.
class ThingsWriter {
public:
    explicit ThingsWriter(TickWriter& tick) : tick_(tick) {}

    void write(EntryWriter& entries, const Things& things);

private:
    struct Item {
        Thing thing = Thing::none;
        std::size_t type = 0;
        ThingKey key;
        StateView words;
    };
    using Node = ThingTree::Node;

    void start_afresh(const Things& things, std::size_t build);
    /// Sorts what differs into `removed_`, `added_` and `kept_`.
    void compare(const ThingsData& now);
    void compare(const Node* before, const Node* after, const Item& blank);
    static void list(const Node* node, const Item& blank, std::vector<Item>& items);
    [[nodiscard]] bool is_same(const Item& before, const Item& after, const ThingsData& now) const;

    void write_removed();
    void write_added(const ThingsData& now);
    void write_moved();
    void write_facts(const Domain& domain);
    void write_status(const ThingsData& now);
    /// Adds a record for the list in the tick's body, if there is one.
    void end_list(RecordKind kind);

    TickWriter& tick_;

    // What a reader will know.
    std::optional<Domain> domain_;
    std::size_t build_ = 0;
    std::vector<ThingTree> trees_;
    std::uint64_t next_order_ = 0;
    /// Only of those that have one.
    std::unordered_map<Thing, std::string> names_;
    std::vector<bool> supplied_;
    bool is_straight_ = true;

    // Kept for their capacity.
    std::vector<Item> before_;
    std::vector<Item> after_;
    std::vector<Thing> removed_;
    std::vector<Item> added_;
    /// Each as it was and as it is, in ascending order. One that is new was as its type says.
    std::vector<std::pair<Item, Item>> kept_;
    State old_state_;
    State new_state_;
};

}  // namespace ploy::detail::recording
