#include "ploy/body/species_cache.hpp"

#include <algorithm>

namespace ploy::body {

SpeciesCache::SpeciesCache(model::Document document, std::shared_ptr<const Library> library)
    : library_(library ? std::move(library) : std::make_shared<const Library>(Library::builtin())),
      builds_(std::move(document), {.registry = &library_->registry()}) {}

Result<Species> SpeciesCache::get(std::string_view agent) { return get(builds_.get(agent)); }

Result<Species> SpeciesCache::get(const Result<Blueprint>& build) {
    if (!build) return build.error();
    const auto blueprint_of = [](const Species& species) { return &species.blueprint().data(); };
    if (const auto known = std::ranges::find(loaded_, &build->data(), blueprint_of); known != loaded_.end()) {
        return *known;
    }
    const auto& agents = builds_.document().agents;
    const auto place = std::ranges::find(agents, build->domain().agent().name, &model::Agent::name) - agents.begin();
    Result<Species> species = Species::load(*build, *library_, Path() / "agents" / static_cast<std::size_t>(place));
    if (!species) return species;
    build->domain().prepare();
    return loaded_.emplace_back(*species);
}

}  // namespace ploy::body
