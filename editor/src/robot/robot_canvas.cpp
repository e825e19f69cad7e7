#include "robot/robot_canvas.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <numeric>

#include "arena/scenery.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "look/widgets.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/syntax.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

constexpr double robot_margin = 8;

/// A name for a new slot that will hold this part.
std::string slot_name_for(const model::Part& part) {
    for (const std::string& name : {part.kind.value_or(""), part.name}) {
        if (syntax::is_identifier(name) && !syntax::is_reserved(name)) return name;
    }
    return "slot";
}

constexpr double state_font_scale = 0.9;

/// With the gap to its neighbours.
double name_width(const std::string& state) {
    return QFontMetricsF(scaled_font(state_font_scale)).horizontalAdvance(qt(state)) + 6;
}

}  // namespace

RobotCanvas::RobotCanvas(Session& session) : session_(session) {
    setAccessibleName("Robot");
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(300, 150);
    connect(&session.document(), &EditorDocument::behaviour_changed, this, &RobotCanvas::refresh);
    connect(&session.document(), &EditorDocument::selection_changed, this, qOverload<>(&QWidget::update));
    connect(&session, &Session::request_changed, this, &RobotCanvas::refresh);
}

void RobotCanvas::refresh() {
    file_ = session_.document().shared_model();
    agent_ = session_.agent();
    figure_ = agent_ != nullptr ? figure_of(*file_, *agent_) : std::vector<Limb>();
    states_.assign(figure_.size(), {});
    for (std::size_t slot = 0; slot < figure_.size(); ++slot) {
        const auto& set = session_.request().set;
        const auto supposed = std::ranges::find(set, agent_->slots[slot].name, &model::Assignment::fact);
        const model::Part* part = part_in(slot);
        const auto* state = part != nullptr && supposed != set.end()
                                ? find_named(part->states, model::to_text(supposed->value))
                                : nullptr;
        if (state != nullptr) states_[slot] = {index_in(part->states, *state), 0.4};
    }

    // Front to back, with each card on its limb's side and the middle ones evening the two out.
    std::vector<std::size_t> order(figure_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t slot) {
        return figure_[slot].anchor.x() - std::abs(figure_[slot].anchor.y()) / 100;
    });
    sides_ = {};
    for (const std::size_t slot : order) {
        const double leftness = figure_[slot].anchor.y();
        sides_[leftness > 0 || (leftness == 0 && sides_[0].size() <= sides_[1].size()) ? 0 : 1].push_back(slot);
    }
    update();
}

Path RobotCanvas::agent_path() const { return Path() / "agents" / index_in(file_->agents, *agent_); }

const model::Part* RobotCanvas::part_in(std::size_t slot) const {
    const auto& name = agent_->slots[slot].part;
    return name ? find_named(file_->parts, *name) : nullptr;
}

QRectF RobotCanvas::card_box(std::size_t slot) const {
    const bool left = std::ranges::count(sides_[0], slot) > 0;
    const auto& side = sides_[left ? 0 : 1];
    const auto rank = static_cast<double>(std::ranges::find(side, slot) - side.begin());
    const auto count = static_cast<double>(side.size());
    const QSizeF size(std::clamp(width() * 0.26, 110.0, 190.0), fontMetrics().height() * 3 + 16);
    const double pitch = std::min((height() - robot_margin) / count, size.height() * 1.7);
    return {QPointF(left ? robot_margin : width() - robot_margin - size.width(),
                    height() / 2.0 + pitch * (rank - (count - 1) / 2) - size.height() / 2),
            size};
}

QRectF RobotCanvas::state_box(std::size_t slot, std::size_t state) const {
    const QRectF card = card_box(slot);
    const auto count = static_cast<double>(figure_[slot].states);
    const double line = fontMetrics().height() + 2;
    const auto& states = part_in(slot)->states;
    const auto names_before = [&](std::size_t end) {
        double sum = 0;
        for (std::size_t i = 0; i < end; ++i) sum += name_width(states[i].name);
        return sum;
    };
    if (const double stretch = (card.width() - 12) / names_before(states.size()); stretch >= 1) {
        return {card.left() + 6 + names_before(state) * stretch, card.bottom() - line - 5,
                name_width(states[state].name) * stretch, line};
    }
    // Where the names do not all fit, the current state has room for its own, and the others are narrow tabs beside it.
    const double narrow = std::min(line + 2, (card.width() - 12) / (count + 2));
    const double wide = card.width() - 12 - narrow * (count - 1);
    const double left = narrow * static_cast<double>(state) + (state > states_[slot].state ? wide - narrow : 0);
    return {card.left() + 6 + left, card.bottom() - line - 5, state == states_[slot].state ? wide : narrow, line};
}

QTransform RobotCanvas::placing() const {
    const double size = std::clamp(std::min(height() / 3.3, (width() * 0.48 - 30) / 2.5), 16.0, 130.0);
    return {0, -size, -size, 0, width() / 2.0, height() / 2.0 + size * 0.2};
}

