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
    explicit FactList(const model::Document& document) : document_(document) {}

    /// Lets this name stand in the brackets of the list's families, as in `held[self.item]`.
    void allow_index(const std::string& list, std::string name) { indices_.emplace(list, std::move(name)); }
    void allow_indices(const std::string& prefix, const std::vector<model::Fact>& declared) {
        for (const model::Fact& fact : declared) {
            if (fact.of && !fact.each) allow_index(*fact.of, prefix + fact.name);
        }
    }

    void add(KnownFact fact) {
        const auto [entry, fresh] = positions_.try_emplace(fact.name, facts.size());
        if (fresh) return facts.push_back(std::move(fact));
        auto& values = facts[entry->second].values;
        for (std::string& value : fact.values) {
            if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
        }
    }
    void add(const std::string& prefix, const std::vector<model::Fact>& declared) {
        for (const model::Fact& fact : declared) {
            const auto add_as = [&](const std::string& name) {
                add({prefix + name, fact.type, values_in(document_, fact), !fact.formula});
            };
            const auto [first, last] = indices_.equal_range(fact.each.value_or(""));
            for (auto index = first; index != last; ++index) add_as(fact.name + '[' + index->second + ']');
            std::ranges::for_each(member_names(document_, fact.name, fact.each), add_as);
        }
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
    const model::Document& document_;
    std::multimap<std::string, std::string> indices_;
    std::map<std::string, std::size_t> positions_;
};

/// The thing that a place is in, or that the event there is about.
const model::SceneThing* thing_at(const model::Document& document, const Path& place) {
    const model::Scene* scene = scene_at(document, place);
    if (scene == nullptr) return nullptr;
    if (const auto* thing = item_enclosing(scene->things, place, ItemKind::thing)) return thing;
    const auto* event = item_enclosing(scene->events, place, ItemKind::event);
    if (const auto* check = item_enclosing(document.checks, place, ItemKind::check)) {
        for (const model::SceneEvent& one : check->events) {
            if ((enclosing(place, ItemKind::check) / "events" / index_in(check->events, one)).contains(place))
                event = &one;
        }
    }
    return event != nullptr && event->thing ? find_thing(*scene, *event->thing) : nullptr;
}

template <class Owner>
std::string each_at(const Owner& owner, const Path& place) {
    const auto each_of = [](const auto* item) { return item != nullptr ? item->each.value_or("") : ""; };
    return each_of(item_enclosing(owner.facts, place, ItemKind::fact)) +
           each_of(item_enclosing(owner.actions, place, ItemKind::action)) +
           each_of(item_enclosing(owner.goals, place, ItemKind::goal));
}

/// Calls `visit` with the name and the type of each thing in a scene. A large group gives only its first members.
template <class Visit>
void each_thing(const model::Document& document, const model::Scene* scene, const Visit& visit) {
    constexpr int most_members = 20;
    if (scene == nullptr) return;
    for (const model::SceneThing& thing : scene->things) {
        const model::ThingType* type = find_named(document.thing_types, thing.type);
        const int count = std::min(thing.count.value_or(1), most_members);
        for (int member = 1; type != nullptr && member <= count; ++member)
            visit(count > 1 ? thing.name + '#' + std::to_string(member) : thing.name, *type);
    }
}

}  // namespace

const model::Scene* scene_at(const model::Document& document, const Path& place) {
    const auto* check = item_enclosing(document.checks, place, ItemKind::check);
    if (check != nullptr && check->scene) return find_named(document.scenes, *check->scene);
    if (check != nullptr && check->in) return find_named(document.scenes, *check->in);
    return item_enclosing(document.scenes, place, ItemKind::scene);
}

const model::SceneThing* find_thing(const model::Scene& scene, std::string_view name) {
    const model::SceneThing* thing = find_named(scene.things, name);
    return thing != nullptr ? thing : find_named(scene.things, name.substr(0, name.rfind('#')));
}

const std::vector<std::string>& values_in(const model::Document& document, const model::Fact& fact) {
    const model::ValueList* list = fact.of ? find_named(document.lists, *fact.of) : nullptr;
    return list != nullptr ? list->values : fact.values;
}

