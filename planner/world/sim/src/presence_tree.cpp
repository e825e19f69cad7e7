#include "presence_tree.hpp"

#include <algorithm>
#include <numeric>

namespace ploy::sim::detail {
namespace {

using body::Tag;
using body::Vec;

/// A place on the curve has two digits.
constexpr unsigned digit_bits = 11;
constexpr std::size_t digit_values = std::size_t{1} << digit_bits;
constexpr unsigned offset_bits = 32;
/// Fewer are quicker to sort by comparing.
constexpr std::size_t fewest_for_radix = 200;
/// More than this at one place on the curve are sorted again, on a finer one.
constexpr std::size_t most_unsorted = 16;
constexpr std::size_t most_of_a_heap = 256;
/// In radii of the average member.
constexpr float heap_radii = 8;

std::uint64_t mark_of(Tag tag) {
    return tag.valid() ? std::uint64_t{1} << (tag.value() * 0x9E3779B97F4A7C15U >> 58U) : 0;
}

/// Each number's bits, `Axes` apart.
template <unsigned Axes>
constexpr auto spread_bits = [] {
    std::array<std::uint32_t, std::size_t{1} << (2 * digit_bits / Axes)> table{};
    for (std::uint32_t number = 1; number < table.size(); ++number)
        table[number] = table[number >> 1U] << Axes | (number & 1U);
    return table;
}();

/// Cuts a box into cells, and numbers them along the curve.
template <unsigned Axes>
class Curve {
public:
    Curve(Vec low, float width) : low_(low), scale_(last / width) {}

    std::uint64_t operator()(Vec position) const {
        std::uint32_t place = 0;
        for (unsigned axis = 0; axis < Axes; ++axis) {
            const float cell = (position[static_cast<int>(axis)] - low_[static_cast<int>(axis)]) * scale_;
            place |= spread_bits<Axes>[static_cast<std::uint32_t>(cell < last ? cell : last)] << axis;
        }
        return place;
    }

private:
    static constexpr auto last = static_cast<float>(spread_bits<Axes>.size() - 1);
    Vec low_;
    float scale_;
};

/// For an entry or a node.
bool may_hold(const auto& one, std::uint64_t mark, Tag other_than_team) {
    return (one.marks & mark) == mark && (one.team != other_than_team || !one.team.valid());
}

float widest_side(Vec low, Vec high) { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }

}  // namespace

struct PresenceTree::Range {
    Vec centre;
    float squared;
    const std::uint32_t* turn;
    body::Surroundings::Visit visit;
};

void PresenceTree::build(std::span<const Presence> all, std::span<const std::uint32_t> places) {
    all_ = all;
    entries_.resize(places.size());
    std::size_t count = 0;
    Vec low(body::unbounded);
    Vec high(-body::unbounded);
    float radii = 0;
    for (const std::uint32_t place : places) {
        const Presence& one = all[place];
        const Vec at = one.body.position;
        if (!one.handle.valid() || !std::isfinite(at.x + at.y + at.z)) continue;
        entries_[count++] = {at, place, one.team, mark_of(one.tags[0]) | mark_of(one.tags[1]) | mark_of(one.team)};
        low = glm::min(low, at);
        high = glm::max(high, at);
        radii += one.body.radius;
    }
    entries_.resize(count);
    unsorted_.resize(count);
    keys_.resize(count);
    heap_width_ = count > 0 ? std::max(heap_radii * radii / static_cast<float>(count), 0.5F) : 0;
    if (count > most_unsorted) sort(0, count, low, high);
    add_nodes();
}

void PresenceTree::sort(std::size_t first, std::size_t end, Vec low, Vec high) {
    const float width = widest_side(low, high);
    if (!(width > steering::tiny && width <= body::unbounded)) return;
    const std::span<std::uint64_t> keys = std::span(keys_).subspan(first, end - first);
    const auto number = [&](const auto& curve) {
        for (std::size_t i = first; i < end; ++i) keys_[i] = curve(entries_[i].position) << offset_bits | i;
    };
    low.z == high.z ? number(Curve<2>(low, width)) : number(Curve<3>(low, width));
    sort_keys(keys);
    if (keys.size() == entries_.size()) {
        entries_.swap(unsorted_);
    } else {
        std::ranges::copy(std::span(entries_).subspan(first, keys.size()), &unsorted_[first]);
    }
    for (std::size_t i = first; i < end; ++i) entries_[i] = unsorted_[static_cast<std::uint32_t>(keys_[i])];

    for (std::size_t run = first; run + most_unsorted < end; ++run) {
        const std::uint64_t place = keys_[run] >> offset_bits;
        if (keys_[run + most_unsorted] >> offset_bits != place) continue;
        std::size_t next = run;
        low = high = entries_[run].position;
        for (; next < end && keys_[next] >> offset_bits == place; ++next) {
            low = glm::min(low, entries_[next].position);
            high = glm::max(high, entries_[next].position);
        }
        sort(run, next, low, high);
        run = next - 1;
    }
}

void PresenceTree::sort_keys(std::span<std::uint64_t> keys) {
    if (keys.size() < fewest_for_radix) return std::ranges::sort(keys), void();
    spare_keys_.resize(keys_.size());
    const auto digit = [](std::uint64_t key, unsigned which) {
        return key >> (offset_bits + which * digit_bits) & (digit_values - 1);
    };
    std::array<std::array<std::uint32_t, digit_values>, 2> starts{};
    for (const std::uint64_t key : keys) {
        ++starts[0][digit(key, 0)];
        ++starts[1][digit(key, 1)];
    }
    for (auto& counts : starts) std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);
    for (const std::uint64_t key : keys) spare_keys_[starts[0][digit(key, 0)]++] = key;
    for (const std::uint64_t key : std::span(spare_keys_).first(keys.size())) keys[starts[1][digit(key, 1)]++] = key;
}

