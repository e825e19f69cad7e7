#include "compile/build.hpp"

#include <algorithm>

#include "engine/search_data.hpp"
#include "ploy/core/basics.hpp"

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

template <class Item>
void add_items(std::vector<Owned<Item>>& owned, const std::vector<Item>& items, Self self, const Path& owner,
               std::string_view key) {
    if (items.empty()) return;
    const Path list = owner / key;
    for (std::size_t i = 0; i < items.size(); ++i) owned.push_back({&items[i], self, list / i});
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
        add_items(owned, items, {}, {}, key);
        return owned;
    }
    std::set<std::size_t> has;
    for (std::size_t i = 0; i < names->size(); ++i) {
        const std::string& name = (*names)[i];
        if (const std::size_t* index = look_up(indices, name)) {
            has.insert(*index);
        } else {
            source.reporter.unknown(agent / key / i, "there is no top-level " + what, name, items,
                                    "remove it from this list");
        }
    }
    for (const std::size_t i : has) owned.push_back({&items[i], {}, Path() / key / i});
    return owned;
}

bool within_limit(const Source& source, const Build& build, std::size_t count, std::size_t limit,
                  std::string_view what) {
    if (count <= limit) return true;
    source.reporter.error(source.document.agents.empty() ? Path() / what : build.path,
                          quote(build.agent.name) + " passes the limit of " + std::to_string(limit / 1000) + ",000 " +
                              std::string(what) + " an agent; split its behaviour between agents");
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
        add_items(build.facts, types[i].facts, self, path, "facts");
        if (!build.known_types[i]) continue;
        add_items(build.actions, types[i].actions, self, path, "actions");
        add_items(build.goals, types[i].goals, self, path, "goals");
    }
}

/// Nothing, with an error, if the agent passes a limit.
std::optional<Build> look_up_build(const Source& source, const model::Agent& agent, const Path& path) {
    const Vocabulary& vocabulary = *source.vocabulary;
    // The Domain keeps this copy alive, so it may point to the items.
    const model::Document& document = *vocabulary.behaviour;
    Build build{agent, path};
    add_items(build.facts, document.facts, {}, {}, "facts");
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
            add_items(build.facts, part->facts, {SlotId(i)}, part_path, "facts");
            add_items(build.actions, part->actions, {SlotId(i)}, part_path, "actions");
            add_items(build.goals, part->goals, {SlotId(i)}, part_path, "goals");
        }
        if (!fits()) return std::nullopt;
    }
    add_thing_types(source, build);
    return fits() ? std::optional(std::move(build)) : std::nullopt;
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
    compile_behaviour(source, *build, *domain);
    return domain;
}

Domain finish_domain(std::shared_ptr<DomainData> domain, const CompileOptions& options) {
    assign_keys(*domain);
    domain->lazy_tables = options.lazy_tables;
    domain->search_data = std::make_shared<const SearchData>(*domain, options.table_bytes);
    return Domain(std::move(domain));
}

}  // namespace ploy::detail
