#pragma once

#include <QRectF>
#include <span>

#include "arena/projection.hpp"
#include "ploy/sim/world.hpp"

class QPainter;

/// What is written over a world: who is doing what, and why.
namespace ploy::editor {

/// Each agent's name and action, kept clear of each other.
void paint_labels(QPainter& painter, const Projection& view, std::span<const sim::AgentView> agents,
                  sim::Handle watched);
/// The goal, the plan and the parts of both sides of a duel, or else of the watched agent.
void paint_cards(QPainter& painter, const QRectF& window, std::span<const sim::AgentView> agents, sim::Handle watched);
/// Paths, and the vectors and targets behind each agent's steering, with a key.
void paint_steering(QPainter& painter, const Projection& view, const QRectF& window,
                    std::span<const sim::AgentView> agents);
void paint_verdict(QPainter& painter, const QRectF& window, const World& world);

}  // namespace ploy::editor
