#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "ploy/agent/scheduler.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/body/context.hpp"
#include "ploy/model/registry.hpp"

namespace ploy::body {

class Description;

/// Builds a ParameterSpec in one expression: `Param::quantity("range", "How far.").in("units").otherwise(8).from(0)`.
class Param {
public:
    using Type = ParameterType;

    Param(Type type, std::string_view name, std::string_view help);
    Param(const Param& other);
    ~Param();
    Param& operator=(const Param&) = delete;

    static Param flag(std::string_view name, std::string_view help, bool fallback);
    static Param integer(std::string_view name, std::string_view help) { return {Type::integer, name, help}; }
    static Param number(std::string_view name, std::string_view help) { return {Type::number, name, help}; }
    static Param quantity(std::string_view name, std::string_view help) { return {Type::quantity, name, help}; }
    static Param condition(std::string_view name, std::string_view help) { return {Type::condition, name, help}; }
    static Param text(std::string_view name, std::string_view help) { return {Type::text, name, help}; }
    static Param point(std::string_view name, std::string_view help) { return {Type::point, name, help}; }
    /// The first choice is the default.
    static Param choice(std::string_view name, std::string_view help, std::initializer_list<std::string_view> choices);
    /// A list of any of the choices.
    static Param any_of(std::string_view name, std::string_view help, std::vector<std::string> choices);
    static Param record(std::string_view name, std::string_view help, std::initializer_list<Param> fields);
    /// With the description's kind as its name, and its parameters as its fields.
    static Param record(const Description& description);
    static Param component(std::string_view name, std::string_view help, Role role);

    Param& in(std::string_view unit);
    Param& otherwise(double fallback);
    Param& otherwise(std::string_view fallback);
    Param& from(double min);
    Param& between(double min, double max);
    Param& required();
    Param& list();

    [[nodiscard]] const ParameterSpec& spec() const { return spec_; }

private:
    template <class Field, class Given>
    Param& set(Field ParameterSpec::* field, Given given) {
        spec_.*field = std::move(given);
        return *this;
    }

    ParameterSpec spec_;
};

/// Builds a ComponentSpec.
class Description {
public:
    Description(std::string_view kind, std::string_view help, std::initializer_list<Param> parameters = {});
    explicit Description(ComponentSpec spec) : spec_(std::move(spec)) {}
    Description(const Description& other);
    ~Description();
    Description& operator=(const Description&) = delete;

    /// Appends parameters, such as a group that several components share.
    Description& with(std::initializer_list<Param> parameters);
    /// For a sense, the types of fact that it can write.
    Description& writes(std::initializer_list<model::FactType> types);

    /// Gives up the result.
    [[nodiscard]] ComponentSpec as(Role role) &&;

private:
    ComponentSpec spec_;
};

// What loading makes of each role of component. All are shared by many agents and called on any thread.

using Hook = std::function<void(Context&)>;

/// Gives a fact's value: 0 or 1 for a bool, a position for an enum.
using Sense = std::function<double(Context&)>;

/// Whether a thing or an agent may be chosen: no other agent has claimed it.
using IsFree = FunctionRef<bool(Handle)>;

/// Says what a target stands for.
struct TargetSelector {
    /// Chooses among those that are `free`. Empty for a target that the game sets.
    std::function<std::optional<Sighting>(Context&, IsFree free)> find;
    /// Where one that it chose is now. Left empty, the Surroundings say.
    std::function<std::optional<Sighting>(Context&, Handle)> follow;
    /// How near counts as there.
    Quantity within;
    /// Where the agent cannot get so near, as near as it can get counts as there.
    bool as_near_as_possible = false;
    /// The place is a guess, so the walk ends as near as it can. Unlike the above, this leaves plans as they are.
    bool is_guess = false;
};

/// What a strategy or a sense is about when neither it nor its action names a target. With combat, that is the enemy.
struct DefaultTarget {
    /// Called before the senses, for the agents that have a use for it.
    void (*update)(Context&) = nullptr;
    std::optional<Sighting> (*find)(const Context&) = nullptr;
};

/// A component of an agent's `body`, at work on every tick whatever the agent does. Any hook may be empty.
struct Trait {
    /// Before the agent's first tick, and its first after a teleport.
    Hook place;
    /// Before the senses.
    Hook sense;
    /// After the strategy. It may change `Physique::steering`.
    Hook steer;
    /// After the body has moved, even once it is destroyed. It may append to `Physique::joints`.
    Hook follow;
};

/// The living agents that share a Batch, in the Stage's order.
struct ActorGroup {
    std::span<Actor* const> actors;
    const Surroundings& world;
    /// The world's obstacles, indexed.
    const steering::ObstacleTree& obstacles;
    float dt;
    /// May be empty.
    const ParallelFor& parallel_for;

