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

    /// All that comes with Ploy. A game adds its own to this.
    [[nodiscard]] static Library builtin();

    // Each replaces any component of the same role and kind.
    void add_strategy(Description description, Load<Run> load);
    void add_sense(Description description, Load<Sense> load);
    void add_target(Description description, Load<Finder> load);
    void add_trait(Description description, Load<Trait> load);
    /// For one that other code runs, such as a strategy bound with `Agent::on`.
    void describe(ComponentSpec spec);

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
    Table<Finder> targets_;
    Table<Trait> traits_;
};

}  // namespace ploy::body
