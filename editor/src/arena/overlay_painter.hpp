#pragma once

#include <QRectF>
#include <span>

#include "arena/captions.hpp"
#include "arena/overlays.hpp"

namespace ploy::editor {

/// Draws what lies behind these agents' decisions and movement, as far as it is switched on.
void paint_overlays(QPainter& painter, const Projection& view, const Overlays& overlays,
                    std::span<const sim::AgentView> agents);
/// Names what `paint_overlays` has drawn, beside it where there is room, and says which overlays have nothing to show.
void paint_overlay_names(QPainter& painter, const Projection& view, const Overlays& overlays,
                         std::span<const sim::AgentView> agents, CaptionSpace& space);

}  // namespace ploy::editor
