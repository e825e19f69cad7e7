#include "arena/edit_impact.hpp"

#include <algorithm>

namespace ploy::editor {
namespace {

using NameList = std::vector<std::string_view>;

template <class Items>
void list_names(NameList& names, const Items& items) {
    for (const auto& item : items) names.emplace_back(item.name);
}

/// Of a document, a part or a thing type.
template <class Owner>
void list_behaviour(NameList& names, const Owner& owner) {
    list_names(names, owner.facts);
    list_names(names, owner.actions);
    list_names(names, owner.goals);
    for (const model::Fact& fact : owner.facts) names.insert(names.end(), fact.values.begin(), fact.values.end());
}

/// The names by which an agent's state is matched when its behaviour is reloaded, sorted.
NameList carried_names(const model::Document& document) {
    NameList names;
    list_behaviour(names, document);
    list_names(names, document.parts);
    list_names(names, document.agents);
    for (const model::Part& part : document.parts) {
        list_behaviour(names, part);
        list_names(names, part.states);
    }
    list_names(names, document.thing_types);
    for (const model::ThingType& type : document.thing_types) list_behaviour(names, type);
    for (const model::ValueList& list : document.lists)
        names.insert(names.end(), list.values.begin(), list.values.end());
    for (const model::Agent& agent : document.agents) list_names(names, agent.slots);
    std::ranges::sort(names);
    return names;
}

}  // namespace

EditImpact impact_of_edit(const model::Document& before, const model::Document& after, std::size_t scene) {
    const auto played = [scene](const model::Document& file) {
        return scene < file.scenes.size() ? file.scenes[scene] : model::Scene();
    };
    const NameList old_names = carried_names(before);
    const NameList new_names = carried_names(after);
    if (played(before) != played(after) || (old_names.size() == new_names.size() && old_names != new_names))
        return EditImpact::restart;
    const auto behaviour = [](const model::Document& file) {
        return std::tie(file.facts, file.actions, file.goals, file.parts, file.agents, file.thing_types, file.lists,
                        file.curves);
    };
    return behaviour(before) == behaviour(after) ? EditImpact::nothing : EditImpact::behaviour;
}

}  // namespace ploy::editor
