#include "ploy/body/builtins.hpp"

#include "catalogue.hpp"
#include "combat.hpp"
#include "ploy/body/species_cache.hpp"

// The calls that give the core and combat together.
namespace ploy {

body::Library body::Library::builtin() {
    Library library;
    // First, so that it is the body component that the editor offers first.
    add_mortal(library);
    add_core_components(library);
    add_phase_hitboxes(library);
    add_weapons(library);
    add_enemies(library);
    return library;
}

body::SpeciesCache::SpeciesCache(model::Document document, const std::shared_ptr<const Library>& library, Tables tables)
    : SpeciesCache(library ? Library(*library) : Library::builtin(), std::move(document), tables) {}

Registry builtin_registry() { return body::Library::builtin().registry(); }

}  // namespace ploy
