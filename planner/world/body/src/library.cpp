#include "ploy/body/library.hpp"

#include "catalogue.hpp"
#include "ploy/agent/strategy.hpp"

namespace ploy::body {

Library::Library() {
    for (const StatSpec& stat : stat_specs()) body().stats.emplace_back(stat.name);
}

void Library::add(ComponentSpec spec, AnyLoad load) {
    loads_[{spec.role, spec.kind}] = std::move(load);
    registry_.add(std::move(spec));
}

void Library::describe(ComponentSpec spec) {
    // Code that was written for another description must not be given this one.
    loads_.erase({spec.role, spec.kind});
    registry_.add(std::move(spec));
}

void add_core_components(Library& library) {
    add_motion(library);
    add_path_following(library);
    add_patrolling(library);
    add_relative_motion(library);
    add_avoidance(library);
    add_combinations(library);
    add_roaming(library);
    add_flocking(library);
    add_phases(library);
    add_pickups(library);
    add_healing(library);
    add_senses(library);
    add_targets(library);
    add_hunting(library);
    add_solid(library);
    add_chains(library);
    add_crowd(library);
    add_perception(library);
    add_scenery(library);
    for (ComponentSpec& spec : controller_specs()) library.describe(std::move(spec));
}

Library Library::without_combat() {
    Library library;
    add_core_components(library);
    return library;
}

}  // namespace ploy::body
