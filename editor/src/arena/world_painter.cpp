#include "arena/world_painter.hpp"

#include <QPainter>
#include <algorithm>

#include "arena/overlay_painter.hpp"
#include "arena/perception_painter.hpp"
#include "arena/scenery.hpp"
#include "look/theme.hpp"

namespace ploy::editor {
namespace {

constexpr std::size_t few_agents = 8;
/// With more agents than this, antialiasing is too slow to be worth it.
constexpr std::size_t large_crowd = 3000;
/// In pixels.
constexpr double speck_radius = 2;
constexpr std::size_t trail_length = 50;
constexpr double hit_seconds = 0.9;
constexpr double noise_seconds = 0.7;

void paint_markers(QPainter& painter, const Projection& view, const std::vector<sim::ThingView>& things, bool labels,
                   CaptionSpace& space) {
    // Among many markers, or close ones, only the lowest with each tag is labelled, so that the label lies clear of the
    // rest.
    std::map<std::string_view, const sim::ThingView*> lowest;
    for (const sim::ThingView& thing : things) {
        const sim::ThingView*& known = lowest[thing.tag];
        if (known == nullptr || view(thing.position).y() > view(known->position).y()) known = &thing;
    }
    for (const sim::ThingView& thing : things) {
        const auto is_crowded_by = [&](const sim::ThingView& other) {
            return &other != &thing && other.tag == thing.tag &&
                   QLineF(view(other.position), view(thing.position)).length() < 40;
        };
        const bool labelled = labels && (lowest[thing.tag] == &thing ||
                                         (things.size() <= 12 && std::ranges::none_of(things, is_crowded_by)));
        const QRectF label = paint_thing(painter, view, thing, labelled);
        if (labelled) space.take(label);
    }
}

/// The agents of one colour that are too small to have a shape. Drawing each alone would take most of a frame.
struct Specks {
    std::vector<QRect> bodies;
    std::vector<QLine> noses;

    void add(QPointF at, QPointF ahead) {
        const QPoint middle = at.toPoint();
        bodies.emplace_back(middle - QPoint(1, 1), QSize(3, 3));
        noses.emplace_back(middle, (at + 3.5 * ahead).toPoint());
    }
    void paint(QPainter& painter, const QColor& tint) const {
        for (const QRect& body : bodies) painter.fillRect(body, tint);
        painter.setPen(QPen(tint, 0));
        painter.drawLines(noses.data(), static_cast<int>(noses.size()));
    }
};

QColor body_colour(const sim::AgentView& agent, const QColor& team) {
    return agent.destroyed && agent.parts.empty() ? colour(ColourId::muted, 0.35) : team;
}

}  // namespace

bool is_individual(const World& world, const sim::AgentView& agent) {
    return world.agent_count() <= few_agents ||
           (world.scene().spawns.size() <= 3 * few_agents && agent.name.find('#') == std::string_view::npos);
}

std::vector<sim::AgentView> overlaid_agents(const World& world, const Overlays& overlays) {
    if (const auto watched = world.agent(overlays.watched)) return {*watched};
    std::vector<sim::AgentView> agents;
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        if (const sim::AgentView agent = world.agent_at(i); is_individual(world, agent)) agents.push_back(agent);
    }
    if (agents.empty() && world.agent_count() > 0) agents.push_back(world.agent_at(0));
    return agents;
}

WorldPainter::WorldPainter(const Playback& playback) : playback_(playback) {
    connect(&playback, &Playback::stepped, this, &WorldPainter::remember_tick);
    connect(&playback, &Playback::restarted, this, [this] {
        tracks_.clear();
        hits_.clear();
        noises_.clear();
        figures_.clear();
    });
}

double WorldPainter::seconds() const { return static_cast<double>(playback_.tick()) / playback_.world()->tick_rate(); }

