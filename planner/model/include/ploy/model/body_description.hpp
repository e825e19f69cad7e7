#pragma once

#include <string>
#include <vector>

namespace ploy {

/// What explanations need to know of whatever gives agents their bodies. That layer fills it in, in the Registry.
struct BodyDescription {
    /// A top-level number with one of these names is read by the body, and so is not unused.
    std::vector<std::string> stats;
    /// A kind of `body` component, and its parameter that says when the agent is destroyed. Empty if there is none.
    std::string fatal_kind;
    std::string fatal_parameter;
};

}  // namespace ploy
