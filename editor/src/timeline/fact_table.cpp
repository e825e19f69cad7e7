#include "timeline/fact_table.hpp"

#include <QHeaderView>
#include <QKeyEvent>

#include "document/strings.hpp"
#include "ploy/explain/steps.hpp"

namespace ploy::editor {
namespace {

constexpr int value_column = 1;
constexpr int plot_column = 2;
constexpr int fact_role = Qt::UserRole + 1;
constexpr int thing_fact_role = Qt::UserRole + 2;

FactId thing_fact_in(const QTreeWidgetItem* row) {
    const QVariant index = row->data(0, thing_fact_role);
    return index.isValid() ? FactId(index.toUInt()) : FactId();
}

QStringList lane_names(const EventLog& event_log) {
    QStringList names;
    for (const EventLog::Lane& lane : event_log.lanes()) names.append(lane.name);
    return names;
}

}  // namespace

FactTable::FactTable(Player& player)
    : player_(player),
      agent_(new Picker([this] { return lane_names(player_.event_log()); },
                        [this](const QString& name) { player_.select(name.toStdString()); }, "No agent")),
      heading_(row_layout(nullptr, 3, 1)),
      rows_(new RowList({"Fact", "Value", "Plot"})) {
    agent_->setAccessibleName("Selected agent");
    heading_->addWidget(agent_, 1);
    rows_->setAccessibleName("Agent's facts");
    rows_->installEventFilter(this);
    rows_->setTextElideMode(Qt::ElideMiddle);
    QHeaderView* header = rows_->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    header->resizeSection(value_column, fontMetrics().horizontalAdvance("-00.0, -00.0") + 8);
    header->resizeSection(plot_column, fontMetrics().horizontalAdvance("Plot") + 12);
    QVBoxLayout* column = column_layout(this, 0, 0);
    column->addLayout(heading_);
    column->addWidget(rows_);
    setFocusProxy(rows_);

    connect(rows_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row, int clicked) {
        if (clicked == value_column) open_row(row);
        if (clicked == plot_column) toggle_plot(row);
    });
    pause_.setSingleShot(true);
    pause_.setInterval(100);
    connect(&pause_, &QTimer::timeout, this, &FactTable::refresh);
    connect(&player, &Player::selection_changed, this, &FactTable::refresh);
    connect(&player, &Player::updated, this, [this] {
        if (!player_.is_playing()) return refresh();
        if (!pause_.isActive()) pause_.start();
    });
}

FactId FactTable::fact_in(const QTreeWidgetItem* row) const {
    const QVariant index = row->data(0, fact_role);
    return index.isValid() && domain_ ? FactId(index.toUInt()) : FactId();
}

void FactTable::list_thing_facts() {
    if (!things_domain_) return;
    const Things& things = *player_.things();
    for (const FactId fact : (*things_domain_)[things.type_of(thing_)].facts) {
        QTreeWidgetItem* row =
            rows_->add_row(Icon::thing, {qt(explain::fact_name(*things_domain_, &things, fact, thing_))});
        row->setData(0, thing_fact_role, static_cast<uint>(fact.index()));
        row->setFont(value_column, item_font(!(*things_domain_)[fact].writable()));
    }
}

void FactTable::list_facts() {
    list_thing_facts();
    if (!domain_) return;
    if (!position().isEmpty()) rows_->add_row(Icon::spawn, {"position"});
    for (const FactKind kind : {FactKind::slot, FactKind::stored, FactKind::derived, FactKind::count, FactKind::stat}) {
        for (uint i = 0; i < domain_->facts().size(); ++i) {
            const FactInfo& fact = domain_->facts()[i];
            if (fact.kind != kind || fact.thing_type.valid()) continue;
            QTreeWidgetItem* row = rows_->add_row(kind == FactKind::slot ? Icon::part : Icon::fact, {qt(fact.name)});
            row->setData(0, fact_role, i);
            // The whole cell is the button, and not just the box in it.
            row->setFlags(row->flags() & ~Qt::ItemIsUserCheckable);
            row->setFont(value_column, item_font(!fact.writable()));
            if (kind == FactKind::slot)
                row->setToolTip(0, plain_tip(qt(fact.name + ": " + (*domain_)[fact.slot].part.value_or("empty"))));
        }
    }
}

void FactTable::refresh() {
    if (!isVisible()) return;
    const std::string& agent = player_.selected();
    if (agent_->choice() != qt(agent)) agent_->show_choice(qt(agent));
    rows_->set_hint(agent.empty() ? "Click an agent, or its lane, to see its facts and plot them."
                                  : "This agent is not there at this moment.");
    const auto seen = player_.facts_of(agent);
    const auto domain = seen ? std::optional(seen->domain) : std::nullopt;
    const Thing thing = player_.selected_thing();
    const auto things_domain = thing != Thing::none ? std::optional(player_.things()->domain()) : std::nullopt;
    if (domain != domain_ || thing != thing_ || things_domain != things_domain_) {
        domain_ = domain;
        thing_ = thing;
        things_domain_ = things_domain;
        rows_->refill([this] { list_facts(); });
    }
    const std::vector<StatRow> stats = body_stats();
    for (int i = 0; i < rows_->topLevelItemCount(); ++i) {
        QTreeWidgetItem* row = rows_->topLevelItem(i);
        if (const FactId id = thing_fact_in(row); id.valid() && things_domain) {
            row->setText(value_column,
                         value_caption(value_names((*things_domain)[id]), player_.things()->get(thing, id)));
            continue;
        }
        const FactId id = fact_in(row);
        if (!id.valid() || !seen) {
            row->setText(value_column, position());
            continue;
        }
        const FactInfo& fact = seen->domain[id];
        const auto stat =
            fact.kind == FactKind::stat ? std::ranges::find(stats, fact.name, &StatRow::name) : stats.end();
        row->setText(value_column, stat != stats.end()
                                       ? stat->caption()
                                       : value_caption(value_names(fact), seen->domain.get(seen->facts, id)));
        row->setCheckState(plot_column, player_.is_plotted(agent, fact.name) ? Qt::Checked : Qt::Unchecked);
    }
}

void FactTable::toggle_plot(const QTreeWidgetItem* row) {
    if (const FactId fact = fact_in(row); fact.valid())
        player_.set_plotted(player_.selected(), (*domain_)[fact].name, row->checkState(plot_column) != Qt::Checked);
}

void FactTable::open_row(QTreeWidgetItem* row) {
    // A copy, since a change can give the agent another Domain.
    const bool of_thing = thing_fact_in(row).valid();
    const Domain domain = of_thing ? *things_domain_ : *domain_;
    const FactId fact = of_thing ? thing_fact_in(row) : fact_in(row);
    QRect cell = rows_->visualItemRect(row);
    cell.setLeft(rows_->columnViewportPosition(value_column));
    open(fact.valid() ? &domain[fact] : nullptr, row->text(value_column), cell);
}

void FactTable::showEvent(QShowEvent* /*event*/) { refresh(); }

bool FactTable::eventFilter(QObject* watched, QEvent* event) {
    QTreeWidgetItem* row = event->type() == QEvent::KeyPress && watched == rows_ ? rows_->currentItem() : nullptr;
    if (row == nullptr) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Space && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
    key == Qt::Key_Space ? toggle_plot(row) : open_row(row);
    return true;
}

}  // namespace ploy::editor
