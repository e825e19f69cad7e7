#pragma once

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/domain.hpp"
#include "ploy/search/state.hpp"
#include "ploy/search/things.hpp"

namespace ploy {

/// A game's own condition and cost for an action, given the planned state before it. It returns nothing to
/// forbid the action there, or a cost to add, which must be finite and not negative. It must give the same answer
/// throughout a search, and may be called on any thread that searches.
using ActionRule = std::function<std::optional<double>(StateView before)>;

/// One agent's changes to the actions of a shared Domain. Plans stay cheapest under any of them.
class Overlay {
public:
    struct Entry {
        ActionId action;
        bool enabled = true;
        double scale = 1;
        double extra = 0;
        ActionRule rule;
    };
    /// An action that is on cooldown.
    struct Wait {
        ActionId action;
        double seconds = 0;
    };

    void enable(ActionId action, bool enabled);
    /// The action then costs `scale` times what the file says, plus `extra`. Both must be finite and not negative.
    Result<> reweight(ActionId action, double scale, double extra = 0);
    /// A rule can read any fact, so searches then skip none. Where the answer does not depend on the planned
    /// state, `enable` and `reweight` are faster. An empty rule removes the last one.
    void set_rule(ActionId action, ActionRule rule);
    /// The action cannot start for this long, which must be finite and not negative. Plans pay for the wait.
    Result<> set_wait(ActionId action, double seconds);
    /// Reserves memory, so that this many cooldowns can start without an allocation.
    void reserve_waits(std::size_t count) { waits_.reserve(count); }

    /// Null for an action that the overlay does not change.
    [[nodiscard]] const Entry* find(ActionId action) const;
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// In seconds, and 0 for an action that is ready.
    [[nodiscard]] double wait(ActionId action) const;
    /// In ascending order of action.
    [[nodiscard]] std::span<const Wait> waits() const { return waits_; }

private:
    template <class Change>
    void edit(ActionId action, Change change);

    std::vector<Entry> entries_;
    std::vector<Wait> waits_;
};

/// Where a target is when planning starts.
struct Place {
    enum class Status {
        /// Its actions apply, and cost no travel.
        unknown,
        at_position,
        /// There is no such thing: its actions do not apply.
        missing,
    };
    Status status = Status::unknown;
    Point position{};
    /// Another agent has claimed it, so it is missing to actions that have `claim`.
    bool claimed = false;
    bool operator==(const Place&) const = default;
};

/// The places of a Domain's targets as far as the file fixes them, which is those of kind `point`.
[[nodiscard]] std::vector<Place> fixed_places(const Domain& domain);

/// Tells apart the agents that hold claims.
using Claimant = Id<struct ClaimantTag>;

/// What one agent has reserved of a thing. It binds only the steps of others whose actions have `claim`.
struct ThingClaim {
    enum class Kind : std::uint8_t {
        /// Its plan will add `amount` to `fact`, so a step must apply both before and after that.
        stock,
        /// It takes one of the thing's `capacity` from `from` to `until`, which are costs from now.
        seat,
        /// It has claimed the thing as an action's target.
        target,
        /// It works on the thing's goal, whose position among its type's is `fact`. This rules out no step.
        goal,
    };

    Thing thing = Thing::none;
    Kind kind = Kind::stock;
    Claimant claimant;
    /// The game's handle for that agent.
    Thing holder = Thing::none;
    /// Its position among the facts of the thing's type.
    std::uint32_t fact = 0;
    double amount = 0;
    double from = 0;
    double until = 0;
};

namespace detail {
class ClaimTable;
}

/// The things that a search chooses among, and what limits the choice.
struct Surroundings {
    /// With none, no action of a thing applies, and each `count` stays as the start has it.
    const Things* things = nullptr;
    Awareness awareness;
    /// Null for those of `things`, or else straight lines.
    const Distances* distances = nullptr;
    /// In ascending order of thing. Those of `asker` do not count.
    std::span<const ThingClaim> claims;
    Claimant asker;
    /// Steps that no plan may have.
    std::span<const ThingAction> avoided;
    /// Goals of things that must stay met after every step.
    std::span<const ThingGoal> held;
    /// A thing whose facts are taken to be as the query's start has them bound.
    Thing bound = Thing::none;
    /// For the library: a Scheduler's, in place of `claims`.
    const detail::ClaimTable* claim_table = nullptr;

