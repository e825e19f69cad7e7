#include "timeline/breakpoint_list.hpp"

#include <QHeaderView>
#include <QKeyEvent>
#include <QSet>
#include <algorithm>

#include "document/strings.hpp"
#include "inspector/line_edit.hpp"

namespace ploy::editor {
namespace {

using On = sim::Breakpoint::On;

constexpr int remove_column = 1;
/// Only a list's last column wraps, so this one is moved to the middle.
constexpr int words_column = 2;

/// In the order of `On`.
QStringList kind_captions() {
    return {"starts", "ends", "fails at", "changes goal", "has no plan", "has a part", "meets"};
}

QString group_of(const QString& agent) { return agent.left(agent.lastIndexOf('#')); }

/// Each spawn, and the selected agent where it is one of a group.
QStringList agent_choices(const Player& player) {
    QStringList names;
    for (const EventLog::Lane& lane : player.event_log().lanes()) names.append(group_of(lane.name));
    if (!player.selected().empty()) names.append(qt(player.selected()));
    names.removeDuplicates();
    return names;
}

/// The Domains of the present agents that a breakpoint for `agent` would watch. One agent stands for its group.
std::vector<Domain> domains_for(const Player& player, const QString& agent) {
    // Each look-up searches all agents, so their number is limited.
    int tries_left = 200;
    std::vector<Domain> domains;
    QSet<QString> groups;
    for (const EventLog::Lane& lane : player.event_log().lanes()) {
        const QString group = group_of(lane.name);
        if (groups.contains(group) || (!agent.isEmpty() && agent != group && agent != lane.name)) continue;
        if (tries_left-- == 0) break;
        const auto seen = player.facts_of(lane.name.toStdString());
        if (!seen) continue;
        groups.insert(group);
        if (std::ranges::find(domains, seen->domain) == domains.end()) domains.push_back(seen->domain);
    }
    return domains;
}

/// Empty if the breakpoint suits at least one of the agents that it would watch.
Error breakpoint_error(const Player& player, const sim::Breakpoint& breakpoint) {
    Error first;
    for (const Domain& domain : domains_for(player, qt(breakpoint.agent))) {
        const Result<> suits = breakpoint.suits(domain);
        if (suits) return {};
        if (first.diagnostics.empty()) first = suits.error();
    }
    return first;
}

template <class Infos>
void append_names(QStringList& names, const Infos& infos) {
    for (const auto& info : infos) names.append(qt(info.name));
}

}  // namespace

BreakpointList::BreakpointList(Player& player)
    : player_(player), rows_(new RowList), condition_(new LineEdit), mistake_(new Label({}, ColourId::error)) {
    rows_->setAccessibleName("Breakpoint list");
    rows_->setColumnCount(3);
    rows_->wrap_lines();
    QHeaderView* header = rows_->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(22);
    header->resizeSection(0, 46);
    header->resizeSection(remove_column, 24);
    header->setSectionResizeMode(words_column, QHeaderView::Stretch);
    header->swapSections(remove_column, words_column);
    rows_->set_hint("Choose above when to stop, and click Add. Playing then pauses there.");
    rows_->installEventFilter(this);
    QVBoxLayout* column = column_layout(this, 0, 0);
    column->addLayout(make_form());
    column->addWidget(rows_, 1);
    setFocusProxy(agent_);
    order_tabs(*this);

    connect(rows_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) {
        std::vector<BreakpointEntry> breakpoints = player_.breakpoints();
        breakpoints[static_cast<std::size_t>(rows_->indexOfTopLevelItem(row))].enabled =
            row->checkState(0) == Qt::Checked;
        player_.set_breakpoints(std::move(breakpoints));
    });
    connect(rows_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row, int clicked) {
        if (clicked == remove_column) remove(rows_->indexOfTopLevelItem(row));
    });
    // Queued, since the change may come from a signal of a row that this deletes.
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &BreakpointList::show_list);
    connect(&player, &Player::breakpoints_changed, &pause_, qOverload<>(&QTimer::start));
    connect(&player, &Player::restarted, &pause_, qOverload<>(&QTimer::start));
    connect(&player, &Player::updated, this, [this] {
        if (std::exchange(hit_, player_.hit_breakpoint()) != hit_) pause_.start();
    });
    show_form();
}

