#pragma once

#include "arena/detours.hpp"
#include "arena/scene_shapes.hpp"
#include "arena/world_painter.hpp"
#include "document/item_hit.hpp"
#include "look/arrow_keys.hpp"
#include "look/canvas.hpp"
#include "session/session.hpp"

class QMenu;

namespace ploy::editor {

/// Shows the running world. At its first tick, spawns, things and objects can be placed, picked and dragged.
class ArenaCanvas : public Canvas {
public:
    /// What the next click puts down.
    struct Placement {
        ItemKind kind = ItemKind::spawn;
        Value item;
        /// In place of those, the route that gains a waypoint.
        Path route;
    };

    ArenaCanvas(Session& session, Playback& playback);

    /// Empty for a file with no scene.
    void set_scene(const Path& scene);
    void set_viewpoint(Viewpoint viewpoint);
    void begin_placing(Placement placing);
    [[nodiscard]] Projection projection() const { return {viewpoint_, to_screen()}; }
    [[nodiscard]] bool is_editable() const { return playback_.tick() == 0 && !playback_.is_playing(); }
    /// The name of the agent that is drawn there. Empty for none.
    [[nodiscard]] std::string agent_at(QPointF pixel) const;
    /// The item under a pixel, and the item that keyboard commands act on. For an agent that is its spawn. Both give
    /// nothing in a fight that is not one of the file's scenes.
    [[nodiscard]] std::optional<ItemHit> item_at(QPointF pixel) const;
    [[nodiscard]] std::optional<ItemHit> item_for_keys() const;
    /// Selects this agent's spawn, if the selection is in the scene. Any other selection stays, so that the item can be
    /// edited while the fight runs.
    void select_spawn_of(const std::string& agent);

    /// The thing that is drawn there, if any.
    [[nodiscard]] Thing thing_at(QPointF pixel) const;
    /// Selects it in the fight, and its item as `select_spawn_of` does.
    void pick_thing(Thing thing);
    /// Adds to a context menu what can be asked about the place, or about the selected thing.
    void add_questions(QMenu& menu, std::optional<QPointF> pixel);
    /// The same for what can be done to the selected route there.
    void add_route_commands(QMenu& menu, std::optional<QPointF> pixel);
    /// The plan of the selected agent or, before the scene begins, the file's, and any that "why not" has found.
    [[nodiscard]] PlanMarks plan_marks() const;

    Overlays overlays;

protected:
    [[nodiscard]] QRectF content_area() const override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct ShapeDrag {
        SceneShape shape;
        /// The handle that is held. With none, the whole shape moves.
        std::optional<qsizetype> point;
        QPointF from;
        Gesture gesture;
        bool moved = false;
    };
    /// What the keyboard is in the middle of.
    struct KeyboardState {
        bool in_use = false;
        /// Where Enter would place something.
        std::optional<QPointF> cursor;
        /// The handle of the selected shape that moves. With none, the whole shape does.
        std::optional<qsizetype> handle;
        Gesture gesture;
    };

    [[nodiscard]] std::vector<SceneShape> shapes() const;
    [[nodiscard]] std::optional<ShapeDrag> grab_at(QPointF pixel) const;
    [[nodiscard]] std::optional<ItemHit> spawn_item_of(const std::string& agent) const;
    /// The entry of the scene that a thing comes from, which may be a group. Empty for none.
    [[nodiscard]] Path item_of(Thing thing) const;
    void follow_selected_thing();
    [[nodiscard]] PlanMarks straight_plan_marks() const;
    [[nodiscard]] double snap_step() const;
    [[nodiscard]] QPointF snapped(QPointF point) const;
    void place(QPointF at);
    [[nodiscard]] std::optional<SceneShape> selected_route() const;
    [[nodiscard]] std::optional<qsizetype> waypoint_at(const SceneShape& route, QPointF pixel) const;
    void insert_waypoint(const Path& route, std::size_t index, QPointF at);
    void move_shape(const ShapeDrag& drag, QPointF by);
    void spread_group(const ShapeDrag& drag, QPointF by);
    void resize_box(const ShapeDrag& drag, QPointF by);
    [[nodiscard]] std::optional<SceneShape> selected_shape() const;
    void keep_in_view(QPointF point);
    void place_by_key(const QKeyEvent& event);
    void select_towards(QPointF direction);
    void nudge(QPointF direction);
    void take_next_handle();
    void paint_key_marks(QPainter& painter) const;
    void paint_shapes(QPainter& painter) const;
    void paint_shape(QPainter& painter, const SceneShape& shape, bool selected, bool titled) const;
    void paint_notice(QPainter& painter) const;

    Session& session_;
    Playback& playback_;
    WorldPainter world_painter_;
    Path scene_;
    Viewpoint viewpoint_ = Viewpoint::top;
    std::optional<Placement> placing_;
    std::optional<ShapeDrag> drag_;
    KeyboardState keys_;
    mutable Detours detours_;
    /// The area that a crowd has covered so far. Framing all of it keeps the view from zooming in and out.
    mutable QRectF covered_area_;
};

}  // namespace ploy::editor
