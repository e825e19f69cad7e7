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
    /// Where the name of a thing ends in such a name. Nothing if it starts with none.
    [[nodiscard]] std::optional<std::size_t> end_of_thing(std::string_view name) const;
    [[nodiscard]] bool is_group(std::string_view name) const;
    [[nodiscard]] bool is_member_of_group(std::string_view name) const;
    [[nodiscard]] const model::Scene& scene() const { return scene_; }

private:
    struct Group {
        const std::string* type = nullptr;
        int count = 1;
    };

    const model::Scene& scene_;
    std::unordered_map<std::string_view, Group> groups_;
};

/// Why the name of a thing's fact, action or goal is wrong. Empty if it is right, or does not look meant as one.
[[nodiscard]] std::string fault_of_thing_item(std::string_view name, model::Refers refers, const DomainData& domain,
                                              const SceneThings& things, Reporter& reporter);
/// Whether some thing type has a fact, an action or a goal named as what follows the first dot, and no slot is named
/// as what comes before.
[[nodiscard]] bool looks_like_thing_item(std::string_view name, model::Refers refers, const DomainData& domain);

/// Checks the names, types and facts of a scene's things. `domain` is any agent's, or null if none compiled.
void check_things(const SceneThings& things, const DomainData* domain, const Path& path, Reporter& reporter);

/// Checks assignments to the facts of a thing of the named type. `path` leads to the `set`.
void check_thing_facts(std::span<const model::Assignment> set, const std::string& type, const DomainData& domain,
                       const Path& path, Reporter& reporter);

}  // namespace ploy::detail
