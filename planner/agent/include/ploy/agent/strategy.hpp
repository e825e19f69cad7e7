#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <type_traits>
#include <vector>

#include "ploy/agent/event.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/search/plan.hpp"

namespace ploy {

namespace detail {
class ActionChannel;
struct AgentCore;
struct ThingFilter;
}  // namespace detail

/// What one of a Domain's targets stands for at present.
struct Target {
    Place place;
    /// Without a thing, a claim is on the position.
    Thing thing = Thing::none;
    /// It counts as missing only because the agent cannot get there.
    bool stranded = false;

    [[nodiscard]] static Target at(Point position, Thing what = Thing::none) {
        return {{Place::Status::at_position, position}, what};
    }
    [[nodiscard]] static Target missing() { return {{Place::Status::missing}}; }
    /// As `missing`, but events give the true cause: the agent's legs are broken, say.
    [[nodiscard]] static Target out_of_reach() { return {{Place::Status::missing}, Thing::none, true}; }
    bool operator==(const Target&) const = default;
};

/// An agent's question to its host about one target.
class TargetRequest {
public:
    explicit TargetRequest(const detail::ThingFilter& filter) : filter_(&filter) {}

    TargetId id;
    /// The last answer, or what the game or the file has set.
    Target last;
    /// The agent is acting on `last.thing` or has claimed it: answer with where that thing is now, or that it is
    /// missing. Choosing another cancels the action.
    bool keep = false;

    /// Whether the thing is to be passed over: another agent has claimed it, or `failed` is true.
    [[nodiscard]] bool taken(Thing thing) const;
    /// Whether the agent has lately failed at the thing, and would rather have another. If the answer to the request
    /// is then that there is none, it asks again without this wish.
    [[nodiscard]] bool failed(Thing thing) const;

private:
    const detail::ThingFilter* filter_;
};

class Agent;
class Host;
struct Subject;

enum class Ending : std::uint8_t { finished, failed, cancelled };

/// What a strategy says after each tick.
enum class Progress : std::uint8_t {
    /// It goes on, until the action's `duration` if it has one.
    running,
    /// It goes on, and this tick does not count towards `duration`: it is travelling to its target, or towards an
    /// end of its own. `timeout` still counts, and `"interruptible": false` does not hold.
    underway,
    done,
    failed,
};
inline constexpr Progress running = Progress::running;
inline constexpr Progress underway = Progress::underway;
inline constexpr Progress done = Progress::done;
inline constexpr Progress failed = Progress::failed;

/// What an agent is running: an action or its `idle`, from the start to the stop.
struct RunStatus {
    /// Goes up with each start, so a change means that the last run has ended, even if the action is the same.
    std::uint32_t serial = 0;
    /// Refers to nothing for `idle`.
    ActionId action;
    /// False once it has ended.
    bool live = false;
    /// A binding runs it, and not the Host or the caller of `Scheduler::act`.
    bool bound = false;
    /// Of the last run to end.
    Ending ending = Ending::cancelled;
};

/// One of the actions that an agent is running. Valid until the agent next changes.
class RunningAction {
public:
    RunningAction(const detail::AgentCore& core, const detail::ActionChannel& run) : core_(&core), run_(&run) {}

    /// As `RunStatus::serial`. No two of an agent's runs have the same.
    [[nodiscard]] std::uint32_t serial() const;
    [[nodiscard]] ActionId action() const;
    /// What it is done for. Refers to nothing under a controller other than the planner.
    [[nodiscard]] ThingGoal goal() const;
    // As those of `Agent`, which are about its first action.
    [[nodiscard]] Target target() const;
    [[nodiscard]] double elapsed() const;
    [[nodiscard]] bool committed() const;
    [[nodiscard]] bool can_commit() const;
    [[nodiscard]] bool locked() const;
    /// As `RunStatus::bound`.
    [[nodiscard]] bool bound() const;

private:
    const detail::AgentCore* core_;
    const detail::ActionChannel* run_;
};

/// One tick of a run, as the caller of `Scheduler::act` has worked it out.
struct RunReport {
    Progress progress = running;
    /// As given to `ActionContext::fail`.
    Cause cause = Cause::strategy_failed;
    /// As `ActionContext::lock` and `unlock`.
    std::optional<bool> locked;
    /// As `ActionContext::commit`. `Agent::can_commit` says beforehand whether it will work.
    bool commit = false;
};

/// The same for an action that runs beside an agent's first.
struct SideReport {
    /// Its position among the agents of the tick.
    std::size_t agent = 0;
    std::uint32_t serial = 0;
    RunReport report;
};

/// A strategy's view of the action that it runs. Valid during one call.
class ActionContext {
public:
    static constexpr std::size_t state_bytes = 64;

    ActionContext(detail::AgentCore& core, detail::ActionChannel& run) : core_(&core), run_(&run) {}

    /// A strategy may change its agent in any way, or destroy it; this reference lasts until the call returns.
    [[nodiscard]] Agent& agent() const;
    /// What was passed to `tick`, or else a plain Host.
    [[nodiscard]] Host& host() const;
    /// Refers to nothing for the agent's `idle`.
    [[nodiscard]] ActionId action() const;
    /// As `RunningAction::serial`: the same from the start to the stop.
    [[nodiscard]] std::uint32_t serial() const;
    /// The action's `do` or the agent's `idle`, with its parameters. Null for an action without `do`.
    [[nodiscard]] const model::Component* strategy() const;
    /// Where the action's target or its thing is now. Its status is `unknown` for an action that has neither.
    [[nodiscard]] Target target() const;
    /// What the action is done to, or what its target stands for. Its facts are in the agent's state, as `self`.
    [[nodiscard]] Thing thing() const;
    /// This tick's length in seconds.
    [[nodiscard]] double dt() const;
    /// Seconds that the action has run for, before this tick.
    [[nodiscard]] double elapsed() const;
    /// The part of `elapsed` that counts towards `duration`.
    [[nodiscard]] double worked() const;

