#pragma once

#include <QPolygonF>
#include <deque>
#include <map>

#include "arena/figure.hpp"
#include "arena/overlays.hpp"
#include "arena/playback.hpp"
#include "arena/projection.hpp"
#include "arena/route.hpp"

namespace ploy::editor {

class CaptionSpace;

/// What is shown of a plan among things.
struct PlanMarks {
    std::vector<Route> routes;
    /// What the steps so far have made of things' facts, while someone steps through the plan.
    const ThingFacts* supposed = nullptr;
};

/// Draws a playback's world, and remembers what one tick cannot show: trails, and hits that have just landed.
class WorldPainter : public QObject {
public:
    explicit WorldPainter(const Playback& playback);

    /// There must be a world.
    void paint(QPainter& painter, const Projection& view, const QRectF& window, const Overlays& overlays,
               const PlanMarks& plan = {});
    /// The things in the window that are not agents or markers. There must be a world.
    [[nodiscard]] ThingLayer thing_layer(const Projection& view, const QRectF& window) const;
    /// Round the agents that matter most, in the scene's units. With `scenery`, round everything.
    [[nodiscard]] QRectF bounds(Viewpoint viewpoint, bool scenery) const;

private:
    struct AgentTrail {
        std::deque<body::Vec> trail;
        double travelled = 0;
    };
    struct DamageNumber {
        sim::Handle victim;
        /// Negative for health that it has gained.
        float amount = 0;
        std::int64_t tick = 0;
    };

    void remember_tick();
    [[nodiscard]] double seconds() const;
    [[nodiscard]] bool is_notable(const sim::AgentView& agent, const Overlays& overlays) const;
    const std::vector<Limb>& figure(const sim::AgentView& agent);
    /// Paints the crowd, and returns the individual agents, which the caller draws on top.
    std::vector<sim::AgentView> paint_crowd(QPainter& painter, const Projection& view, const QRectF& window,
                                            const Overlays& overlays);
    /// `name_things` is called once the agents have taken their space, and before their labels do.
    void paint_captions(QPainter& painter, const Projection& view, CaptionSpace& space, const Overlays& overlays,
                        std::span<const sim::AgentView> notable, const std::function<void()>& name_things);
    void paint_agent(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
    void paint_robot(QPainter& painter, const Projection& view, const sim::AgentView& agent, const QColor& team);
    void paint_trail(QPainter& painter, const Projection& view, const sim::AgentView& agent);
    void paint_senses(QPainter& painter, const Projection& view, const Overlays& overlays) const;
    void paint_hits(QPainter& painter, const Projection& view) const;

    const Playback& playback_;
    std::map<sim::Handle, AgentTrail> tracks_;
    std::deque<DamageNumber> hits_;
    /// Each with its tick.
    std::deque<std::pair<Noise, std::int64_t>> noises_;
    /// It has a trail even in a crowd.
    sim::Handle watched_;
    std::map<const model::Agent*, std::vector<Limb>> figures_;
};

/// The agents to draw overlays for: the watched agent, or else all individuals, or else the first of a crowd.
[[nodiscard]] std::vector<sim::AgentView> overlaid_agents(const World& world, const Overlays& overlays);
/// Whether the agent is not part of a crowd: the world has few agents, or this one has a spawn to itself.
[[nodiscard]] bool is_individual(const World& world, const sim::AgentView& agent);

}  // namespace ploy::editor
