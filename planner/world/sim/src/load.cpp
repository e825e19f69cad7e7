#include <algorithm>
#include <map>
#include <numeric>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "state.hpp"

namespace ploy::sim::detail {
namespace {

Result<> choose_scene(Content& content, const std::string& name) {
    const model::Document& document = content.species_cache->document();
    const std::vector<model::Scene>& scenes = document.scenes;
    if (name.empty() && scenes.empty()) {
        const std::string alone = document.agents.empty() ? "agent" : document.agents.front().name;
        content.scene.spawns.push_back({.name = alone});
        return {};
    }
    const auto found = name.empty() ? scenes.begin() : std::ranges::find(scenes, name, &model::Scene::name);
    if (found == scenes.end()) {
        return Error("there is no scene " + text::quote(name) +
                     text::suggest(name, text::names_of(scenes), scenes.empty() ? "the file has none" : ""));
    }
    content.scene = *found;
    content.path = Path() / "scenes" / static_cast<std::size_t>(found - scenes.begin());
    return {};
}

/// Three if a spawn or a thing has three coordinates, or if an agent is told to go off the plane.
int natural_dimensions(const Content& content) {
    const auto deep = [](const std::optional<model::Coordinates>& point) { return point && point->size() == 3; };
    for (const model::Spawn& spawn : content.scene.spawns) {
        const auto species = content.species_cache->species(spawn.agent.value_or(""));
        if (deep(spawn.position) || deep(spawn.velocity) || (species && species->leaves_plane())) return 3;
    }
    return std::ranges::any_of(content.scene.things, deep, &model::SceneThing::position) ? 3 : 2;
}

template <class Item, class TickOf>
std::vector<std::size_t> in_order_of_ticks(const std::vector<Item>& items, TickOf tick_of) {
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return tick_of(items[index]); });
    return order;
}

std::vector<DueThing> due_things(const model::Scene& scene) {
    std::vector<DueThing> things;
    for (PlacedThing& thing : scene_things(scene)) {
        const model::SceneThing* written = std::exchange(thing.written, nullptr);
        things.push_back(
            {std::move(thing), static_cast<std::size_t>(written - scene.things.data()), written->tick.value_or(0)});
    }
    std::ranges::stable_sort(things, {}, &DueThing::tick);
    return things;
}

/// Validation has checked the name of the event's thing, and its facts.
Diagnostics try_things_and_objects(const WorldState& state, const model::SceneEvent& event, const Path& path) {
    Diagnostics mistakes = scenery_after(state, event, path).error().diagnostics;
    if (!event.thing) return mistakes;
    if (event.teleport) collect(mistakes, to_position(state, *event.teleport, path / "teleport").error().diagnostics);
    const auto check_tick = [&](const auto& list) {
        const auto* whole = text::item_named(list, *event.thing);
        const auto* meant = whole ? whole : text::item_named(list, event.thing->substr(0, event.thing->rfind('#')));
        if (!meant || meant->tick.value_or(0) <= event.tick) return;
        mistakes.push_back({text::quote(*event.thing) + " appears only on tick " +
                                std::to_string(meant->tick.value_or(0)) + "; make this event later",
                            path / "tick"});
    };
    check_tick(state.content->scene.things);
    check_tick(state.content->scene.spawns);
    return mistakes;
}

/// Tries every spawn and event on one agent of each spawn, so that none can be refused in mid-run.
/// This also compiles every build that they ask for.
Diagnostics dry_run(const std::shared_ptr<const Content>& content, const AddedEvents& more) {
    Diagnostics mistakes;
    const model::Scene& scene = content->scene;
    auto empty = empty_state(content);
    if (!empty) return empty.error().diagnostics;
    WorldState& state = *empty;
    for (std::size_t i = 0; i < scene.things.size(); ++i) {
        collect(mistakes, check_door(state, scene.things[i], content->path / "things" / i).error().diagnostics);
        const auto& position = scene.things[i].position;
        if (position)
            collect(mistakes,
                    to_position(state, *position, content->path / "things" / i / "position").error().diagnostics);
    }
    for (std::size_t i = 0; i < scene.spawns.size(); ++i) {
        model::Spawn spawn = scene.spawns[i];
        if (spawn.tick.value_or(0) == 0) spawn.count = std::min(spawn.count.value_or(1), 1);
        const auto added = add_spawn(state, spawn, content->path / "spawns" / i);
        if (!added) collect(mistakes, added.error().diagnostics);
        if (spawn.tick.value_or(0) < 0) {
            mistakes.push_back(
                {"`tick` counts from 0, so it cannot be negative", content->path / "spawns" / i / "tick"});
        }
    }
    state.scratch.surroundings.publish(state);
    std::map<std::string_view, const model::Spawn*> spawns;
    for (const model::Spawn& spawn : scene.spawns) spawns.emplace(spawn.name, &spawn);
    std::map<body::Tag, std::size_t> characters;
    for (std::size_t i = 0; i < state.characters.size(); ++i) characters.emplace(state.characters[i].group(), i);
    for (const std::size_t index : content->event_order) {
        const model::SceneEvent& event = scene.events[index];
        const std::size_t own = scene.events.size() - more.events.size();
        const Path path = index < own ? content->path / "events" / index : more.path / (index - own);
        if (content->species_cache->bytes() > limits::compiled_bytes) {
            mistakes.push_back(
                {"the builds that events make pass the limit of " + std::to_string(limits::compiled_bytes >> 20U) +
                     " MiB; use `enable` and `disable` in place of `add` and `remove`, or fit fewer parts",
                 path});
            break;
        }
        collect(mistakes, try_things_and_objects(state, event, path));
        collect(mistakes, noise_of(state, event, path).error().diagnostics);
        const auto spawn = spawns.find(event.agent);
        if (spawn != spawns.end() && spawn->second->tick.value_or(0) > event.tick) {
            mistakes.push_back({text::quote(event.agent) + " joins the scene only on tick " +
                                    std::to_string(*spawn->second->tick) + "; make this event later",
                                path / "tick"});
        }
        const auto character = characters.find(body::Tag(event.agent));
        if (character == characters.end()) continue;
        collect(mistakes, change(state, state.characters[character->second], event, path).error().diagnostics);
    }
    return mistakes;
}

}  // namespace

