#include <QMenu>

#include "document/strings.hpp"
#include "graph/graph_canvas.hpp"

namespace ploy::editor {

const Card* GraphCanvas::current_card() const {
    const auto node = diagram_.graph.find(session_.document().current());
    return node ? diagram_.card_of(*node) : nullptr;
}

/// With no card to start from, the one nearest the middle of the view.
const Card* GraphCanvas::card_beside(const Card* from, QPointF direction) const {
    std::vector<QPointF> centres;
    centres.reserve(diagram_.cards.size());
    for (const Card& card : diagram_.cards) centres.push_back(card.box.center());
    const auto next = from != nullptr ? next_point(centres, from->box.center(), direction)
                                      : next_point(centres, visible_area().center(), {});
    return next ? &diagram_.cards[*next] : nullptr;
}

void GraphCanvas::press_arrow(const ArrowKey& arrow) {
    constexpr double nudge = 12;
    EditorDocument& document = session_.document();
    if (arrow.use == ArrowKey::Use::move) {
        if (current_card() == nullptr || !may_move_cards()) return;
        stop_fitting();
        move_cards(arrow.direction * nudge);
        bring_into_view(current_card()->node);
        if (!nudging_.valid()) nudging_ = document.begin_gesture();
        return document.edit("Move", [&](Edit& edit) { save_positions(edit); }, nudging_);
    }
    const Card* next = card_beside(current_card(), arrow.direction);
    if (next == nullptr) return;
    const Path& item = diagram_.graph.nodes()[next->node].path;
    const bool extends = arrow.use == ArrowKey::Use::extend && current_card() != nullptr;
    std::vector<Path> selection = extends ? document.selection() : std::vector<Path>();
    std::erase(selection, item);
    selection.push_back(item);
    document.select(std::move(selection));
}

void GraphCanvas::offer_wires(const Card& card) {
    const GraphNode& node = diagram_.graph.nodes()[card.node];
    if (node.needs.empty() && node.gives.empty())
        return Q_EMIT session_.status_message("Give it a condition or an effect in the inspector first");
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](CardHit::Kind kind, const std::vector<Port>& ports, const QString& words) {
        for (std::size_t port = 0; port < ports.size(); ++port) {
            const CardHit hit{kind, {card.node, port}, true};
            menu->addAction(plain_caption(words.arg(ports[port].text.simplified())), this,
                            [this, hit, made_for = diagram_.graph.document()] {
                                if (made_for != diagram_.graph.document() || current_card() == nullptr ||
                                    current_card()->node != hit.id.node)
                                    return;
                                pressed_ = hit;
                                drag_ = DragKind::wire;
                                moved_ = true;
                                point_wire_at(*current_card());
                            });
        }
    };
    offer(CardHit::Kind::need, node.needs, "Serve “%1”…");
    menu->addSeparator();
    offer(CardHit::Kind::give, node.gives, "Make another require “%1”…");
    menu->popup(mapToGlobal(to_screen().map(card.box.bottomLeft()).toPoint()));
    menu->setActiveAction(menu->actions().at(node.needs.empty() ? 1 : 0));
}

void GraphCanvas::point_wire_at(const Card& card) {
    const bool from_effect = pressed_->kind == CardHit::Kind::give;
    hovered_ = CardHit{CardHit::Kind::body, {card.node, 0}};
    if (card.node == pressed_->id.node) {
        pointer_ = from_effect ? card.give_point(pressed_->id.port) + QPointF(30, 0)
                               : card.need_point(pressed_->id.port) - QPointF(30, 0);
    } else {
        pointer_ = (from_effect ? card.box.topLeft() : card.box.topRight()) + QPointF(0, Card::header / 2);
    }
    bring_into_view(card.node);
    update();
}

void GraphCanvas::steer_wire(const QKeyEvent& event) {
    const Card* target_card = diagram_.card_of((hovered_ ? hovered_ : pressed_)->id.node);
    const bool creates = event.key() == Qt::Key_N && pressed_->kind == CardHit::Kind::need;
    if (const auto arrow = arrow_key(event)) {
        if (const Card* next = card_beside(target_card, arrow->direction)) point_wire_at(*next);
    } else if (creates || is_enter(event)) {
        if (creates) point_wire_at(*diagram_.card_of(pressed_->id.node));
        if (is_current()) drop_wire(creates ? std::nullopt : std::optional(hovered_.value_or(*pressed_)));
        end_drag();
    }
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    update();
    if (event->key() == Qt::Key_Escape && drag_ != DragKind::none) {
        if (drag_ == DragKind::cards) move_cards(press_point_ - pointer_);
        return end_drag();
    }
    if (drag_ != DragKind::none) return by_keys_ ? steer_wire(*event) : void();
    if (event->key() == Qt::Key_Home) return fit(Framing::whole);
    const auto arrow = arrow_key(*event);
    if (arrow || is_enter(*event)) {
        by_keys_ = true;
        hovered_.reset();
    }
    if (arrow && arrow->use != ArrowKey::Use::pan) {
        if (is_current()) press_arrow(*arrow);
    } else if (is_enter(*event) && is_current() && current_card() != nullptr) {
        offer_wires(*current_card());
    } else if (event->matches(QKeySequence::SelectAll)) {
        std::vector<Path> all;
        all.reserve(diagram_.cards.size());
        for (const Card& card : diagram_.cards) all.push_back(diagram_.graph.nodes()[card.node].path);
        session_.document().select(std::move(all));
    } else {
        Canvas::keyPressEvent(event);
    }
}

}  // namespace ploy::editor
