#pragma once

#include "document/tree.hpp"
#include "graph/card.hpp"

/// The places that the author has given cards. Cards differ in size from one level of detail to the next, so each
/// level has its own.
namespace ploy::editor {

struct CardPosition {
    QPointF corner;
    /// The width of a card with rows left out, which would otherwise change with the window. 0 for a card in full
    /// detail.
    double width = 0;
};

using CardPositions = std::map<CardDetail, std::map<Path, CardPosition>>;

/// Where a file keeps them all.
[[nodiscard]] Path positions_path();
/// A level with no positions has no entry.
[[nodiscard]] CardPositions read_positions(const Value& root, const Graph& graph);
void write_position(Edit& edit, const Path& place, CardDetail detail, const QRectF& box);

}  // namespace ploy::editor
