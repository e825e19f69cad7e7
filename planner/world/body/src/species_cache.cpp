#include "ploy/body/species_cache.hpp"

#include "ploy/search/detail/compiler.hpp"

namespace ploy::body {

SpeciesCache::SpeciesCache(Library library, model::Document document, Tables tables)
    : library_(std::make_shared<const Library>(std::move(library))),
      tables_(tables),
      builds_(std::move(document), {.registry = &library_->registry()}) {}

Result<Species> SpeciesCache::get(std::string_view agent) { return get(builds_.get(agent)); }

Result<Species> SpeciesCache::get(const Result<Blueprint>& build) {
    if (!build) return build.error();
    if (const auto known = loaded_.find(&build->data()); known != loaded_.end()) return known->second;
    Result<Species> species = Species::load(*build, *library_, ploy::detail::agent_path(build->domain()));
    if (!species) return species;
    if (tables_ == Tables::prepared) build->domain().prepare();
    return loaded_.emplace(&build->data(), *species).first->second;
}

}  // namespace ploy::body
