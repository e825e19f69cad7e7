#pragma once

#include <map>
#include <vector>

#include "ploy/model/diagnostic.hpp"

namespace ploy::editor {

/// Where stepping through a plan has got to, as places in the open file.
struct StepFocus {
    /// The plan's actions in order, and then its goal.
    std::vector<Path> items;
    /// An index into `items`.
    std::size_t position = 0;
    /// Whether each condition of that item holds.
    std::map<Path, bool> conditions;
    bool operator==(const StepFocus&) const = default;
};

}  // namespace ploy::editor
