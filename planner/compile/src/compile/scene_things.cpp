#include "compile/scene_things.hpp"

#include <algorithm>
#include <charconv>

#include "compile/checks.hpp"
#include "compile/symbols.hpp"
#include "compile/vocabulary.hpp"

namespace ploy::detail {

SceneThings::SceneThings(const model::Document& document, const model::Scene& scene) {
    for (const model::SceneThing& thing : scene.things)
        groups_.try_emplace(thing.name, Group{&thing.type, thing.count.value_or(1)});
    if (std::ranges::none_of(document.agents, [](const model::Agent& agent) { return agent.thing_type.has_value(); }))
        return;
    for (const model::Spawn& spawn : scene.spawns) {
        const model::Agent* agent =
            spawn.agent ? text::item_named(document.agents, *spawn.agent) : document.agents.data();
        if (agent && agent->thing_type)
            groups_.try_emplace(spawn.name, Group{&*agent->thing_type, spawn.count.value_or(1)});
    }
}

const std::string* SceneThings::type_of(std::string_view name) const {
    if (const Group* whole = look_up(groups_, name)) return whole->type;
    const std::size_t mark = name.rfind('#');
    const Group* group = look_up(groups_, name.substr(0, mark));
    if (!group || group->count < 2) return nullptr;
    int number = 0;
    std::from_chars(name.data() + mark + 1, name.data() + name.size(), number);
    return number >= 1 && number <= group->count && name.substr(mark + 1) == std::to_string(number) ? group->type
                                                                                                    : nullptr;
}

std::string SceneThings::by_type(std::string_view name) const {
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        if (const std::string* type = type_of(name.substr(0, dot))) return *type + std::string(name.substr(dot));
    }
    return std::string(name);
}

void check_thing_facts(std::span<const model::Assignment> set, const std::string& type, const DomainData& domain,
                       const Path& path, Reporter& reporter) {
    const ThingTypeId* id = look_up(domain.thing_type_ids, type);
    if (!id) return;
    for (const auto& [name, literal] : set) {
        const FactId* fact = look_up(domain.fact_ids, std::string(type).append(".").append(name));
        if (!fact) {
            std::vector<std::string_view> known;
            for (const FactId own : domain.thing_types[id->index()].facts)
                known.push_back(std::string_view(domain.facts[own.index()].name).substr(type.size() + 1));
            reporter.key_error(path / name, "the thing type " + text::quote(type) + " has no fact " +
                                                text::quote(name) +
                                                reporter.suggest(name, known, "add it to that type's `facts`"));
        } else if (const FactInfo& info = domain.facts[fact->index()]; !lacks_values(info.values)) {
            if (const auto value = value_of(info, literal); !value)
                reporter.error(path / name, value.error().message());
        }
    }
}

void check_things(const model::Scene& scene, const DomainData* domain, const Path& path, Reporter& reporter) {
    const Path list = path / "things";
    check_names(names_of(scene.things), list, "thing", NameRule::any_text, reporter);
    std::size_t total = 0;
    for (std::size_t i = 0; domain && i < scene.things.size() && !reporter.full(); ++i) {
        const model::SceneThing& thing = scene.things[i];
        total += static_cast<std::size_t>(std::max(thing.count.value_or(1), 0));
        if (total > limits::things) {
            return reporter.error(list / i, "with this, the scene passes the limit of " +
                                                std::to_string(limits::things) + " things; use fewer");
        }
        if (!domain->thing_type_ids.contains(thing.type)) {
            reporter.unknown(list / i / "type", "there is no thing type", thing.type, domain->thing_types,
                             "add it to `thing_types`");
        }
        if (domain->vocabulary->slots.contains(thing.name))
            reporter.error(list / i / "name", "this is also the name of a slot; rename one of them");
        if (!thing.set.empty()) check_thing_facts(thing.set, thing.type, *domain, list / i / "set", reporter);
    }
}

}  // namespace ploy::detail
