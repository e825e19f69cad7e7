#include "compile/scene_things.hpp"

#include <algorithm>
#include <charconv>

#include "compile/checks.hpp"
#include "compile/symbols.hpp"
#include "compile/vocabulary.hpp"

namespace ploy::detail {
namespace {

using text::quote;

/// Of a type's facts, actions or goals, without the type's.
std::vector<std::string_view> own_names(const DomainData& domain, const ThingTypeInfo& type, model::Refers refers) {
    std::vector<std::string_view> names;
    const auto add = [&](const auto& ids, const auto& items) {
        for (const auto id : ids)
            names.push_back(std::string_view(items[id.index()].name).substr(type.name.size() + 1));
    };
    if (refers == model::Refers::fact) add(type.facts, domain.facts);
    if (refers == model::Refers::action) add(type.actions, domain.actions);
    if (refers == model::Refers::goal) add(type.goals, domain.goals);
    return names;
}

std::string fault_of_own_name(std::string_view name, model::Refers refers, const DomainData& domain,
                              const ThingTypeInfo& type, Reporter& reporter) {
    const std::vector<std::string_view> known = own_names(domain, type, refers);
    if (std::ranges::count(known, name) > 0) return {};
    if (std::string fault = whole_family_fault(known, name); !fault.empty()) return fault;
    const std::string what = refers == model::Refers::fact     ? "fact"
                             : refers == model::Refers::action ? "action"
                                                               : "goal";
    return "the thing type " + quote(type.name) + " has no " + what + ' ' + quote(name) +
           reporter.suggest(name, known, "add it to that type's `" + what + "s`");
}

}  // namespace

SceneThings::SceneThings(const model::Document& document, const model::Scene& scene) : scene_(scene) {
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
    return is_member_of_group(name) ? look_up(groups_, name.substr(0, name.rfind('#')))->type : nullptr;
}

bool SceneThings::is_member_of_group(std::string_view name) const {
    const std::size_t mark = name.rfind('#');
    const Group* group = mark == std::string_view::npos ? nullptr : look_up(groups_, name.substr(0, mark));
    if (!group || group->count < 2) return false;
    int number = 0;
    std::from_chars(name.data() + mark + 1, name.data() + name.size(), number);
    return number >= 1 && number <= group->count && name.substr(mark + 1) == std::to_string(number);
}

bool SceneThings::is_group(std::string_view name) const {
    const Group* group = look_up(groups_, name);
    return group && group->count > 1;
}

std::optional<std::size_t> SceneThings::end_of_thing(std::string_view name) const {
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        if (type_of(name.substr(0, dot))) return dot;
    }
    return std::nullopt;
}

std::string SceneThings::by_type(std::string_view name) const {
    const std::optional<std::size_t> dot = end_of_thing(name);
    return dot ? *type_of(name.substr(0, *dot)) + std::string(name.substr(*dot)) : std::string(name);
}

bool looks_like_thing_item(std::string_view name, model::Refers refers, const DomainData& domain) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || domain.vocabulary->slots.contains(name.substr(0, dot))) return false;
    return std::ranges::any_of(domain.thing_types, [&](const ThingTypeInfo& type) {
        return std::ranges::count(own_names(domain, type, refers), name.substr(dot + 1)) > 0;
    });
}

std::string fault_of_thing_item(std::string_view name, model::Refers refers, const DomainData& domain,
                                const SceneThings& things, Reporter& reporter) {
    const std::optional<std::size_t> dot = things.end_of_thing(name);
    if (!dot) {
        const std::string_view head = name.substr(0, name.find('.'));
        if (!looks_like_thing_item(name, refers, domain)) return {};
        if (domain.thing_type_ids.contains(head))
            return quote(head) + " is a thing type; put the name of one of the scene's things before the dot";
        if (const std::string_view group = head.substr(0, head.rfind('#')); things.is_group(group))
            return "the group " + quote(group) + " has no member " + quote(head) +
                   "; they are numbered from 1 to its `count`";
        return quote(things.scene().name) + " has no thing " + quote(head) +
               reporter.suggest(head, things.scene().things, "add it to that scene's `things`");
    }
    const std::string thing(name.substr(0, *dot));
    const ThingTypeId* id = look_up(domain.thing_type_ids, *things.type_of(thing));
    if (!id) return {};
    if (things.is_group(thing))
        return quote(thing) + " is a group; name one of its members, as in " +
               quote(thing + "#1" + std::string(name.substr(*dot)));
    const ThingTypeInfo& type = domain.thing_types[id->index()];
    if (!type.known && refers != model::Refers::fact)
        return quote(domain.agent.name) + " does not know of any " + quote(type.name) + "; add that to its `knows`";
    return fault_of_own_name(name.substr(*dot + 1), refers, domain, type, reporter);
}

void check_thing_facts(std::span<const model::Assignment> set, const std::string& type, const DomainData& domain,
                       const Path& path, Reporter& reporter) {
    const ThingTypeId* id = look_up(domain.thing_type_ids, type);
    if (!id) return;
    for (const auto& [name, literal] : set) {
        const FactId* fact = look_up(domain.fact_ids, std::string(type).append(".").append(name));
        if (!fact) {
            reporter.key_error(path / name, fault_of_own_name(name, model::Refers::fact, domain,
                                                              domain.thing_types[id->index()], reporter));
        } else if (const FactInfo& info = domain.facts[fact->index()]; !lacks_values(info.values)) {
            if (const auto value = value_of(info, literal); !value)
                reporter.error(path / name, value.error().message());
        }
    }
}

void check_things(const SceneThings& things, const DomainData* domain, const Path& path, Reporter& reporter) {
    const model::Scene& scene = things.scene();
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
        if (things.is_member_of_group(thing.name))
            reporter.error(list / i / "name", "a group has a member of this name; rename one of them");
        if (!thing.set.empty()) check_thing_facts(thing.set, thing.type, *domain, list / i / "set", reporter);
    }
}

}  // namespace ploy::detail
