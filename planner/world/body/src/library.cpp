#include "ploy/body/library.hpp"

#include "catalogue.hpp"
#include "ploy/agent/strategy.hpp"

namespace ploy::body {

Library::Library() {
    for (const StatSpec& stat : stat_specs()) body().stats.emplace_back(stat.name);
}

template <class Product>
void Library::add(Role role, Description&& description, Table<Product>& table, Load<Product>&& load) {
    ComponentSpec spec = std::move(description).as(role);
    table[spec.kind] = std::move(load);
    registry_.add(std::move(spec));
}

void Library::add_strategy(Description description, Load<Run> load) {
    add(Role::strategy, std::move(description), strategies_, std::move(load));
}

void Library::add_sense(Description description, Load<Sense> load) {
    add(Role::sense, std::move(description), senses_, std::move(load));
}

void Library::add_target(Description description, Load<TargetSelector> load) {
    add(Role::target, std::move(description), targets_, std::move(load));
}

void Library::add_trait(Description description, Load<Trait> load) {
    add(Role::body, std::move(description), traits_, std::move(load));
}

void Library::describe(ComponentSpec spec) {
    // Code that was written for another description must not be given this one.
    if (spec.role == Role::strategy) strategies_.erase(spec.kind);
    if (spec.role == Role::sense) senses_.erase(spec.kind);
    if (spec.role == Role::target) targets_.erase(spec.kind);
    if (spec.role == Role::body) traits_.erase(spec.kind);
    registry_.add(std::move(spec));
}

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
