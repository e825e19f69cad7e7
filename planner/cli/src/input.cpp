#include "input.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/body/builtins.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/manifest.hpp"
#include "samples.hpp"
#include "simulate.hpp"

namespace ploy::cli {
namespace {

Error about(const std::string& argument, const Error& error) { return Error(argument + ": " + error.message()); }

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

Error no_fact_to_set(const Domain& domain, std::string_view name) {
    std::vector<std::string_view> writable;
    for (const FactInfo& fact : domain.facts()) {
        if (fact.writable() && !fact.thing_type.valid()) writable.emplace_back(fact.name);
    }
    return Error("there is no fact " + text::quote(name) +
                 text::suggest(name, writable, writable.empty() ? "this agent has none to set" : ""));
}

Result<> apply_setting(std::string_view setting, explain::Situation& situation) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) return Error("write it as FACT=VALUE, with no spaces");
    const std::string_view name = trimmed(setting.substr(0, equals));
    const auto found = find_fact(situation.domain, situation.things ? &*situation.things : nullptr, name);
    if (!found && situation.things && name.find('.') != std::string_view::npos) return found.error();
    if (!found)
        return with_hint_of_scene(situation.domain, situation.query().among.things, name,
                                  no_fact_to_set(situation.domain, name));
    const auto value = situation.domain.parse_value(found->fact, trimmed(setting.substr(equals + 1)));
    if (!value) return value.error();
    return situation.set({std::string(name), situation.domain.literal(found->fact, *value)});
}

Result<> parse_position(std::string_view written, Point& position) {
    std::vector<std::optional<double>> numbers;
    for (std::size_t from = 0; from <= written.size();) {
        const std::size_t comma = std::min(written.find(',', from), written.size());
        numbers.push_back(text::parse_number(trimmed(written.substr(from, comma - from))));
        from = comma + 1;
    }
    if (numbers.size() < 2 || numbers.size() > position.size() ||
        std::ranges::count(numbers, std::optional<double>()) > 0)
        return Error("must be two or three numbers, such as `4,0`, not " + text::quote(written));
    // As for the positions of things, since the squares of distances must be finite.
    constexpr double furthest = 1e100;
    if (!std::ranges::all_of(numbers,
                             [](const std::optional<double>& one) { return std::abs(one.value_or(0)) <= furthest; }))
        return Error("must be within 1e100 on each axis, not " + text::quote(written));
    position = {};
    std::ranges::transform(numbers, position.begin(), [](const std::optional<double>& one) { return one.value_or(0); });
    return {};
}

}  // namespace

std::filesystem::path to_path(const std::string& argument) { return std::u8string(argument.begin(), argument.end()); }

Option Loader::manifest_option() {
    return list_option("--manifest", "FILE", manifests_,
                       "Accept the game's own strategies and senses, described in FILE");
}

Result<> Loader::read_manifests() {
    registry_ = builtin_registry();
    for (const std::string& manifest : manifests_) {
        if (auto read = json::read_manifest_file(to_path(manifest), registry_); !read) return read;
    }
    return {};
}

json::LoadedFile Loader::load(const std::string& file) const {
    return json::load_file(or_sample(to_path(file)), {.registry = &registry_});
}

Result<json::LoadedFile> Loader::load_one(const std::string& file) {
    if (const auto read = read_manifests(); !read) return read.error();
    json::LoadedFile loaded = load(file);
    if (loaded.domains.empty()) return Error(std::move(loaded.diagnostics));
    return loaded;
}

Result<const Things*> SceneThings::in(const std::optional<std::string>& scene, const std::optional<std::string>& agent,
                                      std::span<const model::Assignment> set) {
    if (!scene) return {nullptr};
    const std::tuple key(*scene, agent.value_or(""), sim::door_states(set));
    if (const auto known = known_.find(key); known != known_.end()) return &known->second;
    const std::vector<model::Scene>& scenes = file_.document.scenes;
    if (!text::item_named(scenes, *scene)) {
        return Error("there is no scene " + text::quote(*scene) +
                     text::suggest(*scene, text::names_of(scenes), scenes.empty() ? "the file has no `scenes`" : ""));
    }
    auto things = sim::things_at_start(file_.document, *scene, registry_ ? library_for(*registry_) : nullptr,
                                       std::get<1>(key), std::get<2>(key));
    if (!things) return things.error();
    return &known_.emplace(key, *std::move(things)).first->second;
}

