#pragma once

#include <vector>

#include "ploy/body/detail/digest.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/body/stage.hpp"

namespace ploy::test {

/// A world of a game's own, as a value. Like a careless game, it shows whatever it holds to all who ask.
class Pond final : public body::Surroundings {
public:
    static constexpr float dt = 1.0F / 30;

    Pond() = default;
    /// A `snake`, and then some `fish`.
    Pond(body::SpeciesCache& species, int fish) {
        add(species.get("snake").value(), "snakes", {-4, 0, 0});
        for (int i = 0; i < fish; ++i) {
            add(species.get("fish").value(), "fish", {static_cast<float>(i % 3), static_cast<float>(i), 0});
        }
    }

    void add(const body::Species& species, std::string_view team, body::Vec position) {
        const body::Handle handle{static_cast<std::uint32_t>(actors.size()), 1};
        actors.emplace_back(species, body::Presence{handle, {position}, body::Tag(team)},
                            steering::Random(handle.index));
    }

    Result<> step() {
        seen_.clear();
        for (const body::Actor& actor : actors) seen_.push_back(actor.physique());
        return stage.step(actors, *this, dt);
    }

    [[nodiscard]] std::uint64_t digest() const {
        body::Digest digest;
        for (const body::Actor& actor : actors) digest(actor);
        return digest.value();
    }

    [[nodiscard]] int dimensions() const override { return 2; }
    [[nodiscard]] const body::Presence* find(body::Handle handle) const override {
        return handle.valid() && handle.index < seen_.size() ? &seen_[handle.index] : nullptr;
    }
    void each_near(body::Vec centre, float range, Visit visit) const override {
        for (const body::Presence& other : seen_) {
            if (!(glm::distance(other.body.position, centre) > range)) visit(other);
        }
    }
    [[nodiscard]] std::span<const body::Obstacle> obstacles() const override { return rocks; }

    std::vector<body::Actor> actors;
    std::vector<body::Obstacle> rocks;
    body::Stage stage;

private:
    std::vector<body::Presence> seen_;
};

}  // namespace ploy::test
