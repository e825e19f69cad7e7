#include <QPainter>
#include <set>

#include "graph/card_painter.hpp"
#include "graph/graph_canvas.hpp"
#include "look/footnote.hpp"
#include "look/widgets.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"
#include "steps/graph_marks.hpp"

namespace ploy::editor {
namespace {

/// Finding a way round the cards for more edges than this would hold up drawing.
constexpr std::size_t most_routed = 400;

QString hint_for_empty(const Graph& graph) {
    if (!graph.nodes().empty()) return "There is no plan to show. The Plan panel says why.";
    if (!graph.document()->goals.empty()) {
        return "This agent has none of the file's goals and actions.\nList some in its inspector, or choose another "
               "agent at the top right.";
    }
    return "Start with a goal: what should the agent want?\nThen add actions that lead there, with the buttons above.";
}

}  // namespace

void GraphCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_grid(painter, 36);
    if (diagram_.cards.empty()) {
        if (!diagram_.graph.document()) return;
        return paint_hint(painter, rect(), hint_for_empty(diagram_.graph));
    }
    painter.setTransform(to_screen());
    painter.setRenderHint(QPainter::Antialiasing, zoom() > 0.14);
    paint_edges(painter);
    paint_cards(painter);
    paint_step(painter, diagram_, session_.step(), zoom());
    if (moved_) paint_drag(painter);
    painter.resetTransform();
    paint_footnote(painter, rect(), footnote(), drag_ == DragKind::wire ? ColourId::accent : ColourId::muted);
}

void GraphCanvas::paint_edges(QPainter& painter) const {
    const QRectF window = visible_area().adjusted(-100, -200, 100, 200);
    const auto draw = [&](const std::vector<GraphEdge>& edges, const QColor& tint, double width) {
        QPen pen(tint, width);
        pen.setCosmetic(true);
        for (const GraphEdge& edge : edges) {
            const Card* from = diagram_.card_of(edge.give.node);
            const Card* to = diagram_.card_of(edge.need.node);
            if (from == nullptr || to == nullptr || !window.intersects(from->box | to->box)) continue;
            const double gap = to->box.left() - from->box.right();
            if (edges.size() <= most_routed) {
                painter.strokePath(router_.route(diagram_, edge), pen);
            } else if (gap > 0 && gap < Card::usual_width / 2) {
                paint_wire(painter, from->give_point(edge.give.port), to->need_point(edge.need.port), pen);
            }
        }
    };
    // Zoomed out, thousands of edges would be slow to draw and impossible to read.
    const std::size_t count = diagram_.edges.size();
    if (count <= most_routed || zoom() > 0.3)
        draw(diagram_.edges, colour(ColourId::muted, count > most_routed ? 0.25 : count > 40 ? 0.4 : 0.7), 1);
    draw(diagram_.plan_edges, colour(ColourId::good), 2.4);

    const auto lit = hovered_ ? hovered_->id.node : diagram_.graph.find(session_.document().current());
    if (!lit || drag_ == DragKind::wire) return;
    const CardHit::Kind row = hovered_ ? hovered_->kind : CardHit::Kind::body;
    std::vector<GraphEdge> edges =
        row == CardHit::Kind::give ? std::vector<GraphEdge>() : diagram_.graph.edges_into(*lit);
    if (row != CardHit::Kind::need) std::ranges::copy(diagram_.graph.edges_out_of(*lit), std::back_inserter(edges));
    std::erase_if(edges, [&](const GraphEdge& edge) {
        const bool other_row =
            row != CardHit::Kind::body && (row == CardHit::Kind::need ? edge.need : edge.give) != hovered_->id;
        return other_row || std::ranges::binary_search(diagram_.plan_edges, edge);
    });
    draw(edges, colour(ColourId::accent, 0.85), edges.size() > 40 ? 1 : 1.6);
}

void GraphCanvas::paint_cards(QPainter& painter) const {
    const QRectF window = visible_area().adjusted(-20, -20, 20, 20);
    const auto& selection = session_.document().selection();
    const std::set<Path> selected(selection.begin(), selection.end());
    const std::set<Path> disabled = shown_as_disabled(session_);
    std::map<Path, Severity> problems;
    for (const Diagnostic& problem : session_.analysis().diagnostics)
        problems.try_emplace(item_holding(problem.path), problem.severity);
    for (const Card& card : diagram_.cards) {
        if (!window.intersects(card.box)) continue;
        const GraphNode& node = diagram_.graph.nodes()[card.node];
        const auto problem = problems.find(node.path);
        paint_card(painter, node, card,
                   {.selected = selected.contains(node.path),
                    .targeted = drag_ == DragKind::wire && hovered_ && hovered_->id.node == card.node &&
                                pressed_->id.node != card.node,
                    .disabled = disabled.contains(node.path),
                    .problem = problem != problems.end() ? std::optional(problem->second) : std::nullopt,
                    .zoom = zoom()});
    }
}

void GraphCanvas::paint_drag(QPainter& painter) const {
    const QPen pen(colour(ColourId::accent), (drag_ == DragKind::wire ? 2 : 1) / zoom());
    if (drag_ == DragKind::band) {
        painter.setPen(pen);
        painter.setBrush(colour(ColourId::accent, 0.12));
        painter.drawRect(QRectF(press_point_, pointer_).normalized());
    } else if (drag_ == DragKind::wire && pressed_->kind == CardHit::Kind::give) {
        paint_wire(painter, diagram_.card_of(pressed_->id.node)->give_point(pressed_->id.port), pointer_, pen);
    } else if (drag_ == DragKind::wire) {
        paint_wire(painter, pointer_, diagram_.card_of(pressed_->id.node)->need_point(pressed_->id.port), pen);
        if (hovered_ || by_keys_) return;
        const Card ghost{.box = {pointer_ - QPointF(Card::usual_width, 38), QSizeF(Card::usual_width, 51)}};
        paint_card(painter, {.title = "new action", .gives = {{}}}, ghost,
                   {.targeted = true, .disabled = true, .zoom = 0.41});
    }
}

QString GraphCanvas::footnote() const {
    if (drag_ == DragKind::wire && by_keys_) {
        return QString("Arrows choose a card · Enter connects") +
               (pressed_->kind == CardHit::Kind::need ? " · N makes a new action" : "") + " · Esc cancels";
    }
    if (by_keys_ && hasFocus()) return "Arrows select · Ctrl+arrows move · Enter connects · F focuses";
    const QRectF window = visible_area();
    const auto unseen =
        std::ranges::count_if(diagram_.cards, [&](const Card& card) { return !window.contains(card.box); });
    if (unseen > 0 && is_fitting()) return QString("%1 more beyond the edge · Home shows all").arg(unseen);
    return diagram_.detail != CardDetail::full ? "Double-click a card to see all of it" : "";
}

}  // namespace ploy::editor
