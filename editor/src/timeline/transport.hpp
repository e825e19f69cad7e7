#pragma once

#include <QWidget>

#include "look/widgets.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

/// The buttons that move a Player, its speed and its clock.
class Transport : public QWidget {
public:
    explicit Transport(Player& player);

private:
    QAction* add_command(const QString& name, QKeyCombination keys, const std::function<void()>& run);
    void add_button(Icon shape, QAction* command);
    void change_speed(int notches);
    void show_state();

    Player& player_;
    QAction* play_ = nullptr;
    Picker* speed_;
    Label* clock_;
};

/// Gives a command its keys, and names them in its tooltip.
void bind_keys(QAction& command, QKeyCombination keys);
[[nodiscard]] QToolButton* command_button(QAction* command);

}  // namespace ploy::editor
