#pragma once

#include "ploy/body/library.hpp"
#include "species_data.hpp"

namespace ploy::body {

/// Turns one Domain's components into a Species. `Parameters` is its public face.
class Loader {
public:
    Loader(const Library& library, SpeciesData& into) : species(into), library_(library) {}

    void load(const Path& agent_path);

    // Each gives nothing for a kind that the library has no code for.
    [[nodiscard]] std::optional<LoadedStrategy> strategy(const model::Component& component, const Path& path);
    [[nodiscard]] std::optional<TargetSelector> selector(const model::Component& component, const Path& path);

    [[nodiscard]] const Registry& registry() const { return library_.registry(); }
    [[nodiscard]] DefaultTarget default_target() const { return library_.default_target_; }
    /// Whether the file gives a `within` for this target, and the library has code that reads it.
    [[nodiscard]] bool gives_within(TargetId target) const;

    SpeciesData& species;
    Diagnostics diagnostics;
    // What is being loaded.
    SlotId slot;
    const FactInfo* fact = nullptr;
    ActionBinding* binding = nullptr;
    /// A strategy of `binding` stops at the `within` of its action's target.
    bool within_taken = false;
    bool as_near_taken = false;
    JourneyUse journey_use = JourneyUse::none;

private:
    template <class Product>
    std::optional<Product> make(const Library::Table<Product>& table, Role role, const model::Component& component,
                                const Path& path);
    void load_stats();
    void load_traits(const Path& agent_path);
    void load_senses();
    void load_targets();
    void bind_action(ActionBinding& into, const std::optional<model::Component>& component, const Path& path);
    void check_arrival(const ActionInfo& action, const ActionBinding& loaded);

    const Library& library_;
};

}  // namespace ploy::body
