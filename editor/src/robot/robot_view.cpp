#include "robot/robot_view.hpp"

#include <QListWidget>
#include <QMouseEvent>
#include <QStackedWidget>

#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "robot/damage_matrix.hpp"
#include "robot/robot_canvas.hpp"
#include "robot/stat_rows.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {

RobotView::RobotView(Session& session)
    : session_(session),
      robot_canvas_(new RobotCanvas(session)),
      catalogue_(new QListWidget),
      abilities_(new RowList({"As it stands", ""})) {
    auto* pages = new QStackedWidget;
    pages->addWidget(make_build_page());
    pages->addWidget(new DamageMatrix(session));
    auto* tools = row_layout(nullptr, 4);
    for (const auto& [shape, name] : {std::pair{Icon::part, "Build"}, {Icon::warning, "Damage report"}}) {
        auto* button = text_button(shape, name, [pages, page = tools->count()] { pages->setCurrentIndex(page); });
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setChecked(tools->count() == 0);
        tools->addWidget(button);
    }
    tools->addStretch();
    for (const ItemKind kind : {ItemKind::part, ItemKind::slot, ItemKind::agent}) {
        tools->addWidget(text_button(Icon::add, capitalised(type_of(kind).noun), [this, kind] {
            const auto& agents = session_.document().model().agents;
            session_.add_and_name(
                kind, agents.empty() ? Path()
                                     : Path() / "agents" / static_cast<std::size_t>(session_.agent() - agents.data()));
        }));
    }
    auto* column = column_layout(this, 0, 0);
    column->addLayout(tools);
    column->addWidget(pages, 1);
    setFocusProxy(robot_canvas_);

    connect(&session.document(), &EditorDocument::behaviour_changed, this, &RobotView::list_parts);
    connect(&session, &Session::analysed, this, &RobotView::list_abilities);
}

QWidget* RobotView::make_build_page() {
    catalogue_->setAccessibleName("Catalogue");
    catalogue_->setFlow(QListView::LeftToRight);
    catalogue_->setWrapping(true);
    catalogue_->setResizeMode(QListView::Adjust);
    catalogue_->setSpacing(2);
    catalogue_->setIconSize({16, 16});
    catalogue_->setFrameShape(QFrame::NoFrame);
    catalogue_->setFixedHeight(2 * (fontMetrics().height() + 12) + 4);
    catalogue_->viewport()->installEventFilter(this);
    connect(catalogue_, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* part) { robot_canvas_->fit_selected(part->text().toStdString()); });
    connect(catalogue_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* part) {
        // A selected slot stays selected, since a second click would fit the part there.
        if (kind_at(session_.document().current()) == ItemKind::slot) return;
        session_.document().select({Path() / "parts" / static_cast<std::size_t>(catalogue_->row(part))});
    });
    abilities_->setAccessibleName("Abilities");
    abilities_->stretch_column(0);
    abilities_->setFixedWidth(fontMetrics().averageCharWidth() * 33);
    abilities_->set_hint("Its goals, actions and stats are listed here.");

    auto* shelf = row_layout(nullptr, 0, 8);
    shelf->setContentsMargins(8, 4, 0, 0);
    shelf->addWidget(new Label("Catalogue", ColourId::muted));
    shelf->addWidget(catalogue_, 1);
    auto* upper = row_layout(nullptr, 0, 4);
    upper->addWidget(robot_canvas_, 1);
    upper->addWidget(abilities_);
    auto* page = new QWidget;
    auto* column = column_layout(page, 0, 0);
    column->addLayout(upper, 1);
    column->addLayout(shelf);
    return page;
}

