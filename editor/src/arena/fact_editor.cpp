#include "arena/fact_editor.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <algorithm>

#include "arena/fight_sync.hpp"
#include "document/strings.hpp"
#include "inspector/value_box.hpp"
#include "ploy/body/physique.hpp"

namespace ploy::editor {

FactEditor::FactEditor(Session& session, Playback& playback)
    : FactTable(playback), session_(session), playback_(playback), typed_(new LineEdit) {
    typed_->setParent(rows().viewport());
    typed_->setAccessibleName("New value");
    typed_->deferred = true;
    typed_->hide();
    typed_->installEventFilter(this);
    rows().headerItem()->setToolTip(1, "Click a value, or press Enter, to change it at this moment");
}

QString FactEditor::position() const {
    const auto agent = playback_.agent(playback_.selected());
    QStringList numbers;
    for (int axis = 0; agent && axis < playback_.world()->dimensions(); ++axis)
        numbers.append(QString::number(agent->position[axis], 'f', 1));
    return numbers.join(", ");
}

std::vector<StatRow> FactEditor::body_stats() const {
    const auto agent = playback_.agent(playback_.selected());
    if (!agent) return {};
    std::vector<StatRow> stats = stat_rows(*agent->domain, agent->facts);
    // The body's stats lag a tick behind a change, so use them only for timed effects and destruction, which the facts
    // do not show.
    if (agent->physique->effects.empty() && !agent->destroyed) return stats;
    for (StatRow& row : stats) {
        if (const auto stat = body::find_stat(row.name)) row.value = agent->physique->stat(*stat);
    }
    return stats;
}

void FactEditor::open(const FactInfo* fact, const QString& value, const QRect& cell) {
    if (fact != nullptr && !fact->writable()) {
        Q_EMIT session_.status_message(qt(fact->name) + " is worked out from other facts; change those");
        return;
    }
    playback_.set_playing(false);
    changes_thing_ = fact != nullptr && fact->thing_type.valid();
    if (fact != nullptr && !value_names(*fact).isEmpty()) return offer_values(*fact, value, cell);
    typed_fact_ = fact != nullptr ? fact->name : "";
    typed_->setGeometry(cell);
    typed_->setText(value);
    typed_->selectAll();
    typed_->show();
    typed_->setFocus();
}

void FactEditor::offer_values(const FactInfo& fact, const QString& value, const QRect& cell) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString& name : value_names(fact)) {
        const bool is_flag = fact.type == model::FactType::boolean;
        const model::Assignment set{fact.name, is_flag ? model::Literal(name == "true") : name.toStdString()};
        QAction* choice = menu->addAction(plain_caption(name), this, [this, set] { apply({.set = {set}}); });
        choice->setCheckable(true);
        choice->setChecked(name == value);
    }
    if (fact.kind == FactKind::slot) offer_parts(*menu, fact.name);
    menu->popup(rows().viewport()->mapToGlobal(cell.bottomLeft()));
}

void FactEditor::offer_parts(QMenu& menu, const std::string& slot_name) {
    const auto& slots = playback_.agent(playback_.selected())->domain->agent().slots;
    const model::Slot& slot = *std::ranges::find(slots, slot_name, &model::Slot::name);
    menu.addSeparator();
    for (const model::Part& part : playback_.source().parts) {
        if (!slot.accepts.empty() && std::ranges::count(slot.accepts, part.kind.value_or("")) == 0) continue;
        if (part.name == slot.part) continue;
        menu.addAction(icon(Icon::part), plain_caption("Fit " + qt(part.name)), this,
                       [this, fitting = model::Fitting{slot_name, part.name}] { apply({.fit = {fitting}}); });
    }
    if (!slot.part) return;
    menu.addAction(icon(Icon::close), plain_caption("Take Off " + qt(*slot.part)), this,
                   [this, slot_name] { apply({.detach = {slot_name}}); });
}

void FactEditor::take_typed() {
    model::SceneEvent event;
    if (typed_fact_.empty()) {
        event.teleport = read_coordinates(typed_->text());
    } else if (const auto number = read_number(typed_->text())) {
        event.set = {{typed_fact_, *number}};
    }
    if (!event.teleport && event.set.empty()) {
        Q_EMIT session_.status_message(typed_fact_.empty() ? "A position is two or three numbers, such as 4, -2.5"
                                                           : qt(typed_fact_) + " takes a number");
    } else if (apply(event)) {
        rows().setFocus();
    }
}

bool FactEditor::apply(model::SceneEvent event) {
    if (!changes_thing_) {
        event.agent = playback_.selected();
    } else if (const Thing thing = playback_.selected_thing(); thing != Thing::none) {
        const Things& things = *playback_.things();
        event.thing = things.name(thing);
        // The Domain calls it `mine.ore`, and an event `ore`.
        for (model::Assignment& one : event.set)
            one.fact.erase(0, things.domain()[things.type_of(thing)].name.size() + 1);
    }
    const Result<> made = playback_.change(event);
    if (!made) Q_EMIT session_.status_message(refusal_text(made.error()));
    return static_cast<bool>(made);
}

bool FactEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != typed_) return FactTable::eventFilter(watched, event);
    if (event->type() == QEvent::FocusOut) typed_->hide();
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool enters = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (enters) take_typed();
    if (key == Qt::Key_Escape) rows().setFocus();
    return enters || key == Qt::Key_Escape;
}

}  // namespace ploy::editor
