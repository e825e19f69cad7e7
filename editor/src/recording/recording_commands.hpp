#pragma once

#include "session/session.hpp"

class QMenu;

namespace ploy::editor {

class FileCommands;
class RecordingView;
class Workspace;
struct LoadedRecording;

/// Opens and closes a recording. It is shown beside the open file, and never takes that file's place unasked.
class RecordingCommands : public QObject {
public:
    /// While the recording is visible, its transport takes the place of the arena's in `run_menu`.
    RecordingCommands(Session& session, FileCommands& files, Workspace& workspace, QMenu& run_menu);

    /// Reads it in the background.
    void open(const QString& path);
    /// Reads it before returning, and shows no error.
    Result<> open_quietly(const QString& path);
    void close();
    /// Shows the recording that is open, or else asks for one.
    void bring_forward();
    [[nodiscard]] bool is_busy() const;

private:
    void show(const std::shared_ptr<const LoadedRecording>& loaded);
    void open_behaviour();
    void swap_transport(QMenu& menu, bool to_recording);

    Session& session_;
    FileCommands& files_;
    Workspace& workspace_;
    RecordingView& view_;
    /// The open document, if the user did not choose it: a blank one, or a recording's unedited behaviour.
    std::shared_ptr<const model::Document> stand_in_;
    LatestJob job_;
};

}  // namespace ploy::editor
