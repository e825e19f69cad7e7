#pragma once

#include <optional>
#include <string>

#include "compile/reporter.hpp"
#include "domain/domain_data.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

/// The things of one scene by name, with the spawns whose agents are things to others.
class SceneThings {
public:
    /// Both must outlive it.
    SceneThings(const model::Document& document, const model::Scene& scene);

    /// The type of a thing, a group, or one of a group such as `tree#3`. Null if there is none.
    [[nodiscard]] const std::string* type_of(std::string_view name) const;
    /// `north.dig` as a Domain has it: `mine.dig`. Any other name comes back as it is.
    [[nodiscard]] std::string by_type(std::string_view name) const;

private:
    struct Group {
        const std::string* type = nullptr;
        int count = 1;
    };

    std::unordered_map<std::string_view, Group> groups_;
};

/// Checks the names, types and facts of a scene's things. `domain` is any agent's, or null if none compiled.
void check_things(const model::Scene& scene, const DomainData* domain, const Path& path, Reporter& reporter);

/// Checks assignments to the facts of a thing of the named type. `path` leads to the `set`.
void check_thing_facts(std::span<const model::Assignment> set, const std::string& type, const DomainData& domain,
                       const Path& path, Reporter& reporter);

}  // namespace ploy::detail
