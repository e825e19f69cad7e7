#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "ploy/body/library.hpp"
#include "ploy/body/stage.hpp"
#include "ploy/json/load.hpp"

namespace ploy::test {

/// The least that a game writes to use `body` with a world of its own.
class Game final : public body::Surroundings {
public:
    static constexpr float dt = 1.0F / 60;

    explicit Game(const std::string& members, const body::Library& library = body::Library::builtin())
        : species_(load(R"({"ploy": 1, )" + members + "}", library)) {}

    void spawn(std::string_view team, body::Vec position) {
        const body::Handle handle{static_cast<std::uint32_t>(actors.size()), 1};
        actors.emplace_back(species_, body::Presence{handle, {position}, body::Tag(team)});
    }

    void step() {
        std::vector<body::Actor*> cast;
        seen_.clear();
        for (body::Actor& actor : actors) {
            seen_.push_back(actor.physique());
            cast.push_back(&actor);
        }
        if (const auto stepped = stage.step(cast, *this, dt, things); !stepped)
            throw std::runtime_error(stepped.error().message());
    }

    /// Steps until the first actor has this event. False if `ticks` pass first.
    bool step_until(EventKind kind, int ticks, const std::function<void()>& after_each = {}) {
        for (; ticks > 0; --ticks) {
            step();
            if (after_each) after_each();
            if (saw(kind)) return true;
        }
        return false;
    }

    /// The first actor's event of this kind in the last step, or null.
    [[nodiscard]] const Event* saw(EventKind kind) const {
        for (const Event& event : actors[0].mind().events()) {
            if (event.kind == kind) return &event;
        }
        return nullptr;
    }

    [[nodiscard]] body::Vec position() const { return actors[0].physique().body.position; }

    [[nodiscard]] int dimensions() const override { return 2; }
    [[nodiscard]] const body::Presence* find(body::Handle handle) const override {
        return handle.valid() && handle.index < seen_.size() ? &seen_[handle.index] : nullptr;
    }
    void each_near(body::Vec centre, float range, Visit visit) const override {
        for (const body::Presence& other : seen_) {
            if (glm::distance(other.body.position, centre) <= range) visit(other);
        }
    }
    [[nodiscard]] const body::PathFinder* paths() const override { return path_finder; }
    [[nodiscard]] std::span<const body::Obstacle> obstacles() const override { return rocks; }

    std::vector<body::Actor> actors;
    body::Stage stage;
    std::vector<body::Obstacle> rocks;
    const body::PathFinder* path_finder = nullptr;
    Things* things = nullptr;

private:
    static body::Species load(const std::string& text, const body::Library& library) {
        const auto domain = load_domain_from_memory(text, {}, {.registry = &library.registry()});
        if (!domain) throw std::runtime_error(domain.error().message());
        const auto species = body::Species::load(*domain, library);
        if (!species) throw std::runtime_error(species.error().message());
        return *species;
    }

    body::Species species_;
    std::vector<body::Presence> seen_;
};

/// A file whose agent has one thing to do, once.
inline std::string errand(const std::string& strategy) {
    return R"("facts": [{"name": "finished", "type": "bool"}], "goals": [{"name": "finish", "conditions": ["finished"]}],
              "actions": [{"name": "act", "effects": ["finished = true"], "do": )" +
           strategy + "}]";
}

}  // namespace ploy::test
