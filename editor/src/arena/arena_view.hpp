#pragma once

#include <QWidget>

#include "arena/playback.hpp"
#include "session/session.hpp"

class QMenu;
class QToolButton;

namespace ploy::editor {

class ArenaCanvas;
class Label;
class Picker;
class Timeline;

/// The arena with its controls. It loads the scene again after each edit, but only while it can be seen.
class ArenaView : public QWidget {
public:
    explicit ArenaView(Session& session);

    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] ArenaCanvas& canvas() const { return *canvas_; }
    /// Play, Step and Restart, for a menu.
    [[nodiscard]] QList<QAction*> transport() const { return {play_, step_, restart_}; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QLayout* make_tools();
    [[nodiscard]] QLayout* make_transport();
    [[nodiscard]] QMenu* make_overlay_menu();
    void fill_place_menu(QMenu& menu);
    void choose_scene(std::size_t index);
    void reload();
    void show_state();

    Session& session_;
    Playback playback_;
    ArenaCanvas* canvas_;
    Timeline* timeline_;
    Picker* scene_picker_ = nullptr;
    Picker* viewpoint_ = nullptr;
    Label* clock_;
    QAction* play_;
    QAction* step_;
    QAction* restart_;
    std::size_t scene_ = 0;
    std::uint64_t seed_ = 0;
    bool stale_ = true;
};

}  // namespace ploy::editor
