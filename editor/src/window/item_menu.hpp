#pragma once

#include <QObject>
#include <functional>
#include <optional>

#include "document/aim.hpp"

class QContextMenuEvent;
class QWidget;

namespace ploy::editor {

class ItemCommands;
class Session;

/// A view's context menu. It first selects what was clicked, since the commands act on the selection.
class ItemMenu : public QObject {
public:
    /// Each gives nothing where no command applies.
    struct Aims {
        std::function<std::optional<Aim>(QPointF pixel)> at;
        /// For a view with a selection of its own: what the Menu, Delete and Cut keys mean there.
        std::function<std::optional<Aim>()> of_keys;
    };

    ItemMenu(Session& session, ItemCommands& commands, QWidget& view, Aims aims);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void select(const Aim& aim);
    void open(const QContextMenuEvent& event);
    /// False where the keys point at no item.
    bool select_for_keys();

    Session& session_;
    ItemCommands& commands_;
    QWidget& view_;
    Aims aims_;
};

}  // namespace ploy::editor
