#pragma once

#include <QPainterPath>

#include "graph/layout.hpp"

namespace ploy::editor {

/// Routes each edge through the gaps between cards. One that ran behind a card would seem to end there.
class Router {
public:
    Router() = default;
    /// It keeps the cards' present places.
    explicit Router(const Diagram& diagram);

    /// Both of its cards must be in the diagram. An edge keeps the way that it was first given.
    [[nodiscard]] const QPainterPath& route(const Diagram& diagram, const GraphEdge& edge);

private:
    struct Span {
        double from = 0;
        double to = 0;
    };
    /// A horizontal segment that an edge has taken.
    struct Segment {
        Span x;
        double y = 0;
        GraphEdge edge;
    };

    [[nodiscard]] const QRectF* obstacle_between(QPointF from, QPointF to) const;
    [[nodiscard]] std::vector<Span> gaps_across(Span x) const;
    [[nodiscard]] bool is_taken(Span x, double y) const;
    double take_segment(Span x, double wanted);
    /// Adds the waypoints that lead rightwards from the last one to `to`.
    void lead_to(std::vector<QPointF>& points, QPointF to);
    [[nodiscard]] QPainterPath lead_back(const QRectF& source, QPointF from, const QRectF& target, QPointF to);

    /// From left to right.
    std::vector<QRectF> boxes_;
    std::vector<Segment> segments_;
    std::map<GraphEdge, QPainterPath> routes_;
    GraphEdge routing_;
};

}  // namespace ploy::editor
