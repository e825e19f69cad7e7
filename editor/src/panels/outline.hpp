#pragma once

#include <QIcon>
#include <QWidget>
#include <span>

#include "document/item_hit.hpp"
#include "session/session.hpp"

class QLineEdit;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace ploy::editor {

class CheckRunner;

/// Every item of the file as a tree, with a filter.
class Outline : public QWidget {
public:
    /// `add_menu` opens from the button beside the filter.
    Outline(Session& session, const CheckRunner& checks, QMenu* add_menu);

    [[nodiscard]] QTreeWidget& tree() const { return *tree_; }
    /// `pixel` is in the tree's viewport.
    [[nodiscard]] std::optional<ItemHit> item_at(QPointF pixel) const;
    void focus_filter();

private:
    void synchronise();
    void synchronise_children(QTreeWidgetItem& parent, const Path& owner, std::span<const ItemKind> kinds);
    void show_selection();
    void show_problems();
    void show_check_results();
    void apply_filter();

    Session& session_;
    const CheckRunner& checks_;
    QLineEdit* filter_;
    QTreeWidget* tree_;
    std::vector<QIcon> icons_;
    bool updating_ = false;
};

}  // namespace ploy::editor
