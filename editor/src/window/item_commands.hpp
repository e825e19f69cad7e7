#pragma once

#include <QMenu>

#include "session/session.hpp"

namespace ploy::editor {

/// The commands that act on the selected items, for the menu bar and for context menus.
class ItemCommands : public QObject {
    Q_OBJECT

public:
    ItemCommands(Session& session, QWidget& window);

    [[nodiscard]] QMenu& add_menu() const { return *add_menu_; }
    /// With separators between the groups.
    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }
    /// Makes the shortcuts work while the focus is in this widget. Elsewhere, Delete must not delete an item.
    void add_shortcuts_to(QWidget& view) const;
    [[nodiscard]] QAction& paste_action() const { return *paste_; }

Q_SIGNALS:
    void uses_requested(const ploy::Path& item);

private:
    void update_actions();
    [[nodiscard]] std::vector<Path> selected_items() const;
    [[nodiscard]] std::string copied() const;
    void paste(const std::string& text, const Path& near);
    /// Asks first if anything else names them.
    void remove(const std::vector<Path>& items);

    Session& session_;
    QWidget& window_;
    QMenu* add_menu_;
    QAction* paste_ = nullptr;
    QList<QAction*> actions_;
    QList<QAction*> need_items_;
    QList<QAction*> need_name_;
};

}  // namespace ploy::editor
