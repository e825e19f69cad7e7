#pragma once

#include <optional>

#include "look/widgets.hpp"

namespace ploy::editor {

struct ListLine {
    Icon mark = Icon::branch;
    QStringList cells;
    /// Runs on a click, or on Enter.
    std::function<void()> open;
    /// In a list that wraps, how many levels to indent it by.
    int depth = 0;
    /// Cells before this one are in the muted colour.
    int muted_cells = 0;
};
using ListLines = std::vector<ListLine>;

/// Keeps its rows when their text changes, so that they can be clicked while a fight plays and rewrites them.
class LineList : public RowList {
public:
    explicit LineList(const QString& name, const QStringList& headings = {});

    void show_lines(ListLines lines);
    /// Selects a row and scrolls to it, without telling `on_move`.
    void point_at(std::optional<std::size_t> row);
    /// Called when the user makes another row the current one.
    void on_move(std::function<void(std::size_t)> moved) { moved_ = std::move(moved); }

protected:
    void changeEvent(QEvent* event) override;

private:
    ListLines lines_;
    std::function<void(std::size_t)> moved_;
    bool updating_ = false;
};

}  // namespace ploy::editor
