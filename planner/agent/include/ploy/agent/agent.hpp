#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

#include "ploy/agent/event.hpp"
#include "ploy/agent/strategy.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {

namespace detail {
struct BlueprintData;
}

inline constexpr int longest_think_interval = 255;

/// How much an agent thinks.
struct AgentOptions {
    /// The most that `Agent::tick` searches in one tick, as `Search::run` counts it; from 1 up. A Scheduler has its own
    /// budget instead.
    NodeCount nodes_per_tick = 10'000;
    /// As `Query::max_nodes`; from 1 up. A goal that has no plan by then is reported as out of budget and passed over.
    NodeCount max_nodes = agent_max_nodes;
    /// As `Query::weight`; from 1 up.
    double weight = 1;
    /// The least time in seconds between searches caused only by drift: a target that moves, or a float that a cost
    /// or an effect reads. Infinite for no such searches.
    double drift_interval = 1;
    /// The least time in seconds before a goal that ran out of budget is tried again.
    double out_of_budget_interval = 5;
    /// Seconds, for an action without a `backoff`. It doubles with each failure in a row, up to 64 times.
    double backoff = 1;
    /// Waits until a search has ended, in place of starting on the best plan so far and switching if a cheaper one
    /// turns up.
    bool wait_for_cheapest = false;
};

/// All that agents of one kind share: a Domain, the game's strategies for it, and options. Make one and build
/// many agents from it. A copy is cheap, and changing it changes no other Blueprint or agent.
class Blueprint {
public:
    Blueprint(Domain domain);

    [[nodiscard]] const Domain& domain() const;

    /// Binds the action of this name, or if there is none, every `do` and `idle` that names this strategy.
    /// An action's own binding wins over its strategy's. An unknown name is an error.
    Result<> on(std::string_view name, Strategy strategy);
    Result<> on(std::string_view name, std::function<Progress(ActionContext&)> run);
    /// Binds a strategy's name, even one that only a part fitted later will use.
    void on_strategy(std::string_view name, Strategy strategy);
    /// Drops the binding of this name, an action's before a strategy's, so that a reload may do away with it.
    Result<> off(std::string_view name);
    /// Binds the game's own controller.
    void on_control(Controller controller);

    [[nodiscard]] const AgentOptions& options() const;
    Result<> set_options(const AgentOptions& options);

    /// Lists the calls that this Blueprint has refused, bindings of actions that its file lacks, and mistakes in
    /// `controller`. Also each strategy or controller that has no binding, which is no mistake if a Host runs it.
    [[nodiscard]] Result<> check() const;

    [[nodiscard]] const detail::BlueprintData& data() const { return *data_; }
    /// This Blueprint with the bindings of `other` wherever it has none, and the options of `other` unless it has set
    /// its own.
    [[nodiscard]] Blueprint inheriting(const Blueprint& other) const;

private:
    detail::BlueprintData& edit();

    std::shared_ptr<detail::BlueprintData> data_;
};

/// Where a goal stood when the agent last chose.
enum class GoalStatus : std::uint8_t {
    /// Switched off by the game.
    disabled,
    unwanted,
    met,
    /// The goal that the agent works on.
    current,
    /// Wanted and unmet, but outranked or not yet searched for.
    waiting,
    no_plan,
    out_of_budget,
};

/// The game's own number for a team. Agents of `none` share nothing.
enum class Team : std::uint64_t { first = 0, none = UINT64_MAX };

/// Running totals, for profiling.
struct AgentCounters {
    std::uint64_t searches = 0;
    NodeCount nodes = 0;
};

