#pragma once

#include <string_view>

#include "compile/reporter.hpp"
#include "compile/scene_things.hpp"
#include "compile/translator.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/key_table.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Checks all that does not depend on which agent reads it: names, ranges, and lists that refer to neighbours.
void check_declarations(const model::Document& document, Reporter& reporter);
void check_agent_declaration(const model::Agent& agent, const Path& path, Reporter& reporter);

enum class NameRule { identifier, any_text };

/// Reports names that are empty, repeated or against the rule. `what` is a noun such as "fact".
void check_names(std::span<const std::string_view> names, const Path& list, std::string_view what, NameRule rule,
                 Reporter& reporter, std::string_view key = "name");

/// Holds the numbers and points of a record, and of all that are in it, against the table of keys.
void check_ranges(model::ConstRef record, const Path& path, Reporter& reporter);

/// Checks that a check has only the keys of its own sort, about a plan or about a scene.
void check_keys_of_check(const model::Check& check, const Path& path, Reporter& reporter);
/// Checks all that does not depend on the agent's build. Gives the spawn that it is about, or null.
const model::Spawn* check_assertion(const model::Assertion& assertion, const model::Scene& scene, const Path& path,
                                    Reporter& reporter);
/// These are warnings: they make the check fail, and do not stop the file from being used.
void check_assertion_names(const model::Assertion& assertion, const Domain& domain, const SceneThings& things,
                           const Path& path, Reporter& reporter);

/// Holds the components among a record's own keys against their descriptions. Without a scope, as for a scene's
/// objects, the names in their parameters are not checked.
void check_components(model::ConstRef record, const Path& path, const Registry& registry, Reporter& reporter,
                      Scope* scope = nullptr, Self self = {});
/// The same for one component.
void check_parameters(const model::Component& component, const ComponentSpec& spec, const Path& path, Scope& scope,
                      Self self);
/// Checks the agent's `perception`, and the senses and targets that read its memory.
void check_perception(const DomainData& domain, const Path& agent, Scope& scope);
/// Checks what needs some agent to have `perception`: `tell`, and the senses of thing types' facts.
void check_memory_users(const model::Document& document, Reporter& reporter);
/// Reports each target and sense that looks like a misspelt built-in one. For use without a registry, when any other
/// name must be taken for a game's own.
void check_misspellings(const model::Document& document, Reporter& reporter);

}  // namespace ploy::detail
