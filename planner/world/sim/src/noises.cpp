#include <cmath>

#include "ploy/core/text.hpp"
#include "state.hpp"

// The noises of a scene's events, and of the game.
namespace ploy {

Result<std::optional<Noise>> sim::detail::noise_of(const WorldState& state, const model::SceneEvent& event,
                                                   const Path& path) {
    if (!event.noise) return std::optional<Noise>();
    const auto place = to_position(state, event.noise->position, path / "noise" / "position");
    if (!place) return place.error();
    const Noise noise{
        {place->x, place->y, place->z}, event.noise->loudness, {.tags = {label_of(event.noise->tag.value_or(""))}}};
    if (std::isfinite(noise.loudness) && noise.loudness >= 0) return std::optional(noise);
    return placed(Error("a noise's `loudness` must be finite and not negative"), path / "noise" / "loudness");
}

Result<> World::make_noise(sim::Vec position, double loudness, std::string_view tag) {
    model::SceneEvent event;
    event.noise = {{position.x, position.y, position.z}, loudness, std::string(tag)};
    return apply(event);
}

std::vector<Noise> World::noises() const {
    std::vector<Noise> all = state_->noises;
    for (const sim::detail::Character& character : state_->characters) {
        const std::span<const Noise> made = noises_of(character.actor.mind());
        all.insert(all.end(), made.begin(), made.end());
        if (const auto steps = body::footsteps_of(character.actor)) all.push_back(*steps);
    }
    return all;
}

}  // namespace ploy
