#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/diagnostic.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/state.hpp"

// What a Domain holds. Names are in full (`left_arm.fire`), and each `path` leads to the item in its document.
// A thing type's facts, actions and goals are there once (`mine.dig`), however many things there are. A State has room
// for the facts of one thing of each type: see `Things::bind`.
namespace ploy {

enum class FactKind {
    /// Declared in the file, and held in a State.
    stored,
    /// A slot's state, held in a State.
    slot,
    /// Worked out from a formula.
    derived,
    /// Worked out from the agent's base value and its parts' states.
    stat,
    /// A `count(...)`, worked out from the things that the agent knows of, and held in a State.
    count,
};

/// The parts of an agent that an action needs to itself. Each bit is one of `Domain::channels`.
enum class Channels : std::uint64_t { none = 0, legs = 1, whole_agent = UINT64_MAX };

[[nodiscard]] constexpr Channels joined(Channels one, Channels other) {
    return static_cast<Channels>(static_cast<std::uint64_t>(one) | static_cast<std::uint64_t>(other));
}
/// The one at this position in `Domain::channels`.
[[nodiscard]] constexpr Channels channel_at(std::size_t index) {
    return static_cast<Channels>(std::uint64_t{1} << index);
}
[[nodiscard]] constexpr bool overlap(Channels one, Channels other) {
    return (static_cast<std::uint64_t>(one) & static_cast<std::uint64_t>(other)) != 0;
}

struct FactInfo {
    std::string name;
    FactKind kind = FactKind::stored;
    model::FactType type = model::FactType::boolean;
    model::FactSource source = model::FactSource::agent;
    std::vector<std::string> values;
    /// The range of a stored value, with a bool as 0 or 1 and an enum as a position. Infinite where open.
    double min = 0;
    double max = 1;
    /// Gives the fact's value, whatever its kind.
    Expression value;
    std::optional<model::Component> sense;
    /// The slot that it is, or whose part brings it.
    SlotId slot;
    /// The type of the things that have it, if it is not the agent's.
    ThingTypeId thing_type;
    /// All agents of a team have the same value.
    bool shared = false;
    model::Notes notes;
    Path path;

    [[nodiscard]] bool writable() const { return kind == FactKind::stored || kind == FactKind::slot; }
};

struct EffectInfo {
    FactId fact;
    /// The fact's new value, from the state before the action. Its text is the whole effect.
    Expression value;
};

/// What is compiled, or read on every tick. `Domain::written` has every other key.
struct ActionInfo {
    std::string name;
    /// The slot whose part brings it, if any.
    SlotId slot;
    /// The type of the things that it is done to, if any.
    ThingTypeId thing_type;
    /// True where its part's state enables it; always true for the agent's own actions.
    Expression enabled;
    std::vector<Expression> preconditions;
    /// The `while` conditions.
    std::vector<Expression> sustain;
    std::vector<EffectInfo> effects;
    Expression cost;
    TargetId target;
    /// The agent first goes to its target or its thing.
    bool travels = false;
    bool claim = false;
    std::optional<model::Component> strategy;
    std::optional<double> duration;  ///< Seconds.
    double cooldown = 0;             ///< Seconds.
    std::optional<double> timeout;   ///< Seconds.
    std::optional<int> max_tries;
    bool interruptible = true;
    Channels uses = Channels::whole_agent;
    /// Units.
    std::optional<Expression> noise;
    model::Notes notes;
    Path path;
};

struct GoalInfo {
    std::string name;
    SlotId slot;
    /// The type of the things that each have this goal, if any.
    ThingTypeId thing_type;
    /// True where its part's state enables it; always true for the agent's own goals.
    Expression enabled;
    std::vector<Expression> when;
    std::vector<Expression> conditions;
    /// The actions that can end its plan, of those that this agent has.
    std::vector<ActionId> perform;
    /// It is a `perform` goal, and so is never met.
    bool endless = false;
    Expression priority;
    bool hold = false;
    bool until_met = false;
    std::optional<int> max_agents;
    model::Notes notes;
    Path path;
};

struct SlotInfo {
    std::string name;
    /// The enum fact that holds its state.
    FactId fact;
    /// Nothing for an empty slot, whose one state is `empty`.
    std::optional<std::string> part;
    double health = 100;
    /// For each state, its `above`.
    std::vector<std::optional<double>> above;
    Path path;
};

/// A place where actions happen. Actions whose targets are written alike share one.
struct TargetInfo {
    model::Component component;
    /// The slot that `self` means in its parameters.
    SlotId slot;
    /// For a `nearest` target, the type whose name is its tag. Where a game supplies those, plans choose among them.
    ThingTypeId among;
};

/// Every Domain of a file has the same ones: those that it declares, and then the tags of its `nearest` targets.
struct ThingTypeInfo {
    std::string name;
    /// It is only a tag, and has no facts, actions or goals.
    bool is_tag = false;
    /// If the agent does not know of such things, it lacks their actions and goals.
    bool known = true;
    std::optional<int> capacity;
    std::optional<double> within;
    std::vector<FactId> facts;
    std::vector<ActionId> actions;
    std::vector<GoalId> goals;
    /// The words of a State that hold its facts.
    std::size_t first_word = 0;
    std::size_t words = 0;
    model::Notes notes;
    Path path;
};

namespace detail {
struct DomainData;
}

inline constexpr NodeCount unlimited = (std::numeric_limits<NodeCount>::max)();

/// Whether an action applies in a state, and if not, the first reason.
enum class Verdict {
    applies,
    /// Its part's state does not enable it.
    part_disabled,
    precondition_false,
    /// An effect would take a number out of its range.
    out_of_range,
    /// A precondition, an effect or the cost divides by zero or overflows.
    undefined,
    negative_cost,
};

struct Attempt {
    Verdict verdict = Verdict::applies;
    /// The action's own cost, without travel, where it applies.
    double cost = 0;
    /// The condition, effect or cost at fault. It lives as long as the Domain.
    const Expression* culprit = nullptr;