void WorldPainter::remember_tick() {
    const World& world = *playback_.world();
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        const bool rolls = !agent.parts.empty() && i < large_crowd;
        if (!rolls && agent.handle != watched_ && !is_individual(world, agent)) continue;
        AgentTrail& track = tracks_[agent.handle];
        const double speed = std::hypot(agent.velocity.x, agent.velocity.y, agent.velocity.z);
        track.travelled += speed / world.tick_rate() / std::max<double>(agent.radius, 0.01);
        if (world.ticks() % 3 != 0) continue;
        track.trail.push_back(agent.position);
        if (track.trail.size() > trail_length) track.trail.pop_front();
    }
    for (const Noise& noise : world.noises()) {
        if (noise.sudden) noises_.push_back({noise, world.ticks()});
        if (noises_.size() > 24) noises_.pop_front();
    }
    for (const sim::Incident& incident : world.incidents()) {
        const auto victim = world.agent(incident.agent);
        const bool is_heal = incident.kind == sim::Incident::Kind::heal;
        if (is_heal) hits_.push_back({incident.agent, -incident.amount, world.ticks()});
        if (hits_.size() > 24) hits_.pop_front();
        if (incident.kind != sim::Incident::Kind::hit || !victim || victim->parts.empty()) continue;
        // Hits in quick succession are added up, or their numbers would overlap.
        const auto recent = std::ranges::find_if(hits_, [&](const DamageNumber& hit) {
            return hit.victim == incident.agent && hit.amount >= 0 &&
                   static_cast<double>(world.ticks() - hit.tick) < 0.45 * hit_seconds * world.tick_rate();
        });
        if (recent != hits_.end()) {
            recent->amount += incident.amount;
            continue;
        }
        hits_.push_back({incident.agent, incident.amount, world.ticks()});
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
    for (const auto& route : world->routes()) {
        for (const body::Waypoint& waypoint : route->waypoints) include(waypoint.position, 1);
    }
    for (const sim::ThingView& thing : world->markers()) include(thing.position, thing.radius + 0.5);
    const Things& things = *playback_.things();
    for (const Thing thing : things.all()) {
        const Point at = things.position(thing).value_or(Point{});
        include(body::Vec(at[0], at[1], at[2]), 2);
    }
    return area;
}

ThingLayer WorldPainter::thing_layer(const Projection& view, const QRectF& window) const {
    return {*playback_.things(), view, window, view.zoom(), [](Thing thing) { return thing >= first_scene_thing; }};
}

bool WorldPainter::is_notable(const sim::AgentView& agent, const Overlays& overlays) const {
    return agent.handle == overlays.watched || is_individual(*playback_.world(), agent);
}

void WorldPainter::paint(QPainter& painter, const Projection& view, const QRectF& window, const Overlays& overlays,
                         const PlanMarks& plan) {
    const World& world = *playback_.world();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(scaled_font(0.9));
    for (const sim::ObstacleView& obstacle : world.obstacles()) paint_obstacle(painter, view, obstacle);
    CaptionSpace space(window);
    if (overlays.patrols) {
        for (const auto& route : world.routes()) paint_patrol_route(painter, view, *route);
    }
    if (overlays.perception) paint_senses(painter, view, overlays);
    paint_markers(painter, view, world.markers(), overlays.labels, space);
    ThingLayer things = thing_layer(view, window);
    things.suppose(plan.supposed);
    things.paint_marks(painter, playback_.selected_thing());

    watched_ = overlays.watched;
    const std::vector<sim::AgentView> notable = paint_crowd(painter, view, window, overlays);
    for (const Route& route : plan.routes) paint_legs(painter, view, route);
    for (const sim::AgentView& agent : notable) {
        if (world.dimensions() == 3) paint_height(painter, view, agent);
        if (overlays.trails) paint_trail(painter, view, agent);
    }
    // A ray starts at its owner's centre, so it goes underneath.
    auto shots = world.shots();
    const auto others = std::ranges::partition(
        shots, [](const sim::ShotView& shot) { return shot.shape == sim::ShotView::Shape::ray; });
    for (const sim::ShotView& ray : std::span(shots.begin(), others.begin())) paint_shot(painter, view, ray);
    for (const sim::AgentView& agent : notable)
        paint_agent(painter, view, agent, body_colour(agent, series_colour(agent.team_index)));
    for (const sim::AgentView& agent : notable) {
        if (!agent.destroyed) paint_effects(painter, view, agent, seconds());
    }
    for (const sim::ShotView& shot : others) paint_shot(painter, view, shot);
    for (const sim::AgentView& agent : notable) {
        if (overlays.perception) space.take(paint_alertness(painter, view, agent));
    }
    paint_captions(painter, view, space, overlays, notable, [&] {
        std::vector<Thing> named{playback_.selected_thing()};
        for (const Route& route : plan.routes) {
            paint_stops(painter, view, route, space);
            for (const Route::Stop& stop : route.stops) named.push_back(stop.thing);
        }
        if (!overlays.labels) return;
        things.paint_key(painter, space);
        things.paint_names(painter, space, named);
    });
}

void WorldPainter::paint_senses(QPainter& painter, const Projection& view, const Overlays& overlays) const {
    const World& world = *playback_.world();
    paint_perception(painter, view, world, overlaid_agents(world, overlays));
    for (const auto& [noise, tick] : noises_) {
        const double age = static_cast<double>(playback_.tick() - tick) / world.tick_rate() / noise_seconds;
        if (age >= 0 && age < 1) paint_noise(painter, view, noise, age);
    }
}

