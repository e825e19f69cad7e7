#pragma once

#include <map>
#include <set>
#include <vector>

#include "ploy/search/plan.hpp"

namespace ploy::editor {

using ThingFacts = std::map<std::pair<Thing, FactId>, double>;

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
    /// The plan's own steps, which after a break are not the answer's.
    std::vector<Step> steps;
    /// What the steps so far have made of things' facts.
    ThingFacts thing_facts;
    bool operator==(const StepFocus&) const = default;
};

}  // namespace ploy::editor
