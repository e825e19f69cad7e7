#include <algorithm>

#include "arena/arena_canvas.hpp"

namespace ploy::editor {
namespace {

constexpr double hit_pixels = 7;

}  // namespace

std::string ArenaCanvas::agent_at(QPointF pixel) const {
    const World* world = playback_.world();
    const Projection view = projection();
    std::string_view found;
    double nearest = hit_pixels;
    for (std::size_t i = 0; world != nullptr && i < world->agent_count(); ++i) {
        const sim::AgentView agent = world->agent_at(i);
        const double gap = QLineF(pixel, view(agent.position)).length() - agent.radius * view.zoom();
        if (gap >= nearest) continue;
        nearest = gap;
        found = agent.name;
    }
    return std::string(found);
}

std::optional<ItemHit> ArenaCanvas::spawn_item_of(const std::string& agent) const {
    const auto spawns = names_in(session_.document().at(scene_ / "spawns"));
    auto spawn = std::ranges::find(spawns, agent);
    // One of a group, such as `fish#12`.
    if (spawn == spawns.end()) spawn = std::ranges::find(spawns, agent.substr(0, agent.rfind('#')));
    if (spawn == spawns.end()) return std::nullopt;
    return ItemHit{scene_ / "spawns" / static_cast<std::size_t>(spawn - spawns.begin())};
}

void ArenaCanvas::select_spawn_of(const std::string& agent) {
    EditorDocument& document = session_.document();
    if (scene_ == Path() || !scene_.contains(document.current())) return;
    if (const auto spawn = spawn_item_of(agent)) document.select({spawn->path});
}

std::optional<ItemHit> ArenaCanvas::item_at(QPointF pixel) const {
    if (scene_ == Path()) return std::nullopt;
    if (const std::string agent = agent_at(pixel); !agent.empty()) return spawn_item_of(agent);
    if (const Path thing = item_of(thing_at(pixel)); thing != Path()) return ItemHit{thing};
    ItemHit hit{scene_, true};
    double nearest = hit_pixels / zoom();
    for (const SceneShape& shape : shapes()) {
        const double distance = shape.distance(to_world(pixel));
        // Once the scene has begun, nothing is drawn where a spawn was.
        if (distance > nearest || ((shape.is_spawn || shape.is_thing) && !is_editable())) continue;
        nearest = distance;
        hit = {shape.item};
    }
    return hit;
}

std::optional<ItemHit> ArenaCanvas::item_for_keys() const {
    if (scene_ == Path()) return std::nullopt;
    if (!is_editable() && !playback_.selected().empty()) return spawn_item_of(playback_.selected());
    const Path current = session_.document().current();
    return owner_of(current) == scene_ ? ItemHit{current} : ItemHit{scene_, true};
}

}  // namespace ploy::editor
