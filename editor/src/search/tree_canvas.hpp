#pragma once

#include <QString>
#include <functional>
#include <memory>

#include "look/canvas.hpp"
#include "search/tree_layout.hpp"

namespace ploy::editor {

/// "#4 close_in".
[[nodiscard]] QString node_title(const SearchFrame& frame, NodeId node);
/// A g, an h or an f.
[[nodiscard]] QString cost_caption(double cost);

/// Draws a search's tree round the selected node, and turns the mouse and the arrow keys into selections.
class TreeCanvas : public Canvas {
public:
    /// `compare` is true where the node is to be compared with the selected one.
    using Picked = std::function<void(NodeId node, bool compare)>;

    explicit TreeCanvas(Picked picked);

    /// `other` is the node that the selected one is compared with, if any.
    void show_tree(std::shared_ptr<const SearchFrame> tree, NodeId selected, NodeId other);
    void set_hint(const QString& hint) { hint_ = hint; }
    [[nodiscard]] const std::vector<TreeBox>& boxes() const { return boxes_; }

protected:
    [[nodiscard]] QRectF content_area() const override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] const TreeBox* box_at(QPointF pixel) const;
    [[nodiscard]] QRectF selected_area() const;
    [[nodiscard]] NodeId neighbour(int key) const;
    void paint_node(QPainter& painter, const TreeBox& box) const;

    Picked picked_;
    QString hint_;
    std::shared_ptr<const SearchFrame> tree_;
    NodeId selected_;
    NodeId other_;
    std::vector<TreeBox> boxes_;
};

}  // namespace ploy::editor
