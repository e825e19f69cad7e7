#pragma once

#include "arena/projection.hpp"
#include "ploy/sim/world.hpp"

class QPainter;

/// Draws what agents with `perception` see, hear and remember.
namespace ploy::editor {

/// What each can see past the obstacles, and where it last knew of what it cannot.
void paint_perception(QPainter& painter, const Projection& view, const World& world,
                      std::span<const sim::AgentView> agents);
/// A "?" that fills with its awareness, or a "!" once it has noticed an enemy. Returns the area that it took.
QRectF paint_alertness(QPainter& painter, const Projection& view, const sim::AgentView& agent);
/// A ring that spreads to the noise's reach as `age` goes from 0 to 1.
void paint_noise(QPainter& painter, const Projection& view, const Noise& noise, double age);
/// Both points are in pixels.
void paint_last_known(QPainter& painter, QPointF agent, QPointF place, bool noticed, double confidence);

}  // namespace ploy::editor
