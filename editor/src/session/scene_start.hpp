#pragma once

#include "ploy/model/document.hpp"

/// Where plans about the file start from, when it has things.
namespace ploy::editor {

struct AnalysisRequest;

/// The scene whose things the request plans among. Null in a file with no thing types, or no scenes.
[[nodiscard]] const model::Scene* scene_planned_in(const model::Document& file, const AnalysisRequest& request);
/// The request's spawn if that is of its agent, or else the scene's first that is. Null if there is none.
[[nodiscard]] const model::Spawn* spawn_planned_from(const model::Document& file, const AnalysisRequest& request);
/// The request's own position, or else its spawn's, or else the origin.
[[nodiscard]] model::Coordinates position_planned_from(const model::Document& file, const AnalysisRequest& request);

}  // namespace ploy::editor
