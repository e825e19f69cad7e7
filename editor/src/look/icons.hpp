#pragma once

#include <QIcon>

#include "document/items.hpp"
#include "look/theme.hpp"

class QPainter;

namespace ploy::editor {

enum class Icon {
    // In the order of ItemKind.
    file,
    fact,
    action,
    goal,
    list,
    curve,
    part,
    state,
    thing_type,
    agent,
    slot,
    scene,
    spawn,
    thing,
    object,
    event,
    check,
    // Commands and marks.
    add,
    close,
    tick,
    open,
    shut,
    more,
    folder,
    save,
    undo,
    redo,
    search,
    code,
    graph,
    arrange,
    fit,
    play,
    pause,
    step,
    restart,
    step_back,
    next_action,
    next_plan,
    breakpoint,
    plot,
    follow,
    dice,
    zoom_in,
    zoom_out,
    edit,
    pointer,
    wall,
    scatter,
    layers,
    eye,
    plan,
    branch,
    passed,
    gauge,
    warning,
    error,
    help,
};

/// Drawn from SVG at whatever size is asked for, in the theme that is current when it is painted.
[[nodiscard]] QIcon icon(Icon shape);
[[nodiscard]] Icon icon_of(ItemKind kind);
[[nodiscard]] ColourId colour_id_of(Icon shape);
void paint_icon(QPainter& painter, Icon shape, const QRectF& area, const QColor& tint);

}  // namespace ploy::editor
