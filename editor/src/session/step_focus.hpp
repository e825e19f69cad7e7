#pragma once

#include <map>
#include <set>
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
    /// What the parts' states do not enable at that step.
    std::set<Path> disabled;
    bool operator==(const StepFocus&) const = default;
};

}  // namespace ploy::editor
