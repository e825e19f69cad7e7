#pragma once

#include "compile/translator.hpp"
#include "ploy/model/key_table.hpp"
#include "ploy/model/registry.hpp"

namespace ploy::detail {

/// Holds components against their descriptions in a registry.
class ComponentChecker {
public:
    /// Without a registry nothing is checked. Without a scope, as for a scene's objects, no names are.
    ComponentChecker(const Registry* registry, Reporter& reporter, Scope* scope = nullptr, SlotId self = {})
        : registry_(registry), reporter_(reporter), scope_(scope), self_(self) {}

    /// Checks the components among a record's own keys.
    void check_all(model::ConstRef record, const Path& path);

private:
    void check(const model::Component& component, Role role, const Path& path);
    void check_members(const Value& object, std::span<const ParameterSpec> specs, std::string_view owner,
                       const Path& path);
    void check_parameter(const Value& value, const ParameterSpec& spec, const Path& path);
    void check_item(const Value& value, const ParameterSpec& spec, const Path& path);
    void check_number(double number, const ParameterSpec& spec, const Path& path);
    void check_text(std::string_view text, const ParameterSpec& spec, const Path& path);

    const Registry* registry_;
    Reporter& reporter_;
    Scope* scope_;
    SlotId self_;
};

/// The action that a name means where `self` is that slot: not valid if only other builds have it, and nothing,
/// with an error, if none does.
std::optional<ActionId> resolve_action(Scope& scope, std::string_view name, SlotId self, const Path& path);

}  // namespace ploy::detail
