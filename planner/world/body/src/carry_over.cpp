#include "carry_over.hpp"

#include <algorithm>

#include "mind_runs.hpp"

namespace ploy::body {
namespace {

/// Copies nothing that lies outside `from`, since a layout can come from saved bytes.
void copy_cells(std::span<const std::uint64_t> from, std::size_t first, std::size_t count,
                std::span<std::uint64_t> to) {
    if (first <= from.size() && count <= from.size() - first) std::ranges::copy(from.subspan(first, count), to.begin());
}

}  // namespace

BodyLayout BodyLayout::of(const Actor& actor) {
    const SpeciesData& species = actor.species().data();
    BodyLayout layout{.trait_cells = static_cast<std::uint32_t>(species.trait_cells)};
    if (const auto running = actor.stage_state().binding)
        layout.moving = StrategyLayout::of(species.bindings[*running]);
    for (const StageState::Gesture& gesture : actor.stage_state().gestures)
        layout.gestures.push_back(StrategyLayout::of(species.bindings[gesture.binding]));
    const std::vector<float>& knobs = actor.physique().knobs;
    for (std::size_t i = 0; i < knobs.size(); ++i) {
        if (knobs[i] != species.knobs[i]) layout.knobs.push_back({species.knob_names[i], knobs[i]});
    }
    return layout;
}

StrategyLayout StrategyLayout::of(const ActionBinding& binding) {
    return {binding.strategy ? binding.strategy->cells : Cell<std::uint64_t>(), binding.arrived};
}

bool StrategyLayout::suits(const ActionBinding& next) const {
    return next.run_by_body && strategy.count == of(next).strategy.count && arrived.count == next.arrived.count;
}

void BodyLayout::MovedKnob::fields(detail::Archive& archive) {
    archive("name", name);
    archive("value", value);
}

void BodyLayout::fields(detail::Archive& archive) {
    archive("trait_cells", trait_cells);
    archive.field("strategy", [&] { archive.values(moving.strategy.word, moving.strategy.count); });
    archive.field("arrived", [&] { archive.values(moving.arrived.word, moving.arrived.count); });
    archive("knobs", knobs);
}

void carry_over(Actor& actor, const BodyLayout& old, const Species& species, bool same_body) {
    const SpeciesData& next = species.data();
    Physique& self = actor.physique();
    StageState& state = actor.stage_state();
    const auto cells = self.cells;
    self.cells.assign(next.cells);
    self.knobs.clear();
    if (next.uses_knobs) self.knobs.edit() = next.knobs;
    if (same_body) {
        copy_cells(cells, 0, std::min<std::size_t>(old.trait_cells, next.trait_cells), self.cells);
        for (const BodyLayout::MovedKnob& knob : old.knobs) {
            const auto index =
                static_cast<std::size_t>(std::ranges::find(next.knob_names, knob.name) - next.knob_names.begin());
            if (index < self.knobs.size()) self.knobs[index] = knob.value;
        }
    }
    // Gives the binding that the run has now.
    const auto carry_run = [&](std::uint32_t serial, const StrategyLayout& from) {
        const auto run = run_with_serial(actor.mind(), serial);
        const std::uint32_t binding = next.binding_index(run ? run->action() : ActionId());
        const StrategyLayout to = StrategyLayout::of(next.bindings[binding]);
        copy_cells(cells, from.arrived.word, from.arrived.count, std::span(self.cells).subspan(to.arrived.word));
        copy_cells(cells, from.strategy.word, from.strategy.count, std::span(self.cells).subspan(to.strategy.word));
        return binding;
    };
    if (state.binding) {
        state.binding = carry_run(state.run, old.moving);
    } else {
        self.journey.forget();
    }
    for (std::size_t i = 0; i < state.gestures.size(); ++i)
        state.gestures[i].binding = carry_run(state.gestures[i].run, old.gestures[i]);
    if (self.habits->stall) self.habits.edit().stall.reset();
    // These view text that the old Species holds.
    if (Aftermath* aftermath = self.aftermath.made()) aftermath->annotations.clear();
    self.phases_begun.clear();
    state.placed = state.placed && same_body;
    state.queries.clear();
    actor.set_species(species);
    actor.read_stats();
}

}  // namespace ploy::body
