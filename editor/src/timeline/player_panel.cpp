#include "timeline/player_panel.hpp"

#include <QAction>
#include <QEvent>
#include <QSplitter>
#include <QStackedWidget>

#include "look/wording.hpp"
#include "timeline/breakpoint_list.hpp"
#include "timeline/fact_table.hpp"
#include "timeline/timeline.hpp"
#include "timeline/transport.hpp"

namespace ploy::editor {

PlayerPanel::PlayerPanel(Player& player, QWidget* stage, FactTable* facts)
    : player_(player),
      stage_(stage),
      transport_(new Transport(player)),
      timeline_(new Timeline(player)),
      panes_(new QStackedWidget),
      splitter_(new QSplitter(Qt::Vertical)),
      tools_(row_layout(nullptr, 2, 1)),
      notice_(new Label) {
    auto* upper = new QSplitter;
    upper->setChildrenCollapsible(false);
    upper->addWidget(stage);
    upper->addWidget(panes_);
    upper->setStretchFactor(0, 1);
    upper->setSizes({1, 18 * fontMetrics().height()});
    panes_->hide();

    tools_->addWidget(transport_, 1);
    add_pane(facts != nullptr ? facts : new FactTable(player), Icon::fact, "Facts", Qt::SHIFT | Qt::Key_F9);
    QToolButton* breakpoints = add_pane(new BreakpointList(player), Icon::breakpoint, "Breakpoints", Qt::Key_F9);
    connect(&player, &Player::breakpoints_changed, this, [this, breakpoints] {
        const auto armed = std::ranges::count_if(player_.breakpoints(), &BreakpointEntry::enabled);
        breakpoints->defaultAction()->setIconText(armed == 0 ? "Breakpoints" : QString("Breakpoints (%1)").arg(armed));
    });
    auto* lower = new QWidget;
    QVBoxLayout* column = column_layout(lower, 0, 0);
    column->addLayout(tools_);
    column->addWidget(timeline_, 1);

    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(upper);
    splitter_->addWidget(lower);
    splitter_->setStretchFactor(0, 1);
    column_layout(this, 0, 0)->addWidget(splitter_);
    setFocusProxy(stage);

    notice_->setParent(stage);
    notice_->setAccessibleName("Why it paused");
    notice_->setAutoFillBackground(true);
    notice_->setFrameShape(QFrame::StyledPanel);
    notice_->setMargin(4);
    notice_->hide();
    stage->installEventFilter(this);
    connect(splitter_, &QSplitter::splitterMoved, this, [this] { fitted_height_.reset(); });
    connect(&player, &Player::updated, this, &PlayerPanel::show_notice);
    connect(&player, &Player::updated, this, &PlayerPanel::fit_timeline);
}

QList<QAction*> PlayerPanel::commands() const { return transport_->actions() + toggles_; }
void PlayerPanel::add_tool(QWidget* tool) { tools_->addWidget(tool); }

QToolButton* PlayerPanel::add_pane(QWidget* pane, Icon shape, const QString& name, QKeyCombination keys) {
    auto* toggle = new QAction(icon(shape), name, this);
    bind_keys(*toggle, keys);
    toggle->setCheckable(true);
    toggles_.append(toggle);
    panes_->addWidget(pane);
    connect(toggle, &QAction::triggered, this, [this, pane, toggle](bool on) {
        for (QAction* other : toggles_) other->setChecked(on && other == toggle);
        panes_->setCurrentWidget(pane);
        (on ? pane : stage_)->setFocus();
        panes_->setVisible(on);
    });
    QToolButton* button = command_button(toggle);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add_tool(button);
    return button;
}

void PlayerPanel::show_notice() {
    notice_->setVisible(!player_.notice().isEmpty());
    if (notice_->isHidden()) return;
    const QString words = plain_message(player_.notice()).simplified();
    notice_->setText(fontMetrics().elidedText(words, Qt::ElideRight, stage_->width() - 40));
    notice_->adjustSize();
    notice_->move(8, stage_->height() - notice_->height() - 8);
}

void PlayerPanel::fit_timeline() {
    const int wanted = tools_->sizeHint().height() + timeline_->sizeHint().height();
    if (!fitted_height_ || !isVisible() || std::exchange(*fitted_height_, wanted) == wanted) return;
    splitter_->setSizes({std::max(splitter_->height() - splitter_->handleWidth() - wanted, 1), wanted});
}

bool PlayerPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) show_notice();
    return false;
}

void PlayerPanel::showEvent(QShowEvent* /*event*/) { fit_timeline(); }

}  // namespace ploy::editor
