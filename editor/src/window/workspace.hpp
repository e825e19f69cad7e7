#pragma once

#include <QMainWindow>

#include "session/session.hpp"

class QTabBar;

namespace ploy::editor {

class ArenaView;
class BehaviourView;
class CheckRunner;
class Inspector;
class ItemCommands;
class Outline;
class RecordingView;
class RobotView;
struct Fight;

enum class View { behaviour, robot, arena, search, tournament };
enum class Panel { plan, why, problems, checks, uses, events };

/// The views of an open file in the centre, with docks round them.
class Workspace : public QMainWindow {
public:
    Workspace(Session& session, ItemCommands& commands);

    void show_view(View view);
    void show_panel(Panel panel);
    /// The docks' places as they are on a first start.
    void reset_layout();
    /// Takes effect when the workspace is first shown, since sizes mean nothing before then.
    void restore_layout(const QByteArray& saved) { waiting_layout_ = saved; }
    [[nodiscard]] QByteArray saved_layout() const { return waiting_layout_ ? *waiting_layout_ : saveState(); }
    /// Shows whichever view suits the file that has just been opened.
    void show_starting_view();
    void focus_filter();
    /// Puts the cursor in the panel that is showing: in its list, if it has one.
    void focus_panel();
    [[nodiscard]] QList<QDockWidget*> docks() const { return {outline_dock_, inspector_dock_, results_dock_}; }
    [[nodiscard]] BehaviourView& behaviour() const { return *behaviour_; }
    [[nodiscard]] RobotView& robot() const { return *robot_; }
    [[nodiscard]] ArenaView& arena() const { return *arena_; }
    [[nodiscard]] RecordingView& recording() const { return *recording_; }
    /// Shows the Recording tab while there is a recording, and otherwise takes it away.
    void follow_recording();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void make_views();
    void make_item_menus(ItemCommands& commands);
    void make_results(ItemCommands& commands);
    QWidget* make_event_lists();
    QDockWidget* make_dock(const QString& title, QWidget* content, QWidget* heading = nullptr);
    void show_counts();
    void open_fight(Fight fight);

    Session& session_;
    BehaviourView* behaviour_;
    RobotView* robot_;
    ArenaView* arena_;
    RecordingView* recording_;
    CheckRunner* checks_;
    Outline* outline_;
    Inspector* inspector_;
    QTabWidget* views_;
    QTabBar* panel_tabs_;
    QDockWidget* outline_dock_;
    QDockWidget* inspector_dock_;
    QDockWidget* results_dock_ = nullptr;
    std::optional<QByteArray> waiting_layout_;
};

}  // namespace ploy::editor