std::vector<sim::AgentView> WorldPainter::paint_crowd(QPainter& painter, const Projection& view, const QRectF& window,
                                                      const Overlays& overlays) {
    const World& world = *playback_.world();
    std::vector<sim::AgentView> notable;
    std::vector<QColor> teams;
    std::vector<Specks> specks;
    painter.setRenderHint(QPainter::Antialiasing, world.agent_count() < large_crowd);
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        const double reach = agent.radius * view.zoom() * 2 + 4;
        while (teams.size() <= agent.team_index) teams.push_back(series_colour(teams.size()));
        if (is_notable(agent, overlays)) {
            notable.push_back(agent);
        } else if (!agent.joints.empty() ||
                   window.adjusted(-reach, -reach, reach, reach).contains(view(agent.position))) {
            if (world.agent_count() < large_crowd || agent.radius * view.zoom() > speck_radius || agent.destroyed ||
                !agent.joints.empty()) {
                paint_agent(painter, view, agent, body_colour(agent, teams[agent.team_index]));
                continue;
            }
            specks.resize(teams.size());
            specks[agent.team_index].add(view(agent.position), view.direction(agent.forward));
        }
    }
    for (std::size_t team = 0; team < specks.size(); ++team) specks[team].paint(painter, teams[team]);
    painter.setRenderHint(QPainter::Antialiasing);
    // Destroyed agents are drawn first, under the others.
    std::ranges::stable_partition(notable, &sim::AgentView::destroyed);
    return notable;
}

void WorldPainter::paint_captions(QPainter& painter, const Projection& view, CaptionSpace& space,
                                  const Overlays& overlays, std::span<const sim::AgentView> notable,
                                  const std::function<void()>& name_things) {
    const World& world = *playback_.world();
    const bool overlaid = overlays.need_annotations() || overlays.paths || overlays.joints;
    const auto agents = overlaid ? overlaid_agents(world, overlays) : std::vector<sim::AgentView>();
    paint_overlays(painter, view, overlays, agents);

    std::vector<sim::AgentView> in_order(notable.begin(), notable.end());
    std::ranges::sort(in_order, {}, &sim::AgentView::handle);
    for (const sim::AgentView& agent : in_order) {
        space.take(figure_area(view, agent));
        for (const body::Joint& joint : agent.joints) {
            const double radius = joint.radius * view.zoom() + 2;
            space.take({view(joint.position) - QPointF(radius, radius), QSizeF(radius, radius) * 2});
        }
    }
    if (world.dimensions() == 3) paint_axes(painter, view.viewpoint, space);
    paint_winner(painter, world, space);
    // At the first tick they would have nothing to say, and would hide the scene while it is being edited.
    if (overlays.cards && world.ticks() > 0)
        paint_cards(painter, in_order, playback_.things(), overlays.watched, space);
    name_things();
    if (overlays.labels) paint_labels(painter, view, in_order, playback_.things(), overlays.watched, space);
    if (overlays.labels && overlays.patrols && world.ticks() == 0) {
        for (const auto& route : world.routes()) name_patrol_route(painter, view, *route, space);
    }
    paint_overlay_names(painter, view, overlays, agents, space);
    paint_hits(painter, view);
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
    const auto is_working = [&](SlotId slot) {
        for (std::size_t i = 0; i < agent.mind->running_count(); ++i) {
            if ((*agent.domain)[agent.mind->running(i).action()].slot == slot) return true;
        }
        return false;
    };
    std::vector<LimbState> states;
    for (const sim::PartView& part : agent.parts) {
        states.push_back({part.state.index(), part.health, is_working(SlotId(states.size()))});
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
    for (const DamageNumber& hit : hits_) {
        const double age =
            static_cast<double>(playback_.tick() - hit.tick) / playback_.world()->tick_rate() / hit_seconds;
        const auto victim = playback_.world()->agent(hit.victim);
        if (age >= 1 || !victim) continue;
        const QPointF drift((hit.tick % 2 == 0 ? 1 : -1) * (victim->radius * view.zoom() * 1.3 + 14 + 12 * age),
                            8 - 26 * age);
        painter.setPen(colour(hit.amount < 0 ? ColourId::good : ColourId::warning, 1 - age * age));
        const float size = std::abs(hit.amount);
        painter.drawText(QRectF(view(victim->position) + drift - QPointF(40, 10), QSizeF(80, 20)), Qt::AlignCenter,
                         (hit.amount < 0 ? "+" : "−") + QString::number(size, 'f', size < 1 ? 1 : 0));
    }
}

}  // namespace ploy::editor
