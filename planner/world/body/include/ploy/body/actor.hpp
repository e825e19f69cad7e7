#pragma once

#include <memory>
#include <span>
#include <string>

#include "ploy/agent/agent.hpp"
#include "ploy/body/context.hpp"
#include "ploy/body/detail/actor_state.hpp"
#include "ploy/body/ways.hpp"

namespace ploy::body {

class Library;
struct SpeciesData;

/// A name in a parameter whose meaning lies outside the agent, and which may therefore be misspelt.
struct Mention {
    enum class Kind {
        /// Of things or agents to look for.
        tag,
        /// Of another agent.
        slot,
        /// A timed effect that is sensed, and one that is caused.
        effect,
        effect_source,
    };
    Kind kind = Kind::tag;
    std::string name;
    Path path;
};

/// One kind of agent, with its senses, targets, strategies and body resolved. It never changes, so any number of
/// agents and threads can share it. A copy is another handle to the same Species.
class Species {
public:
    /// Compile the Domain against `library.registry()` first. The library is not needed afterwards.
    /// `agent_path` is where the agent stands in its document, for errors.
    [[nodiscard]] static Result<Species> load(const Blueprint& blueprint, const Library& library,
                                              const Path& agent_path = {});

    [[nodiscard]] const Blueprint& blueprint() const;
    /// Whether any of its parameters is a point off the plane z = 0.
    [[nodiscard]] bool leaves_plane() const;
    /// Whether any of its strategies is a `patrol`.
    [[nodiscard]] bool patrols() const;
    [[nodiscard]] std::span<const Mention> mentions() const;

    [[nodiscard]] const SpeciesData& data() const { return *data_; }
    bool operator==(const Species&) const = default;

private:
    explicit Species(std::shared_ptr<const SpeciesData> data) : data_(std::move(data)) {}

    std::shared_ptr<const SpeciesData> data_;
};

/// A handle as the agent layer holds it, and back.
[[nodiscard]] inline Thing to_thing(Handle handle) {
    return handle.valid() ? Thing{std::uint64_t{handle.generation} << 32U | handle.index} : Thing::none;
}
[[nodiscard]] inline Handle to_handle(Thing thing) {
    const auto bits = thing == Thing::none ? 0 : static_cast<std::uint64_t>(thing);
    return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
}

/// An agent with a body. It is a value: a copy goes on as the original would.
class Actor {
public:
    /// `presence` must have a valid handle with a small index, as into an array, and a team.
    Actor(const Species& species, const Presence& presence, steering::Random random = steering::Random());

    [[nodiscard]] const Species& species() const { return species_; }
    [[nodiscard]] Agent& mind() { return mind_; }
    [[nodiscard]] const Agent& mind() const { return mind_; }
    [[nodiscard]] Physique& physique() { return physique_; }
    [[nodiscard]] const Physique& physique() const { return physique_; }

    /// Of the part in one slot, or of them all if `slot` is invalid.
    [[nodiscard]] Health health(SlotId slot) const;
    /// The same by name. Both numbers are 0 if the agent has no such slot.
    [[nodiscard]] Health health(Tag slot_name) const;

    struct Wound {
        /// Invalid where no part was hit.
        SlotId slot;
        float amount = 0;
    };
    // Each of these refuses, and changes nothing, if a number is not finite or an amount is negative.
    /// Takes a hit that came along `direction`. It is part of the combat module.
    Result<Wound> hurt(const Payload& payload, Vec direction, const Presence& attacker);
    Result<> affect(const Effect& effect);
    /// Gives health to the part in the named slot, or else to the most damaged parts, and as much to the health that
    /// `mortal` gives the whole. What was gained is added to `Aftermath::healed`. A destroyed agent gains nothing.
    Result<> heal(const Heal& heal, Handle healer = {});
    /// What its `patrol` walks, from the nearest waypoint on. Null takes its route away. An equal one changes nothing.
    Result<> set_route(std::shared_ptr<const PatrolRoute> route);
    /// It arrives at rest, and looks for its way afresh.
    Result<> teleport(Vec position);

    /// How it gets to its actions' targets and things, where the widest of those has that radius.
    [[nodiscard]] Walker walker(float widest_target) const;

    /// Whether it records the vectors and targets behind its steering.
    void annotate(bool on) { stage_state_.annotating = on; }

    // For the library.
    [[nodiscard]] StageState& stage_state() { return stage_state_; }
    [[nodiscard]] const StageState& stage_state() const { return stage_state_; }
    /// The mind and the cells must suit it already.
    void set_species(const Species& species) { species_ = species; }
    /// Brings `Physique::stats` up to date with the facts, the knobs and the timed effects.
    void read_stats();

private:
    [[nodiscard]] SlotId slot(Tag name) const;
    /// `which` has a bit for each `Stat`.
    void work_out_stats(std::uint32_t which);

    Species species_;
    Agent mind_;
    StageState stage_state_;
    Physique physique_;
};

inline Context::Context(Actor& actor, const Setting& setting)
    : self(actor.physique()),
      mind(actor.mind()),
      world(setting.world),
      dt(setting.dt),
      actor_(&actor),
      obstacles_(setting.obstacles),
      planar_(setting.planar),
      is_open_ground_(setting.is_open_ground) {}

inline steering::Annotator<3> Context::notes() const {
    return steering::Annotator<3>(actor_->stage_state().annotating ? &self.aftermath.edit().annotations : nullptr);
}

}  // namespace ploy::body
