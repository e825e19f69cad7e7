#include "channels/lower_goals.hpp"

#include <algorithm>

#include "channels/rehearsal.hpp"
#include "channels/runs.hpp"
#include "ploy/core/detail/hasher.hpp"
#include "things/claiming.hpp"

namespace ploy::detail {
namespace {

/// How many lower goals are looked at, of those that have an action on a free channel.
constexpr int most_lower_goals = 16;
/// A lower goal's search never pauses, so it is short.
constexpr NodeCount most_side_nodes = 2'000;
/// How many first steps that would do harm are ruled out, one search after another.
constexpr int most_side_searches = 4;
/// Seconds. Things and costs change without a sign to a goal that the planner has not searched for.
constexpr double longest_side_pause = 0.25;

std::uint64_t hash_of_steps(std::span<const Step> steps) {
    Hasher hasher;
    for (const Step& step : steps) {
        hasher.id(step.action);
        hasher.word(static_cast<std::uint64_t>(step.thing));
    }
    return hasher.value();
}

class LowerGoals {
public:
    explicit LowerGoals(AgentCore& agent)
        : agent_(agent),
          sides_(*agent.sides),
          planner_(agent.planner),
          workspace_(agent.frame->workspace),
          scratch_(*workspace_.channels) {}

    void go_through() {
        end_pauses();
        bool is_lower = false;
        int looked_at = 0;
        for (const Ranking::Candidate& candidate : scratch_.goals) {
            const ThingGoal goal = candidate.goal;
            const bool is_current = goal == planner_.goals().current();
            is_lower = is_lower || is_current;
            if (candidate.standing != GoalStatus::waiting || keep_runs(goal, is_current)) continue;
            if (is_lower && !is_current && looked_at < most_lower_goals && has_free_action(goal)) {
                ++looked_at;
                if (std::ranges::count(sides_.pauses, goal, &SideRuns::Pause::goal) == 0) try_goal(goal);
            }
        }
        sides_.seen = agent_.facts.state();
        sides_.wake_at = never;
        for (const SideRuns::Pause& pause : sides_.pauses) sides_.wake_at = std::min(sides_.wake_at, pause.until);
    }

private:
    void end_pauses() {
        const Relevance relevance = agent_.situation().relevance();
        const State& state = agent_.facts.state();
        std::erase_if(sides_.pauses, [&](const SideRuns::Pause& pause) {
            return agent_.time >= pause.until ||
                   relevance.impact_on(pause.goal.goal, state, sides_.seen) == Impact::decisive;
        });
    }

    /// Whether the facts have changed so that the goal has no plan any more.
    bool is_in_vain(const SideRun& run) {
        const Relevance relevance = agent_.situation().relevance();
        // A search knows nothing of a run whose own preconditions have lapsed.
        if (relevance.impact_on(run.goal.goal, agent_.facts.state(), sides_.seen) != Impact::decisive ||
            !ActionHub(agent_).applies(run.planned())) {
            return false;
        }
        scratch_.overlay = agent_.history.or_empty().overlay();
        return search_for(run.goal, most_side_nodes).status == PlanStatus::no_plan;
    }

    /// True if the goal has a run that goes on.
    bool keep_runs(const ThingGoal& goal, bool is_current) {
        bool has_run = false;
        for (SideRun& run : sides_.runs) {
            if (!run.live() || run.goal != goal) continue;
            if (is_current) {
                // Its plan is about to be known.
                run.is_kept = run.is_kept || !planner_.plan().works();
            } else if (!(std::exchange(run.is_early_step, false) && planner_.goals().lacks_plan(goal))) {
                run.is_kept = run.committed() || (!agent_.domain()[goal.goal].max_agents &&
                                                  Rehearsal(agent_).is_harmless(run.planned()) && !is_in_vain(run));
            }
            has_run = has_run || run.is_kept || run.locked(agent_.domain());
        }
        return has_run;
    }

    /// Whether only runs of goals that are lower still have its channels.
    [[nodiscard]] bool is_free(const ThingAction& step) const {
        return !agent_.find_run([&](const ActionChannel& run) {
            const SideRun* side = agent_.as_side(run);
            const bool gives_way = side && !side->is_kept && !run.committed() && !run.locked(agent_.domain());
            return !gives_way && clashes(agent_, step, run);
        });
    }