std::optional<std::size_t> RobotCanvas::card_at(QPointF point) const {
    for (std::size_t slot = 0; slot < figure_.size(); ++slot) {
        if (card_box(slot).contains(point)) return slot;
    }
    return std::nullopt;
}

std::optional<std::size_t> RobotCanvas::limb_at(QPointF point) const {
    const QPointF at = placing().inverted().map(point);
    std::optional<std::size_t> best;
    double nearest = 0.45;
    for (std::size_t slot = 0; slot < figure_.size(); ++slot) {
        const Limb& limb = figure_[slot];
        QPointF closest = limb.anchor;
        if (limb.role == LimbRole::arm) closest.setX(std::clamp(at.x(), limb.anchor.x(), limb.anchor.x() + 1));
        if (limb.role == LimbRole::legs) closest = {std::clamp(at.x(), -0.8, -0.3), std::copysign(0.75, at.y())};
        if (limb.role == LimbRole::hull) closest.setY(std::clamp(at.y(), -0.3, 0.3));
        if (QLineF(at, closest).length() >= nearest) continue;
        nearest = QLineF(at, closest).length();
        best = slot;
    }
    return best;
}

std::optional<ItemHit> RobotCanvas::item_at(QPointF pixel) const {
    if (agent_ == nullptr) return ItemHit{{}, true};
    const auto slot = card_at(pixel) ? card_at(pixel) : limb_at(pixel);
    return slot ? ItemHit{agent_path() / "slots" / *slot} : ItemHit{agent_path(), true};
}

std::optional<std::size_t> RobotCanvas::selected_slot() const {
    const Path current = session_.document().current();
    return agent_ != nullptr && current.parent() == agent_path() / "slots" ? last_index(current) : std::nullopt;
}

bool RobotCanvas::accepts(std::size_t slot, const std::string& part) const {
    const auto& kinds = agent_->slots[slot].accepts;
    const model::Part* offered = find_named(file_->parts, part);
    return offered != nullptr && (kinds.empty() || std::ranges::count(kinds, offered->kind) > 0);
}

void RobotCanvas::hover_part(const std::optional<std::string>& part, QPointF at) {
    dragged_ = part;
    dragged_at_ = at;
    update();
}

void RobotCanvas::drop_part(const std::string& part, QPointF at) {
    if (QRectF(rect()).contains(at)) fit(part, card_at(at) ? card_at(at) : limb_at(at));
}

void RobotCanvas::fit_selected(const std::string& part) { fit(part, selected_slot()); }

void RobotCanvas::fit(const std::string& part, std::optional<std::size_t> slot) {
    const model::Part* offered = find_named(file_->parts, part);
    if (offered == nullptr) return;
    if (slot && !accepts(*slot, part)) {
        const auto& kinds = agent_->slots[*slot].accepts;
        const std::vector<std::string_view> names(kinds.begin(), kinds.end());
        Q_EMIT session_.status_message(
            qt(text::quote(agent_->slots[*slot].name) + " takes only parts of kind " + text::list(names, "or")));
        return;
    }
    if (slot) session_.suppose(agent_->slots[*slot].name, std::nullopt);
    session_.document().edit("Fit " + qt(part), [&](Edit& edit) {
        const Path agent =
            agent_ != nullptr ? agent_path() : add_item(edit, ItemKind::agent, {}, Value::Object{{"name", "robot"}});
        const Path place =
            slot ? agent / "slots" / *slot
                 : add_item(edit, ItemKind::slot, agent, Value::Object{{"name", slot_name_for(*offered)}});
        edit.set(place / "part", part);
        edit.selection = {place};
    });
}

void RobotCanvas::set_state(std::size_t slot, std::size_t state) {
    const model::Part* part = part_in(slot);
    if (part == nullptr || part->states.empty()) return;
    state %= part->states.size();
    session_.suppose(agent_->slots[slot].name,
                     state == 0 ? std::nullopt : std::optional<model::Literal>(part->states[state].name));
}

void RobotCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colour(ColourId::canvas));
    painter.setRenderHint(QPainter::Antialiasing);
    if (figure_.empty()) {
        const bool has_parts = file_ && !file_->parts.empty();
        paint_hint(painter, rect(),
                   has_parts ? "Drag a part here from the catalogue below to fit it."
                             : "A robot is built from parts. Add one with “Part” above, then drag it here.");
    } else {
        painter.setTransform(placing());
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(ColourId::grid));
        painter.drawEllipse(QPointF(0.2, 0), 1.25, 1.25);
        paint_figure(painter, figure_, {series_colour(index_in(file_->agents, *agent_)), states_});
        painter.resetTransform();
        for (std::size_t slot = 0; slot < figure_.size(); ++slot) paint_slot(painter, slot);
    }
    if (!dragged_) return;
    painter.setFont(scaled_font(1));
    const bool into_slot = card_at(dragged_at_) || limb_at(dragged_at_);
    paint_tag(painter, dragged_at_ - QPointF(0, 6), qt(*dragged_) + (into_slot ? "" : ", in a new slot"),
              colour(ColourId::part));
}

