#include "arena/world_painter.hpp"

#include <QPainter>
#include <set>

#include "arena/captions.hpp"
#include "arena/scenery.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

constexpr std::size_t few_agents = 8;
/// Past this many, smooth edges cost more than they show.
constexpr std::size_t multitude = 3000;
constexpr std::size_t trail_length = 50;
constexpr double hit_seconds = 0.9;

}  // namespace

bool stands_out(const World& world, const sim::AgentView& agent) {
    return world.agent_count() <= few_agents ||
           (world.scene().spawns.size() <= 3 * few_agents && agent.name.find('#') == std::string_view::npos);
}

WorldPainter::WorldPainter(const Playback& playback) : playback_(playback) {
    connect(&playback, &Playback::stepped, this, &WorldPainter::remember_tick);
    connect(&playback, &Playback::restarted, this, [this] {
        tracks_.clear();
        hits_.clear();
        figures_.clear();
    });
}

double WorldPainter::seconds() const { return static_cast<double>(playback_.tick()) / playback_.world()->tick_rate(); }

void WorldPainter::remember_tick() {
    const World& world = *playback_.world();
    for (std::size_t i = 0; i < world.agent_count() && i < multitude; ++i) {
        const sim::AgentView agent = world.agent_at(i);
        if (agent.parts.empty() && !stands_out(world, agent)) continue;
        Track& track = tracks_[agent.handle];
        const double speed = std::hypot(agent.velocity.x, agent.velocity.y, agent.velocity.z);
        track.travelled += speed / world.tick_rate() / std::max<double>(agent.radius, 0.01);
        if (world.ticks() % 3 != 0) continue;
        track.trail.push_back(agent.position);
        if (track.trail.size() > trail_length) track.trail.pop_front();
    }
    for (const sim::Incident& incident : world.incidents()) {
        const auto victim = world.agent(incident.agent);
        if (incident.kind != sim::Incident::Kind::hit || !victim || victim->parts.empty()) continue;
        hits_.push_back({incident.agent, incident.amount, world.ticks()});
        if (hits_.size() > 24) hits_.pop_front();
    }
}

QRectF WorldPainter::bounds(Viewpoint viewpoint, bool scenery) const {
    const World* world = playback_.world();
    if (world == nullptr) return {};
    const Projection view{viewpoint};
    QRectF area;
    const auto include = [&](const body::Vec& point, double radius) {
        area |= QRectF(view.flat(point) - QPointF(radius, radius), QSizeF(radius, radius) * 2);
    };
    for (std::size_t i = 0; i < world->agent_count(); ++i) {
        const sim::AgentView agent = world->agent_at(i);
        include(agent.position, agent.radius * 2 + 0.5);
        for (const body::Joint& joint : agent.joints) include(joint.position, 0.5);
    }
    if (!scenery) return area;
    for (const sim::ObstacleView& obstacle : world->obstacles()) {
        for (const body::Vec& point : obstacle.points) include(point, obstacle.radius + 0.1);
    }
    for (const sim::ThingView& thing : world->things()) include(thing.position, thing.radius + 0.5);
    return area;
}

bool WorldPainter::is_notable(const sim::AgentView& agent, const Overlays& overlays) const {
    return agent.handle == overlays.watched || stands_out(*playback_.world(), agent);
}

void WorldPainter::paint(QPainter& painter, const Projection& view, const QRectF& window, const Overlays& overlays) {
    const World& world = *playback_.world();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaled_font(0.9));
    for (const sim::ObstacleView& obstacle : world.obstacles()) paint_obstacle(painter, view, obstacle);
    const auto things = world.things();
    // Among many things, only the first with each tag is labelled.
    std::set<std::string_view> labelled;
    for (const sim::ThingView& thing : things) {
        paint_thing(painter, view, thing,
                    overlays.labels && (labelled.insert(thing.tag).second || things.size() <= 12));
    }

    std::vector<sim::AgentView> notable;
    std::vector<QColor> teams;
    const auto team_of = [&](const sim::AgentView& agent) {
        while (teams.size() <= agent.team_index) teams.push_back(series_colour(teams.size()));
        return agent.destroyed && agent.parts.empty() ? colour(Ink::muted, 0.35) : teams[agent.team_index];
    };
    painter.setRenderHint(QPainter::Antialiasing, world.agent_count() < multitude);
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        const double reach = agent.radius * view.zoom() * 2 + 4;
        if (is_notable(agent, overlays)) {
            notable.push_back(agent);
        } else if (!agent.joints.empty() ||
                   window.adjusted(-reach, -reach, reach, reach).contains(view(agent.position))) {
            paint_agent(painter, view, agent, team_of(agent));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const sim::AgentView& agent : notable) {
        if (overlays.trails && agent.joints.empty()) paint_trail(painter, view, agent);
    }
    // A ray starts at its owner's centre, so it goes underneath.
    auto shots = world.shots();
    const auto others = std::ranges::partition(
        shots, [](const sim::ShotView& shot) { return shot.shape == sim::ShotView::Shape::ray; });
    for (const sim::ShotView& ray : std::span(shots.begin(), others.begin())) paint_shot(painter, view, ray);
    for (const sim::AgentView& agent : notable) paint_agent(painter, view, agent, team_of(agent));
    for (const sim::ShotView& shot : others) paint_shot(painter, view, shot);

    if (overlays.steering) {
        // In a crowd with no one picked out, the first stands for the rest.
        const bool sample = notable.empty() && world.agent_count() > 0;
        paint_steering(painter, view, window, sample ? std::vector{world.agent_at(0)} : notable);
    }
    if (overlays.labels) paint_labels(painter, view, notable, overlays.watched);
    paint_hits(painter, view);
    // At the first tick they would have nothing to say, and would hide the scene while it is being edited.
    if (overlays.cards && world.ticks() > 0) paint_cards(painter, window, notable, overlays.watched);
    paint_verdict(painter, window, world);
}

