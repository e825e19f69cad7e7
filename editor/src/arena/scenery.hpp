#pragma once

#include <QColor>

#include "arena/projection.hpp"
#include "ploy/sim/world.hpp"

class QPainter;

/// Draws single things of a world, in pixels.
namespace ploy::editor {

void paint_obstacle(QPainter& painter, const Projection& view, const sim::ObstacleView& obstacle);
void paint_patrol_route(QPainter& painter, const Projection& view, const body::PatrolRoute& route);
/// Returns the area of its label.
QRectF paint_thing(QPainter& painter, const Projection& view, const sim::ThingView& thing, bool labelled);
/// A ring for each timed effect. A stun also tints the agent.
void paint_effects(QPainter& painter, const Projection& view, const sim::AgentView& agent, double seconds);
void paint_shot(QPainter& painter, const Projection& view, const sim::ShotView& shot);
/// An agent with no parts: a dart in a crowd, and with more detail the larger it is.
void paint_plain_agent(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
/// An agent's chains and tails, each as one tapering body.
void paint_chains(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
void paint_chain_head(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
/// Shows how far an agent is from the plane where z is 0.
void paint_height(QPainter& painter, const Projection& view, const sim::AgentView& agent);
/// Smoke and sparks that rise from a broken part. `seed` keeps two plumes from moving alike.
void paint_smoke(QPainter& painter, QPointF source, double size, double seconds, int seed);
/// Text on a small plate, whose bottom edge is centred on `foot`. Returns the plate.
QRectF paint_tag(QPainter& painter, QPointF foot, const QString& text, const QColor& edge);

}  // namespace ploy::editor