Result<std::shared_ptr<SharedSpeciesCache>> validated_cache(const model::Document& document,
                                                            const std::shared_ptr<const body::Library>& library) {
    auto cache = std::make_shared<SharedSpeciesCache>(document, library, SharedSpeciesCache::Tables::prepared);
    Validation validation = validate(document, {.registry = &cache->library().registry()});
    if (has_errors(validation.diagnostics)) return Error(std::move(validation.diagnostics));
    return cache;
}

Result<std::shared_ptr<const Content>> load_content(std::shared_ptr<SharedSpeciesCache> species_cache,
                                                    const WorldOptions& options, const AddedEvents& added) {
    const auto content = std::make_shared<Content>();
    content->species_cache = std::move(species_cache);
    if (const auto chosen = choose_scene(*content, options.scene); !chosen) return chosen.error();
    content->scene.events.insert(content->scene.events.end(), added.events.begin(), added.events.end());
    const model::Scene& scene = content->scene;
    content->seed = options.seed;
    content->tick_rate = scene.tick_rate.value_or(content->tick_rate);
    if (!(content->tick_rate >= 1e-3 && content->tick_rate <= 1e6)) {
        return Error(Diagnostic{"`tick_rate` must be from 0.001 to 1000000", content->path / "tick_rate"});
    }
    content->dimensions = scene.dimensions ? *scene.dimensions : natural_dimensions(*content);
    content->event_order = in_order_of_ticks(scene.events, [](const model::SceneEvent& event) { return event.tick; });
    content->spawn_order =
        in_order_of_ticks(scene.spawns, [](const model::Spawn& one) { return one.tick.value_or(0); });

    auto scenery = body::load_scenery(scene.objects, content->species_cache->library().registry(),
                                      content->path / "objects", content->dimensions);
    Diagnostics mistakes = scenery.error().diagnostics;
    if (scenery) content->scenery = std::make_shared<const body::Scenery>(std::move(*scenery));
    // Without scenery, every route would seem to be missing too.
    for (std::size_t i = 0; !scenery && i < scene.spawns.size(); ++i) content->scene.spawns[i].route.reset();
    content->things = due_things(scene);
    content->distances = options.distances;
    content->path_finder = options.path_finder;
    collect(mistakes, dry_run(content, added));
    if (has_errors(mistakes)) return Error(std::move(mistakes));

    return std::shared_ptr<const Content>(content);
}

Result<std::unique_ptr<WorldState>> first_state(const std::shared_ptr<const Content>& content) {
    auto empty = empty_state(content);
    if (!empty) return empty.error();
    auto state = std::make_unique<WorldState>(*std::move(empty));
    if (const Result<> added = add_due_things(*state); !added) return added.error();
    if (const Result<> added = add_due_spawns(*state); !added) return added.error();
    add_items(*state);
    swing_doors(*state);
    return state;
}

Result<std::unique_ptr<WorldState>> load_state(std::shared_ptr<SharedSpeciesCache> species_cache,
                                               const WorldOptions& options, const AddedEvents& added) {
    const auto content = load_content(std::move(species_cache), options, added);
    if (!content) return content.error();
    auto loaded = first_state(*content);
    if (!loaded) return loaded;
    WorldState& state = **loaded;
    state.scratch.surroundings.publish(state);
    for (Character& character : state.characters)
        body::Stage::place(character.actor, state.scratch.surroundings, state.dt());
    return loaded;
}

}  // namespace ploy::sim::detail