const std::vector<Limb>& WorldPainter::figure(const sim::AgentView& agent) {
    const model::Agent& build = agent.domain->agent();
    std::vector<Limb>& limbs = figures_[&build];
    if (limbs.size() != build.slots.size()) limbs = figure_of(playback_.source(), build);
    return limbs;
}

void WorldPainter::paint_agent(QPainter& painter, const Projection& view, const sim::AgentView& agent,
                               const QColor& team) {
    if (!agent.joints.empty()) paint_chains(painter, view, agent, team);
    if (!agent.parts.empty() && agent.radius * view.zoom() >= 4) {
        paint_robot(painter, view, agent, team);
    } else if (!agent.joints.empty() && agent.radius * view.zoom() >= 3) {
        paint_chain_head(painter, view, agent, team);
    } else if (agent.joints.empty()) {
        paint_plain_agent(painter, view, agent, team);
    }
}

void WorldPainter::paint_robot(QPainter& painter, const Projection& view, const sim::AgentView& agent,
                               const QColor& team) {
    const std::vector<Limb>& limbs = figure(agent);
    const SlotId working = agent.action.valid() ? (*agent.domain)[agent.action].slot : SlotId();
    std::vector<LimbState> states;
    for (const sim::PartView& part : agent.parts) {
        states.push_back({part.state.index(), part.health, working == SlotId(states.size())});
    }
    const QPointF at = view(agent.position);
    const double size = agent.radius * view.zoom();
    const QPointF ahead = view.direction(agent.forward) * size;
    const QTransform placing(ahead.x(), ahead.y(), ahead.y(), -ahead.x(), at.x(), at.y());

    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(current_theme() == Theme::dark ? team : QColor(Qt::black), 0.09));
    painter.drawEllipse(at, size * 1.3, size * 1.3);
    painter.save();
    painter.setTransform(placing, true);
    paint_figure(painter, limbs, {team, states, seconds(), tracks_[agent.handle].travelled, agent.destroyed});
    painter.restore();
    for (std::size_t slot = 0; slot < limbs.size() && slot < states.size(); ++slot) {
        if (!is_broken(limbs[slot], states[slot])) continue;
        paint_smoke(painter, placing.map(limbs[slot].anchor), size, seconds(),
                    static_cast<int>(slot + agent.handle.index));
    }
}

void WorldPainter::paint_trail(QPainter& painter, const Projection& view, const sim::AgentView& agent) {
    const auto& trail = tracks_[agent.handle].trail;
    const QColor team = series_colour(agent.team_index);
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const double freshness = static_cast<double>(i + 1 + trail_length - trail.size()) / trail_length;
        painter.setPen(QPen(faded(team, 0.4 * freshness), 2, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(view(trail[i]), view(i + 1 < trail.size() ? trail[i + 1] : agent.position));
    }
}

void WorldPainter::paint_hits(QPainter& painter, const Projection& view) const {
    painter.setFont(scaled_font(1.05, true));
    for (const Hit& hit : hits_) {
        const double age =
            static_cast<double>(playback_.tick() - hit.tick) / playback_.world()->tick_rate() / hit_seconds;
        const auto victim = playback_.world()->agent(hit.victim);
        if (age >= 1 || !victim) continue;
        const QPointF drift((hit.tick % 2 == 0 ? 1 : -1) * (victim->radius * view.zoom() * 1.3 + 14 + 12 * age),
                            8 - 26 * age);
        painter.setPen(colour(Ink::warning, 1 - age * age));
        painter.drawText(QRectF(view(victim->position) + drift - QPointF(40, 10), QSizeF(80, 20)), Qt::AlignCenter,
                         "−" + QString::number(hit.amount, 'f', hit.amount < 1 ? 1 : 0));
    }
}

}  // namespace ploy::editor
