#include "window/main_window.hpp"

#include <QAbstractButton>
#include <QActionGroup>
#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QStackedWidget>

#include "arena/arena_canvas.hpp"
#include "arena/arena_view.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "graph/behaviour_view.hpp"
#include "look/arrow_keys.hpp"
#include "look/wording.hpp"
#include "recording/recording_commands.hpp"
#include "session/analysis.hpp"
#include "window/file_commands.hpp"
#include "window/go_to.hpp"
#include "window/item_commands.hpp"
#include "window/robot_template.hpp"
#include "window/welcome_page.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {
namespace {

void collect_commands(const QList<QAction*>& actions, QList<QAction*>& commands) {
    for (QAction* action : actions) {
        if (action->menu() != nullptr) {
            collect_commands(action->menu()->actions(), commands);
        } else if (!action->isSeparator()) {
            commands.append(action);
        }
    }
}

QString dropped_file(const QDropEvent& event) {
    const QString path = event.mimeData()->urls().value(0).toLocalFile();
    return path.endsWith(".json") || path.endsWith(".ployrec") ? path : QString();
}

}  // namespace

MainWindow::MainWindow(const QString& state_folder)
    : settings_(QDir(state_folder).filePath("editor.ini"), QSettings::IniFormat),
      banners_(new Banners),
      files_(std::make_unique<FileCommands>(session_, *this, *banners_, settings_,
                                            QDir(state_folder).filePath("recovery"))),
      items_(std::make_unique<ItemCommands>(session_, *this)),
      pages_(new QStackedWidget),
      note_(new Label({}, ColourId::accent)) {
    apply_theme(settings_.value("theme").toString() == "light" ? Theme::light : Theme::dark);
    workspace_ = new Workspace(session_, *items_);
    pages_->addWidget(new WelcomePage(*files_));
    pages_->addWidget(workspace_);
    setCentralWidget(new QWidget);
    auto* column = column_layout(centralWidget(), 0, 0);
    column->addWidget(banners_);
    column->addWidget(pages_, 1);
    setAcceptDrops(true);
    setWindowIcon(icon(Icon::agent));

    make_file_menu();
    make_edit_menu();
    make_view_menu();
    make_other_menus();
    // Notes share the menu bar's line, which leaves a small screen more room than a status bar would.
    note_->setContentsMargins(0, 3, 8, 0);
    menuBar()->setCornerWidget(note_);
    note_timer_.setSingleShot(true);
    connect(&note_timer_, &QTimer::timeout, note_, &QLabel::clear);
    connect(&session_, &Session::status_message, this, [this](const QString& message) {
        note_->setText(fontMetrics().elidedText(capitalised(plain_message(message).simplified()), Qt::ElideRight,
                                                width() * 2 / 3));
        menuBar()->setCornerWidget(note_);
        note_timer_.start(8000);
    });

    connect(files_.get(), &FileCommands::opened, this, [this] { set_file_open(true); });
    connect(files_.get(), &FileCommands::closed, this, [this] { set_file_open(false); });
    connect(files_.get(), &FileCommands::path_changed, this, &MainWindow::show_title);
    connect(&session_.document().history(), &QUndoStack::cleanChanged, this, &MainWindow::show_title);
    connect(&session_.document(), &EditorDocument::behaviour_changed, this, &MainWindow::show_title);
    resize(1280, 720);
    restoreGeometry(settings_.value("geometry").toByteArray());
    workspace_->restore_layout(settings_.value("docks").toByteArray());
    restore_overlays(workspace_->arena().canvas().overlays, settings_);
    set_file_open(false);
    files_->offer_recovery();
}

MainWindow::~MainWindow() {
    // The views use the session, which would otherwise go first.
    for (QObject* source :
         std::initializer_list<QObject*>{&session_, &session_.document(), &session_.document().history()}) {
        source->disconnect();
    }
    for (QWidget* widget : findChildren<QWidget*>()) widget->blockSignals(true);
    delete takeCentralWidget();
}

bool MainWindow::is_settled() const {
    return !session_.is_busy() && !workspace_->behaviour().is_busy() && !recordings_->is_busy() &&
           !workspace_->arena().playback().is_busy();
}

