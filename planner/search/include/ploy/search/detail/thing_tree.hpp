#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include "ploy/search/distances.hpp"

namespace ploy::detail {

/// What finds a thing in its tree.
struct ThingKey {
    Point position{};
    /// Things that were added earlier have lower ones.
    std::uint64_t order = 0;
};

struct ThingEntry {
    ThingKey key;
    Thing thing = Thing::none;
};

/// The things of one type by position, with their packed facts: a k-d tree. A copy shares its nodes, and a change
/// copies only those above it, so a paused search can keep the world as it was at no cost.
class ThingTree {
public:
    struct Node {
        std::size_t count = 0;
        /// Both are null in a leaf.
        std::shared_ptr<Node> low;
        std::shared_ptr<Node> high;
        /// The least that goes to `high`, compared along `axis` and then by order.
        ThingKey split;
        std::size_t axis = 0;
        std::vector<ThingEntry> entries;
        std::vector<std::uint64_t> words;
    };

    /// `width` is the number of words for each thing.
    explicit ThingTree(std::size_t width = 0) : width_(width) {}

    [[nodiscard]] std::size_t size() const { return root_ ? root_->count : 0; }
    [[nodiscard]] std::size_t width() const { return width_; }
    /// Null while there are none.
    [[nodiscard]] const Node* root() const { return root_.get(); }

    void insert(const ThingEntry& entry, StateView words);
    // The thing must be there. Its words last until the tree next changes.
    void erase(const ThingKey& key);
    [[nodiscard]] StateView words(const ThingKey& key) const;
    [[nodiscard]] std::span<std::uint64_t> edit(const ThingKey& key);

    /// Calls `visit(entry, words)` for each thing within the range, in an order that depends on the tree's history.
    template <class Visit>
    void for_each_within(const Point& centre, double range, const Visit& visit) const {
        if (root_) visit_within(*root_, centre, range, visit);
    }

private:
    template <class Visit>
    void visit_within(const Node& node, const Point& centre, double range, const Visit& visit) const {
        if (node.low) {
            const double beyond = centre[node.axis] - node.split.position[node.axis];
            if (beyond <= range) visit_within(*node.low, centre, range, visit);
            if (-beyond <= range) visit_within(*node.high, centre, range, visit);
        }
        for (std::size_t i = 0; i < node.entries.size(); ++i) {
            if (std::isinf(range) || straight_distance(centre, node.entries[i].key.position) <= range)
                visit(node.entries[i], StateView(node.words).subspan(i * width_, width_));
        }
    }

    /// Goes down to the key's leaf, making each node its own and adding `growth` to its count. `lopsided` becomes the
    /// highest node that then needs rebuilding, if any does.
    Node& own_leaf(const ThingKey& key, int growth, Node*& lopsided);
    void rebuild(Node& node) const;

    std::size_t width_;
    std::shared_ptr<Node> root_;
};

/// Gives the things of a tree one by one, nearest first, and in their order where they are as near.
class NearestFirst {
public:
    struct Found {
        const ThingEntry* entry = nullptr;
        const std::uint64_t* words = nullptr;
        double distance = 0;
    };

    explicit NearestFirst(std::pmr::memory_resource* memory) : heap_(memory) {}

    /// It keeps the tree as it is now.
    void start(const ThingTree& tree, const Point& origin);
    void release();
    /// The entry is null if no more are within the range.
    [[nodiscard]] Found next(double range);
    [[nodiscard]] bool exhausted() const { return left_ == 0; }

private:
    struct Item {
        double squared = 0;
        /// 0 for a node, which so comes before its things.
        std::uint64_t rank = 0;
        const ThingTree::Node* node = nullptr;
        std::size_t entry = 0;
        /// For a node, how far its box is from the origin along each axis.
        Point gaps{};
    };

    void push(const Item& item);
    void open(Item item);

    ThingTree tree_;
    Point origin_{};
    std::size_t left_ = 0;
    std::pmr::vector<Item> heap_;
};

}  // namespace ploy::detail
