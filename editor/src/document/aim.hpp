#pragma once

#include "ploy/core/diagnostic.hpp"

namespace ploy::editor {

/// What a point of a view stands for in the file.
struct Aim {
    Path path;
    /// Nothing is there. `path` is only what a new item would go into, such as the scene round the floor.
    bool is_background = false;
};

}  // namespace ploy::editor