QLayout* BreakpointList::make_form() {
    const auto changed = [this](const QString&) { show_form(); };
    const auto start_over = [this](const QString&) {
        subject_->show_choice({});
        state_->show_choice({});
        show_form();
    };
    agent_ = new Picker([this] { return agent_choices(player_); }, changed, "Any agent");
    agent_->setAccessibleName("Breakpoint agent");
    kind_ = new Picker(kind_captions, start_over);
    kind_->setAccessibleName("Breakpoint kind");
    kind_->show_choice(kind_captions().front());
    subject_ = new Picker([this] { return subjects(); }, changed, "any");
    subject_->setAccessibleName("Breakpoint subject");
    state_ = new Picker([this] { return states(); }, changed, "any state");
    state_->setAccessibleName("Breakpoint state");
    condition_->setAccessibleName("Breakpoint condition");
    condition_->setPlaceholderText("a condition");
    condition_->deferred = true;
    condition_->complete_from([this] { return subjects(); });
    connect(condition_, &QLineEdit::returnPressed, this, &BreakpointList::add);
    connect(condition_, &QLineEdit::textEdited, this, changed);
    QToolButton* button = text_button(Icon::add, "Add", [this] { add(); });
    button->setAccessibleName("Add the breakpoint");

    QHBoxLayout* top = row_layout(nullptr, 0, 3);
    top->addWidget(agent_, 1);
    top->addWidget(kind_, 1);
    QHBoxLayout* bottom = row_layout(nullptr, 0, 3);
    for (QWidget* field : std::initializer_list<QWidget*>{subject_, state_, condition_}) bottom->addWidget(field, 1);
    bottom->addWidget(button);
    QVBoxLayout* form = column_layout(nullptr, 3, 3);
    form->addLayout(top);
    form->addLayout(bottom);
    form->addWidget(mistake_);
    return form;
}

sim::Breakpoint BreakpointList::drafted() const {
    const auto on = static_cast<On>(kind_captions().indexOf(kind_->choice()));
    const QString subject = on == On::condition ? condition_->text().trimmed() : subject_->choice();
    return {on, agent_->choice().toStdString(), subject.toStdString(), state_->choice().toStdString()};
}

QStringList BreakpointList::subjects() const {
    QStringList names;
    for (const Domain& domain : domains_for(player_, agent_->choice())) {
        switch (drafted().on) {
            case On::goal:
            case On::no_plan: append_names(names, domain.goals()); break;
            case On::part: append_names(names, domain.slots()); break;
            case On::condition:
                for (const FactInfo& fact : domain.facts()) {
                    if (!fact.thing_type.valid()) names.append(qt(fact.name));
                }
                break;
            default: append_names(names, domain.actions());
        }
    }
    names.removeDuplicates();
    return names;
}

QStringList BreakpointList::states() const {
    QStringList names;
    for (const Domain& domain : domains_for(player_, agent_->choice())) {
        for (const SlotInfo& slot : domain.slots()) {
            if (subject_->choice().isEmpty() || subject_->choice() == qt(slot.name))
                names += value_names(domain[slot.fact]);
        }
    }
    names.removeDuplicates();
    return names;
}

void BreakpointList::show_form() {
    const On on = drafted().on;
    subject_->setVisible(on != On::condition);
    state_->setVisible(on == On::part);
    condition_->setVisible(on == On::condition);
    condition_->underline(std::nullopt);
    mistake_->hide();
}

void BreakpointList::add() {
    const sim::Breakpoint breakpoint = drafted();
    if (const Error fault = breakpoint_error(player_, breakpoint); !fault.diagnostics.empty()) {
        mistake_->set_message(qt(fault.diagnostics.front().message));
        condition_->underline(fault.diagnostics.front().span);
        return mistake_->show();
    }
    std::vector<BreakpointEntry> breakpoints = player_.breakpoints();
    std::erase_if(breakpoints, [&](const BreakpointEntry& listed) { return listed.trigger == breakpoint; });
    breakpoints.push_back({breakpoint});
    player_.set_breakpoints(std::move(breakpoints));
}

void BreakpointList::remove(int row) {
    std::vector<BreakpointEntry> breakpoints = player_.breakpoints();
    if (row < 0 || row >= std::ssize(breakpoints)) return;
    breakpoints.erase(breakpoints.begin() + row);
    player_.set_breakpoints(std::move(breakpoints));
}

void BreakpointList::show_list() {
    if (!isVisible()) return;
    const QSignalBlocker quiet(rows_);
    rows_->refill([this] {
        for (std::size_t i = 0; i < player_.breakpoints().size(); ++i) {
            const BreakpointEntry& breakpoint = player_.breakpoints()[i];
            const QString who = breakpoint.trigger.agent.empty() ? "Any agent" : qt(breakpoint.trigger.agent);
            const Error fault = breakpoint_error(player_, breakpoint.trigger);
            const bool sound = fault.diagnostics.empty();
            const QString words = who + ' ' + describe(breakpoint.trigger) +
                                  (sound ? "" : " (never: " + qt(fault.diagnostics.front().message) + ')');
            const Icon mark = i == player_.hit_breakpoint() ? Icon::pause : Icon::breakpoint;
            QTreeWidgetItem* row = rows_->add_row(sound ? mark : Icon::warning, {{}, {}, words});
            row->setCheckState(0, breakpoint.enabled ? Qt::Checked : Qt::Unchecked);
            row->setIcon(remove_column, icon(Icon::close));
            row->setToolTip(remove_column, "Remove (Delete)");
        }
    });
}

void BreakpointList::showEvent(QShowEvent* /*event*/) { show_list(); }

bool BreakpointList::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool pressed = event->type() == QEvent::KeyPress;
    if (!pressed && event->type() != QEvent::ShortcutOverride) return false;
    if (static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete) return false;
    event->accept();
    if (pressed) remove(rows_->indexOfTopLevelItem(rows_->currentItem()));
    return true;
}

}  // namespace ploy::editor
