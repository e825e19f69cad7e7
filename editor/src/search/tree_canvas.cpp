#include "search/tree_canvas.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

#include "document/strings.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {
namespace {

/// Fitting shows only part of a tree that it would otherwise shrink below this.
constexpr double least_legible_zoom = 0.85;

struct NodeStatus {
    Icon mark;
    QString words;
};

NodeStatus node_status(const SearchFrame& frame, NodeId node) {
    if (frame.progress().is_goal(node)) return {Icon::goal, "Meets the goal"};
    if (frame[node].open) return {Icon::event, "Open: waiting to be expanded"};
    if (std::isinf(frame[node].estimate)) return {Icon::close, "A dead end: the goal cannot be reached from here"};
    return {Icon::tick, QString("Expanded in turn %1").arg(frame.progress().turn_of(node))};
}

void write_fitted(QPainter& painter, const QRectF& area, const QString& text, ColourId colour_id, bool bold = false,
                  Qt::Alignment side = Qt::AlignLeft) {
    QFont font = scaled_font(1, bold);
    font.setPixelSize(bold ? 12 : 11);
    font.setHintingPreference(QFont::PreferNoHinting);
    painter.setFont(font);
    painter.setPen(colour(colour_id));
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(area.width())));
}

void paint_branch(QPainter& painter, const TreeBox& from, const TreeBox& to) {
    const QPointF start(from.area.right(), from.area.center().y());
    const QPointF end(to.area.left(), to.area.center().y());
    const QPointF pull((end.x() - start.x()) * 0.6, 0);
    QPainterPath curve(start);
    curve.cubicTo(start + pull, end - pull, end);
    painter.strokePath(curve, to.on_path ? QPen(colour(ColourId::accent), 2.2) : QPen(colour(ColourId::muted, 0.6), 1));
}

/// The start of a window of this length that is inside the whole, and as nearly as it can be round `centre`.
double window_start(double centre, double length, double low, double high) {
    return high - low <= length ? (low + high - length) / 2 : std::clamp(centre - length / 2, low, high - length);
}

}  // namespace

QString node_title(const SearchFrame& frame, NodeId node) {
    const ActionId action = frame[node].action;
    return QString("#%1 ").arg(node.index()) +
           (action.valid() ? qt(frame.domain()[action].name).simplified() : "start");
}

QString cost_caption(double cost) { return std::isinf(cost) ? "∞" : brief_number(cost); }

TreeCanvas::TreeCanvas(Picked picked) : Canvas({.least_zoom = 0.2, .most_zoom = 2.5}), picked_(std::move(picked)) {
    setAccessibleName("Search tree");
}

void TreeCanvas::show_tree(std::shared_ptr<const SearchFrame> tree, NodeId selected, NodeId other) {
    const QRectF before = selected_area();
    const bool moved = selected != selected_;
    tree_ = std::move(tree);
    selected_ = selected;
    other_ = other;
    boxes_ = tree_ ? lay_out_tree(*tree_, selected) : std::vector<TreeBox>();
    setAccessibleDescription(tree_ ? node_title(*tree_, selected) + ". " + node_status(*tree_, selected).words : hint_);
    if (is_fitting()) return fit();
    if (tree_ && (moved || before != selected_area()) && !visible_area().contains(selected_area()))
        look_at(selected_area().center(), zoom());
    update();
}

QRectF TreeCanvas::selected_area() const {
    const auto box =
        std::ranges::find_if(boxes_, [this](const TreeBox& one) { return one.node == selected_ && one.left_out == 0; });
    return box != boxes_.end() ? box->area : QRectF();
}

QRectF TreeCanvas::content_area() const {
    QRectF all;
    for (const TreeBox& box : boxes_) all |= box.area;
    all.adjust(-14, -14, 30, 14);
    const QSizeF room = QSizeF(size()) / least_legible_zoom;
    if (all.width() <= room.width() && all.height() <= room.height()) return all;
    const QPointF centre = selected_area().center();
    return {QPointF(window_start(centre.x(), room.width(), all.left(), all.right()),
                    window_start(centre.y(), room.height(), all.top(), all.bottom())),
            room};
}

const TreeBox* TreeCanvas::box_at(QPointF pixel) const {
    const QPointF point = to_world(pixel);
    const auto box = std::ranges::find_if(boxes_, [&](const TreeBox& one) { return one.area.contains(point); });
    return box != boxes_.end() ? &*box : nullptr;
}

void TreeCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_grid(painter, 36);
    if (!tree_) return paint_hint(painter, rect(), hint_);
    painter.setTransform(to_screen());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const TreeBox& box : boxes_) {
        if (box.parent) paint_branch(painter, boxes_[*box.parent], box);
    }
    for (const TreeBox& box : boxes_) {
        if (box.left_out == 0) {
            paint_node(painter, box);
        } else {
            write_fitted(painter, box.area.adjusted(6, 0, -6, 0),
                         box.parent ? QString("%1 more").arg(box.left_out) : counted(box.left_out, "earlier node"),
                         ColourId::muted, false, box.parent ? Qt::AlignLeft : Qt::AlignRight);
        }
    }
}

void TreeCanvas::paint_node(QPainter& painter, const TreeBox& box) const {
    const SearchNode node = (*tree_)[box.node];
    const Icon mark = node_status(*tree_, box.node).mark;
    const bool closed = mark == Icon::tick || mark == Icon::goal;
    const bool picked = box.node == selected_ || box.node == other_;
    const QColor band =
        mixed(colour(ColourId::raised), colour(mark == Icon::goal ? ColourId::goal : ColourId::action), 0.22);
    painter.setBrush(closed ? band : colour(ColourId::base));
    painter.setPen(QPen(colour(box.node == selected_ ? ColourId::accent
                               : picked              ? ColourId::warning
                               : closed              ? ColourId::border
                                                     : ColourId::muted),
                        picked ? 2 : 1, closed || picked ? Qt::SolidLine : Qt::DashLine));
    painter.drawRoundedRect(box.area, 6, 6);

    const QRectF top(box.area.left() + 6, box.area.top() + 3, TreeBox::width - 10, 17);
    paint_icon(painter, mark, {top.left(), top.top(), 13, top.height()}, colour(colour_id_of(mark)));
    write_fitted(painter, top.adjusted(16, 0, 0, 0),
                 node.action.valid() ? qt(tree_->domain()[node.action].name).simplified() : "start",
                 mark == Icon::close ? ColourId::muted : ColourId::text, true);
    write_fitted(painter, top.translated(0, 15),
                 "g " + cost_caption(node.cost) + "  h " + cost_caption(node.estimate) + "  f " +
                     cost_caption(node.cost + node.estimate),
                 mark == Icon::close ? ColourId::muted : ColourId::text);
    if (box.folded > 0)
        write_fitted(painter, {box.area.topRight() + QPointF(3, 0), QSizeF(30, 16)}, QString("+%1").arg(box.folded),
                     ColourId::muted);
}

bool TreeCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return Canvas::event(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    const TreeBox* box = box_at(help->pos());
    const bool is_node = box != nullptr && box->left_out == 0;
    QToolTip::showText(help->globalPos(),
                       is_node ? plain_tip(node_title(*tree_, box->node) + '\n' + node_status(*tree_, box->node).words +
                                           "\nShift+click to compare it with the selected node.")
                               : QString(),
                       this);
    return true;
}

void TreeCanvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return Canvas::mousePressEvent(event);
    const TreeBox* box = box_at(event->position());
    if (box == nullptr) return begin_pan(event->position());
    picked_(box->node, event->modifiers().testFlag(Qt::ShiftModifier));
}

NodeId TreeCanvas::neighbour(int key) const {
    const NodeId parent = (*tree_)[selected_].parent;
    if (key == Qt::Key_Left) return parent;
    if (key == Qt::Key_Right) {
        const std::span<const NodeId> children = tree_->children(selected_);
        const auto total = [this](NodeId node) { return (*tree_)[node].cost + (*tree_)[node].estimate; };
        return children.empty() ? NodeId() : *std::ranges::min_element(children, {}, total);
    }
    if (!parent.valid()) return {};
    const std::span<const NodeId> siblings = tree_->children(parent);
    const auto at = static_cast<std::size_t>(std::ranges::find(siblings, selected_) - siblings.begin());
    const std::size_t next = key == Qt::Key_Up ? at - 1 : at + 1;
    return next < siblings.size() ? siblings[next] : NodeId();
}

void TreeCanvas::keyPressEvent(QKeyEvent* event) {
    const bool arrow = event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down;
    if (!tree_ || !arrow || event->modifiers().testFlag(Qt::ControlModifier)) return Canvas::keyPressEvent(event);
    if (const NodeId node = neighbour(event->key()); node.valid()) picked_(node, false);
}

}  // namespace ploy::editor
