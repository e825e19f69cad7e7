#include <algorithm>
#include <map>
#include <set>

#include "ploy/body/physique.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/references.hpp"
#include "state.hpp"
#include "world_condition.hpp"

namespace ploy {
namespace {

using body::Mention;
using sim::detail::collect;
using KnownNames = std::map<Mention::Kind, std::vector<std::string_view>>;

std::vector<std::string_view> tags_in_scenes(const model::Document& document) {
    std::vector<std::string_view> tags;
    for (const model::Scene& scene : document.scenes) {
        for (const model::SceneThing& thing : scene.things) tags.emplace_back(thing.type);
        for (const model::Spawn& spawn : scene.spawns) {
            tags.emplace_back(spawn.name);
            if (spawn.team) tags.emplace_back(*spawn.team);
        }
        for (const model::Component& object : scene.objects) {
            if (object.parameters["tag"].is_text()) tags.push_back(object.parameters["tag"].text());
        }
    }
    const auto note_noises = [&](const std::vector<model::SceneEvent>& events) {
        for (const model::SceneEvent& event : events) {
            if (event.noise && event.noise->tag) tags.emplace_back(*event.noise->tag);
        }
    };
    for (const model::Scene& scene : document.scenes) note_noises(scene.events);
    for (const model::Check& check : document.checks) note_noises(check.events);
    return tags;
}

KnownNames names_in(const model::Document& document, std::span<const body::Species> all_species) {
    KnownNames known;
    std::vector<std::string_view>& tags = known[Mention::Kind::tag] = tags_in_scenes(document);
    for (const body::Species& species : all_species) {
        const Domain& domain = species.blueprint().domain();
        tags.emplace_back(domain.agent().name);
        if (const auto& type = domain.agent().thing_type) tags.emplace_back(*type);
        for (const SlotInfo& slot : domain.slots()) known[Mention::Kind::slot].emplace_back(slot.name);
        for (const Mention& mention : species.mentions()) {
            if (mention.kind == Mention::Kind::effect_source) known[Mention::Kind::effect].emplace_back(mention.name);
        }
    }
    return known;
}

Diagnostics likely_misspellings(const model::Document& document, std::span<const body::Species> all_species) {
    KnownNames known = names_in(document, all_species);
    Diagnostics warnings;
    for (const body::Species& species : all_species) {
        for (const Mention& mention : species.mentions()) {
            const std::vector<std::string_view>& names = known[mention.kind];
            if (mention.kind == Mention::Kind::effect_source || std::ranges::count(names, mention.name) > 0) continue;
            std::string lack = "nothing in any scene has the tag ";
            if (mention.kind == Mention::Kind::slot) lack = "no agent has a slot ";
            if (mention.kind == Mention::Kind::effect) lack = "nothing that an agent has causes the effect ";
            const auto likely = text::nearest(mention.name, names);
            lack += text::quote(mention.name) + (likely ? "; did you mean " + text::quote(*likely) + '?' : "");
            // A part that no agent has yet may cause an effect, so that alone is no sign of a slip.
            if (mention.kind == Mention::Kind::effect && !likely) continue;
            collect(warnings, {warning_at(mention.path, lack)});
        }
    }
    return warnings;
}

/// Warns of each stat that nothing reads, and whose name is close to one that a body would read.
Diagnostics misspelt_stats(const model::Document& document, const Registry& registry) {
    // Finding a name's uses reads the whole document.
    constexpr std::size_t most_names = 16;
    const std::vector<std::string_view> known = text::names_of(body::stat_specs());
    std::map<std::string_view, bool> unread;
    Diagnostics warnings;
    const auto inspect = [&](const std::vector<model::Stat>& stats, const Path& holder) {
        for (const model::Stat& stat : stats) {
            if (std::ranges::count(known, stat.name) > 0) continue;
            const auto likely = text::nearest(stat.name, known);
            if (!likely) continue;
            const Path path = holder / "stats" / stat.name;
            if (!unread.contains(stat.name)) {
                if (unread.size() == most_names) continue;
                unread[stat.name] = model::find_uses(document, path, &registry).empty();
            }
            if (!unread[stat.name]) continue;
            warnings.push_back(warning_at(path, "nothing reads the stat " + text::quote(stat.name) + "; did you mean " +
                                                    text::quote(*likely) + '?'));
        }
    };
    for (std::size_t p = 0; p < document.parts.size(); ++p) {
        const std::vector<model::PartState>& states = document.parts[p].states;
        for (std::size_t s = 0; s < states.size(); ++s) inspect(states[s].stats, Path() / "parts" / p / "states" / s);
    }
    for (std::size_t a = 0; a < document.agents.size(); ++a) inspect(document.agents[a].stats, Path() / "agents" / a);
    return warnings;
}

/// A part may take away more than there is, but an agent that starts below 0 by its own stat is a slip.
void warn_of_negative_stats(const Domain& domain, const Path& agent, Diagnostics& warnings) {
    for (const model::Stat& stat : domain.agent().stats) {
        const auto known = body::find_stat(stat.name);
        if (stat.value >= 0 || !known || known == body::Stat::rank) continue;
        const double total = domain.get(domain.initial_state(), *domain.find_fact(stat.name));
        if (total >= 0) continue;
        const std::string start = text::quote(stat.name) + " starts at " + text::number(total);
        collect(warnings,
                {warning_at(agent / "stats" / stat.name, start + ", which a body takes for 0; use 0 or more")});
    }
}

/// Of an agent that starts blind, or unable to turn or the like, only for want of a part.
void warn_of_missing_parts(const Domain& domain, const Path& agent, Diagnostics& warnings) {
    const auto readings = body::stats_in(domain, domain.initial_state());
    std::vector<std::string_view> lacking;
    for (const FactInfo& fact : domain.facts()) {
        const auto stat = fact.kind == FactKind::stat ? body::find_stat(fact.name) : std::nullopt;
        // An agent with no speed is common, and plain to see.
        if (!stat || stat == body::Stat::max_speed || stat == body::Stat::max_acceleration) continue;
        const auto index = static_cast<std::size_t>(*stat);
        const bool given =
            !fact.value.reads().empty() || std::ranges::count(domain.agent().stats, fact.name, &model::Stat::name) > 0;
        if (!given && readings[index].value != body::stat_specs()[index].fallback) lacking.push_back(fact.name);
    }
    if (lacking.empty()) return;
    const std::string message = text::quote(domain.agent().name) + " has 0 for " + text::list(lacking) +
                                " until it gets a part that gives that; fit one, or put a base value in its `stats`";
    collect(warnings, {warning_at(agent / "name", message)});
}

void warn_of_unwalked_routes(sim::detail::SharedSpeciesCache& species_cache, std::size_t index, Diagnostics& warnings) {
    const model::Scene& scene = species_cache.document().scenes[index];
    for (std::size_t i = 0; i < scene.spawns.size(); ++i) {
        const model::Spawn& spawn = scene.spawns[i];
        if (!spawn.route) continue;
        const auto may_teach = [&](const model::SceneEvent& event) {
            return event.agent == spawn.name && !(event.fit.empty() && event.add.empty());
        };
        const auto species = species_cache.species(spawn.agent.value_or(""));
        if (!species || species->patrols() || std::ranges::any_of(scene.events, may_teach)) continue;
        collect(warnings, {warning_at(Path() / "scenes" / index / "spawns" / i / "route",
                                      text::quote(species->blueprint().domain().agent().name) +
                                          " never walks its route; make `patrol` its `idle`, or an action's `do`")});
    }
}

void warn_of_unused_routes(const model::Scene& scene, const Path& path, Diagnostics& warnings) {
    std::set<std::string_view> given;
    for (const model::Spawn& spawn : scene.spawns) {
        if (spawn.route) given.insert(*spawn.route);
    }
    for (std::size_t i = 0; i < scene.objects.size() && !scene.spawns.empty(); ++i) {
        const std::string_view name = scene.objects[i].parameters["name"].text();
        if (scene.objects[i].kind != "route" || given.contains(name)) continue;
        collect(warnings, {warning_at(path / "objects" / i / "name",
                                      "no one walks " + text::quote(name) + "; name it as a spawn's `route`")});
    }
}

/// A spawn's team is by default its own name, so those who are meant to work together may not.
void warn_of_lone_workers(sim::detail::SharedSpeciesCache& species_cache, std::size_t index, Diagnostics& warnings) {
    const std::vector<model::Spawn>& spawns = species_cache.document().scenes[index].spawns;
    const auto is_alone = [](const model::Spawn& spawn) { return !spawn.team && spawn.count.value_or(1) == 1; };
    if (spawns.size() < 2 || !std::ranges::all_of(spawns, is_alone)) return;
    std::set<std::string> kinds;
    for (std::size_t i = 0; i < spawns.size(); ++i) {
        const auto species = species_cache.species(spawns[i].agent.value_or(""));
        if (!species) continue;
        const Domain& domain = species->blueprint().domain();
        const bool has_jobs =
            std::ranges::any_of(domain.goals(), [](const GoalInfo& goal) { return !!goal.max_agents; });
        if (kinds.insert(domain.agent().name).second ||
            !(has_jobs || std::ranges::any_of(domain.facts(), &FactInfo::shared)))
            continue;
        return collect(warnings, {warning_at(Path() / "scenes" / index / "spawns" / i,
                                             "each spawn here is a team by itself, so they share no facts or jobs; "
                                             "give them a `team`")});
    }
}

/// In a file with thing types, validation leaves these to the simulation. They only make a check fail.
void warn_of_conditions(sim::detail::SharedSpeciesCache& species_cache, std::size_t index, Diagnostics& warnings) {
    const model::Document& document = species_cache.document();
    const model::Check& check = document.checks[index];
    const model::Scene* scene = check.scene ? text::item_named(document.scenes, *check.scene) : nullptr;
    if (!scene || document.thing_types.empty()) return;
    const auto type_of = [&](std::string_view name) { return sim::detail::type_of_one(document, *scene, name); };
    for (std::size_t i = 0; i < check.asserts.size(); ++i) {
        const model::Assertion& assertion = check.asserts[i];
        const model::Spawn* spawn = text::item_named(scene->spawns, assertion.agent);
        if (!spawn) spawn = text::item_named(scene->spawns, assertion.agent.substr(0, assertion.agent.rfind('#')));
        if (!assertion.holds || !spawn) continue;
        const auto refits = [&](const model::SceneEvent& event) {
            return event.agent == spawn->name && !event.fit.empty();
        };
        const auto species = species_cache.species(spawn->agent.value_or(""));
        if (!species || std::ranges::any_of(scene->events, refits) || std::ranges::any_of(check.events, refits))
            continue;
        const auto read = sim::detail::WorldCondition::read(*assertion.holds, species->blueprint().domain(), type_of);
        if (!read)
            collect(warnings, {warning_at(Path() / "checks" / index / "asserts" / i / "holds",
                                          read.error().diagnostics.front().message)});
    }
}

}  // namespace

Diagnostics check_simulation(const model::Document& document, const std::shared_ptr<const body::Library>& library) {
    using sim::detail::SharedSpeciesCache;
    const auto species_cache =
        std::make_shared<SharedSpeciesCache>(document, library, SharedSpeciesCache::Tables::lazy);
    Diagnostics mistakes;
    std::vector<body::Species> all_species;
    for (std::size_t i = 0; i < std::max<std::size_t>(document.agents.size(), 1); ++i) {
        const auto species = species_cache->species(document.agents.empty() ? "" : document.agents[i].name);
        species ? all_species.push_back(*species) : collect(mistakes, species.error().diagnostics);
    }
    for (const model::Scene& scene : document.scenes) {
        collect(mistakes, sim::detail::load_content(species_cache, {.scene = scene.name}).error().diagnostics);
    }
    for (std::size_t i = 0; i < document.checks.size(); ++i) {
        const model::Check& check = document.checks[i];
        if (!check.scene || check.events.empty()) continue;
        const sim::detail::AddedEvents added{check.events, Path() / "checks" / i / "events"};
        collect(mistakes, sim::detail::load_content(species_cache, {.scene = *check.scene}, added).error().diagnostics);
    }
    if (!mistakes.empty()) return mistakes;
    Diagnostics warnings = misspelt_stats(document, species_cache->library().registry());
    for (const auto warn : {warn_of_negative_stats, warn_of_missing_parts}) {
        for (std::size_t i = 0; i < document.agents.size(); ++i)
            warn(all_species[i].blueprint().domain(), Path() / "agents" / i, warnings);
    }
    for (std::size_t i = 0; i < document.checks.size(); ++i) warn_of_conditions(*species_cache, i, warnings);
    for (std::size_t i = 0; i < document.scenes.size(); ++i) {
        warn_of_unwalked_routes(*species_cache, i, warnings);
        warn_of_unused_routes(document.scenes[i], Path() / "scenes" / i, warnings);
        warn_of_lone_workers(*species_cache, i, warnings);
    }
    // Without scenes, the file is for a game's own world, whose names are not known here.
    if (!document.scenes.empty()) collect(warnings, likely_misspellings(document, all_species));
    return warnings;
}

}  // namespace ploy
