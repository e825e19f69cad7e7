#include "session/scene_start.hpp"

#include "document/names_in_scope.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {

const model::Scene* scene_planned_in(const model::Document& file, const AnalysisRequest& request) {
    return !file.thing_types.empty() && request.scene && *request.scene < file.scenes.size()
               ? &file.scenes[*request.scene]
               : nullptr;
}

const model::Spawn* spawn_planned_from(const model::Document& file, const AnalysisRequest& request) {
    const model::Scene* scene = scene_planned_in(file, request);
    if (scene == nullptr || !request.spawn) return nullptr;
    const std::size_t asked = *request.spawn;
    const std::string first = file.agents.empty() ? "" : file.agents.front().name;
    const std::string& agent = find_named(file.agents, request.agent) != nullptr ? request.agent : first;
    const auto is_of_agent = [&](const model::Spawn& spawn) {
        return file.agents.empty() || spawn.agent.value_or(first) == agent;
    };
    if (asked < scene->spawns.size() && is_of_agent(scene->spawns[asked])) return &scene->spawns[asked];
    const auto found = std::ranges::find_if(scene->spawns, is_of_agent);
    return found != scene->spawns.end() ? &*found : nullptr;
}

model::Coordinates position_planned_from(const model::Document& file, const AnalysisRequest& request) {
    const model::Spawn* spawn = spawn_planned_from(file, request);
    return request.position.value_or(
        (spawn != nullptr ? spawn->position : std::nullopt).value_or(model::Coordinates{0, 0}));
}

}  // namespace ploy::editor
