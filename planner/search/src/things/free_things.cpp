#include "ploy/search/detail/free_things.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

constexpr double far_away = std::numeric_limits<double>::infinity();
/// Among fewer claims and searches, going through the claimed things costs little.
constexpr std::size_t least_crowd = 64;
/// Taking in this many things costs about as much as one search that has to go through a crowd's claims.
constexpr std::size_t things_per_search = 1024;

bool is_claimed_as_target(const ClaimTable& claims, Thing thing) {
    return std::ranges::count(claims.on(thing), ThingClaim::Kind::target, &ThingClaim::kind) > 0;
}

double squared_gap(const Point& low, const Point& high, const Point& origin) {
    const auto along = [&](std::size_t axis) {
        const double gap = std::max(std::max(low[axis] - origin[axis], origin[axis] - high[axis]), 0.0);
        return gap * gap;
    };
    return along(0) + along(1) + along(2);
}

}  // namespace

struct FreeThings::Search {
    Point origin;
    std::span<Found> room;
    std::size_t count = 0;
    /// The square of the distance beyond which nothing gets in.
    double bound = std::numeric_limits<double>::max();

    void offer(const ThingEntry& entry) {
        const double squared = squared_gap(entry.key.position, entry.key.position, origin);
        if (squared > bound) return;
        const auto goes_before = [&](const Found& other) {
            return std::pair(squared, entry.key.order) < std::pair(other.distance_squared, other.entry->key.order);
        };
        if (count == room.size() && !goes_before(room.back())) return;
        count = std::min(count + 1, room.size());
        std::size_t place = count - 1;
        for (; place > 0 && goes_before(room[place - 1]); --place) room[place] = room[place - 1];
        room[place] = {&entry, squared};
        if (count == room.size()) bound = room.back().distance_squared;
    }
};

void FreeThings::build(const ThingsData& things, const ClaimTable& claims, std::size_t searchers) {
    clear();
    if (searchers + claims.size() < least_crowd) return;
    nodes_.clear();
    entries_.clear();
    things_ = &things;
    changes_ = things.changes.end();
    roots_.resize(things.shelves.size());
    for (std::size_t type = 0; type < roots_.size(); ++type) {
        const ThingShelf& shelf = things.shelves[type];
        const std::size_t count = shelf.tree.size();
        if (!things.domain.thing_types()[type].is_tag || count < least_crowd || count > searchers * things_per_search)
            continue;
        roots_[type] = {static_cast<std::uint32_t>(nodes_.size()), shelf.moves};
        add(*shelf.tree.root(), none, claims);
    }
}

bool FreeThings::has(const ThingsData& things, Id<ThingTypeTag> type) const {
    return type.index() < roots_.size() && roots_[type.index()].node != none && &things == things_ &&
           things.changes.end() == changes_ && things.shelves[type.index()].moves == roots_[type.index()].moves;
}

void FreeThings::add(const ThingTree::Node& source, std::uint32_t parent, const ClaimTable& claims) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({.parent = parent, .first = static_cast<std::uint32_t>(entries_.size())});
    if (source.low) {
        prefetch(source.high.get(), sizeof(ThingTree::Node));
        prefetch(source.low->entries.data(), source.low->entries.size() * sizeof(ThingEntry));
        add(*source.low, index, claims);
        nodes_[index].high_child = static_cast<std::uint32_t>(nodes_.size());
        add(*source.high, index, claims);
    }
    for (const ThingEntry& entry : source.entries) claims.expect(entry.thing);
    for (const ThingEntry& entry : source.entries) {
        if (is_claimed_as_target(claims, entry.thing)) continue;
        entries_.push_back({entry, index});
        ++nodes_[index].count;
    }
    fit(index);
}

void FreeThings::fit(std::uint32_t index) {
    Node& node = nodes_[index];
    Point low{far_away, far_away, far_away};
    Point high{-far_away, -far_away, -far_away};
    const auto take_in = [&](const Point& least, const Point& most) {
        for (std::size_t axis = 0; axis < low.size(); ++axis) {
            low[axis] = std::min(low[axis], least[axis]);
            high[axis] = std::max(high[axis], most[axis]);
        }
    };
    for (const Entry& entry : std::span(entries_).subspan(node.first, node.count))
        take_in(entry.key.position, entry.key.position);
    if (node.high_child != none) {
        for (const std::uint32_t child : {index + 1, node.high_child}) take_in(nodes_[child].low, nodes_[child].high);
    }
    node.low = low;
    node.high = high;
}

void FreeThings::search_under(std::uint32_t index, Search& search) const {
    const Node& node = nodes_[index];
    for (const Entry& entry : std::span(entries_).subspan(node.first, node.count)) search.offer(entry);
    if (node.high_child == none) return;
    const auto measured = [&](std::uint32_t child) {
        return std::pair(squared_gap(nodes_[child].low, nodes_[child].high, search.origin), child);
    };
    auto nearer = measured(index + 1);
    auto further = measured(node.high_child);
    if (further.first < nearer.first) std::swap(nearer, further);
    if (nearer.first <= search.bound) search_under(nearer.second, search);
    if (further.first <= search.bound) search_under(further.second, search);
}

std::span<FreeThings::Found> FreeThings::nearest(Id<ThingTypeTag> type, const Point& origin,
                                                 std::span<Found> room) const {
    Search search{origin, room};
    search_under(roots_[type.index()].node, search);
    return room.first(search.count);
}

Thing FreeThings::nearest_still_free(Id<ThingTypeTag> type, const Point& origin, const ClaimTable& claims) {
    for (Found found; !nearest(type, origin, {&found, 1}).empty();) {
        if (!is_claimed_as_target(claims, found.entry->thing)) return found.entry->thing;
        Entry& taken = entries_[static_cast<std::size_t>(static_cast<const Entry*>(found.entry) - entries_.data())];
        Node& leaf = nodes_[taken.leaf];
        taken = entries_[leaf.first + --leaf.count];
        for (std::uint32_t index = taken.leaf; index != none; index = nodes_[index].parent) fit(index);
    }
    return Thing::none;
}

}  // namespace ploy::detail