void RobotCanvas::paint_slot(QPainter& painter, std::size_t slot) const {
    const QRectF card = card_box(slot);
    const model::Part* part = part_in(slot);
    const Path part_path = part != nullptr ? Path() / "parts" / index_in(file_->parts, *part) : Path();
    const bool lit =
        dragged_ ? (card_at(dragged_at_) ? card_at(dragged_at_) : limb_at(dragged_at_)) == slot
                 : selected_slot() == slot || (part != nullptr && part_path.contains(session_.document().current()));
    const QPointF anchor = limb_point(slot);
    const QPointF edge(card.center().x() < width() / 2.0 ? card.right() : card.left(), card.center().y());
    painter.setOpacity(dragged_ && !accepts(slot, *dragged_) ? 0.35 : 1);
    painter.setPen(QPen(colour(lit ? ColourId::accent : ColourId::muted), 1));
    painter.setBrush(colour(ColourId::base));
    painter.drawLine(edge, anchor);
    painter.drawEllipse(anchor, 3, 3);
    painter.setPen(QPen(colour(lit ? ColourId::accent : ColourId::border), lit ? 2 : 1,
                        part != nullptr ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(colour(ColourId::window));
    painter.drawRoundedRect(card, 5, 5);

    const auto write = [&](const QRectF& area, const QString& words, ColourId colour_id, Qt::Alignment side) {
        painter.setPen(colour(colour_id));
        painter.drawText(
            area, static_cast<int>(side | Qt::AlignVCenter),
            painter.fontMetrics().elidedText(words.simplified(), Qt::ElideRight, static_cast<int>(area.width())));
    };
    const QRectF line(card.left() + 7, card.top() + 4, card.width() - 14, fontMetrics().height());
    painter.setFont(scaled_font(0.9));
    write(line, qt(agent_->slots[slot].name), ColourId::muted, Qt::AlignLeft);
    painter.setFont(scaled_font(1, part != nullptr));
    write(line.translated(0, line.height()), qt(agent_->slots[slot].part.value_or("empty")),
          part != nullptr ? ColourId::text : ColourId::muted, Qt::AlignLeft);
    painter.setFont(scaled_font(state_font_scale));
    for (std::size_t state = 0; state < figure_[slot].states; ++state) {
        const ColourId condition = state == 0                          ? ColourId::good
                                   : is_broken(figure_[slot], {state}) ? ColourId::error
                                                                       : ColourId::warning;
        const bool current = state == states_[slot].state;
        const QRectF box = state_box(slot, state).adjusted(1, 0, -1, 0);
        const QString name = qt(part->states[state].name);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour(condition, current ? 1 : 0.2));
        painter.drawRoundedRect(box, 3, 3);
        const bool fits = box.width() > painter.fontMetrics().horizontalAdvance(name);
        write(box, current || fits ? name : name.left(1), current ? ColourId::canvas : condition, Qt::AlignHCenter);
    }
    painter.setOpacity(1);
}

void RobotCanvas::mousePressEvent(QMouseEvent* event) {
    if (agent_ == nullptr || event->button() != Qt::LeftButton) return;
    const QPointF at = event->position();
    if (const auto slot = card_at(at)) {
        for (std::size_t state = 0; state < figure_[*slot].states; ++state) {
            if (state_box(*slot, state).contains(at)) return set_state(*slot, state);
        }
        const model::Part* part = part_in(*slot);
        const bool on_part = part != nullptr && at.y() > card_box(*slot).top() + 4 + fontMetrics().height();
        session_.document().select(
            {on_part ? Path() / "parts" / index_in(file_->parts, *part) : agent_path() / "slots" / *slot});
    } else if (const auto limb = limb_at(at)) {
        set_state(*limb, states_[*limb].state + 1);
    } else {
        session_.document().select({agent_path()});
    }
}

void RobotCanvas::keyPressEvent(QKeyEvent* event) {
    const auto slot = selected_slot();
    const std::size_t count = figure_.size();
    if (count > 0 && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)) {
        const std::size_t next = slot ? (*slot + (event->key() == Qt::Key_Down ? 1 : count - 1)) % count : 0;
        session_.document().select({agent_path() / "slots" / next});
    } else if (slot && (event->key() == Qt::Key_Right || event->key() == Qt::Key_Space)) {
        set_state(*slot, states_[*slot].state + 1);
    } else if (slot && event->key() == Qt::Key_Left) {
        set_state(*slot, states_[*slot].state + figure_[*slot].states - 1);
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace ploy::editor
