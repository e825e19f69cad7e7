#pragma once

#include <QWidget>

#include "recording/recording_player.hpp"
#include "session/session.hpp"

namespace ploy::editor {

class PlayerPanel;
class Label;
class Picker;
class RecordingMap;

/// A recording with its timeline. While it is visible, Plan, Why and Search answer about its selected agent.
class RecordingView : public QWidget {
    Q_OBJECT

public:
    explicit RecordingView(Session& session);
    ~RecordingView() override;

    /// Null for none. Another reading of the same file keeps the moment, the selection and the plots.
    void load(std::shared_ptr<const LoadedRecording> loaded);
    /// Plan, Why and Search stop answering about the recording, until it is next shown.
    void withdraw_snapshot();
    [[nodiscard]] RecordingPlayer& player() { return player_; }
    [[nodiscard]] RecordingMap& map() const { return *map_; }
    [[nodiscard]] PlayerPanel& panel() const { return *panel_; }

Q_SIGNALS:
    void reload_requested();
    void behaviour_requested();
    void close_requested();
    /// The view was shown or hidden.
    void sight_changed(bool in_sight);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* make_tools();
    void start_afresh(const LoadedRecording& loaded);
    void publish_snapshot();
    void show_notices(const std::optional<Recording::Outlook>& outlook);
    [[nodiscard]] bool is_other_behaviour(const Domain& domain);

    Session& session_;
    RecordingPlayer player_;
    RecordingMap* map_;
    PlayerPanel* panel_;
    Label* title_;
    Picker* viewpoint_ = nullptr;
    QWidget* notice_bar_;
    Label* notice_;
    /// The agent and the tick that the session was last given.
    std::optional<std::pair<std::string, std::int64_t>> offered_;
    /// The last Domain that was compared with the open file, and whether the two differ.
    std::optional<std::pair<Domain, bool>> compared_;
};

}  // namespace ploy::editor
