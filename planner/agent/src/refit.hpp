#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ploy/agent/build_cache.hpp"

namespace ploy::detail {

/// How a build differs from the agent of its name in its own file.
struct Refit {
    struct Fitting {
        std::string slot;
        std::optional<std::string> part;
        bool operator==(const Fitting&) const = default;
    };
    /// A top-level action or goal that was added or removed.
    struct Choice {
        std::string name;
        bool present = false;
        bool operator==(const Choice&) const = default;
    };

    std::string agent;
    std::vector<Fitting> parts;
    std::vector<Choice> actions;
    std::vector<Choice> goals;
    bool operator==(const Refit&) const = default;
};

/// The document's agent of this name, or its implicit one. Null if it has neither.
[[nodiscard]] const model::Agent* written_agent(const model::Document& document, std::string_view name);
[[nodiscard]] Refit refit_of(const model::Document& document, const model::Agent& built);
/// The document's agent with the same changes, but for those to actions and goals that it lacks. Fails if it lacks a
/// slot to which a part was fitted.
[[nodiscard]] Result<model::Agent> refitted(const model::Document& document, const Refit& refit);

}  // namespace ploy::detail
