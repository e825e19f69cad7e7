#pragma once

#include "inspector/field.hpp"

namespace ploy::editor {

/// Puts a plot that can be edited over the list of a curve's points.
void adapt_curve_form(std::vector<Field>& form);

}  // namespace ploy::editor