void MainWindow::make_file_menu() {
    FileCommands* files = files_.get();
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction(icon(Icon::file), "&New", QKeySequence::New, files, [files] { files->start_from({}); });
    menu->addAction(icon(Icon::agent), "New &Robot", Qt::CTRL | Qt::SHIFT | Qt::Key_N, files,
                    [files] { files->start_from(robot_template()); });
    menu->addAction(icon(Icon::folder), "&Open…", QKeySequence::Open, files, &FileCommands::choose_and_open);
    QMenu* recent = menu->addMenu("Open R&ecent");
    connect(menu, &QMenu::aboutToShow, this, [files, recent] {
        recent->clear();
        for (const QString& path : files->recent())
            recent->addAction(plain_caption(path), files, [files, path] { files->open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* samples = menu->addMenu("Open Sa&mple");
    for (const QString& path : sample_files()) {
        QAction* sample = samples->addAction(capitalised(QFileInfo(path).baseName()), files,
                                             [files, path] { files->open_sample(path); });
        sample->setIconText("Open Sample: " + sample->text());
    }
    samples->setEnabled(!samples->isEmpty());
    menu->addSeparator();
    need_file_ << menu->addAction(icon(Icon::save), "&Save", QKeySequence::Save, files, &FileCommands::save);
    need_file_ << menu->addAction("Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, files, &FileCommands::save_as);
    menu->addSeparator();
    need_file_ << menu->addAction("&Include a File…", files, &FileCommands::choose_include);
    need_file_ << menu->addAction("Make Included Items E&ditable", this,
                                  [this] { absorb_includes(session_.document()); });
    need_file_ << menu->addAction("Use a &Game's Manifest…", files, &FileCommands::choose_manifest);
    menu->addSeparator();
    need_file_ << menu->addAction("&Close", Qt::CTRL | Qt::Key_W, files, &FileCommands::close);
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::make_edit_menu() {
    QMenu* menu = menuBar()->addMenu("&Edit");
    QAction* undo = session_.document().history().createUndoAction(this, "&Undo");
    QAction* redo = session_.document().history().createRedoAction(this, "&Redo");
    undo->setIcon(icon(Icon::undo));
    redo->setIcon(icon(Icon::redo));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(items_->actions());
    menu->addSeparator();
    need_file_ << menu->addAction(icon(Icon::search), "&Go to Anything…", Qt::CTRL | Qt::Key_P, this,
                                  &MainWindow::show_go_to);
    need_file_ << menu->addAction("&Filter the Outline", QKeySequence::Find, workspace_, &Workspace::focus_filter);
    need_file_ << menu->addAction("Go to the &Inspector", Qt::CTRL | Qt::Key_I, this,
                                  [this] { Q_EMIT session_.revealed(session_.document().current()); });
    need_file_ << menu->menuAction() << menuBar()->addMenu(&items_->add_menu());
}

void MainWindow::make_view_menu() {
    QMenu* menu = menuBar()->addMenu("&View");
    int number = 0;
    for (const char* name : {"&Behaviour", "&Robot", "&Arena", "&Search", "&Tournament"}) {
        const auto view = static_cast<View>(number++);
        need_file_ << menu->addAction(name, QKeySequence(QString("Ctrl+%1").arg(number)), this,
                                      [this, view] { workspace_->show_view(view); });
    }
    need_file_ << menu->addAction("Recordi&ng", QKeySequence(QString("Ctrl+%1").arg(number + 1)), this,
                                  [this] { recordings_->bring_forward(); });
    menu->addSeparator();
    number = 0;
    for (const char* name : {"&Plan", "&Why", "Pr&oblems", "&Checks", "&Uses", "&Events"}) {
        const auto panel = static_cast<Panel>(number++);
        need_file_ << menu->addAction(name, QKeySequence(QString("Alt+%1").arg(number)), this, [this, panel] {
            workspace_->show_panel(panel);
            workspace_->focus_panel();
        });
    }
    menu->addSeparator();
    for (const QDockWidget* dock : workspace_->docks()) need_file_ << dock->toggleViewAction();
    menu->addActions(need_file_.last(workspace_->docks().size()));
    need_file_ << menu->addAction("Reset &Layout", workspace_, &Workspace::reset_layout);
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    for (const Theme theme : {Theme::dark, Theme::light}) {
        QAction* choice = menu->addAction(theme == Theme::dark ? "&Dark Theme" : "L&ight Theme", this, [this, theme] {
            apply_theme(theme);
            settings_.setValue("theme", theme == Theme::dark ? "dark" : "light");
        });
        choice->setCheckable(true);
        choice->setChecked(theme == current_theme());
        themes->addAction(choice);
    }
}

void MainWindow::make_other_menus() {
    QMenu* run = menuBar()->addMenu("&Run");
    run->addActions(workspace_->arena().transport());
    for (QAction* action : run->actions()) {
        connect(action, &QAction::triggered, this, [this] {
            if (!workspace_->arena().isVisible()) workspace_->show_view(View::arena);
        });
    }
    need_file_ << run->actions() << run->menuAction();
    recordings_ = std::make_unique<RecordingCommands>(session_, *files_, *workspace_, *run);
    menuBar()->addMenu("&Help")->addAction("&About Ploy", this, [this] {
        QMessageBox::about(
            this, "About Ploy",
            "Ploy " PLOY_VERSION
            "\nGoal-oriented planning and steering for games.\n\nMIT licence. Made with Qt " QT_VERSION_STR ".");
    });
}

void MainWindow::set_file_open(bool open) {
    // A page that has not been shown has not been given its size.
    workspace_->resize(pages_->size());
    pages_->setCurrentIndex(open ? 1 : 0);
    for (QAction* action : need_file_) action->setEnabled(open);
    if (open) workspace_->show_starting_view();
    show_title();
}

void MainWindow::show_title() {
    const bool open = pages_->currentWidget() == workspace_;
    setWindowTitle(open ? files_->title().replace("[*]", "[*][*]") + "[*] — Ploy" : "[*]Ploy");
    setWindowModified(session_.document().modified());
}

void MainWindow::show_go_to() {
    QList<QAction*> commands;
    collect_commands(menuBar()->actions(), commands);
    (new GoTo(session_, commands, this))->show();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!files_->may_discard()) return event->ignore();
    settings_.setValue("geometry", saveGeometry());
    settings_.setValue("docks", workspace_->saved_layout());
    save_overlays(workspace_->arena().canvas().overlays, settings_);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Outside a dialog, Qt's buttons answer only to Space.
    auto* button = qobject_cast<QAbstractButton*>(focusWidget());
    if (button == nullptr || !is_enter(*event)) return QMainWindow::keyPressEvent(event);
    button->click();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) { event->setAccepted(!dropped_file(*event).isEmpty()); }

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that the program it came from is not held up by a question.
    QTimer::singleShot(0, this, [this, path = dropped_file(*event)] { files_->open(path); });
}

}  // namespace ploy::editor
