#pragma once

#include "ploy/agent/detail/archive.hpp"
#include "ploy/body/actor.hpp"
#include "species_data.hpp"

// Carrying a body over to another Species, for a rebuild and for a save from a changed file.
namespace ploy::body {

/// Where one action's strategy keeps its state.
struct StrategyLayout {
    Cell<std::uint64_t> strategy;
    Cell<TravelState> arrived;

    [[nodiscard]] static StrategyLayout of(const ActionBinding& binding);
    [[nodiscard]] bool suits(const ActionBinding& next) const;
};

/// What that needs to know of the old Species.
struct BodyLayout {
    struct MovedKnob {
        std::string name;
        float value = 0;

        void fields(detail::Archive& archive);
    };

    std::uint32_t trait_cells = 0;
    /// Of the action that has the legs.
    StrategyLayout moving;
    /// In the order of the actor's. They are not saved: a save from a changed file starts them again.
    std::vector<StrategyLayout> gestures;
    /// Those that are not at rest.
    std::vector<MovedKnob> knobs;

    [[nodiscard]] static BodyLayout of(const Actor& actor);

    void fields(detail::Archive& archive);
};

/// Gives the actor, whose mind has moved already, the Species. It keeps its traits' cells and its knobs only with the
/// `same_body`, and its strategy's cells only if it still has a binding, which `suits` must allow.
void carry_over(Actor& actor, const BodyLayout& old, const Species& species, bool same_body);

/// All of an actor that lasts from step to step, besides its mind: the one list for saving, restoring and hashing.
void actor_fields(detail::Archive& archive, Physique& self, StageState& state);

/// Reads the body of a version 1 save. False if the words are damaged.
[[nodiscard]] bool read_version1_body(std::span<const std::uint64_t> words, const SpeciesData& species, Physique& self,
                                      StageState& state);

}  // namespace ploy::body
