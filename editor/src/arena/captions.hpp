#pragma once

#include <QColor>
#include <QRectF>
#include <optional>
#include <span>
#include <vector>

#include "arena/projection.hpp"
#include "ploy/sim/world.hpp"

class QPainter;

/// The labels and cards that are drawn over a world.
namespace ploy::editor {

/// Keeps track of the space that captions have taken in a window, so that none hides another.
class CaptionSpace {
public:
    explicit CaptionSpace(const QRectF& window) : window_(window) {}

    [[nodiscard]] const QRectF& window() const { return window_; }
    void take(const QRectF& area) { taken_.push_back(area); }
    /// How much of `area` overlaps taken space or lies outside the window, in square pixels.
    [[nodiscard]] double cost(const QRectF& area) const;
    /// Takes a free place that is `gap` from `anchor`, if there is one.
    std::optional<QRectF> take_beside(QPointF anchor, double gap, QSizeF size);

private:
    QRectF window_;
    std::vector<QRectF> taken_;
};

/// Writes beside the first anchor that has room. False if none has.
bool write_near(QPainter& painter, CaptionSpace& space, std::span<const QPointF> anchors, const QString& text,
                const QColor& tint);
/// The square on the screen that an agent's figure fills.
[[nodiscard]] QRectF figure_area(const Projection& view, const sim::AgentView& agent);
/// Each agent's name and action, over the health of its parts.
void paint_labels(QPainter& painter, const Projection& view, std::span<const sim::AgentView> agents,
                  const Things* things, sim::Handle watched, CaptionSpace& space);
/// The goal, the next steps and the damage of both sides of a duel, or else of the watched agent.
void paint_cards(QPainter& painter, std::span<const sim::AgentView> agents, const Things* things, sim::Handle watched,
                 CaptionSpace& space);
/// A patrol route's name and its pauses, where there is room.
void name_patrol_route(QPainter& painter, const Projection& view, const body::PatrolRoute& route, CaptionSpace& space);
void paint_winner(QPainter& painter, const World& world, CaptionSpace& space);
/// Which way the axes of a scene in three dimensions point.
void paint_axes(QPainter& painter, Viewpoint viewpoint, CaptionSpace& space);

/// For an agent's card: its goal, or why it has none.
[[nodiscard]] QString goal_caption(const sim::AgentView& agent, const Things* things = nullptr);

}  // namespace ploy::editor