void RobotView::list_parts() {
    const auto& parts = session_.document().model().parts;
    while (static_cast<std::size_t>(catalogue_->count()) > parts.size())
        delete catalogue_->takeItem(catalogue_->count() - 1);
    int row = 0;
    for (const model::Part& part : parts) {
        if (row == catalogue_->count()) catalogue_->addItem(new QListWidgetItem(icon(Icon::part), {}));
        catalogue_->item(row)->setText(qt(part.name));
        const QString origin = session_.document().origin(Path() / "parts" / static_cast<std::size_t>(row));
        const QString tip = qt(part.notes.description) + (origin.isEmpty() ? "" : "\nIncluded from " + origin) +
                            "\nDrag it onto the robot to fit it.";
        catalogue_->item(row)->setFont(item_font(!origin.isEmpty()));
        catalogue_->item(row++)->setToolTip(plain_tip(tip.trimmed()));
    }
}

void RobotView::list_abilities() {
    if (!isVisible()) return;
    const auto& situation = session_.analysis().situation;
    abilities_->refill([&] {
        if (!situation) return;
        // What the supposed damage has changed comes first, since the list is often longer than the view.
        for (const bool changed : {true, false}) {
            list_switches(Icon::goal, situation->domain.goals(), changed);
            list_switches(Icon::action, situation->domain.actions(), changed);
            list_stats(changed);
        }
    });
}

template <class Info>
void RobotView::list_switches(Icon shape, std::span<const Info> all, bool changed) {
    const explain::Situation& situation = *session_.analysis().situation;
    for (const Info& info : all.first(std::min(all.size(), most_rows))) {
        const bool on = info.enabled.holds(situation.start);
        if ((on != info.enabled.holds(situation.domain.initial_state())) != changed) continue;
        const char* words = !on ? "off" : changed ? "on" : "";
        QTreeWidgetItem* row = abilities_->add_row(on ? shape : Icon::close, {qt(info.name), words},
                                                   [this, path = info.path] { session_.document().select({path}); });
        QFont look = font();
        look.setStrikeOut(!on);
        row->setFont(0, look);
        row->setFont(1, scaled_font(1, changed));
    }
}

void RobotView::list_stats(bool changed) {
    const explain::Situation& situation = *session_.analysis().situation;
    const std::vector<StatRow> usually = stat_rows(situation.domain, situation.domain.initial_state());
    const std::vector<StatRow> stats = stat_rows(situation.domain, situation.start);
    for (std::size_t i = 0; i < stats.size(); ++i) {
        const StatRow& now = stats[i];
        if ((now.value != usually[i].value) != changed) continue;
        const char* trend = !changed ? "" : now.value < usually[i].value ? " ↓" : " ↑";
        QTreeWidgetItem* row = abilities_->add_row(Icon::state, {qt(now.name), now.caption() + trend});
        row->setFont(1, scaled_font(1, changed));
        if (changed) row->setToolTip(1, "Usually " + usually[i].caption());
        for (int column = 0; now.is_default && column < 2; ++column) {
            row->setFont(column, item_font(true));
            row->setToolTip(column, plain_tip(qt(now.name) +
                                              ": the default, since neither this agent nor a part for it gives one"));
        }
    }
}

void RobotView::showEvent(QShowEvent* /*event*/) { list_abilities(); }

bool RobotView::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr) return false;
    const QPointF on_canvas = robot_canvas_->mapFrom(this, catalogue_->viewport()->mapTo(this, mouse->position()));
    const bool over_canvas = QRectF(robot_canvas_->rect()).contains(on_canvas);
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton) {
        const QListWidgetItem* part = catalogue_->itemAt(mouse->position().toPoint());
        held_ = part != nullptr ? std::optional(part->text().toStdString()) : std::nullopt;
    } else if (event->type() == QEvent::MouseMove && held_) {
        catalogue_->viewport()->setCursor(Qt::ClosedHandCursor);
        robot_canvas_->hover_part(over_canvas ? held_ : std::nullopt, on_canvas);
        return true;
    } else if (event->type() == QEvent::MouseButtonRelease && held_) {
        catalogue_->viewport()->unsetCursor();
        robot_canvas_->hover_part(std::nullopt);
        robot_canvas_->drop_part(*std::exchange(held_, std::nullopt), on_canvas);
    }
    return false;
}

}  // namespace ploy::editor