void PresenceTree::add_nodes() {
    const auto join = [](Node& node, const Node& other) {
        node = {glm::min(node.low, other.low), glm::max(node.high, other.high),
                node.team == other.team ? node.team : Tag(), node.marks | other.marks};
    };
    const auto node_of = [](const Entry& entry) {
        return Node{entry.position, entry.position, entry.team, entry.marks};
    };
    nodes_.clear();
    levels_ = 0;
    for (std::size_t index = 0; index * leaf_size < entries_.size(); ++index) {
        const std::span<const Entry> entries = entries_under(0, index);
        Node node = node_of(entries[0]);
        for (const Entry& entry : entries.subspan(1)) join(node, node_of(entry));
        nodes_.push_back(node);
    }
    while (nodes_.size() > level_starts_[levels_]) {
        level_starts_[++levels_] = nodes_.size();
        const std::size_t below = level_starts_[levels_] - level_starts_[levels_ - 1];
        for (std::size_t index = 0; below > 1 && index * branches < below; ++index) {
            const std::span<const Node> children = children_of(levels_, index);
            Node node = children[0];
            for (const Node& child : children.subspan(1)) join(node, child);
            nodes_.push_back(node);
        }
    }
}

std::span<const PresenceTree::Entry> PresenceTree::entries_under(std::size_t level, std::size_t index) const {
    static_assert(branches == 4);
    const std::size_t size = leaf_size << (2 * level);
    return std::span(entries_).subspan(index * size, std::min(size, entries_.size() - index * size));
}

std::span<const PresenceTree::Node> PresenceTree::children_of(std::size_t level, std::size_t index) const {
    const std::size_t first = level_starts_[level - 1] + index * branches;
    return std::span(nodes_).subspan(first, std::min(branches, level_starts_[level] - first));
}

void PresenceTree::find(Nearest& search) const {
    if (levels_ > 0) find_under(levels_ - 1, 0, mark_of(search.tag), search);
}

void PresenceTree::find_in_leaf(std::size_t index, std::uint64_t mark, Nearest& search) const {
    for (const Entry& entry : entries_under(0, index)) {
        const float gap = steering::length_squared(entry.position - search.centre);
        if (!(gap <= search.bound) || !may_hold(entry, mark, search.other_than_team)) continue;
        const Presence& other = all_[entry.place];
        if (search.best && gap == search.bound && search.best < &other) continue;
        if ((search.tag.valid() && !other.has(search.tag)) || !search.accept(other)) continue;
        search.best = &other;
        search.bound = gap;
    }
}

void PresenceTree::find_under(std::size_t level, std::size_t index, std::uint64_t mark, Nearest& search) const {
    if (level == 0) return find_in_leaf(index, mark, search);
    std::array<std::pair<float, std::size_t>, branches> open;
    std::size_t count = 0;
    const std::span<const Node> children = children_of(level, index);
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (!may_hold(children[i], mark, search.other_than_team)) continue;
        const float gap = children[i].distance_squared(search.centre);
        if (!(gap <= search.bound)) continue;
        std::size_t place = count++;
        for (; place > 0 && open[place - 1].first > gap; --place) open[place] = open[place - 1];
        open[place] = {gap, index * branches + i};
    }
    for (std::size_t i = 0; i < count && open[i].first <= search.bound; ++i) {
        // In a heap on one point, no other can be nearer.
        if (search.best && search.bound == 0) return;
        find_under(level - 1, open[i].second, mark, search);
    }
}

void PresenceTree::each_within(Vec centre, float range, const std::uint32_t* turn,
                               body::Surroundings::Visit visit) const {
    if (levels_ > 0 && range >= 0) visit_under(levels_ - 1, 0, {centre, range * range, turn, visit});
}

void PresenceTree::visit_under(std::size_t level, std::size_t index, const Range& range) const {
    const Node& node = nodes_[level_starts_[level] + index];
    const std::span<const Entry> entries = entries_under(level, index);
    const bool is_heap =
        range.turn && entries.size() > most_of_a_heap && widest_side(node.low, node.high) <= heap_width_;
    if (level == 0 || is_heap) {
        const std::size_t stride = is_heap ? (entries.size() + most_of_a_heap - 1) / most_of_a_heap : 1;
        for (std::size_t i = is_heap ? *range.turn % stride : 0; i < entries.size(); i += stride) {
            if (steering::length_squared(entries[i].position - range.centre) <= range.squared)
                range.visit(all_[entries[i].place]);
        }
        return;
    }
    const std::span<const Node> children = children_of(level, index);
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (children[i].distance_squared(range.centre) <= range.squared)
            visit_under(level - 1, index * branches + i, range);
    }
}

}  // namespace ploy::sim::detail
