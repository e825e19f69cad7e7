#pragma once

#include <QObject>
#include <functional>
#include <optional>

#include "document/item_hit.hpp"

class QContextMenuEvent;
class QMenu;
class QWidget;

namespace ploy::editor {

class ItemCommands;
class Session;

/// A view's context menu. It first selects what was clicked, since the commands act on the selection.
class ItemMenu : public QObject {
public:
    /// How a view finds the item to act on. Each gives nothing where no command applies.
    struct HitTests {
        std::function<std::optional<ItemHit>(QPointF pixel)> at;
        /// For a view with a selection of its own: what the Menu, Delete and Cut keys mean there.
        std::function<std::optional<ItemHit>()> for_keys;
        /// Adds the view's own commands for a place. There is no pixel for the Menu key.
        std::function<void(QMenu& menu, std::optional<QPointF> pixel)> add_commands;
    };

    ItemMenu(Session& session, ItemCommands& commands, QWidget& view, HitTests hit_tests);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void select(const ItemHit& hit);
    void open(const QContextMenuEvent& event);
    /// Selects the item that keyboard commands act on. False if there is none.
    bool select_for_keys();

    Session& session_;
    ItemCommands& commands_;
    QWidget& view_;
    HitTests hit_tests_;
};

}  // namespace ploy::editor