std::vector<std::string> member_names(const model::Document& document, const std::string& name,
                                      const std::optional<std::string>& each) {
    const model::ValueList* list = each ? find_named(document.lists, *each) : nullptr;
    if (list == nullptr) return {name};
    std::vector<std::string> names;
    names.reserve(list->values.size());
    for (const std::string& value : list->values) names.emplace_back(name).append("[").append(value).append("]");
    return names;
}

NamesInScope::NamesInScope(const model::Document& document, const Path& place)
    : document_(document),
      part_(item_enclosing(document.parts, place, ItemKind::part)),
      thing_type_(item_enclosing(document.thing_types, place, ItemKind::thing_type)),
      scene_(scene_at(document, place)) {
    each_ = part_ != nullptr         ? each_at(*part_, place)
            : thing_type_ != nullptr ? each_at(*thing_type_, place)
                                     : each_at(document, place);
    if (const model::SceneThing* thing = thing_at(document, place)) {
        sets_thing_ = true;
        thing_type_ = find_named(document.thing_types, thing->type);
    }
    const auto* check = item_enclosing(document.checks, place, ItemKind::check);
    sets_things_in_scene_ = check != nullptr && check->in.has_value();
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
    FactList list(document_);
    if (sets_thing_) {
        if (thing_type_ != nullptr) list.add("", thing_type_->facts);
        return std::move(list.facts);
    }
    if (!each_.empty()) list.allow_index(each_, each_);
    if (thing_type_ != nullptr) {
        list.allow_indices("self.", thing_type_->facts);
        list.add("self.", thing_type_->facts);
    }
    list.add("", document_.facts);
    if (part_ != nullptr) list.add_slot("self", part_);
    for (const QString& stat : stats()) list.add({stat.toStdString(), model::FactType::real, {}, false});
    for (const model::Agent* agent : agents_) {
        for (const model::Slot& slot : agent->slots) {
            list.add_slot(slot.name, slot.part ? find_named(document_.parts, *slot.part) : nullptr);
        }
    }
    each_thing(document_, sets_things_in_scene_ ? scene_ : nullptr,
               [&](const std::string& name, const model::ThingType& type) { list.add(name + '.', type.facts); });
    return std::move(list.facts);
}

std::optional<KnownFact> NamesInScope::find(std::string_view name) const {
    if (const auto* fact = find_named(document_.facts, name); fact != nullptr && !fact->each && !sets_thing_) {
        return KnownFact{fact->name, fact->type, values_in(document_, *fact), !fact->formula};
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
    all += QStringList{"true", "false", "not", "and", "or", "min", "max", "abs", "floor", "if", "clamp", "pow", "sqrt"};
    all += name_list(document_.curves);
    if (!document_.thing_types.empty()) all += QStringList{"count"} + name_list(document_.thing_types);
    for (const model::ThingType& type : document_.thing_types) {
        for (const model::Fact& fact : type.facts) all.append(qt("it." + fact.name));
    }
    all.removeDuplicates();
    return all;
}

template <class Own>
QStringList NamesInScope::item_names(const Own& own) const {
    QStringList names;
    const auto add = [&](const std::string& prefix, const auto& owner) {
        for (const auto& item : own(owner)) {
            for (const std::string& name : member_names(document_, item.name, item.each))
                names.append(qt(prefix + name));
        }
    };
    if (part_ != nullptr) add("", *part_);
    if (thing_type_ != nullptr) add("", *thing_type_);
    add("", document_);
    for (const model::Agent* agent : agents_) {
        for (const model::Slot& slot : agent->slots) {
            const auto* part = slot.part ? find_named(document_.parts, *slot.part) : nullptr;
            if (part != nullptr && part != part_) add(slot.name + '.', *part);
        }
    }
    for (const model::ThingType& type : document_.thing_types) {
        if (&type != thing_type_) add(type.name + '.', type);
    }
    each_thing(document_, scene_,
               [&](const std::string& name, const model::ThingType& type) { add(name + '.', type); });
    names.removeDuplicates();
    return names;
}

QStringList NamesInScope::actions() const {
    return item_names([](const auto& owner) -> const auto& { return owner.actions; });
}
QStringList NamesInScope::goals() const {
    return item_names([](const auto& owner) -> const auto& { return owner.goals; });
}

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
