#pragma once

#include "graph/layout.hpp"
#include "session/step_focus.hpp"

class QPainter;

namespace ploy::editor {

/// The node that the stepper is at, if the diagram has it.
[[nodiscard]] std::optional<std::size_t> stepped_node(const Diagram& diagram, const StepFocus* step);
/// Rings that node's card, says which step it is, and marks each of its conditions as true or false.
void paint_step(QPainter& painter, const Diagram& diagram, const StepFocus* step, double zoom);

}  // namespace ploy::editor
