#include "panels/line_list.hpp"

#include <QEvent>
#include <QScopedValueRollback>

#include "document/strings.hpp"

namespace ploy::editor {

LineList::LineList(const QString& name, const QStringList& headings) : RowList(headings) {
    setAccessibleName(name);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* row) {
        if (!updating_ && row != nullptr && moved_) moved_(static_cast<std::size_t>(indexOfTopLevelItem(row)));
    });
}

void LineList::show_lines(ListLines lines) {
    const QScopedValueRollback guard(updating_, true);
    const bool same_rows = lines.size() == lines_.size();
    const ListLines before = std::exchange(lines_, std::move(lines));
    if (!same_rows) {
        refill([this] {
            for (const ListLine& line : lines_) {
                add_row(line.mark, {}, [this, i = static_cast<std::size_t>(topLevelItemCount())] {
                    // A copy, because opening a line can replace it.
                    if (const auto open = lines_[i].open) open();
                });
            }
        });
    }
    if (lines_.empty()) return;
    // With a signal for each cell, the header would measure its columns again each time.
    QSignalBlocker quiet(model());
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const ListLine& line = lines_[i];
        QTreeWidgetItem* row = topLevelItem(static_cast<int>(i));
        if (same_rows && before[i].mark != line.mark) row->setIcon(0, icon(line.mark));
        row->setData(0, depth_role, line.depth);
        for (int column = 0; column < columnCount(); ++column) {
            const QString cell = line.cells.value(column);
            row->setText(column, cell.simplified());
            row->setData(column, Qt::ForegroundRole, column < line.muted_cells ? colour(ColourId::muted) : QVariant());
            if (itemDelegateForColumn(column) == nullptr) row->setToolTip(column, plain_tip(cell));
        }
    }
    quiet.unblock();
    Q_EMIT model()->dataChanged(model()->index(0, 0), model()->index(topLevelItemCount() - 1, columnCount() - 1));
    if (!uniformRowHeights()) scheduleDelayedItemsLayout();
}

void LineList::point_at(std::optional<std::size_t> row) {
    const QScopedValueRollback guard(updating_, true);
    QTreeWidgetItem* item = row && *row < lines_.size() ? topLevelItem(static_cast<int>(*row)) : nullptr;
    if (item != currentItem() || (item != nullptr && !item->isSelected())) setCurrentItem(item);
    if (item == nullptr) clearSelection();
}

void LineList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) show_lines(lines_);
    RowList::changeEvent(event);
}

}  // namespace ploy::editor
