#include "ploy/search/detail/thing_tree.hpp"

#include <utility>

namespace ploy::detail {
namespace {

using TreeNode = ThingTree::Node;

constexpr std::size_t built_leaf = 8;
constexpr std::size_t largest_leaf = 16;

struct TreeItem {
    ThingEntry entry;
    const std::uint64_t* words = nullptr;
};

bool lies_before(const ThingKey& key, const ThingKey& other, std::size_t axis) {
    return std::pair(key.position[axis], key.order) < std::pair(other.position[axis], other.order);
}

std::size_t place_in_leaf(const TreeNode& leaf, const ThingKey& key) {
    const auto order = [](const ThingEntry& entry) { return entry.key.order; };
    return static_cast<std::size_t>(std::ranges::find(leaf.entries, key.order, order) - leaf.entries.begin());
}

void list_items(const TreeNode& node, std::size_t width, std::vector<TreeItem>& items) {
    for (std::size_t i = 0; i < node.entries.size(); ++i)
        items.push_back({node.entries[i], node.words.data() + i * width});
    if (!node.low) return;
    list_items(*node.low, width, items);
    list_items(*node.high, width, items);
}

std::size_t widest_axis(std::span<const TreeItem> items) {
    Point extents{};
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
        const auto along = [axis](const TreeItem& item) { return item.entry.key.position[axis]; };
        const auto [least, most] = std::ranges::minmax(items, {}, along);
        extents[axis] = along(most) - along(least);
    }
    return static_cast<std::size_t>(std::ranges::max_element(extents) - extents.begin());
}

TreeNode build_node(std::span<TreeItem> items, std::size_t width) {
    TreeNode node{.count = items.size()};
    if (items.size() <= built_leaf) {
        for (const TreeItem& item : items) {
            node.entries.push_back(item.entry);
            node.words.insert(node.words.end(), item.words, item.words + width);
        }
        return node;
    }
    node.axis = widest_axis(items);
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half),
                             [&](const TreeItem& one, const TreeItem& other) {
                                 return lies_before(one.entry.key, other.entry.key, node.axis);
                             });
    node.split = items[half].entry.key;
    node.low = std::make_shared<TreeNode>(build_node(items.first(half), width));
    node.high = std::make_shared<TreeNode>(build_node(items.subspan(half), width));
    return node;
}

bool is_lopsided(const TreeNode& node) {
    if (!node.low) return node.count > largest_leaf;
    return node.count < built_leaf / 2 || std::max(node.low->count, node.high->count) > node.count / 4 * 3 + built_leaf;
}

double squared_length(const Point& gaps) { return gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2]; }

constexpr auto is_further = [](const auto& one, const auto& other) {
    return one.squared != other.squared ? one.squared > other.squared : one.rank > other.rank;
};

}  // namespace

ThingTree::Node& ThingTree::own_leaf(const ThingKey& key, int growth, Node*& lopsided) {
    if (!root_) root_ = std::make_shared<Node>();
    for (std::shared_ptr<Node>* link = &root_;;) {
        if (link->use_count() > 1) *link = std::make_shared<Node>(**link);
        Node& node = **link;
        node.count += static_cast<std::size_t>(growth);
        if (!lopsided && is_lopsided(node)) lopsided = &node;
        if (!node.low) return node;
        link = lies_before(key, node.split, node.axis) ? &node.low : &node.high;
    }
}

void ThingTree::rebuild(Node& node) const {
    std::vector<TreeItem> items;
    items.reserve(node.count);
    list_items(node, width_, items);
    node = build_node(items, width_);
}

void ThingTree::insert(const ThingEntry& entry, StateView words) {
    Node* lopsided = nullptr;
    Node& leaf = own_leaf(entry.key, 1, lopsided);
    leaf.entries.push_back(entry);
    leaf.words.insert(leaf.words.end(), words.begin(), words.end());
    if (lopsided) rebuild(*lopsided);
}

void ThingTree::erase(const ThingKey& key) {
    Node* lopsided = nullptr;
    Node& leaf = own_leaf(key, -1, lopsided);
    const auto place = static_cast<std::ptrdiff_t>(place_in_leaf(leaf, key));
    const auto width = static_cast<std::ptrdiff_t>(width_);
    leaf.entries.erase(leaf.entries.begin() + place);
    leaf.words.erase(leaf.words.begin() + place * width, leaf.words.begin() + (place + 1) * width);
    if (lopsided) rebuild(*lopsided);
}

StateView ThingTree::words(const ThingKey& key) const {
    const Node* node = root_.get();
    while (node->low) node = (lies_before(key, node->split, node->axis) ? node->low : node->high).get();
    return StateView(node->words).subspan(place_in_leaf(*node, key) * width_, width_);
}

std::span<std::uint64_t> ThingTree::edit(const ThingKey& key) {
    Node* lopsided = nullptr;
    Node& leaf = own_leaf(key, 0, lopsided);
    return std::span(leaf.words).subspan(place_in_leaf(leaf, key) * width_, width_);
}

void NearestFirst::start(const ThingTree& tree, const Point& origin) {
    tree_ = tree;
    origin_ = origin;
    left_ = tree.size();
    heap_.clear();
    if (left_ > 0) push({.node = tree_.root()});
}

void NearestFirst::release() { start(ThingTree(), {}); }

void NearestFirst::push(const Item& item) {
    heap_.push_back(item);
    std::ranges::push_heap(heap_, is_further);
}

void NearestFirst::open(Item item) {
    while (item.node->low) {
        const ThingTree::Node& node = *item.node;
        const double beyond = origin_[node.axis] - node.split.position[node.axis];
        Item other = item;
        other.node = (beyond < 0 ? node.high : node.low).get();
        other.gaps[node.axis] = beyond;
        other.squared = squared_length(other.gaps);
        push(other);
        item.node = (beyond < 0 ? node.low : node.high).get();
    }
    for (std::size_t i = 0; i < item.node->entries.size(); ++i) {
        const auto& [position, order] = item.node->entries[i].key;
        push({squared_length({position[0] - origin_[0], position[1] - origin_[1], position[2] - origin_[2]}), order + 1,
              item.node, i});
    }
}

NearestFirst::Found NearestFirst::next(double range) {
    while (!heap_.empty()) {
        const double distance = std::sqrt(heap_.front().squared);
        if (distance > range) break;
        std::ranges::pop_heap(heap_, is_further);
        const Item item = heap_.back();
        heap_.pop_back();
        if (item.rank == 0) {
            open(item);
            continue;
        }
        --left_;
        return {&item.node->entries[item.entry], item.node->words.data() + item.entry * tree_.width(), distance};
    }
    return {};
}

}  // namespace ploy::detail