    /// Applies the action's effects now rather than on finishing; later calls do nothing. False if an effect would
    /// leave its range, or the action has already ended without them: the deed should then not be done.
    bool commit();
    [[nodiscard]] bool committed() const;

    /// Gives `failed`, for `run` to return, and makes the `fail` event carry the cause: `no_progress`, `no_path`,
    /// `timeout` or `strategy_failed`. Any other is refused, and counts as the last.
    [[nodiscard]] Progress fail(Cause cause);

    /// What a plain Host does: an action without `do` lasts for its `duration`, and one with a `do` fails.
    [[nodiscard]] Progress run_unbound();

    /// From now until `unlock` or the end of the action, nothing may cut in, whatever the file says.
    void lock();
    /// From now until `lock` or the end of the action, a better plan or the controller may cut in.
    void unlock();

    /// Plain data that lasts from start to stop and is copied with the agent. It begins as zeros.
    template <class T>
    [[nodiscard]] T& state() const {
        static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= state_bytes && alignof(T) <= alignof(double));
        return *std::launder(static_cast<T*>(state_memory()));
    }

private:
    [[nodiscard]] void* state_memory() const;

    detail::AgentCore* core_;
    detail::ActionChannel* run_;
};

/// The game's code for an action. Each start is followed by exactly one stop. Any of the three may be empty.
struct Strategy {
    std::function<void(ActionContext&)> start;
    /// Called each tick, from the one in which the action starts. Without it, the action runs for its `duration`.
    std::function<Progress(ActionContext&)> run;
    /// After a finish, the effects have been applied.
    std::function<void(ActionContext&, Ending)> stop;
};

/// What decides which action runs.
enum class ControllerKind : std::uint8_t {
    /// Chooses a goal and plans for it.
    planner,
    /// Runs the first action of a list that can start, cutting in on any later one.
    priority,
    /// Runs what `Agent::request` asks for.
    player,
    /// Calls the game's own Controller, or else `Host::control`, each tick.
    game,
};

/// The action hub as a controller sees it. Valid during one call.
class Hub {
public:
    explicit Hub(detail::AgentCore& core) : core_(&core) {}

    [[nodiscard]] Agent& agent() const;
    /// Whether the action applies, has its target, is neither cooling nor backed off from, and would not cut in on
    /// itself or on an uninterruptible action. One that needs a thing and is given none takes the nearest that will do.
    [[nodiscard]] bool can_start(ActionId action, Thing thing = Thing::none) const;
    /// If the action can start, cancels whatever has its channels and starts it.
    bool start(ActionId action, Thing thing = Thing::none);
    /// Cancels each running action that is interruptible, and is false if there is none.
    bool cancel();
    /// The same for one action.
    bool cancel(ActionId action);

private:
    detail::AgentCore* core_;
};

using Controller = std::function<void(Hub&)>;

/// Describes `planner`, `priority`, `player` and `game`, to be added to a Registry.
[[nodiscard]] std::vector<ComponentSpec> controller_specs();

/// Tells agents where they and their targets are. It is called only on the thread that ticks them.
class TargetSource {
public:
    TargetSource() = default;
    /// Lends these to the agents that it serves. They must outlive it.
    explicit TargetSource(Things& things) : things_(&things) {}
    TargetSource(const TargetSource&) = default;
    TargetSource& operator=(const TargetSource&) = default;
    virtual ~TargetSource() = default;

    /// Asked each tick if the Domain has targets or thing types. By default, what `Agent::set_position` was given.
    [[nodiscard]] virtual Point position(const Agent& agent);
    /// Asked each tick for each target that `things` does not supply. By default, `request.last`.
    [[nodiscard]] virtual Target resolve(const Agent& agent, const TargetRequest& request);
    /// Asked once a tick, and used until that ends. Actions change them. Null for a world with none.
    [[nodiscard]] virtual Things* things() { return things_; }
    /// For an agent whose ways are not those of `Things::distances`, such as a larger one. Asked each tick, and used
    /// until that ends. By default, null.
    [[nodiscard]] virtual const Distances* distances(const Agent& agent);
    /// Asked for each agent that a noise would reach in the open. Each wall halves that reach. By default, 0.
    [[nodiscard]] virtual double walls_between(const Point& /*noise*/, const Point& /*listener*/) { return 0; }
    /// May change what others remember of an agent whose action they hear. `subject` has its handle, and as tags the
    /// names of its kind and of the type that it `is`.
    virtual void identify(const Agent& /*agent*/, Subject& /*subject*/) {}

private:
    Things* things_ = nullptr;
};

/// An agent's world, lent to it for one tick so that the agent holds no pointer to it. One Host can serve many
/// agents, and tell them apart by `Agent::thing`. It is called only on the thread that calls `tick`.
class Host : public TargetSource {
public:
    using TargetSource::TargetSource;

    // These run `idle` and every action that has no binding, just as a Strategy does.
    virtual void start(ActionContext& context);
    /// By default an action without `do` lasts for its `duration`, and one with a `do` fails for want of a strategy.
    [[nodiscard]] virtual Progress run(ActionContext& context);
    virtual void stop(ActionContext& context, Ending ending);

    /// Controls an agent whose controller is the game's, and has no binding. By default, starts nothing.
    virtual void control(Hub& hub);
};

}  // namespace ploy