    bool planar = world.dimensions() == 2;

    [[nodiscard]] Context context(std::size_t index) const { return {*actors[index], {world, dt, &obstacles, planar}}; }
};

/// Up to `most` agents of one kind that run the same strategy in this tick.
struct Cohort {
    static constexpr std::size_t most = 32;

    std::span<Actor* const> actors;
    /// Where each one's outcome goes. They come as `Outcome()`.
    std::span<Outcome* const> outcomes;
    const Setting& setting;

    [[nodiscard]] Context context(std::size_t index) const { return {*actors[index], setting}; }
};

/// Work that is faster for many agents at once, such as flocking.
struct Batch {
    enum class Phase {
        /// Before any senses. Leave results in cells, for a strategy to read in the same tick.
        before_thinking,
        /// Change `Physique::steering`.
        before_moving,
        /// Correct where bodies have got to.
        after_moving,
    };
    Phase phase = Phase::before_thinking;
    /// Batches with one key run as one, across species, with the first's `run`. Without, it has one species.
    Tag key;
    /// Each Stage calls a copy of its own, so a `mutable` lambda can keep scratch memory. It must keep no results.
    std::function<void(const ActorGroup&)> run;
};

class Loader;

/// The largest size of a coordinate or another parameter, which keeps the squares of floats finite.
inline constexpr float largest = 1e9F;

/// Reads a component's plain parameters by name. What the file leaves out takes its description's default.
class Settings {
public:
    Settings(const Value& values, std::span<const ParameterSpec> specs, Path path, Diagnostics& diagnostics)
        : values_(&values), specs_(specs), path_(std::move(path)), diagnostics_(&diagnostics) {}

    /// Null if the component has no such parameter.
    [[nodiscard]] const ParameterSpec* find_spec(std::string_view name) const;
    /// Whether the file gives it.
    [[nodiscard]] bool has(std::string_view name) const { return !(*values_)[name].is_null(); }
    [[nodiscard]] bool flag(std::string_view name) const { return value(name).flag(); }
    [[nodiscard]] int integer(std::string_view name) const { return static_cast<int>(number(name)); }
    /// `absent` is for a parameter without a default.
    [[nodiscard]] float number(std::string_view name, float absent = 0) const;
    [[nodiscard]] std::vector<float> numbers(std::string_view name) const;
    /// The text lasts only while loading.
    [[nodiscard]] std::string_view text(std::string_view name) const { return value(name).text(); }
    [[nodiscard]] Tag tag(std::string_view name) const { return Tag(text(name)); }
    /// Its place among the description's choices.
    [[nodiscard]] std::size_t choice(std::string_view name) const;
    [[nodiscard]] Vec point(std::string_view name) const;
    [[nodiscard]] std::vector<Vec> points(std::string_view name) const;
    [[nodiscard]] const Value& value(std::string_view name) const;
    /// Each record of a list.
    [[nodiscard]] std::vector<Settings> entries(std::string_view name) const;

    /// Reports a mistake in that parameter, or in the whole component if `name` is empty. Loading then fails.
    void refuse(std::string_view name, std::string message) const;
    /// Refuses `name` if the file gives it without `needed`, where it would do nothing.
    void needs(std::string_view name, std::string_view needed) const;
    /// Refuses `second` if the file gives both. `what` is what both say, such as "where".
    void either(std::string_view first, std::string_view second, std::string_view what) const;
    [[nodiscard]] const Path& path() const { return path_; }

protected:
    [[nodiscard]] const ParameterSpec& spec(std::string_view name) const;

private:
    const Value* values_;
    std::span<const ParameterSpec> specs_;
    Path path_;
    Diagnostics* diagnostics_;
};

/// What a component has while it is loaded for one kind of agent: its parameters, and the means to ask for state.
class Parameters : public Settings {
public:
    Parameters(const Value& values, std::span<const ParameterSpec> specs, Path path, Loader& loader);

    [[nodiscard]] Quantity quantity(std::string_view name, float absent = 0) const;
    [[nodiscard]] std::optional<Expression> condition(std::string_view name) const;
    /// As `tag`, and lets `ploy check` warn if nothing in the file has that name.
    [[nodiscard]] Tag mention(std::string_view name, Mention::Kind kind = Mention::Kind::tag) const;
    /// The same for a list of tags.
    [[nodiscard]] std::vector<Tag> mentions(std::string_view name) const;
    /// Text that lasts as long as the Species.
    [[nodiscard]] std::string_view label(std::string_view name) const;
    [[nodiscard]] Parameters record(std::string_view name) const;
    [[nodiscard]] std::vector<Parameters> records(std::string_view name) const;
    [[nodiscard]] std::optional<LoadedStrategy> strategy(std::string_view name) const;
    [[nodiscard]] std::vector<LoadedStrategy> strategies(std::string_view name) const;
    [[nodiscard]] std::optional<TargetSelector> target(std::string_view name) const;

