#include "look/arrow_keys.hpp"

#include <cmath>

namespace ploy::editor {

std::optional<ArrowKey> arrow_key(const QKeyEvent& event) {
    ArrowKey arrow;
    switch (event.key()) {
        case Qt::Key_Left: arrow.direction = {-1, 0}; break;
        case Qt::Key_Right: arrow.direction = {1, 0}; break;
        case Qt::Key_Up: arrow.direction = {0, -1}; break;
        case Qt::Key_Down: arrow.direction = {0, 1}; break;
        default: return std::nullopt;
    }
    using enum ArrowKey::Use;
    const bool shift = event.modifiers().testFlag(Qt::ShiftModifier);
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        arrow.use = shift ? pan : move;
    } else {
        arrow.use = shift ? extend : select;
    }
    return arrow;
}

std::optional<std::size_t> next_point(std::span<const QPointF> points, QPointF from, QPointF direction) {
    std::optional<std::size_t> best;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const QPointF offset = points[i] - from;
        const double ahead = QPointF::dotProduct(offset, direction);
        const double score = ahead + 3 * (offset - direction * ahead).manhattanLength();
        if ((ahead <= 0 && !direction.isNull()) || score >= least) continue;
        least = score;
        best = i;
    }
    return best;
}

}  // namespace ploy::editor