    [[nodiscard]] std::span<const ThingClaim> claims_on(Thing thing) const;
};

/// Makes a goal's priority `scale` times the file's, plus `extra`. Both are finite, and `scale` is not negative.
struct GoalWeight {
    double scale = 1;
    double extra = 0;
    bool operator==(const GoalWeight&) const = default;
};

/// A goal with `max_agents` that others of the agent's team have.
struct TakenGoal {
    ThingGoal goal;
    /// The game's handle for the one of them for whom it is dearest, and what the rest of that one's plan costs.
    Thing holder = Thing::none;
    double cost = 0;
};

/// What a search does if the Domain has not built its goal's tables yet.
enum class TableUse {
    /// It tries without them, and builds them within its budget if that proves nothing. Its status and its cost are
    /// those that it would have with them, but its steps and the nodes that it uses may differ.
    as_needed,
    /// `Search::start` builds them, outside any budget. All is then the same as in a prepared Domain.
    build_first,
    /// It does without, and so may solve less.
    if_built,
};

/// An agent's `max_nodes` unless its game sets another. The command, checks and the editor go by it too, so that they
/// show the plans that a game finds.
inline constexpr NodeCount agent_max_nodes = 100'000;

/// What to search for. A search copies all that it needs from here when it starts.
struct Query {
    /// Empty for the Domain's initial state.
    StateView start;
    GoalId goal;
    /// For a goal of a thing type, the thing whose goal it is.
    Thing goal_thing = Thing::none;
    /// With no goal, the conditions to plan for. Slower to start than a goal, and it allocates.
    std::span<const Expression> conditions;
    /// Goals that must stay met after every step.
    std::span<const GoalId> held;
    const Overlay* overlay = nullptr;
    /// Where the agent is, and each target by its id. Targets past the end are unknown.
    Point origin{};
    std::span<const Place> places;
    /// If set, the plan is the cheapest that uses this action before the goal is met.
    ActionId via;
    /// If set as well, the thing that it must be done to.
    Thing via_thing = Thing::none;
    /// The search stops after this many expansions, or sooner where they are slow or large: for each it may do about
    /// 2.4 microseconds of work and hold 400 bytes.
    NodeCount max_nodes = 1'000'000;
    /// A further limit on its memory.
    std::size_t max_bytes = (std::numeric_limits<std::size_t>::max)();
    /// From 1 up. The plan costs at most this many times the cheapest, and is usually found sooner.
    double weight = 1;
    TableUse tables = TableUse::as_needed;
    /// Runs A* alone and keeps every fact, so that the search can be shown. It solves less, and more slowly.
    bool observed = false;
    /// Where the choice of goal is left to `find_plan`, goals that it must neither choose nor hold.
    std::span<const GoalId> switched_off;
    /// By goal id, for `find_plan`'s choice of goal. Goals past the end keep the file's priority.
    std::span<const GoalWeight> goal_weights;
    /// `find_plan` and the explanations ask this every few milliseconds, and once it is true give up as out of budget.
    /// A `Search` does not: stop calling `run`.
    const std::function<bool()>* cancelled = nullptr;
    Surroundings among;
    /// For `find_plan`'s choice of goal, in ascending order of thing: the goals with `until_met` that have been wanted
    /// and not met since, and the goals that it must pass over.
    std::span<const ThingGoal> still_wanted;
    std::span<const TakenGoal> taken;
    /// The goal with `max_agents` that the agent has, which wins ties.
    ThingGoal job;
};

struct Step {
    ActionId action;
    /// All that the step costs, travel and waiting included.
    double cost = 0;
    /// The part of `cost` that is travel to the action's target.
    double travel = 0;
    /// The part of `cost` that is waiting, for the action's cooldown or for room at its thing.
    double wait = 0;
    /// What it is done to, or what was chosen for its `nearest` target.
    Thing thing = Thing::none;
    bool operator==(const Step&) const = default;
};

/// An action that was skipped because its arithmetic went wrong. `Domain::describe` gives a message for it.
struct Fault {
    ActionId action;
    Attempt attempt;
};

struct Plan {
    PlanStatus status = PlanStatus::no_plan;
    GoalId goal;
    double cost = 0;
    /// No plan costs less. Infinite where there is none.
    double lower_bound = 0;
    std::vector<Step> steps;
    NodeCount expanded = 0;
    /// The first fault that the search met.
    std::optional<Fault> fault;
    /// The thing whose goal it is, if any.
    Thing goal_thing = Thing::none;
    /// The first claim that ruled out a step.
    std::optional<ThingClaim> kept_out;
    /// A step among things was ruled out since there was no way there.
    bool was_cut_off = false;

