#include "tournament/win_matrix.hpp"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include "document/strings.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {
namespace {

/// From 0 to 1. A cell with no fights has none.
constexpr int rate_role = Qt::UserRole;

QString percent(double share) { return QString::number(qRound(100 * share)) + '%'; }

std::uint64_t tally_for(const sim::Counts& counts, const std::string& name) {
    const auto found = counts.find(name);
    return found == counts.end() ? 0 : found->second;
}

/// Tints a cell by its rate, and keeps the tint when it is selected.
class RateDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QVariant rate = index.data(rate_role);
        const double lead = rate.isValid() ? rate.toDouble() - 0.5 : 0;
        painter->save();
        painter->fillRect(option.rect, mixed(colour(ColourId::base),
                                             colour(lead > 0 ? ColourId::accent : ColourId::agent), std::abs(lead)));
        painter->setFont(scaled_font(1, index.column() == 0));
        painter->setPen(colour(rate.isValid() ? ColourId::text : ColourId::muted));
        painter->drawText(option.rect, Qt::AlignCenter, index.data().toString());
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(colour(ColourId::text), option.state.testFlag(QStyle::State_HasFocus) ? 2 : 1));
            painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        }
        painter->restore();
    }
};

}  // namespace

WinMatrix::WinMatrix() {
    setAccessibleName("Win rates");
    setFrameShape(NoFrame);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    setItemDelegate(new RateDelegate(this));
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("100%") + 28);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    verticalHeader()->setMaximumWidth(fontMetrics().averageCharWidth() * 24);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) header->setSectionsClickable(false);
}

void WinMatrix::show_standings(const std::optional<sim::Standings>& standings, const QString& hint) {
    hint_ = hint;
    const int count = standings ? static_cast<int>(standings->builds.size()) : 0;
    setRowCount(count);
    setColumnCount(count > 0 ? count + 1 : 0);
    // The list of fights gets the room that the rows do not need.
    setMaximumHeight(count > 0 ? (count + 2) * verticalHeader()->defaultSectionSize() : QWIDGETSIZE_MAX);
    viewport()->update();
    if (!standings) return;
    QStringList names;
    for (const sim::Standing& build : standings->builds) names.append(qt(build.name).simplified());
    setVerticalHeaderLabels(names);
    setHorizontalHeaderLabels(QStringList("Overall") + names);
    for (int row = 0; row < count; ++row) {
        const sim::Standing& build = standings->builds[static_cast<std::size_t>(row)];
        show_rate(row, 0, build.wins, build.fights, names[row] + " overall");
        for (int other = 0; other < count; ++other) {
            const std::string& opponent = standings->builds[static_cast<std::size_t>(other)].name;
            show_rate(row, other + 1, tally_for(build.wins_against, opponent),
                      tally_for(build.fights_against, opponent), names[row] + " against " + names[other]);
        }
    }
    if (currentRow() < 0) setCurrentCell(0, 0);
}

void WinMatrix::show_rate(int row, int column, std::uint64_t wins, std::uint64_t fights, const QString& about) {
    if (item(row, column) == nullptr) setItem(row, column, new QTableWidgetItem);
    QTableWidgetItem& cell = *item(row, column);
    const double rate = static_cast<double>(wins) / static_cast<double>(std::max<std::uint64_t>(fights, 1));
    const auto [low, high] = sim::wilson_interval(wins, fights);
    const QString account =
        about + (fights == 0 ? ": no fights"
                             : QString(": won %1 of %2; the 95% interval is %3 to %4")
                                   .arg(QString::number(wins), QString::number(fights), percent(low), percent(high)));
    cell.setText(fights == 0 ? "–" : percent(rate));
    cell.setData(rate_role, fights == 0 ? QVariant() : rate);
    cell.setData(Qt::AccessibleTextRole, account);
    cell.setToolTip(plain_tip(account));
}

std::optional<WinMatrix::Pairing> WinMatrix::current_pairing() const {
    if (currentRow() < 0 || currentColumn() < 0) return std::nullopt;
    Pairing pairing{static_cast<std::size_t>(currentRow())};
    if (currentColumn() > 0) pairing.opponent = static_cast<std::size_t>(currentColumn() - 1);
    return pairing;
}

void WinMatrix::paintEvent(QPaintEvent* event) {
    QTableWidget::paintEvent(event);
    if (rowCount() > 0) return;
    QPainter painter(viewport());
    paint_hint(painter, viewport()->rect(), hint_);
}

}  // namespace ploy::editor
