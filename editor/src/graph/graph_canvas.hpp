#pragma once

#include "graph/layout.hpp"
#include "look/canvas.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Draws a diagram, and turns the mouse into selections, moves and connections.
class GraphCanvas : public Canvas {
    Q_OBJECT

public:
    explicit GraphCanvas(Session& session);

    [[nodiscard]] const Diagram& diagram() const { return diagram_; }
    void show_diagram(Diagram diagram);
    /// Pans to a node that is out of sight.
    void bring_into_view(std::size_t node);

Q_SIGNALS:
    void focus_requested(const ploy::Path& item);

protected:
    [[nodiscard]] QRectF content_area() const override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Hit {
        enum class Kind { body, need, give };
        Kind kind = Kind::body;
        PortId id;
        /// On the port itself, and not on the text of its row.
        bool on_socket = false;
        bool operator==(const Hit&) const = default;
    };
    enum class Drag { none, cards, wire, band };

    [[nodiscard]] std::optional<Hit> hit_at(QPointF point) const;
    [[nodiscard]] const Port& port_of(const Hit& hit) const;
    [[nodiscard]] const Path& item_of(const Hit& hit) const { return diagram_.graph.nodes()[hit.id.node].path; }
    void press_card(const Path& item, bool extend);
    void move_cards(QPointF by);
    void select_band(bool extend);
    void drop_wire();
    void pin_cards(Edit& edit) const;
    void paint_edges(QPainter& painter) const;
    void paint_cards(QPainter& painter) const;
    void paint_drag(QPainter& painter) const;

    Session& session_;
    Diagram diagram_;
    /// One that arrived in the middle of a drag.
    std::optional<Diagram> waiting_;
    std::optional<Hit> hovered_;
    std::optional<Hit> pressed_;
    Drag drag_ = Drag::none;
    bool moved_ = false;
    QPointF press_point_;
    QPointF pointer_;
};

}  // namespace ploy::editor