    [[nodiscard]] const Domain& domain() const;
    /// The slot whose part brings the component, if any.
    [[nodiscard]] SlotId slot() const;
    /// The fact that a sense writes. Null in other roles.
    [[nodiscard]] const FactInfo* fact() const;
    /// Whether the strategy belongs to an action with a `target`, or to a thing's action.
    [[nodiscard]] bool has_action_target() const;

    /// Gives each agent `count` copies of `initial`. A strategy's are put back when it starts.
    /// The bytes are hashed, so `T` must have no padding.
    template <class T>
    [[nodiscard]] Cell<T> cell(const T& initial = {}, std::size_t count = 1) const {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::uint64_t));
        return {reserve(&initial, sizeof(T), count), static_cast<std::uint32_t>(count)};
    }
    /// Makes a knob, or gives the one of that name. Each `Stat` has one, which scales it and rests at 1.
    [[nodiscard]] Knob knob(std::string_view name, float initial) const;
    /// The knob that a text parameter names. An agent's `body` loads before its actions. An unknown name is refused.
    [[nodiscard]] Knob find_knob(std::string_view parameter) const;
    void add(Batch batch) const;

    /// The strategy will commit, take, attack or affect. It then runs on one thread, once its action is sure to go on.
    void acts() const;
    /// Instead of `acts`, for one that can run on any thread. Where `commit` or `take` needs the calling thread it
    /// gives false, the strategy's cells are put back, and it is run again there. So before those it must only move.
    void acts_side_by_side() const;
    /// Runs instead of the strategy wherever that is the whole of an `idle`, or of a `do` with no target. It must give
    /// an agent the same outcome whoever else is in the Cohort.
    void runs_in_cohorts(std::function<void(const Cohort&)> run) const;
    /// The strategy heads for its action's target by itself, so the action need not travel there first.
    void finds_own_way() const;
    /// The strategy need not move the body, so an action whose `uses` lack `legs` can have it.
    void works_in_place() const;
    /// The strategy asks for routes, or watches its progress.
    void uses_journey(JourneyUse use) const;
    /// For such a strategy, how near counts as there: that parameter if the file gives it, else any `within` on the
    /// action's target, else the parameter's default. A target's `within` that no strategy takes up is refused.
    [[nodiscard]] Quantity arrival(std::string_view name) const;
    /// Whether the action's target has `as_near_as_possible`, which likewise is refused unless a strategy takes it up.
    [[nodiscard]] bool take_as_near_as_possible() const;
    /// The library's, which the agent then keeps up to date. It is empty if the library has none.
    DefaultTarget use_default_target() const;
    /// Called once when the action that holds this strategy ends, however it ends.
    void on_stop(Hook hook) const;

private:
    [[nodiscard]] std::uint32_t reserve(const void* initial, std::size_t bytes, std::size_t count) const;

    Loader* loader_;
};

/// The components that files may use: each one's description, with the code that loads it.
class Library {
public:
    using Run = std::function<Outcome(Context&)>;
    template <class Product>
    using Load = std::function<Product(const Parameters&)>;

    Library();
    /// All that comes with Ploy. A game adds its own to this. It needs `ploy::body`.
    [[nodiscard]] static Library builtin();
    /// The same without combat, for a game that links only `ploy::body_core`.
    [[nodiscard]] static Library without_combat();

    // Each replaces any component of the same role and kind.
    void add_strategy(Description about, Load<Run> load) { add(std::move(about).as(Role::strategy), std::move(load)); }
    void add_sense(Description about, Load<Sense> load) { add(std::move(about).as(Role::sense), std::move(load)); }
    void add_target(Description about, Load<TargetSelector> load) {
        add(std::move(about).as(Role::target), std::move(load));
    }
    void add_trait(Description about, Load<Trait> load) { add(std::move(about).as(Role::body), std::move(load)); }
    /// For one that other code runs, such as a strategy bound with `Agent::on`.
    void describe(ComponentSpec spec);
    void set_default_target(DefaultTarget target) { default_target_ = target; }
    [[nodiscard]] BodyDescription& body() { return registry_.body(); }

    [[nodiscard]] const Registry& registry() const& { return registry_; }
    [[nodiscard]] Registry registry() && { return std::move(registry_); }

private:
    friend class Loader;
    using AnyLoad = std::variant<Load<Run>, Load<Sense>, Load<TargetSelector>, Load<Trait>>;

    void add(ComponentSpec spec, AnyLoad load);

    Registry registry_;
    /// By role and kind.
    std::map<std::pair<Role, std::string>, AnyLoad> loads_;
    DefaultTarget default_target_;
};

}  // namespace ploy::body
