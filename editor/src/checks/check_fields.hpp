#pragma once

#include "inspector/field.hpp"

namespace ploy::editor {

/// The form of a check, which is `plan_fields` until a scene is chosen. `event_fields` are those of a scene's event.
[[nodiscard]] std::vector<Field> fields_of_check(std::vector<Field> plan_fields, std::vector<Field> event_fields);
[[nodiscard]] Value starting_assertion(const model::Scene& scene);

}  // namespace ploy::editor
