#include "document/names_in_scope.hpp"

#include <algorithm>
#include <map>

#include "document/items.hpp"
#include "document/strings.hpp"
#include "document/tree.hpp"

namespace ploy::editor {
namespace {

template <class Item>
const Item* item_enclosing(const std::vector<Item>& items, const Path& place, ItemKind kind) {
    const auto index = last_index(enclosing(place, kind));
    return index && *index < items.size() ? &items[*index] : nullptr;
}

/// The spawn that the assertion or the event at a place is about.
const model::Spawn* spawn_in_check(const model::Document& document, const model::Check& check, const Path& place) {
    const model::Scene* scene = scene_at(document, place);
    const Path item = enclosing(place, ItemKind::check);
    std::string_view name;
    for (std::size_t i = 0; i < check.asserts.size(); ++i) {
        if ((item / "asserts" / i).contains(place)) name = check.asserts[i].agent;
    }
    for (std::size_t i = 0; i < check.events.size(); ++i) {
        if ((item / "events" / i).contains(place)) name = check.events[i].agent;
    }
    if (scene == nullptr) return nullptr;
    const model::Spawn* spawn = find_named(scene->spawns, name);
    return spawn != nullptr ? spawn : find_named(scene->spawns, name.substr(0, name.rfind('#')));
}

/// The agent that a place is about, if it is about one.
const model::Agent* agent_at(const model::Document& document, const Path& place) {
    if (const auto* agent = item_enclosing(document.agents, place, ItemKind::agent)) return agent;
    const std::optional<std::string>* name = nullptr;
    if (const auto* check = item_enclosing(document.checks, place, ItemKind::check)) {
        const model::Spawn* spawn = spawn_in_check(document, *check, place);
        name = spawn != nullptr ? &spawn->agent : &check->agent;
    }
    if (const auto* scene = item_enclosing(document.scenes, place, ItemKind::scene)) {
        const auto* spawn = item_enclosing(scene->spawns, place, ItemKind::spawn);
        if (const auto* event = item_enclosing(scene->events, place, ItemKind::event)) {
            spawn = find_named(scene->spawns, event->agent);
        }
        if (spawn != nullptr) name = &spawn->agent;
    }
    if (name == nullptr || document.agents.empty()) return nullptr;
    return *name ? find_named(document.agents, **name) : &document.agents.front();
}

/// Gathers facts in the order first met. A slot that several agents have gets the states of all its parts.
class FactList {
public:
    void add(KnownFact fact) {
        const auto [entry, fresh] = positions_.try_emplace(fact.name, facts.size());
        if (fresh) return facts.push_back(std::move(fact));
        auto& values = facts[entry->second].values;
        for (std::string& value : fact.values) {
            if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
        }
    }
    void add(const std::string& prefix, const std::vector<model::Fact>& declared) {
        for (const model::Fact& fact : declared) add({prefix + fact.name, fact.type, fact.values, !fact.formula});
    }
    void add_slot(const std::string& slot, const model::Part* part) {
        if (part == nullptr) return add({slot, model::FactType::enumeration, {"empty"}});
        for (const auto& state : part->states) add({slot, model::FactType::enumeration, {state.name}});
        add(slot + '.', part->facts);
        for (const auto& state : part->states) {
            for (const auto& stat : state.stats) add({slot + '.' + stat.name, model::FactType::real, {}, false});
        }
    }

    std::vector<KnownFact> facts;

private:
    std::map<std::string, std::size_t> positions_;
};

}  // namespace

const model::Scene* scene_at(const model::Document& document, const Path& place) {
    const auto* check = item_enclosing(document.checks, place, ItemKind::check);
    if (check != nullptr && check->scene) return find_named(document.scenes, *check->scene);
    return item_enclosing(document.scenes, place, ItemKind::scene);
}

NamesInScope::NamesInScope(const model::Document& document, const Path& place)
    : document_(document), part_(item_enclosing(document.parts, place, ItemKind::part)) {
    if (const auto* agent = agent_at(document, place)) {
        agents_ = {agent};
        return;
    }
    for (const model::Agent& agent : document.agents) {
        const auto fits = [&](const model::Slot& slot) { return slot.part == part_->name; };
        if (part_ == nullptr || std::ranges::any_of(agent.slots, fits)) agents_.push_back(&agent);
    }
}

std::vector<KnownFact> NamesInScope::facts() const {
    FactList list;
    list.add("", document_.facts);
    if (part_ != nullptr) list.add_slot("self", part_);
    for (const QString& stat : stats()) list.add({stat.toStdString(), model::FactType::real, {}, false});
    for (const model::Agent* agent : agents_) {
        for (const model::Slot& slot : agent->slots) {
            list.add_slot(slot.name, slot.part ? find_named(document_.parts, *slot.part) : nullptr);
        }
    }
    return std::move(list.facts);
}

std::optional<KnownFact> NamesInScope::find(std::string_view name) const {
    if (const auto* fact = find_named(document_.facts, name)) {
        return KnownFact{fact->name, fact->type, fact->values, !fact->formula};
    }
    const auto known = facts();
    if (const auto* fact = find_named(known, name)) return *fact;
    return std::nullopt;
}

QStringList NamesInScope::fact_names(bool only_writable) const {
    auto known = facts();
    std::erase_if(known, [&](const KnownFact& fact) { return only_writable && !fact.writable; });
    return name_list(known);
}

QStringList NamesInScope::words() const {
    const auto known = facts();
    QStringList all = name_list(known);
    for (const KnownFact& fact : known) {
        for (const std::string& value : fact.values) all.append(qt(value));
    }
    all += QStringList{"true", "false", "not", "and", "or", "min", "max", "abs", "floor"};
    all.removeDuplicates();
    return all;
}

template <class Item>
QStringList NamesInScope::item_names(const std::vector<Item>& shared, std::vector<Item> model::Part::* own) const {
    QStringList names = (part_ != nullptr ? name_list(part_->*own) : QStringList()) + name_list(shared);
    for (const model::Agent* agent : agents_) {
        for (const model::Slot& slot : agent->slots) {
            const auto* part = slot.part ? find_named(document_.parts, *slot.part) : nullptr;
            if (part == nullptr || part == part_) continue;
            for (const Item& item : part->*own) names.append(qt(slot.name + '.' + item.name));
        }
    }
    names.removeDuplicates();
    return names;
}

QStringList NamesInScope::actions() const { return item_names(document_.actions, &model::Part::actions); }
QStringList NamesInScope::goals() const { return item_names(document_.goals, &model::Part::goals); }

QStringList NamesInScope::slots() const {
    QStringList names;
    for (const model::Agent* agent : agents_) names += name_list(agent->slots);
    names.removeDuplicates();
    return names;
}

QStringList NamesInScope::stats() const {
    QStringList names;
    for (const model::Agent& agent : document_.agents) names += name_list(agent.stats);
    for (const model::Part& part : document_.parts) {
        for (const model::PartState& state : part.states) names += name_list(state.stats);
    }
    names.removeDuplicates();
    return names;
}

}  // namespace ploy::editor
