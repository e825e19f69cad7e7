#pragma once

#include <QPolygonF>
#include <deque>
#include <map>

#include "arena/figure.hpp"
#include "arena/overlays.hpp"
#include "arena/playback.hpp"
#include "arena/projection.hpp"

namespace ploy::editor {

class Room;

/// Draws a playback's world, and remembers what one tick cannot show: trails, and hits that have just landed.
class WorldPainter : public QObject {
public:
    explicit WorldPainter(const Playback& playback);

    /// There must be a world.
    void paint(QPainter& painter, const Projection& view, const QRectF& window, const Overlays& overlays);
    /// Round the agents that matter most, in the scene's units. With `scenery`, round everything.
    [[nodiscard]] QRectF bounds(Viewpoint viewpoint, bool scenery) const;

private:
    struct Track {
        std::deque<body::Vec> trail;
        double travelled = 0;
    };
    struct Hit {
        sim::Handle victim;
        float amount = 0;
        std::int64_t tick = 0;
    };

    void remember_tick();
    [[nodiscard]] double seconds() const;
    [[nodiscard]] bool is_notable(const sim::AgentView& agent, const Overlays& overlays) const;
    const std::vector<Limb>& figure(const sim::AgentView& agent);
    /// Gives those that stand out, which it leaves to be drawn on top.
    std::vector<sim::AgentView> paint_crowd(QPainter& painter, const Projection& view, const QRectF& window,
                                            const Overlays& overlays);
    void paint_captions(QPainter& painter, const Projection& view, Room& room, const Overlays& overlays,
                        std::span<const sim::AgentView> notable);
    void paint_agent(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
    void paint_robot(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
    void paint_trail(QPainter& painter, const Projection& view, const sim::AgentView& agent);
    void paint_hits(QPainter& painter, const Projection& view) const;

    const Playback& playback_;
    std::map<sim::Handle, Track> tracks_;
    std::deque<Hit> hits_;
    /// It has a trail even in a crowd.
    sim::Handle watched_;
    std::map<const model::Agent*, std::vector<Limb>> figures_;
};

/// Those whom overlays are about: the watched agent, or else all that stand out, or else the first of a crowd.
[[nodiscard]] std::vector<sim::AgentView> overlay_subjects(const World& world, const Overlays& overlays);
/// One of a few, or one that was spawned by itself beside a crowd.
[[nodiscard]] bool stands_out(const World& world, const sim::AgentView& agent);

}  // namespace ploy::editor
