#pragma once

#include <QRectF>

#include "graph/graph.hpp"

namespace ploy::editor {

/// Which nodes to show.
struct Focus {
    enum class Kind { everything, plan, item };
    Kind kind = Kind::everything;
    Path item;
    /// For an item: how many edges away from it to go.
    int reach = 1;
};

/// A node where it is drawn. It has a header, then a row for each condition, then one for each effect that is shown.
struct Card {
    static constexpr double width = 196;
    static constexpr double header = 26;
    static constexpr double row = 18;

    std::size_t node = 0;
    QRectF box;
    /// From the top of the box to the first row.
    double rows_top = header;
    std::size_t needs = 0;
    /// Under a focus, effects that lead nowhere in sight are folded away.
    std::vector<std::size_t> gives;
    /// The numbers of the plan's steps that it is, from 1.
    std::vector<std::size_t> steps;
    bool in_plan = false;

    [[nodiscard]] QPointF need_point(std::size_t port) const;
    /// A folded effect is at the row that counts them.
    [[nodiscard]] QPointF give_point(std::size_t port) const;
};

struct Diagram {
    Graph graph;
    Focus focus;
    std::vector<Card> cards;
    /// By node, the index of its card.
    std::vector<std::optional<std::size_t>> card_index;
    /// Those that are drawn at rest. In a dense graph, these are only the shortest ways to a goal.
    std::vector<Edge> edges;
    std::vector<Edge> plan_edges;

    [[nodiscard]] const Card* card_of(std::size_t node) const {
        return card_index[node] ? &cards[*card_index[node]] : nullptr;
    }
};

/// Columns from left to right, ending at the goals. `plan` lists the steps' items and then the goal's. `pinned` has
/// the positions that the author chose, which count only when everything is shown.
[[nodiscard]] Diagram lay_out(Graph graph, const Focus& focus, const std::vector<Path>& plan,
                              const std::map<Path, QPointF>& pinned);

}  // namespace ploy::editor
