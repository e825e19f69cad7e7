#pragma once

#include "graph/card.hpp"
#include "graph/card_positions.hpp"

namespace ploy::editor {

/// Which nodes to show.
struct GraphFocus {
    enum class Kind { everything, plan, item };
    Kind kind = Kind::everything;
    Path item;
    /// For an item: how many edges away from it to go.
    int reach = 1;
    /// By default, the most detail that is readable in `room`.
    std::optional<CardDetail> detail;
    /// In pixels.
    QSizeF room{1e6, 1e6};
};

/// The least zoom at which a card's text is easy to read: 10 pixels.
inline constexpr double readable_zoom = 0.83;
/// A graph of more cards than this is not shown whole and in full unless the author asks.
inline constexpr std::size_t legible_cards = 16;

struct Diagram {
    Graph graph;
    GraphFocus focus;
    CardDetail detail = CardDetail::full;
    std::vector<Card> cards;
    /// By node, the index of its card.
    std::vector<std::optional<std::size_t>> card_index;
    /// The edges that are drawn while nothing is hovered over. In a dense graph, these are only the shortest paths to a
    /// goal.
    std::vector<GraphEdge> edges;
    std::vector<GraphEdge> plan_edges;

    [[nodiscard]] const Card* card_of(std::size_t node) const {
        return card_index[node] ? &cards[*card_index[node]] : nullptr;
    }
    /// Whether the positions that the author chose count here.
    [[nodiscard]] bool allows_placing() const { return focus.kind == GraphFocus::Kind::everything; }
    /// All the cards, with a margin.
    [[nodiscard]] QRectF area() const;
};

/// Columns from left to right, ending at the goals. `plan` lists the steps' items and then the goal's.
[[nodiscard]] Diagram lay_out(Graph graph, const GraphFocus& focus, const std::vector<Path>& plan,
                              const CardPositions& positions);

}  // namespace ploy::editor
