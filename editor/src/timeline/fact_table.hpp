#pragma once

#include "look/widgets.hpp"
#include "robot/stat_rows.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

/// The selected agent's parts and facts at present, each with a box that plots it. The selected thing's come first.
class FactTable : public QWidget {
public:
    explicit FactTable(Player& player);

protected:
    /// The agent's position, for the first row. Empty to leave that row out.
    [[nodiscard]] virtual QString position() const { return {}; }
    /// The stats that the selected agent's body uses, which can differ from the facts of the same names.
    [[nodiscard]] virtual std::vector<StatRow> body_stats() const { return {}; }
    /// The user has chosen a value, which is shown in `cell` of `rows()`' viewport. The position has no `fact`.
    virtual void open(const FactInfo* /*fact*/, const QString& /*value*/, const QRect& /*cell*/) {}
    [[nodiscard]] RowList& rows() const { return *rows_; }
    void add_tool(QWidget* tool) { heading_->addWidget(tool); }

    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void list_facts();
    void list_thing_facts();
    void toggle_plot(const QTreeWidgetItem* row);
    void open_row(QTreeWidgetItem* row);
    /// Refers to nothing for the position, and for a fact of a thing.
    [[nodiscard]] FactId fact_in(const QTreeWidgetItem* row) const;

    Player& player_;
    Picker* agent_;
    QHBoxLayout* heading_;
    RowList* rows_;
    /// The rows are rebuilt when this changes.
    std::optional<Domain> domain_;
    /// The same for the selected thing, with the Domain of its facts.
    Thing thing_ = Thing::none;
    std::optional<Domain> things_domain_;
    QTimer pause_;
};

}  // namespace ploy::editor
