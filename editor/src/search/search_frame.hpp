#pragma once

#include <span>
#include <vector>

#include "ploy/search/search.hpp"

namespace ploy::editor {

/// A search after some number of turns. A turn is one expansion, or the last look that ends the search.
class SearchProgress {
public:
    /// `query.observed` must be set.
    SearchProgress(const Domain& domain, const Query& query);

    void take_turn();
    /// It has finished, or has as many nodes as can be shown.
    [[nodiscard]] bool is_over() const { return search_.finished() || search_.node_count() >= most_nodes_; }
    [[nodiscard]] std::size_t turns() const { return turns_; }
    [[nodiscard]] const Search& search() const { return search_; }
    /// The node of the last turn that had one; at first, the start.
    [[nodiscard]] NodeId latest() const { return latest_; }
    [[nodiscard]] bool is_goal(NodeId node) const;
    /// The turn in which the node was last taken, from 1. It is 0 for one that never was.
    [[nodiscard]] std::size_t turn_of(NodeId node) const {
        return node.index() < taken_.size() ? taken_[node.index()] : 0;
    }

private:
    Search search_;
    std::size_t most_nodes_;
    std::size_t turns_ = 0;
    NodeId latest_{0};
    std::vector<std::uint32_t> taken_;
};

/// A paused search, with the lists needed to draw it. It never changes, so it can be made on another thread.
class SearchFrame {
public:
    SearchFrame(Domain domain, SearchProgress progress);

    [[nodiscard]] const Domain& domain() const { return domain_; }
    [[nodiscard]] const SearchProgress& progress() const { return progress_; }
    [[nodiscard]] std::size_t size() const { return progress_.search().node_count(); }
    [[nodiscard]] SearchNode operator[](NodeId node) const { return progress_.search().node(node); }
    /// In the order in which they were first reached.
    [[nodiscard]] std::span<const NodeId> children(NodeId node) const;
    /// The front of the open list, in the order in which the search would take them.
    [[nodiscard]] std::span<const NodeId> best_open() const { return best_open_; }
    [[nodiscard]] std::size_t open_count() const { return open_count_; }

private:
    void list_children();
    void list_open();

    Domain domain_;
    SearchProgress progress_;
    /// For each node and one past the last, where its children begin.
    std::vector<std::uint32_t> first_child_;
    std::vector<NodeId> children_;
    std::vector<NodeId> best_open_;
    std::size_t open_count_ = 0;
};

}  // namespace ploy::editor
