#pragma once

#include "inspector/field.hpp"

namespace ploy::editor {

/// Makes a check's form one about a plan until a scene is chosen, and gives its assertions a picker for their subject.
void adapt_check_form(std::vector<Field>& form);
[[nodiscard]] Value starting_assertion(const model::Scene& scene);

}  // namespace ploy::editor
