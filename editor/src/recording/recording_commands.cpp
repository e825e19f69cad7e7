#include "recording/recording_commands.hpp"

#include <QFileInfo>
#include <QMenu>

#include "arena/arena_view.hpp"
#include "ploy/search/compile.hpp"
#include "recording/recording_view.hpp"
#include "timeline/player_panel.hpp"
#include "window/file_commands.hpp"
#include "window/workspace.hpp"

namespace ploy::editor {

RecordingCommands::RecordingCommands(Session& session, FileCommands& files, Workspace& workspace, QMenu& run_menu)
    : session_(session),
      files_(files),
      workspace_(workspace),
      view_(workspace.recording()),
      stand_in_(session.document().shared_model()) {
    connect(&files, &FileCommands::recording_requested, this, &RecordingCommands::open);
    connect(&files, &FileCommands::opened, this, [this] { stand_in_.reset(); });
    connect(&files, &FileCommands::closed, this, [this] {
        close();
        stand_in_ = session_.document().shared_model();
    });
    connect(&view_, &RecordingView::reload_requested, this, [this] { open(view_.player().loaded()->path); });
    connect(&view_, &RecordingView::behaviour_requested, this, &RecordingCommands::open_behaviour);
    connect(&view_, &RecordingView::close_requested, this, &RecordingCommands::close);
    connect(&view_, &RecordingView::sight_changed, this,
            [this, &run_menu](bool in_sight) { swap_transport(run_menu, in_sight); });
}

void RecordingCommands::open(const QString& path) {
    Q_EMIT session_.status_message("Opening " + QFileInfo(path).fileName() + "…");
    job_.start([this, path, busy = session_.busy_token()](const LatestJob::Ticket& ticket) {
        ticket.deliver([this, path, busy, loaded = load_recording(path, [&] { return ticket.wanted(); })] {
            Q_EMIT session_.status_message({});
            loaded ? show(*loaded) : files_.report_unopened(path, loaded.error());
        });
    });
}

Result<> RecordingCommands::open_quietly(const QString& path) {
    job_.cancel();
    const auto loaded = load_recording(path, [] { return true; });
    if (!loaded) return loaded.error();
    show(*loaded);
    return {};
}

void RecordingCommands::show(const std::shared_ptr<const LoadedRecording>& loaded) {
    files_.remember(loaded->path);
    const EditorDocument& document = session_.document();
    if (document.shared_model() == stand_in_ && files_.path().isEmpty() && !document.modified()) {
        files_.start_from(loaded->first_domain ? behaviour_of(*loaded->first_domain) : model::Document());
        stand_in_ = document.shared_model();
    }
    view_.load(loaded);
    workspace_.follow_recording();
}

void RecordingCommands::close() {
    job_.cancel();
    view_.load(nullptr);
    workspace_.follow_recording();
}

void RecordingCommands::bring_forward() {
    view_.player().loaded() != nullptr ? workspace_.follow_recording() : files_.choose_and_open();
}

bool RecordingCommands::is_busy() const { return view_.player().is_busy(); }

void RecordingCommands::open_behaviour() {
    const RecordingPlayer& player = view_.player();
    const auto moment = player.moment_of(player.selected());
    const std::optional<Domain> domain = moment ? moment->domain : player.loaded()->first_domain;
    if (domain) files_.start_from(behaviour_of(*domain));
}

void RecordingCommands::swap_transport(QMenu& menu, bool to_recording) {
    const QList<QAction*> own = view_.panel().commands();
    const QList<QAction*> arena = workspace_.arena().transport();
    for (QAction* command : own + arena) menu.removeAction(command);
    menu.insertActions(menu.actions().value(0), to_recording ? own : arena);
}

}  // namespace ploy::editor
