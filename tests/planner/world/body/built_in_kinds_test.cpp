#include "ploy/model/detail/built_in_kinds.hpp"

#include <gtest/gtest.h>

#include <set>

#include "ploy/body/builtins.hpp"
#include "ploy/model/detail/memory_kinds.hpp"

namespace ploy::test {
namespace {

TEST(BuiltInKinds, AreTheRegistrysTargetsAndSensesWithTheirParameters) {
    const auto line = [](Role role, std::string_view kind, std::string_view parameter, bool required) {
        return std::string(to_string(role)) + ' ' + std::string(kind) + ' ' + std::string(parameter) +
               (required ? " (required)" : "");
    };
    const Registry registry = builtin_registry();
    std::set<std::string> described;
    for (const ComponentSpec& spec : registry.all()) {
        if (spec.role != Role::target && spec.role != Role::sense) continue;
        // These are the game's own names, unless the agent has `perception`.
        if (model::find_memory_kind(spec.role, spec.kind)) continue;
        described.insert(line(spec.role, spec.kind, "", false));
        for (const ParameterSpec& one : spec.parameters)
            described.insert(line(spec.role, spec.kind, one.name, one.required));
    }
    std::set<std::string> listed;
    for (const auto& [role, kind, required, optional] : model::built_in_kinds()) {
        listed.insert(line(role, kind, "", false));
        for (const std::string_view name : required) listed.insert(line(role, kind, name, true));
        for (const std::string_view name : optional) listed.insert(line(role, kind, name, false));
    }
    EXPECT_EQ(listed, described) << "Bring planner/model/src/built_in_kinds.cpp up to date";
}

}  // namespace
}  // namespace ploy::test
