#pragma once

#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/agent/agent.hpp"
#include "ploy/body/physique.hpp"
#include "ploy/steering/path_finder.hpp"

namespace ploy::body {

class Actor;
class Context;
struct Deeds;

/// A parameter that is a number, or an expression over the agent's facts and stats.
struct Quantity {
    float constant = 0;
    std::optional<Expression> expression;
    /// The range that the expression's value is held to.
    float min = -unbounded;
    float max = unbounded;
};

/// Where each agent keeps `count` values of `T` for one component.
template <class T>
struct Cell {
    std::uint32_t word = 0;
    std::uint32_t count = 0;
};

/// A named number of each agent that strategies can change while it runs, such as a chain's stiffness.
using Knob = Id<struct KnobTag>;

/// What a strategy gives each tick.
struct Outcome {
    /// `running` if it has no end of its own, else `underway` until it is `done` or has `failed`.
    Progress progress = running;
    /// Units/s². Where nothing asks for any, the body brakes.
    std::optional<Vec> linear;
    /// Radians/s². Where nothing asks for any, a body that is steered looks where it is going.
    std::optional<Vec> angular;
    /// Whether nothing may cut in until its next tick. Left out, that is so if the action is not `interruptible` and
    /// `progress` is not `underway`.
    std::optional<bool> locked;
    /// Why it has `failed`.
    Cause cause = Cause::strategy_failed;

    /// Quicker than assigning a new one.
    void clear() {
        progress = running;
        linear.reset();
        angular.reset();
        locked.reset();
        cause = Cause::strategy_failed;
    }
};

/// How much use a strategy has for the agent's one Journey, from least to most.
enum class JourneyUse : std::uint8_t { none, endless, to_an_end };

/// A strategy with its parameters resolved. Many agents share one, so it keeps its state in cells.
struct LoadedStrategy {
    /// It may be called again after it is done, as `idle` is.
    std::function<Outcome(Context&)> run;
    std::string_view kind;
    /// The cells of this strategy and of those within it.
    Cell<std::uint64_t> cells;
    JourneyUse journey_use = JourneyUse::none;
};

/// What all agents in a step share.
struct Setting {
    const Surroundings& world;
    /// Seconds.
    float dt;
    /// The world's, if they have been indexed.
    const steering::ObstacleTree* obstacles = nullptr;
    bool planar = world.dimensions() == 2;
    /// The world has no obstacles and no path finder, so every way is straight.
    bool is_open_ground = false;
};

/// A component's view of one agent. It may change that agent's Physique, and must only read the rest.
class Context {
public:
    /// `obstacles` are the world's, if they have been indexed.
    Context(Actor& actor, const Surroundings& surroundings, float seconds,
            const steering::ObstacleTree* obstacles = nullptr);
    inline Context(Actor& actor, const Setting& setting);

    Physique& self;
    const Agent& mind;
    const Surroundings& world;
    /// This tick's length in seconds.
    const float dt;
    /// Of strategies that run side by side, only one finds its way and watches its progress. The others steer straight.
    bool owns_journey = true;

    /// The action whose strategy this is or, for a sense or a trait, the one that has the legs.
    [[nodiscard]] std::optional<RunningAction> action() const;
    /// If not, another action may be moving the body, and `Outcome::linear` is ignored.
    [[nodiscard]] bool has_legs() const { return !gesture_; }

    /// An undefined value counts as 0.
    [[nodiscard]] float operator()(const Quantity& quantity) const {
        return quantity.expression ? evaluate(quantity) : quantity.constant;
    }
    template <class T>
    [[nodiscard]] T& operator[](Cell<T> cell) const {
        return *std::launder(reinterpret_cast<T*>(self.cells.data() + cell.word));
    }
    template <class T>
    [[nodiscard]] std::span<T> all(Cell<T> cell) const {
        return cell.count == 0 ? std::span<T>() : std::span<T>(&(*this)[cell], cell.count);
    }
    [[nodiscard]] float& operator[](Knob knob) const { return self.knobs[knob.index()]; }
    /// The value that the knob began with.
    [[nodiscard]] float resting(Knob knob) const;

