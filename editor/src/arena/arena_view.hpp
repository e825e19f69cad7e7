#pragma once

#include <QWidget>

#include "arena/playback.hpp"
#include "session/session.hpp"

class QMenu;
class QSpinBox;

namespace ploy::editor {

class ArenaCanvas;
class PlayerPanel;
class FactEditor;
class FightSync;
class Label;
class Picker;

/// A world that is not simply one of the file's scenes: a tournament's fight, or the run of a check.
struct Fight {
    /// Gives the world at its first tick.
    Playback::Loader load;
    QString caption;
    /// Where to pause.
    std::int64_t tick = 0;
    /// The name of the agent to select, if any.
    std::string agent;
    /// For a fight that the file defines: the same one in an edited file, if it is still there. It is run afresh.
    std::function<std::optional<Fight>(const std::shared_ptr<const model::Document>&)> after_edit;
};

/// The arena with its controls. It follows each edit of the file, but only while it can be seen.
class ArenaView : public QWidget {
public:
    explicit ArenaView(Session& session);

    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] ArenaCanvas& canvas() const { return *canvas_; }
    /// Play, Step and the rest, for a menu.
    [[nodiscard]] QList<QAction*> transport() const;
    /// Shows it in place of the scene, until the user leaves it.
    void open_fight(Fight fight);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void make_commands();
    [[nodiscard]] QLayout* make_tools();
    [[nodiscard]] QMenu* make_overlay_menu();
    void annotate_overlaid_agents();
    void fill_place_menu(QMenu& menu);
    void fill_scatter_menu(QMenu& place_menu);
    void add_event();
    void take_back();
    void choose_scene(std::size_t index);
    void take_selection_along();
    /// Shows the scene that the Plan panel plans in.
    void follow_request();
    [[nodiscard]] Path scene_path() const;
    [[nodiscard]] Playback::Loader loader() const;
    void show_scene();
    void start_afresh();
    void follow_edit();
    /// Replaces the open fight with its version in the edited file. False if it has none.
    bool renew_fight();
    [[nodiscard]] QString warning() const;
    [[nodiscard]] QString caption() const;
    void show_state();

    Session& session_;
    Playback playback_;
    ArenaCanvas* canvas_;
    FactEditor* facts_;
    PlayerPanel* panel_;
    FightSync* sync_;
    Label* caption_;
    Picker* scene_picker_ = nullptr;
    Picker* viewpoint_ = nullptr;
    QSpinBox* seed_ = nullptr;
    QWidget* leave_ = nullptr;
    QList<QWidget*> scene_tools_;
    QAction* follow_ = nullptr;
    QAction* take_back_ = nullptr;
    QAction* reseed_ = nullptr;
    std::size_t scene_ = 0;
    std::optional<Fight> fight_;
    /// The document that `fight_` was made from.
    std::shared_ptr<const model::Document> fight_document_;
    /// The document that the playback was last given. Null when it has to start afresh.
    std::shared_ptr<const model::Document> requested_;
    /// The last document that the playback is known to have applied.
    std::shared_ptr<const model::Document> applied_;
    /// Debounces edits while the fight plays.
    QTimer edit_delay_;
};

}  // namespace ploy::editor