    explicit operator bool() const { return verdict == Verdict::applies; }
};

enum class ExpressionType { condition, number };

/// One agent's facts, actions and goals, compiled. It never changes, so any number of agents and threads can
/// share it. A copy is another handle to the same Domain. States passed to it must be its own, but
/// ids may be another Domain's: each means the item of its name.
class Domain {
public:
    explicit Domain(std::shared_ptr<const detail::DomainData> data) : data_(std::move(data)) {}

    /// The agent as it was written. The implicit agent of a file with none is named `agent`.
    [[nodiscard]] const model::Agent& agent() const;
    /// From the registry that it was compiled with. Empty without one.
    [[nodiscard]] const BodyDescription& body_description() const;
    [[nodiscard]] std::span<const FactInfo> facts() const;
    /// The agent's own in file order, then each slot's, then each thing type's.
    [[nodiscard]] std::span<const ActionInfo> actions() const;
    [[nodiscard]] std::span<const GoalInfo> goals() const;
    [[nodiscard]] std::span<const SlotInfo> slots() const;
    [[nodiscard]] std::span<const TargetInfo> targets() const;
    [[nodiscard]] std::span<const ThingTypeInfo> thing_types() const;
    /// `legs`, and then the others that its actions use. Empty if no action has `uses`.
    [[nodiscard]] std::span<const std::string> channels() const;
    /// The cost of one unit of distance between targets.
    [[nodiscard]] const Expression& travel_cost() const;
    /// The cost of one second of waiting for a cooldown.
    [[nodiscard]] double wait_cost() const;

    // An id that this Domain lacks gives a blank item, with no name.
    const FactInfo& operator[](FactId id) const;
    const ActionInfo& operator[](ActionId id) const;
    const GoalInfo& operator[](GoalId id) const;
    const SlotInfo& operator[](SlotId id) const;
    const TargetInfo& operator[](TargetId id) const;
    const ThingTypeInfo& operator[](ThingTypeId id) const;
    /// The action as its author wrote it, for the keys that need no compiling, such as `backoff`.
    [[nodiscard]] const model::Action& written(ActionId id) const;