/// One creature's facts, parts, plan and running action.
///
/// An agent is a value: a copy holds its timers, its strategy's state and any paused search, and goes on as the
/// original would. So destroying one calls no strategy; `halt` it first if its action must be stopped.
/// Changes take effect on the running action and the plan in the next tick. A refused call changes nothing, but
/// is reported by a `refused` event and by `check`. An id that was kept from an earlier Domain means the item of its
/// name, and is refused if there is none.
class Agent {
public:
    /// `memory` must outlive the agent and its copies.
    explicit Agent(const Blueprint& blueprint, std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    /// As one that was moved from.
    explicit Agent(std::nullptr_t) {}
    Agent(const Agent& other);
    /// An agent that was moved from can only be assigned to or destroyed.
    Agent(Agent&& other) noexcept;
    Agent& operator=(const Agent& other);
    Agent& operator=(Agent&& other) noexcept;
    ~Agent();

    [[nodiscard]] const Blueprint& blueprint() const;
    [[nodiscard]] const Domain& domain() const;
    /// As `Blueprint::on`, for this agent alone. An action that is running keeps the strategy that it started with.
    Result<> on(std::string_view name, Strategy strategy);
    Result<> on(std::string_view name, std::function<Progress(ActionContext&)> run);
    /// As `Blueprint::off`, for this agent alone.
    Result<> off(std::string_view name);
    Result<> set_options(const AgentOptions& options);
    /// Lists the latest calls that this agent has refused, and then what `Blueprint::check` does.
    [[nodiscard]] Result<> check() const;

    /// Watches the running action, decides, and runs an action for `dt` seconds. Refuses a `dt` that is negative or
    /// not finite, and a call from inside this agent's own tick. A position from the host that is not finite is an
    /// error too, but the tick goes on, with the agent's last position or with that target missing.
    Result<> tick(double dt, Host* host = nullptr);
    /// Cancels whatever runs, even if it is uninterruptible, and drops the plan and its claims. Like a tick, it
    /// replaces `events`. From inside a strategy it takes effect when that returns.
    void halt(Host* host = nullptr);
    /// An inactive agent cancels what it runs and starts nothing, not even `idle`. Its timers go on.
    void set_active(bool active);
    [[nodiscard]] bool active() const;
    /// For level of detail. In the middle of an action or its `idle`, it then looks for targets, weighs its goals and
    /// senses only once in so many ticks, up to `longest_think_interval`. What it runs goes on in every tick, and it
    /// thinks at once when that ends. Agents with consecutive `offset`s take turns.
    Result<> set_think_interval(int ticks, std::uint32_t offset = 0);
    [[nodiscard]] int think_interval() const;
    /// Whether it will not think in its next tick, so that the game need not sense for it.
    [[nodiscard]] bool resting() const;

    // Facts.
    [[nodiscard]] StateView state() const;
    /// A bool is 0 or 1, and an enum its value's position. NaN for an id that is not this Domain's.
    [[nodiscard]] double get(FactId fact) const;
    /// Writing a slot's fact writes its part's state, and puts its health at the top of that state's band.
    Result<> set(FactId fact, double value);
    Result<> set(const model::Assignment& assignment);
    /// `T{}` for a fact that this agent lacks.
    template <class T>
    [[nodiscard]] T get(Fact<T> fact) const {
        const double value = get(fact.id);
        if (value != value) return T{};
        if constexpr (std::is_same_v<T, EnumValue>) {
            return domain().id_of(fact.id, EnumValue(static_cast<std::size_t>(value)));
        } else {
            // A value that `T` cannot hold gives the nearest that it can.
            if (value >= static_cast<double>((std::numeric_limits<T>::max)())) return (std::numeric_limits<T>::max)();
            if (value <= static_cast<double>(std::numeric_limits<T>::lowest())) return std::numeric_limits<T>::lowest();
            return static_cast<T>(value);
        }
    }
    template <class T>
    Result<> set(Fact<T> fact, std::type_identity_t<T> value) {
        if constexpr (std::is_same_v<T, EnumValue>) {
            return set_value(fact.id, value);
        } else {
            return set(fact.id, static_cast<double>(value));
        }
    }
    /// The number is checked as it was given, so a NaN does not become `true`, nor 2.7 become 2.
    template <class T, std::floating_point Number>
        requires(std::is_arithmetic_v<T> && !std::is_same_v<T, Number>)
    Result<> set(Fact<T> fact, Number value) {
        return set(fact.id, static_cast<double>(value));
    }

    // Parts. Amounts are in health, finite and not negative.
    [[nodiscard]] double health(SlotId slot) const;
    /// Never takes the part to an earlier state.
    Result<> damage(SlotId slot, double amount);
    /// Never takes the part to a later state, nor out of one that is entered only by writing it.
    Result<> repair(SlotId slot, double amount);

    // This agent's own changes to its Domain.
    Result<> enable(ActionId action, bool enabled);
    Result<> enable(GoalId goal, bool enabled);
    /// As `enable` last set it, which `status` shows only after a tick. False for an id that is not this Domain's.
    [[nodiscard]] bool enabled(GoalId goal) const;
    /// The cost becomes `scale` times the file's, plus `extra`. Both must be finite and not negative.
    Result<> reweight(ActionId action, double scale, double extra = 0);
    /// The priority becomes `scale` times the file's, plus `extra`. Both must be finite, and `scale` not negative.
    Result<> reweight(GoalId goal, double scale, double extra = 0);
    /// For `Query::goal_weights`: by goal id, or empty if no goal has been reweighted.
    [[nodiscard]] std::span<const GoalWeight> goal_weights() const;
    /// Adds a condition or a cost in code. Call `reconsider` when its answer changes for reasons outside the facts.
    /// It is always given states of the Domain that the agent has now, even after `adopt`.
    Result<> set_rule(ActionId action, ActionRule rule);
    /// Searches again in the next tick. A plan that is still as cheap as any is kept.
    void reconsider();
    /// Moves to another Domain, keeping by name the facts, health, timers, changes, bindings, plan and running action
    /// that still exist. A slot with another part in it starts afresh. If the running action is gone, its stop is
    /// called now. From inside a tick the move happens as that tick ends.
    void adopt(const Blueprint& blueprint, Host* host = nullptr);

    // Places, for a game that sets them rather than answer as a Host.
    Result<> set_position(Point position);
    [[nodiscard]] Point position() const;
    /// Another thing than the one that the running action is done to cancels that action, unless it has committed or
    /// this is called from its `start`.
    Result<> set_target(TargetId id, const Target& target);
    [[nodiscard]] Target target(TargetId id) const;
    /// Whether this agent holds a claim on that target's thing. Claims bind the agents of one `Scheduler::tick`.
    [[nodiscard]] bool claims(TargetId id) const;
    /// The game's handle for this agent itself, by which a Host or a shared strategy knows whom it serves. If the file
    /// says that it `is` a thing, each tick keeps the thing with this handle at its position and in line with its
    /// facts, and adds it if it is not there. The game removes it.
    void set_thing(Thing thing);
    [[nodiscard]] Thing thing() const;

    /// Agents of one team and one `Scheduler::tick` share their `shared` facts, the goals that have `max_agents`, and
    /// what they `tell`. All start in the same one.
    void set_team(Team team);
    [[nodiscard]] Team team() const;

    // Things. An agent starts by knowing of all those that its file allows.

    /// Makes it know of all of them or of none, and forgets what `know` has said.
    void know_all(bool known);
    void know(Thing thing, bool known);
    /// For `Query::among`. Valid until the agent next changes.
    [[nodiscard]] Awareness awareness() const;
    /// What it has reserved for the rest of its plan.
    [[nodiscard]] std::span<const ThingClaim> thing_claims() const;
    /// The steps that it is backing off from, since they failed at that thing.
    [[nodiscard]] std::vector<ThingAction> avoided() const;

    // Control.
    [[nodiscard]] ControllerKind controller() const;
    /// Overrides the file's `controller`. The running action goes on until the new controller replaces it.
    void set_controller(ControllerKind kind);
    /// Under the `player` controller, starts the action as soon as it can, if that is within the controller's `buffer`.
    /// `thing` is as for `Hub::start`.
    Result<> request(ActionId action, Thing thing = Thing::none);
    /// Under the `player` controller, cancels the running action in the next tick if it is interruptible.
    void request_cancel();

    // What it is doing. Ids refer to nothing where there is none.
    [[nodiscard]] GoalId goal() const;
    /// The thing whose goal that is, if any.
    [[nodiscard]] Thing goal_thing() const;
    /// For a goal of a thing type, the best that it has for any thing.
    [[nodiscard]] GoalStatus status(GoalId goal) const;
    /// The steps that remain, beginning with the one that is running or waiting.
    [[nodiscard]] std::span<const ActionId> plan() const;
    /// The thing that each of those was planned for. Empty if none has one.
    [[nodiscard]] std::span<const Thing> plan_things() const;
    [[nodiscard]] ActionId action() const;
    /// As `ActionContext::target`, for the running action.
    [[nodiscard]] Target action_target() const;
    [[nodiscard]] RunStatus run() const;
    /// Seconds that the running action has run for.
    [[nodiscard]] double elapsed() const;
    /// Whether the running action has already applied its effects.
    [[nodiscard]] bool committed() const;
    /// Whether committing it now would work, or already has.
    [[nodiscard]] bool can_commit() const;
    /// Whether nothing may cut in on the running action at present.
    [[nodiscard]] bool locked() const;
    /// How many actions it is running. Only those with `uses` run beside others.
    [[nodiscard]] std::size_t running_count() const;
    /// `index` must be below that count. The one that `action` gives, if any, is the first.
    [[nodiscard]] RunningAction running(std::size_t index) const;
    /// Whether a search is paused, or waiting for budget.
    [[nodiscard]] bool thinking() const;
    /// Whether its plan was taken without proof that it is a cheapest one.
    [[nodiscard]] bool plan_is_approximate() const;
    /// Whether it is looking for a cheaper plan while it follows that one, or waiting for budget to.
    [[nodiscard]] bool refining() const;
    /// The memory that its paused searches hold, as `Search::bytes` counts it.
    [[nodiscard]] std::size_t search_bytes() const;
    /// Seconds until the action has cooled.
    [[nodiscard]] double cooldown(ActionId action) const;
    /// What its searches use: the game's changes to actions, with those that it backs off from disabled, and the
    /// waits for those that are cooling.
    [[nodiscard]] const Overlay& overlay() const;
    /// The sum of its time steps, in seconds.
    [[nodiscard]] double time() const;
    [[nodiscard]] AgentCounters counters() const;
    /// Of all that a save holds, but for `thing`, `counters` and a strategy's `state`, whose padding could differ.
    /// The same on every platform.
    [[nodiscard]] std::uint64_t hash() const;

    /// What happened in the last tick, after what the game caused just before it. Valid until the agent next changes.
    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] std::span<const ActionId> steps_of(const Event& event) const;
    /// The thing of each of those. It may be empty if none has one.
    [[nodiscard]] std::span<const Thing> things_of(const Event& event) const;
    /// Why the call of a `refused` event was refused. Empty for any other event.
    [[nodiscard]] std::string_view refusal_of(const Event& event) const;
    /// The agent's Domain at the time of the event, which is `domain()` unless `adopt` came after it.
    [[nodiscard]] const Domain& domain_of(const Event& event) const;

    /// For the library. Null once it has been moved from.
    [[nodiscard]] detail::AgentCore* core() const { return core_; }

private:
    /// Lets go of its core, which is deleted now or else when its tick ends, and takes this one.
    void own(detail::AgentCore* core);
    Result<> set_value(FactId fact, EnumValue value);

    detail::AgentCore* core_ = nullptr;
};

}  // namespace ploy
