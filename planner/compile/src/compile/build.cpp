#include "compile/build.hpp"

#include <algorithm>
#include <map>

#include "engine/action_cases.hpp"
#include "engine/search_data.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/model/families.hpp"

namespace ploy::detail {
namespace {

using text::quote;

const model::Part* fitted_part(const Source& source, const model::Slot& slot, const Path& path) {
    if (!slot.part) return nullptr;
    const std::size_t* index = look_up(source.vocabulary->part_indices, *slot.part);
    if (!index) {
        source.reporter.error(path / "part",
                              "there is no part " + quote(*slot.part) + " for the slot " + quote(slot.name) +
                                  source.reporter.suggest(*slot.part, source.document.parts, "add it to `parts`"));
        return nullptr;
    }
    const model::Part& part = source.vocabulary->behaviour->parts[*index];
    if (!slot.accepts.empty() && std::ranges::find(slot.accepts, part.kind) == slot.accepts.end()) {
        source.reporter.error(
            path / "part", quote(slot.name) + " accepts only " + text::list(names_of(slot.accepts), "or") + ", but " +
                               quote(part.name) + (part.kind ? " is of kind " + quote(*part.kind) : " has no `kind`") +
                               "; fit another part, or change `accepts`");
    }
    return &part;
}

/// Adds an item, or those members of its family that are `wanted`.
template <class Item, class Wanted>
void add_members(const Source& source, std::vector<Owned<Item>>& owned, Owned<Item> one, Wanted wanted) {
    const std::optional<std::string>& each = one.item->each;
    if (!each) return owned.push_back(std::move(one));
    const model::ValueList& list = source.vocabulary->list(*each);
    for (std::size_t i = 0; i < list.values.size(); ++i) {
        one.owner.member = {&list, list.values[i]};
        if (wanted(i)) owned.push_back(one);
    }
}

template <class Item>
void add_items(const Source& source, std::vector<Owned<Item>>& owned, const std::vector<Item>& items, Self self,
               const Path& owner, std::string_view key) {
    if (items.empty()) return;
    const Path list = owner / key;
    for (std::size_t i = 0; i < items.size(); ++i)
        add_members(source, owned, {&items[i], self, list / i}, [](std::size_t) { return true; });
}

/// The top-level items that an agent's list names, in the file's order, or all of them if it has no list.
template <class Item>
std::vector<Owned<Item>> chosen(const Source& source, const std::optional<std::vector<std::string>>& names,
                                const std::vector<Item>& items, const NameIndex& indices, const Path& agent,
                                const std::string& what) {
    const std::string key = what + 's';
    std::vector<Owned<Item>> owned;
    if (!names) {
        owned.reserve(items.size());
        add_items(source, owned, items, {}, {}, key);
        return owned;
    }
    // For each item, the members that are named. With none, it is all of them.
    std::map<std::size_t, std::set<std::size_t>> has;
    for (std::size_t i = 0; i < names->size(); ++i) {
        const std::string& name = (*names)[i];
        const auto [family, value] = model::split_member(name);
        const std::size_t* of_family = look_up(indices, family);
        if (const std::size_t* index = look_up(indices, name)) {
            has[*index].clear();
        } else if (const auto* member =
                       of_family ? source.vocabulary->position(items[*of_family].each, value) : nullptr) {
            const auto [entry, is_new] = has.try_emplace(*of_family);
            if (is_new || !entry->second.empty()) entry->second.insert(*member);
        } else if (of_family && items[*of_family].each) {
            const model::ValueList& list = source.vocabulary->list(items[*of_family].each.value_or(""));
            source.reporter.unknown(agent / key / i, "the list " + quote(list.name) + " has no value", value,
                                    list.values, {});
        } else {
            source.reporter.unknown(agent / key / i, "there is no top-level " + what, name, items,
                                    "remove it from this list");
        }
    }
    for (const auto& entry : has) {
        add_members(source, owned, {&items[entry.first], {}, Path() / key / entry.first},
                    [&](std::size_t member) { return entry.second.empty() || entry.second.contains(member); });
    }
    return owned;
}

bool within_limit(const Source& source, const Build& build, std::size_t count, std::size_t limit,
                  std::string_view what) {
    if (count <= limit) return true;
    source.reporter.error(
        source.document.agents.empty() ? Path() / what : build.path,
        quote(build.agent.name) + " passes the limit of " + std::to_string(limit / 1000) + ",000 " + std::string(what) +
            " an agent" +
            (source.document.lists.empty() ? "; " : " with its families written out; use shorter lists, or ") +
            "split its behaviour between agents");
    return false;
}

/// Every agent gets every type's facts, so that a thing is laid out the same for all.
void add_thing_types(const Source& source, Build& build) {
    const std::vector<model::ThingType>& types = source.vocabulary->behaviour->thing_types;
    const NameIndex indices = index_names(types);
    const auto find = [&](const std::string& name, const Path& path) {
        const std::size_t* index = look_up(indices, name);
        if (!index) source.reporter.unknown(path, "there is no thing type", name, types, "add it to `thing_types`");
        return index;
    };
    const model::Agent& agent = build.agent;
    build.thing_types = types;
    build.known_types.assign(types.size(), !agent.knows);
    for (std::size_t i = 0; agent.knows && i < agent.knows->size(); ++i) {
        if (const std::size_t* index = find((*agent.knows)[i], build.path / "knows" / i))
            build.known_types[*index] = true;
    }
    if (agent.thing_type) find(*agent.thing_type, build.path / "is");
    for (std::size_t i = 0; i < types.size(); ++i) {
        const Path path = Path() / "thing_types" / i;
        const Self self{.type = ThingTypeId(i)};
        add_items(source, build.facts, types[i].facts, self, path, "facts");
        if (!build.known_types[i]) continue;
        add_items(source, build.actions, types[i].actions, self, path, "actions");
        add_items(source, build.goals, types[i].goals, self, path, "goals");
    }
}

/// Nothing, with an error, if the agent passes a limit.
std::optional<Build> look_up_build(const Source& source, const model::Agent& agent, const Path& path) {
    const Vocabulary& vocabulary = *source.vocabulary;
    // The Domain keeps this copy alive, so it may point to the items.
    const model::Document& document = *vocabulary.behaviour;
    Build build{agent, path};
    add_items(source, build.facts, document.facts, {}, {}, "facts");
    build.actions = chosen(source, agent.actions, document.actions, vocabulary.action_indices, path, "action");
    build.goals = chosen(source, agent.goals, document.goals, vocabulary.goal_indices, path, "goal");
    const auto fits = [&] {
        return within_limit(source, build, build.facts.size() + build.parts.size(), limits::facts_per_agent, "facts") &&
               within_limit(source, build, build.actions.size(), limits::actions_per_agent, "actions") &&
               within_limit(source, build, build.goals.size(), limits::actions_per_agent, "goals");
    };
    if (!fits()) return std::nullopt;
    for (std::size_t i = 0; i < agent.slots.size(); ++i) {
        const model::Part* part = fitted_part(source, agent.slots[i], path / "slots" / i);
        build.parts.push_back(part);
        if (part) {
            const Path part_path = Path() / "parts" / static_cast<std::size_t>(part - document.parts.data());
            add_items(source, build.facts, part->facts, {SlotId(i)}, part_path, "facts");
            add_items(source, build.actions, part->actions, {SlotId(i)}, part_path, "actions");
            add_items(source, build.goals, part->goals, {SlotId(i)}, part_path, "goals");
        }
        if (!fits()) return std::nullopt;
    }
    add_thing_types(source, build);
    return fits() ? std::optional(std::move(build)) : std::nullopt;
}

/// An agent that is a thing keeps facts of one name equal, which it can only do for those that are alike.
void check_mirrored_facts(const DomainData& domain, Reporter& reporter) {
    const ThingTypeId* id =
        domain.agent.thing_type ? look_up(domain.thing_type_ids, *domain.agent.thing_type) : nullptr;
    if (!id) return;
    const ThingTypeInfo& type = domain.thing_types[id->index()];
    for (const FactId fact : type.facts) {
        const FactInfo& of_thing = domain.facts[fact.index()];
        const std::string_view name = std::string_view(of_thing.name).substr(type.name.size() + 1);
        const FactId* namesake = look_up(domain.fact_ids, name);
        if (!namesake || !of_thing.writable()) continue;
        const FactInfo& own = domain.facts[namesake->index()];
        if (own.type == of_thing.type && own.values == of_thing.values) continue;
        reporter.warn(of_thing.path / "type", "this is not kept equal to the " +
                                                  quote(model::split_subscript(name).family) + " of " +
                                                  quote(domain.agent.name) + "; give both the same " +
                                                  (own.type == of_thing.type ? "values, in one order" : "`type`"));
    }
}

}  // namespace

std::shared_ptr<DomainData> compile_agent(const Source& source, const model::Agent& agent, const Path& path) {
    if (source.reporter.full()) return nullptr;
    const auto build = look_up_build(source, agent, path);
    if (!build) return nullptr;
    auto domain = std::make_shared<DomainData>();
    domain->agent = agent;
    domain->path = path;
    domain->vocabulary = source.vocabulary;
    declare_facts(source, *build, *domain);
    check_mirrored_facts(*domain, source.reporter);
    compile_behaviour(source, *build, *domain);
    return domain;
}

Domain finish_domain(std::shared_ptr<DomainData> domain, const CompileOptions& options) {
    assign_keys(*domain);
    domain->lazy_tables = options.lazy_tables;
    domain->cases = split_into_cases(*domain, options);
    domain->search_data = std::make_shared<const SearchData>(*domain, options.table_bytes);
    return Domain(std::move(domain));
}

}  // namespace ploy::detail
