#pragma once

#include <QFont>
#include <QRectF>
#include <set>

#include "graph/graph.hpp"

namespace ploy::editor {

/// How much of a node its card shows.
enum class CardDetail {
    full,
    /// The rows that an edge in sight ends at, and conditions that nothing gives. A last row counts the rest.
    linked,
    names,
};

/// A node where it is drawn. It has a header, then a row for each condition and each effect that is shown.
struct Card {
    static constexpr double usual_width = 196;
    static constexpr double header = 24;
    static constexpr double row = 18;

    std::size_t node = 0;
    QRectF box;
    bool has_rows = true;
    /// From the top of the box to the first row.
    double rows_top = header;
    /// The ports that have a row.
    std::vector<std::size_t> needs;
    std::vector<std::size_t> gives;
    /// The numbers of the plan's steps that it is, from 1.
    std::vector<std::size_t> steps;
    bool in_plan = false;

    /// The middle of a row's left end.
    [[nodiscard]] QPointF row_point(std::size_t index) const;
    /// A port with no row is at the row that counts such ports, or else beside the header.
    [[nodiscard]] QPointF need_point(std::size_t port) const;
    [[nodiscard]] QPointF give_point(std::size_t port) const;
};

/// The ports at the ends of the edges that are drawn.
struct LinkedPorts {
    std::set<PortId> needs;
    std::set<PortId> gives;
};

/// A card of the usual width, at the origin.
[[nodiscard]] Card make_card(const Graph& graph, std::size_t node, CardDetail detail, const LinkedPorts& linked);
/// The width at which none of its text is cut short, up to a limit.
[[nodiscard]] double natural_width(const GraphNode& node, const Card& card);

[[nodiscard]] QFont card_font(int pixels, bool bold = false);
/// Its place in the plan, such as "2" or "3–6". Empty for a card that is not in the plan.
[[nodiscard]] QString step_label(const Card& card);
/// "+2 effects", or nothing for none.
[[nodiscard]] QString folded_label(std::size_t count, const char* noun);

}  // namespace ploy::editor
