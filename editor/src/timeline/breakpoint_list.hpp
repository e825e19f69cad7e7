#pragma once

#include "look/widgets.hpp"
#include "timeline/player.hpp"

namespace ploy::editor {

class LineEdit;

/// A Player's breakpoints, and a form that adds one.
class BreakpointList : public QWidget {
public:
    explicit BreakpointList(Player& player);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QLayout* make_form();
    [[nodiscard]] sim::Breakpoint drafted() const;
    [[nodiscard]] QStringList subjects() const;
    [[nodiscard]] QStringList states() const;
    void show_form();
    void add();
    void remove(int row);
    void show_list();

    Player& player_;
    RowList* rows_;
    Picker* agent_ = nullptr;
    Picker* kind_ = nullptr;
    Picker* subject_ = nullptr;
    Picker* state_ = nullptr;
    LineEdit* condition_;
    Label* mistake_;
    std::optional<std::size_t> hit_;
    QTimer pause_;
};

}  // namespace ploy::editor