    [[nodiscard]] bool planar() const { return planar_; }
    /// If so, every way is straight.
    [[nodiscard]] bool is_open_ground() const { return is_open_ground_; }
    /// Drops z on a plane.
    [[nodiscard]] Vec flat(Vec v) const { return {v.x, v.y, planar_ ? 0 : v.z}; }
    /// The agent as steering behaviours take it, held to `speed`.
    [[nodiscard]] steering::Mover<3> mover(float speed = unbounded) const;
    [[nodiscard]] inline steering::Annotator<3> notes() const;
    /// False if a number of `other` is not finite. The step then reports an error, and `other` should be ignored.
    [[nodiscard]] bool trusts(const Presence& other) const;
    /// As `Surroundings::find`, but null too for one that is not to be trusted.
    [[nodiscard]] const Presence* find(Handle handle) const;
    /// Whether `other` is within the agent's sight range and field of view, with no obstacle between.
    /// An agent without the `sight_range` stat sees through obstacles.
    [[nodiscard]] bool perceives(const Presence& other) const;
    /// Whether a ball that goes straight would touch none of the world's obstacles. With no radius, a line of sight.
    [[nodiscard]] bool is_clear(Vec from, Vec to, float radius = 0) const {
        return is_open_ground_ || clears_obstacles(from, to, radius);
    }
    /// As `steering::keep_out`, among the world's obstacles.
    bool keep_out(Kinematics& body, Vec previous) const;
    /// The world's path finder, as its number of dimensions needs it. Null if it has none.
    [[nodiscard]] const PathFinder* paths() const { return is_open_ground_ ? nullptr : find_paths(); }
    /// Whether a body can go straight, by the world's path finder if it has one.
    [[nodiscard]] bool can_walk(Vec from, Vec to, float radius) const {
        const PathFinder* own = paths();
        return own ? own->can_walk(from, to, radius) : is_clear(from, to, radius);
    }
    /// The agent's own, of the part in one slot or else of the whole.
    [[nodiscard]] Health health(Tag slot = {}) const;
    /// The running action's target or thing, if it has one and its place is known.
    [[nodiscard]] std::optional<Sighting> action_target();
    /// Whether the file forbids cutting in on the running action once it is at its target. A strategy that is still
    /// `underway` there gives this as its `Outcome::locked`.
    [[nodiscard]] bool uninterruptible() const;

    /// An outcome that fails the action with a cause of its own: `no_path` or `no_progress`.
    [[nodiscard]] Outcome fail(Cause cause) const { return {.progress = failed, .cause = cause}; }
    /// Runs a nested strategy, and notes its output for the editor.
    Outcome run(const LoadedStrategy& strategy);
    /// The same for one that runs beside the owner of the journey.
    Outcome run_beside(const LoadedStrategy& strategy);
    /// Puts a strategy's cells back as they began.
    void restart(const LoadedStrategy& strategy) const;

    // Only for a strategy that has called `Parameters::acts`.
    /// Has the action's effects applied in this tick, as the strategy returns. If false, the strategy should fail
    /// without acting.
    bool commit();
    /// Picks a thing up and commits. False if another has taken it in this tick.
    bool take(Handle thing);
    /// Scales the damage by the agent's `damage_scale`, and hands the attack to the world. It is part of the combat
    /// module.
    void attack(Attack attack);
    [[nodiscard]] std::uint32_t new_swing() { return ++self.swings; }
    void affect(const Effect& effect);

    // For the Stage.
    void note(const LoadedStrategy& strategy, const Outcome& outcome) const;
    void allow_acts(Deeds& deeds) { deeds_ = &deeds; }
    void become(const StageState::Gesture& gesture) {
        gesture_ = gesture;
        owns_journey = false;
    }
    [[nodiscard]] bool wants_commit() const { return wants_commit_; }
    /// Makes the step report that a value from the game was ignored. `why` is a literal.
    void note_fault(const char* why) const;

private:
    [[nodiscard]] float evaluate(const Quantity& quantity) const;
    [[nodiscard]] bool clears_obstacles(Vec from, Vec to, float radius) const;
    [[nodiscard]] const PathFinder* find_paths() const;

    Actor* actor_;
    const steering::ObstacleTree* obstacles_;
    bool planar_;
    bool is_open_ground_;
    bool wants_commit_ = false;
    std::optional<StageState::Gesture> gesture_;
    Deeds* deeds_ = nullptr;
};

}  // namespace ploy::body
