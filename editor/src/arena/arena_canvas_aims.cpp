#include <algorithm>

#include "arena/arena_canvas.hpp"

namespace ploy::editor {
namespace {

constexpr double aim_pixels = 7;

}  // namespace

std::string ArenaCanvas::agent_at(QPointF pixel) const {
    const World* world = playback_.world();
    const Projection view = projection();
    std::string_view found;
    double nearest = aim_pixels;
    for (std::size_t i = 0; world != nullptr && i < world->agent_count(); ++i) {
        const sim::AgentView agent = world->agent_at(i);
        const double gap = QLineF(pixel, view(agent.position)).length() - agent.radius * view.zoom();
        if (gap >= nearest) continue;
        nearest = gap;
        found = agent.name;
    }
    return std::string(found);
}

std::optional<Aim> ArenaCanvas::aim_at_spawn_of(const std::string& agent) const {
    const auto spawns = names_in(session_.document().at(scene_ / "spawns"));
    auto spawn = std::ranges::find(spawns, agent);
    // One of a group, such as `fish#12`.
    if (spawn == spawns.end()) spawn = std::ranges::find(spawns, agent.substr(0, agent.rfind('#')));
    if (spawn == spawns.end()) return std::nullopt;
    return Aim{scene_ / "spawns" / static_cast<std::size_t>(spawn - spawns.begin())};
}

void ArenaCanvas::select_spawn_of(const std::string& agent) {
    Document& document = session_.document();
    if (scene_ == Path() || !scene_.contains(document.current())) return;
    if (const auto spawn = aim_at_spawn_of(agent)) document.select({spawn->path});
}

std::optional<Aim> ArenaCanvas::aim_at(QPointF pixel) const {
    if (scene_ == Path()) return std::nullopt;
    if (const std::string agent = agent_at(pixel); !agent.empty()) return aim_at_spawn_of(agent);
    Aim aim{scene_, true};
    double nearest = aim_pixels / zoom();
    for (const SceneShape& shape : shapes()) {
        const double distance = shape.distance(to_world(pixel));
        // Once the scene has begun, nothing is drawn where a spawn was.
        if (distance > nearest || (shape.is_spawn && !is_editable())) continue;
        nearest = distance;
        aim = {shape.item};
    }
    return aim;
}

std::optional<Aim> ArenaCanvas::aim_of_keys() const {
    if (scene_ == Path()) return std::nullopt;
    if (!is_editable() && !playback_.selected().empty()) return aim_at_spawn_of(playback_.selected());
    const Path current = session_.document().current();
    return owner_of(current) == scene_ ? Aim{current} : Aim{scene_, true};
}

}  // namespace ploy::editor