    // This Domain's id for the same item, or one that refers to nothing. Where the item has moved or gone, that
    // costs a pass over its kind.
    [[nodiscard]] FactId id_of(FactId id) const;
    [[nodiscard]] ActionId id_of(ActionId id) const;
    [[nodiscard]] GoalId id_of(GoalId id) const;
    [[nodiscard]] SlotId id_of(SlotId id) const;
    [[nodiscard]] TargetId id_of(TargetId id) const;
    [[nodiscard]] ThingTypeId id_of(ThingTypeId id) const;
    [[nodiscard]] EnumValue id_of(FactId fact, EnumValue value) const;
    template <class T>
    [[nodiscard]] FactId id_of(Fact<T> fact) const {
        return id_of(fact.id);
    }

    // Lookups by name, for loading time. An error suggests the nearest name.
    [[nodiscard]] Result<FactId> find_fact(std::string_view name) const;
    [[nodiscard]] Result<ActionId> find_action(std::string_view name) const;
    [[nodiscard]] Result<GoalId> find_goal(std::string_view name) const;
    [[nodiscard]] Result<SlotId> find_slot(std::string_view name) const;
    [[nodiscard]] Result<ThingTypeId> find_thing_type(std::string_view name) const;
    [[nodiscard]] Result<EnumValue> find_value(FactId fact, std::string_view name) const;
    /// Also checks the fact's type. Any number can be read as a `float` or a `double`.
    template <class T>
    [[nodiscard]] Result<Fact<T>> fact(std::string_view name) const {
        const auto found = find_fact(name, type_of<T>());
        if (!found) return found.error();
        return Fact<T>{*found};
    }
    /// Compiles more text against these facts. `self` means `slot`, or a thing of `thing_type`. It can use only those
    /// `count`s that the agent's behaviour has, written the same way.
    [[nodiscard]] Result<Expression> compile(std::string_view text, ExpressionType type, SlotId slot = {},
                                             ThingTypeId thing_type = {}) const;

    [[nodiscard]] const State& initial_state() const;
    /// A bool is 0 or 1, and an enum its value's position. NaN for a fact that this Domain lacks.
    [[nodiscard]] double get(StateView state, FactId fact) const;
    /// Refuses, and changes nothing, if the fact is read-only or cannot hold the value.
    Result<> set(State& state, FactId fact, double value) const;
    Result<> set(State& state, const model::Assignment& assignment) const;
    /// Reads text as a value of the fact, the way `--set` does.
    [[nodiscard]] Result<double> parse_value(FactId fact, std::string_view text) const;
    [[nodiscard]] model::Literal literal(FactId fact, double value) const;

    /// Tries an action. If it applies, `after` becomes the next state; `after` must not be `state` itself.
    Attempt apply(ActionId action, StateView state, State& after) const;
    /// In a designer's words, why an attempt failed.
    [[nodiscard]] std::string describe(ActionId action, const Attempt& attempt) const;
    [[nodiscard]] bool wanted(GoalId goal, StateView state) const;
    [[nodiscard]] bool met(GoalId goal, StateView state) const;
    /// The bits of a State that can affect the goal's plans. While they stay the same, so does the search's answer.
    [[nodiscard]] StateView relevant_bits(GoalId goal) const;
    /// False for an action that no cheapest plan for the goal needs, from any state.
    [[nodiscard]] bool can_serve(ActionId action, GoalId goal) const;

    /// Builds the tables that speed searches up, for about `budget` nodes' worth of time, and says whether all
    /// are now built. They never change whether there is a plan or what it costs. A Blueprint calls this.
    bool prepare(NodeCount budget = unlimited) const;
    /// As `CompileOptions::lazy_tables`.
    [[nodiscard]] bool has_lazy_tables() const;
    /// The memory that those tables hold now.
    [[nodiscard]] std::size_t table_bytes() const;

    [[nodiscard]] const detail::DomainData& data() const { return *data_; }
    /// True for two handles to one Domain.
    bool operator==(const Domain&) const = default;

private:
    template <class T>
    static constexpr model::FactType type_of() {
        static_assert(std::is_arithmetic_v<T> || std::is_same_v<T, EnumValue>);
        if (std::is_same_v<T, bool>) return model::FactType::boolean;
        if (std::is_same_v<T, EnumValue>) return model::FactType::enumeration;
        return std::is_integral_v<T> ? model::FactType::integer : model::FactType::real;
    }
    [[nodiscard]] Result<FactId> find_fact(std::string_view name, model::FactType type) const;

    std::shared_ptr<const detail::DomainData> data_;
};

}  // namespace ploy
