#pragma once

#include "ploy/model/diagnostic.hpp"

namespace ploy::editor {

/// The result of a hit test: the item in the file that a point of a view stands for.
struct ItemHit {
    Path path;
    /// No item is there. `path` is the one that a new item would be added to, such as the scene for a click on the
    /// floor.
    bool is_background = false;
};

}  // namespace ploy::editor
