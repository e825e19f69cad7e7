#include "ploy/model/detail/memory_kinds.hpp"

#include <algorithm>

namespace ploy::model {
namespace {

using Type = ParameterType;

std::vector<ParameterSpec> memory_filter() {
    return {{"tag", Type::text,
             "An agent's kind, spawn or team, a thing's type, or a noise's tag. Left out, all count.", "tag"},
            {.name = "team",
             .type = Type::choice,
             .help = "Which agents count.",
             .fallback = "any",
             .choices = {"any", "enemies", "allies"}},
            {.name = "by",
             .type = Type::choice,
             .help = "How the latest sign must have come.",
             .fallback = "any",
             .choices = {"any", "seen", "heard", "told"}},
            {"noticed", Type::flag, "Only those count of which its awareness has reached 1.", "", false}};
}

ComponentSpec memory_sense(const char* kind, const char* help, const char* unit) {
    ComponentSpec spec{Role::sense, kind, help, memory_filter()};
    spec.parameters.insert(
        spec.parameters.end(),
        {{"above", Type::quantity, "A bool is true above this. With neither limit, it is true above 0.", unit},
         {"below", Type::quantity, "A bool is true below this.", unit},
         {.name = "bands",
          .help = "For an enum: the readings, rising, at which each later value begins.",
          .unit = unit,
          .list = true},
         {"step",
          Type::number,
          "An int counts steps of this size, rounded up; a float is rounded up to one.",
          unit,
          {},
          1e-6},
         {"margin", Type::number, "How far past a boundary the reading must go before the fact changes.", unit, 0, 0}});
    return spec;
}

ComponentSpec last_known_target() {
    ComponentSpec spec{Role::target, "last_known",
                       "The place of the latest sign among the memories that fit. It needs `perception`.",
                       memory_filter()};
    spec.parameters.insert(
        spec.parameters.end(),
        {{"spread", Type::quantity,
          "Only on an action's own `target`. To search: a spot this near the place, and another after each action "
          "there.",
          "units", 0, 0},
         {"within", Type::quantity, "Only on an action's own `target`. It has got there this near.", "units", 0.1, 0},
         {"as_near_as_possible", Type::flag,
          "Where it cannot get `within`, it goes as near as it can, and that counts as there.", "", false}});
    return spec;
}

}  // namespace

std::span<const ComponentSpec> memory_kinds() {
    static const std::vector<ComponentSpec> kinds{
        memory_sense("awareness",
                     "The highest awareness, from 0 to 1, of the memories that fit. It needs `perception`.", ""),
        memory_sense("confidence",
                     "The highest confidence, from 0 to 1, of the memories that fit. It needs `perception`.", ""),
        memory_sense("since_noticed",
                     "The time since the latest sign among the memories that fit. With none, a million. It needs "
                     "`perception`.",
                     "s"),
        last_known_target()};
    return kinds;
}

const ComponentSpec* find_memory_kind(Role role, std::string_view kind) {
    const std::span<const ComponentSpec> kinds = memory_kinds();
    const auto found = std::ranges::find(kinds, kind, &ComponentSpec::kind);
    return found != kinds.end() && found->role == role ? &*found : nullptr;
}

}  // namespace ploy::model
