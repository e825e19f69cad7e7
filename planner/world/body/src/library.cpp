#include "ploy/body/library.hpp"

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

}  // namespace ploy::body