    /// Whether `steps` reach the goal, proved cheapest or not.
    [[nodiscard]] bool reaches_goal() const { return status == PlanStatus::found || status == PlanStatus::approximate; }
};

/// Takes one step as a search would, with the query's overlay, places and held goals; `start` and `goal` are not
/// read. If the step can be taken, `after` becomes the next state and `position` the agent's next position.
/// `spent` is the cost of the steps before it, which shortens a wait. Steps among things need a `PlanWalk`.
[[nodiscard]] std::optional<Step> take_step(const Domain& domain, const Query& query, ActionId action, StateView state,
                                            State& after, Point& position, double spent = 0);

class Search;

/// A wanted goal and its priority. A priority that is undefined ranks last.
struct RankedGoal {
    GoalId goal;
    double priority = 0;
    bool met = false;
    Thing thing = Thing::none;
};

/// Whether the goal is wanted in that state, which has its thing bound, or is among the query's `still_wanted`.
[[nodiscard]] bool is_wanted(const Domain& domain, const Query& query, const ThingGoal& goal, StateView state);

/// The goal's priority in that state, adjusted by its entry in `weights` if it has one. NaN where undefined. Here and
/// in `rank_goals`, `plan_cost` is 0.
[[nodiscard]] double priority_of(const Domain& domain, GoalId goal, StateView state,
                                 std::span<const GoalWeight> weights = {});

/// Replaces `ranked` with the agent's own wanted goals, highest priority first and ties in the Domain's order.
void rank_goals(const Domain& domain, StateView state, std::vector<RankedGoal>& ranked,
                std::span<const GoalWeight> weights = {});

/// As above for the query's start and weights, with the goals of each thing that the agent knows of. Their ties go to
/// the agent's own, and then to the thing that was added first.
void rank_goals(const Domain& domain, const Query& query, std::vector<RankedGoal>& ranked);

/// Plans to the end in one call. Without a goal it chooses as an agent does: the wanted, unmet goal of highest
/// priority that has a plan, leaving met the `hold` goals above it. Each goal gets `max_nodes`; one that runs out
/// is passed over, and the status is `out_of_budget` only if no lower goal has a plan. Where `plan_cost` or `ties` make
/// the choice depend on what plans cost, it searches for each goal that could still win.
[[nodiscard]] Result<Plan> find_plan(const Domain& domain, const Query& query = {});

/// As above, in the memory of a Search that is kept for many queries.
[[nodiscard]] Result<Plan> find_plan(const Domain& domain, const Query& query, Search& search);

namespace detail {
[[nodiscard]] Result<> check_weight(const GoalInfo& goal, GoalWeight weight);
}

}  // namespace ploy