    /// For any thing: those of a run's own type may still clash with it.
    [[nodiscard]] bool may_be_free(ActionId action) const {
        const ThingTypeId type = agent_.domain()[action].thing_type;
        const ActionChannel* alike = agent_.find_run(
            [&](const ActionChannel& run) { return type.valid() && agent_.domain()[run.action()].thing_type == type; });
        return agent_.domain()[action].uses != Channels::whole_agent &&
               is_free({action, alike ? alike->step().thing : Thing::none});
    }

    [[nodiscard]] bool has_free_action(const ThingGoal& goal) const {
        const auto serving = agent_.analysis().channels.serving(goal.goal);
        return planner_.plan().works() && !planner_.plan().empty() && !agent_.stopping() &&
               !agent_.domain()[goal.goal].max_agents && !planner_.goals().lacks_plan(goal) &&
               std::ranges::any_of(serving, [&](ActionId action) { return may_be_free(action); });
    }

    void leave_only_free_actions(const ThingGoal& goal) {
        scratch_.overlay = agent_.history.or_empty().overlay();
        const Relevance relevance = agent_.situation().relevance();
        for (std::size_t index = 0; index < agent_.domain().actions().size(); ++index) {
            const ActionId action(index);
            if (relevance.matters(action, goal.goal) && !may_be_free(action)) scratch_.overlay.enable(action, false);
        }
    }

    /// The plan lasts until the next search.
    const Plan& search_for(const ThingGoal& goal, NodeCount nodes) {
        Query query = planner_.query_for(agent_.situation(), workspace_, goal);
        query.overlay = &scratch_.overlay;
        if (!workspace_.pending) workspace_.pending = workspace_.pool().take();
        Search& search = workspace_.pending->search();
        search.start(agent_.domain(), query);
        NodeCount& budget = agent_.frame->budget;
        const NodeCount used = std::max<NodeCount>(search.run(nodes), 1);
        budget -= std::min(budget, used);
        planner_.count_search(used);
        return search.plan();
    }

    void try_goal(const ThingGoal& goal) {
        double wait = longest_side_pause;
        if (agent_.frame->budget > 0) leave_only_free_actions(goal);
        for (int searches = 0; searches < most_side_searches && agent_.frame->budget > 0; ++searches) {
            const Plan& plan = search_for(goal, std::min(agent_.frame->budget, most_side_nodes));
            if (!plan.reaches_goal() || plan.steps.empty()) break;
            const ThingAction step{plan.steps.front().action, plan.steps.front().thing};
            if (!is_free(step) || !Rehearsal(agent_).is_harmless(step)) {
                scratch_.overlay.enable(step.action, false);
            } else if (ActionHub(agent_).cooling(step.action)) {
                wait = std::min(wait, agent_.history->cooldown_left(step.action));
                break;
            } else if (!awaits_room(agent_, step) && start(goal, plan)) {
                return;
            } else {
                break;
            }
        }
        sides_.pauses.push_back({goal, agent_.time + (agent_.frame->budget > 0 ? nearly(wait) : 0)});
    }

    bool start(const ThingGoal& goal, const Plan& plan) {
        const ThingAction step{plan.steps.front().action, plan.steps.front().thing};
        const std::uint64_t whole = hash_of_steps(plan.steps);
        const std::uint64_t rest = hash_of_steps(std::span(plan.steps).subspan(1));
        const bool is_known = std::ranges::any_of(
            sides_.runs, [&](const SideRun& run) { return !run.live() && run.goal == goal && run.rest == whole; });
        scratch_.actions.clear();
        scratch_.things.clear();
        for (const Step& one : plan.steps) {
            scratch_.actions.push_back(agent_.domain().id_of(one.action));
            scratch_.things.push_back(one.thing);
        }
        make_way(agent_, step);
        if (!is_known) {
            agent_.events.emit_plan(agent_.domain(),
                                    {.kind = EventKind::plan_beside, .goal = goal.goal, .thing = goal.thing},
                                    scratch_.actions, scratch_.things);
        }
        if (!start_beside(agent_, step, goal, false)) return false;
        for (SideRun& run : sides_.runs) {
            if (run.goal == goal) run.rest = run.live() ? rest : 0;
        }
        return true;
    }

    AgentCore& agent_;
    SideRuns& sides_;
    Planner& planner_;
    Workspace& workspace_;
    ChannelWorkspace& scratch_;
};

}  // namespace

void work_on_lower_goals(AgentCore& agent) { LowerGoals(agent).go_through(); }

}  // namespace ploy::detail
