#pragma once

#include "document/item_hit.hpp"
#include "graph/router.hpp"
#include "look/arrow_keys.hpp"
#include "look/canvas.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Draws a diagram, and turns the mouse and the keys into selections, moves and connections.
class GraphCanvas : public Canvas {
    Q_OBJECT

public:
    enum class Framing { readable, whole };

    explicit GraphCanvas(Session& session);

    [[nodiscard]] const Diagram& diagram() const { return diagram_; }
    void show_diagram(Diagram diagram);
    /// Pans to a node that is out of sight.
    void bring_into_view(std::size_t node);
    /// Frames the diagram, and goes on doing so until the user moves the view.
    void fit(Framing framing);
    [[nodiscard]] std::optional<ItemHit> item_at(QPointF pixel) const;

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
    struct CardHit {
        enum class Kind { body, need, give };
        Kind kind = Kind::body;
        PortId id;
        /// On the port itself, and not on the text of its row.
        bool on_socket = false;
        bool operator==(const CardHit&) const = default;
    };
    enum class DragKind { none, cards, wire, band };

    [[nodiscard]] std::optional<CardHit> hit_at(QPointF point) const;
    [[nodiscard]] const Port& port_of(const CardHit& hit) const;
    [[nodiscard]] const Path& item_of(const CardHit& hit) const { return diagram_.graph.nodes()[hit.id.node].path; }
    /// False until the diagram has caught up with an edit, while its paths may lead to other items.
    [[nodiscard]] bool is_current() const { return diagram_.graph.document() == session_.document().shared_model(); }
    void press_card(const Path& item, bool extend);
    /// Whether cards can be moved in this view. If not, it tells the user why.
    [[nodiscard]] bool may_move_cards();
    void move_cards(QPointF by);
    void select_band(bool extend);
    void drop_wire(const std::optional<CardHit>& target);
    void end_drag();
    void save_positions(Edit& edit) const;

    [[nodiscard]] const Card* current_card() const;
    [[nodiscard]] const Card* card_beside(const Card* from, QPointF direction) const;
    void press_arrow(const ArrowKey& arrow);
    void offer_wires(const Card& card);
    void point_wire_at(const Card& card);
    void steer_wire(const QKeyEvent& event);

    void paint_edges(QPainter& painter) const;
    void paint_cards(QPainter& painter) const;
    void paint_drag(QPainter& painter) const;
    [[nodiscard]] QString footnote() const;

    Session& session_;
    Diagram diagram_;
    mutable Router router_;
    Framing framing_ = Framing::readable;
    /// The item that `Framing::readable` keeps in view.
    Path kept_in_view_;
    /// A diagram that arrived during a drag, to be shown when that ends.
    std::optional<Diagram> waiting_;
    std::optional<CardHit> hovered_;
    std::optional<CardHit> pressed_;
    DragKind drag_ = DragKind::none;
    bool moved_ = false;
    /// The keyboard was used more lately than the mouse.
    bool by_keys_ = false;
    Gesture nudging_;
    QPointF press_point_;
    QPointF pointer_;
};

}  // namespace ploy::editor
