#pragma once

#include "document/tree.hpp"
#include "graph/card.hpp"

/// The places that the author has given cards. Cards differ in size from one level of detail to the next, so each
/// level has its own.
namespace ploy::editor {

struct Pin {
    QPointF corner;
    /// Of a card with rows left out, whose width would otherwise change with the window. 0 for a whole one.
    double width = 0;
};

using Pins = std::map<Detail, std::map<Path, Pin>>;

/// Where a file keeps them all.
[[nodiscard]] Path pins_path();
/// A level with no pins has no entry.
[[nodiscard]] Pins read_pins(const Value& root, const Graph& graph);
void write_pin(Edit& edit, const Path& place, Detail detail, const QRectF& box);

}  // namespace ploy::editor
