#pragma once

#include <QMainWindow>
#include <QSettings>
#include <QTimer>
#include <memory>

#include "session/session.hpp"

class QStackedWidget;

namespace ploy::editor {

class Banners;
class FileCommands;
class ItemCommands;
class Label;
class RecordingCommands;
class Workspace;

/// One window, with one file open or none.
class MainWindow : public QMainWindow {
public:
    /// Settings and copies of unsaved work are kept in `state_folder`.
    explicit MainWindow(const QString& state_folder);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] FileCommands& files() const { return *files_; }
    [[nodiscard]] RecordingCommands& recordings() const { return *recordings_; }
    [[nodiscard]] Workspace& workspace() const { return *workspace_; }
    /// Nothing is being worked out in the background, so what is shown is final.
    [[nodiscard]] bool is_settled() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void make_file_menu();
    void make_edit_menu();
    void make_view_menu();
    void make_other_menus();
    void set_file_open(bool open);
    void show_title();
    void show_go_to();

    QSettings settings_;
    Session session_;
    Banners* banners_;
    std::unique_ptr<FileCommands> files_;
    std::unique_ptr<ItemCommands> items_;
    std::unique_ptr<RecordingCommands> recordings_;
    Workspace* workspace_;
    QStackedWidget* pages_;
    Label* note_;
    QTimer note_timer_;
    /// The commands that are disabled while no file is open.
    QList<QAction*> need_file_;
};

}  // namespace ploy::editor
