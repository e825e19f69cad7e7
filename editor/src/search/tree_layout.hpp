#pragma once

#include <QRectF>
#include <optional>

#include "search/search_frame.hpp"

namespace ploy::editor {

/// A node where it is drawn, or a note that stands for nodes that are left out.
struct TreeBox {
    static constexpr double width = 138;
    static constexpr double height = 38;

    QRectF area;
    /// For a note, the nearest of the nodes that it stands for.
    NodeId node;
    /// The index of the box to its left.
    std::optional<std::size_t> parent;
    /// Above 0 for a note: how many nodes it stands for.
    std::size_t left_out = 0;
    /// Children that are not drawn.
    std::size_t folded = 0;
    /// On the way from the start to the focus.
    bool on_path = false;
};

/// The start is at the left. A small tree is laid out whole. Of a large one it takes the last few steps of the way to
/// `focus`, and the nodes beside them, so the work does not grow with the search.
[[nodiscard]] std::vector<TreeBox> lay_out_tree(const SearchFrame& frame, NodeId focus);

}  // namespace ploy::editor