Error with_hint_of_scene(const Domain& domain, const Things* things, std::string_view name, Error error) {
    const std::string_view owner = name.substr(0, name.find('.'));
    const bool has_types = !std::ranges::all_of(domain.thing_types(), &ThingTypeInfo::is_tag);
    if (things != nullptr || !has_types || owner == name || domain.find_slot(owner) || domain.find_thing_type(owner))
        return error;
    return Error("there is no slot " + text::quote(owner) + "; if it is a thing, name its scene with --in");
}

Option max_nodes_option(std::optional<NodeCount>& target) {
    return count_option("--max-nodes", target,
                        "The budget of each search (default " + std::to_string(agent_max_nodes) + ", as an agent's)");
}

std::vector<Option> Question::options() {
    const auto store_weight = [this](const std::string& written) -> Result<> {
        weight = text::parse_number(written).value_or(0);
        if (weight < 1) return Error("must be a number from 1 up, not " + text::quote(written));
        return {};
    };
    return {
        file_argument(file),
        text_option("--agent", "NAME", agent, "The agent (default: the first)"),
        text_option("--goal", "NAME", goal, "Plan for this goal, wanted or not (default: choose as the agent does)"),
        text_option("--in", "SCENE", scene, "Plan among this scene's things and obstacles, as they are at tick 0"),
        {"--position", "X,Y", "Where the agent stands (default: the origin)",
         [this](const std::string& written) { return parse_position(written, position); }},
        list_option("--set", "FACT=VALUE", settings,
                    "Start with a fact, a slot or a thing's fact changed; may be repeated"),
        max_nodes_option(max_nodes),
        {"--weight", "W", "Accept a plan up to W times the cheapest, to find it sooner (default 1)", store_weight},
        loader.manifest_option(),
        json_flag(json),
    };
}

namespace {

std::vector<model::Assignment> moved_doors(const model::Scene& scene, const Things& before, const Things& after) {
    std::vector<model::Assignment> moved;
    for (const model::SceneThing& written : scene.things) {
        if (written.opens.empty()) continue;
        const auto door = after.find(written.name);
        if (door && after.get(*door, "open") != before.get(*door, "open"))
            moved.push_back({written.name + ".open", after.get(*door, "open") == 1});
    }
    return moved;
}

}  // namespace

Result<explain::Situation> Question::situation(const json::LoadedFile& loaded) const {
    const auto domain = loaded.domain(agent.value_or(""));
    if (!domain) return about("--agent", domain.error());
    explain::Situation situation(*domain);
    SceneThings scenes(loaded, &loader.registry());
    const auto things = scenes.in(scene, agent);
    if (!things) return about("--in", things.error());
    if (*things != nullptr) situation.things = **things;
    situation.position = position;
    Error error;
    for (const std::string& setting : settings) {
        const auto applied = apply_setting(setting, situation);
        if (!applied) error.diagnostics.push_back(about("--set " + setting, applied.error()).diagnostics.front());
    }
    if (!error.diagnostics.empty()) return error;
    if (situation.things) {
        const auto moved = moved_doors(*text::item_named(loaded.document.scenes, *scene), **things, *situation.things);
        if (const auto after = scenes.in(scene, agent, moved); after && !moved.empty())
            situation.things->set_distances((*after)->distances());
    }
    if (const auto chosen = goal ? situation.choose_goal(*goal) : Result<>(); !chosen)
        return about("--goal", with_hint_of_scene(*domain, *things, goal.value_or(""), chosen.error()));
    return situation;
}

Query Question::query(const explain::Situation& situation) const {
    Query query = situation.query();
    query.max_nodes = max_nodes.value_or(query.max_nodes);
    query.weight = weight;
    return query;
}

}  // namespace ploy::cli
