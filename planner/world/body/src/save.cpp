#include "ploy/body/save.hpp"

#include "carry_over.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/detail/saved.hpp"
#include "ploy/body/species_cache.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

struct SavedBody {
    Physique self;
    StageState state;
    BodyLayout layout;

    void fields(detail::Archive& archive) {
        actor_fields(archive, self, state);
        archive("layout", layout);
    }

    void read(detail::Archive& archive, const SpeciesData& species) {
        std::vector<std::uint64_t> words;
        archive("version1", words);
        if (words.empty()) {
            fields(archive);
        } else {
            archive.require(read_version1_body(words, species, self, state), "its body cannot be read");
        }
        // Version 1 gave every body the knobs of its stats.
        if (!species.uses_knobs && self.knobs.size() == species.knobs.size()) self.knobs = {};
        const steering::PathQuery& query = self.journey.detour->route.query;
        archive.require(is_sound(query.from) && is_sound(query.to) && query.radius >= 0, "its route cannot be read");
    }

    /// False if the components' code has changed since the save.
    [[nodiscard]] bool fits(const SpeciesData& species) const {
        const auto is_run = [&](std::uint32_t binding, bool has_legs) {
            return binding < species.bindings.size() && species.bindings[binding].run_by_body &&
                   species.bindings[binding].has_legs == has_legs;
        };
        return self.cells.size() == species.cells.size() && self.knobs.size() == species.own_knobs().size() &&
               (!state.binding || is_run(*state.binding, true)) &&
               std::ranges::all_of(state.gestures, [&](const auto& gesture) { return is_run(gesture.binding, false); });
    }
};

RestoreResult restore_as(const Result<Species>& species, Actor& actor, std::span<const std::byte> bytes) {
    if (!species) return {detail::noted(actor.mind(), species.error())};
    const SpeciesData& data = species->data();
    SavedBody saved;
    Result<detail::RestoredAgent> restored = detail::read_saved(
        bytes, species->blueprint(), actor.mind(), [&](detail::Archive& archive) { saved.read(archive, data); });
    if (!restored) return {detail::noted(actor.mind(), restored.error())};

    const bool as_it_was = !restored->changed && saved.fits(data);
    saved.state.annotating = actor.stage_state().annotating;
    actor.mind() = std::move(restored->agent);
    actor.physique() = std::move(saved.self);
    StageState& state = actor.stage_state() = std::move(saved.state);
    actor.set_species(*species);
    if (!as_it_was) {
        const bool same_body = restored->changed && restored->same_body;
        const RunStatus run = actor.mind().run();
        const ActionBinding& binding = data.bindings[data.binding_index(run.action)];
        const bool goes_on = same_body && restored->same_run && run.live && run.serial == state.run &&
                             binding.has_legs && saved.layout.moving.suits(binding);
        if (!std::exchange(state.gestures, {}).empty() || (state.binding && !goes_on)) {
            // The old strategy is not there to put back the knobs that it had moved.
            saved.layout.knobs.clear();
        }
        if (!goes_on) state.binding.reset();
        carry_over(actor, saved.layout, *species, same_body);
    }
    return {{}, std::move(restored->warnings)};
}

}  // namespace

Result<std::vector<std::byte>> save(const Actor& actor) {
    SavedBody saved{actor.physique(), actor.stage_state(), BodyLayout::of(actor)};
    return detail::save_with_body(actor.mind(), [&](detail::Archive& archive) { saved.fields(archive); });
}

RestoreResult restore(Actor& actor, std::span<const std::byte> bytes) {
    return restore_as(actor.species(), actor, bytes);
}

RestoreResult restore(Actor& actor, std::span<const std::byte> bytes, SpeciesCache& species) {
    if (detail::saved_as(bytes, actor.species().blueprint())) return restore(actor, bytes);
    return restore_as(species.get(saved_build(bytes, species.builds())), actor, bytes);
}

}  // namespace ploy::body
