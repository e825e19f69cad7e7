#include <algorithm>
#include <map>

#include "ploy/model/detail/text.hpp"
#include "state.hpp"

namespace ploy {
namespace {

using body::Mention;
using KnownNames = std::map<Mention::Kind, std::vector<std::string_view>>;

KnownNames names_in(const model::Document& document, std::span<const body::Species> all_species) {
    KnownNames known;
    std::vector<std::string_view>& tags = known[Mention::Kind::tag];
    for (const model::Scene& scene : document.scenes) {
        for (const model::Spawn& spawn : scene.spawns) {
            tags.emplace_back(spawn.name);
            if (spawn.team) tags.emplace_back(*spawn.team);
        }
        for (const model::Component& object : scene.objects) {
            if (object.parameters["tag"].is_text()) tags.push_back(object.parameters["tag"].text());
        }
    }
    for (const body::Species& species : all_species) {
        const Domain& domain = species.blueprint().domain();
        tags.emplace_back(domain.agent().name);
        for (const SlotInfo& slot : domain.slots()) known[Mention::Kind::slot].emplace_back(slot.name);
        for (const Mention& mention : species.mentions()) {
            if (mention.kind == Mention::Kind::effect_source) known[Mention::Kind::effect].emplace_back(mention.name);
        }
    }
    return known;
}

Diagnostics likely_slips(const model::Document& document, std::span<const body::Species> all_species) {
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
            sim::detail::collect(warnings, {{.message = lack, .path = mention.path, .severity = Severity::warning}});
        }
    }
    return warnings;
}

}  // namespace

Diagnostics check_simulation(const model::Document& document, std::shared_ptr<const body::Library> library) {
    using sim::detail::collect;
    using sim::detail::Nursery;
    const auto nursery = std::make_shared<Nursery>(document, std::move(library), Nursery::Tables::left);
    Diagnostics mistakes;
    std::vector<body::Species> all_species;
    for (std::size_t i = 0; i < std::max<std::size_t>(document.agents.size(), 1); ++i) {
        const auto species = nursery->species(document.agents.empty() ? "" : document.agents[i].name);
        species ? all_species.push_back(*species) : collect(mistakes, species.error().diagnostics);
    }
    for (const model::Scene& scene : document.scenes) {
        collect(mistakes, sim::detail::load_content(nursery, {.scene = scene.name}).error().diagnostics);
    }
    for (std::size_t i = 0; i < document.checks.size(); ++i) {
        const model::Check& check = document.checks[i];
        if (!check.scene || check.events.empty()) continue;
        const sim::detail::AddedEvents added{check.events, Path() / "checks" / i / "events"};
        collect(mistakes, sim::detail::load_content(nursery, {.scene = *check.scene}, added).error().diagnostics);
    }
    // Without scenes, the file is for a game's own world, whose names are not known here.
    if (mistakes.empty() && !document.scenes.empty()) return likely_slips(document, all_species);
    return mistakes;
}

}  // namespace ploy
