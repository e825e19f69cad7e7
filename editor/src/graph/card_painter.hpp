#pragma once

#include <QPen>

#include "graph/card.hpp"

class QPainter;

namespace ploy::editor {

struct CardLook {
    bool selected = false;
    /// A drop on it would do something.
    bool targeted = false;
    /// Its part's state does not enable it.
    bool disabled = false;
    std::optional<Severity> problem;
    /// Pixels a unit. From far off, only the title is drawn, and then nothing but the box.
    double zoom = 1;
};

void paint_card(QPainter& painter, const GraphNode& node, const Card& card, const CardLook& look);
/// A curve that leaves `from` rightwards and enters `to` from its left.
void paint_wire(QPainter& painter, QPointF from, QPointF to, const QPen& pen);
[[nodiscard]] QString describe_source(ConditionSource source);

}  // namespace ploy::editor
