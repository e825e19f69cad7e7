#pragma once

#include <QWidget>

#include "look/icons.hpp"
#include "timeline/player.hpp"

class QBoxLayout;
class QSplitter;
class QStackedWidget;
class QToolButton;

namespace ploy::editor {

class FactTable;
class Label;
class Timeline;
class Transport;

/// All the controls of a Player round a `stage` that shows its present: the transport, the timeline with its lanes
/// and plots, and a side pane for the selected agent's facts or for the breakpoints.
class PlayerPanel : public QWidget {
public:
    /// If `facts` is null, it makes a read-only table. `player` must outlive the widget's events.
    PlayerPanel(Player& player, QWidget* stage, FactTable* facts = nullptr);

    [[nodiscard]] Timeline& timeline() const { return *timeline_; }
    /// For a menu. Their shortcuts also work without one, while the panel can be seen.
    [[nodiscard]] QList<QAction*> commands() const;
    /// Adds a button at the end of the transport's row.
    void add_tool(QWidget* tool);
    /// Adds a side pane, and gives the button that opens it.
    QToolButton* add_pane(QWidget* pane, Icon shape, const QString& name, QKeyCombination keys);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void show_notice();
    void fit_timeline();

    Player& player_;
    QWidget* stage_;
    Transport* transport_;
    Timeline* timeline_;
    QStackedWidget* panes_;
    QSplitter* splitter_;
    QBoxLayout* tools_;
    Label* notice_;
    QList<QAction*> toggles_;
    /// The timeline's height follows what it has to show, until the user drags it.
    std::optional<int> fitted_height_ = 0;
};

}  // namespace ploy::editor
