#pragma once

#include <functional>
#include <map>
#include <string>

#include "ploy/body/param.hpp"
#include "ploy/body/parameters.hpp"

namespace ploy::body {

/// The components that files may use: each one's description, with the code that loads it.
class Library {
public:
    using Run = std::function<Outcome(Context&)>;
    template <class Product>
    using Load = std::function<Product(const Parameters&)>;

    Library();
    /// All that comes with Ploy. A game adds its own to this. It needs `ploy::body`.
    [[nodiscard]] static Library builtin();
    /// The same without combat, for a game that links only `ploy::body_core`.
    [[nodiscard]] static Library without_combat();

    // Each replaces any component of the same role and kind.
    void add_strategy(Description description, Load<Run> load);
    void add_sense(Description description, Load<Sense> load);
    void add_target(Description description, Load<TargetSelector> load);
    void add_trait(Description description, Load<Trait> load);
    /// For one that other code runs, such as a strategy bound with `Agent::on`.
    void describe(ComponentSpec spec);
    void set_default_target(DefaultTarget target) { default_target_ = target; }
    [[nodiscard]] BodyDescription& body() { return registry_.body(); }

    [[nodiscard]] const Registry& registry() const& { return registry_; }
    [[nodiscard]] Registry registry() && { return std::move(registry_); }

private:
    friend class Loader;
    template <class Product>
    using Table = std::map<std::string, Load<Product>, std::less<>>;

    template <class Product>
    void add(Role role, Description&& description, Table<Product>& table, Load<Product>&& load);

    Registry registry_;
    Table<Run> strategies_;
    Table<Sense> senses_;
    Table<TargetSelector> targets_;
    Table<Trait> traits_;
    DefaultTarget default_target_;
};

}  // namespace ploy::body
