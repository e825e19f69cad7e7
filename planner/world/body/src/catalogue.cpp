#include "catalogue.hpp"

#include "ploy/agent/strategy.hpp"

namespace ploy::body {

void add_core_components(Library& library) {
    add_motion(library);
    add_path_following(library);
    add_relative_motion(library);
    add_avoidance(library);
    add_combinations(library);
    add_roaming(library);
    add_flocking(library);
    add_phases(library);
    add_pickups(library);
    add_senses(library);
    add_targets(library);
    add_hunting(library);
    add_solid(library);
    add_chains(library);
    add_crowd(library);
    add_scenery(library);
    for (ComponentSpec& spec : controller_specs()) library.describe(std::move(spec));
}

Library Library::without_combat() {
    Library library;
    add_core_components(library);
    return library;
}

}  // namespace ploy::body
