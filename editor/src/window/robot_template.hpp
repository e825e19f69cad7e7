#pragma once

#include "ploy/model/document.hpp"

namespace ploy::editor {

/// A small robot that works, with a target to practise on: what New Robot starts from.
[[nodiscard]] model::Document robot_template();

}  // namespace ploy::editor
