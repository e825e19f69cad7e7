#pragma once

#include <QKeyEvent>
#include <QPointF>
#include <optional>
#include <span>

/// What the arrow keys mean on every canvas that has things to select and move.
namespace ploy::editor {

struct ArrowKey {
    enum class Use { select, extend, move, pan };
    Use use = Use::select;
    /// Of length one, as on the screen, where y runs down.
    QPointF direction;
};

/// Alone they select, with Shift they add to the selection, with Ctrl they move it, and with both they pan.
[[nodiscard]] std::optional<ArrowKey> arrow_key(const QKeyEvent& event);
[[nodiscard]] inline bool is_enter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}
/// The nearest point that lies that way, favouring those straight ahead. With no direction, the nearest of all.
[[nodiscard]] std::optional<std::size_t> next_point(std::span<const QPointF> points, QPointF from, QPointF direction);

}  // namespace ploy::editor
