#pragma once

#include "execution/plan_execution.hpp"
#include "goals/bidding.hpp"
#include "goals/goal_selection.hpp"
#include "goals/plan_choice.hpp"
#include "goals/refinement.hpp"

namespace ploy::detail {

/// One agent's turn at searching, in nodes.
struct SearchShare {
    /// After this much it settles for any plan.
    NodeCount for_proof = 0;
    /// After this much it pauses, if it has none.
    NodeCount for_plan = 0;
};

/// How much of a tick's budget may go on plans that already work.
[[nodiscard]] inline NodeCount refining_budget(NodeCount nodes_per_tick) {
    return std::max<NodeCount>(nodes_per_tick / 8, 1);
}

/// Chooses a goal and finds its plan. A round of deciding goes down the goals until one has a plan, and can span ticks.
/// It starts no action, and calls none of the game's code but its rules, so agents can deliberate side by side.
class Planner {
public:
    enum class Round : std::uint8_t {
        none,
        searching,
        /// A better goal has cut in on a paused search. That happens only once a round, so that goals which keep
        /// trading places cannot starve it.
        preempted,
        /// It has ended, and the controller has not yet acted on it.
        decided,
    };

    Planner(const Domain& domain, std::pmr::memory_resource* memory) : plan_(domain, memory), goals_(domain, memory) {}

    [[nodiscard]] GoalSelection& goals() { return goals_; }
    [[nodiscard]] const GoalSelection& goals() const { return goals_; }
    [[nodiscard]] PlanExecution& plan() { return plan_; }
    [[nodiscard]] const PlanExecution& plan() const { return plan_; }
    [[nodiscard]] Round round() const { return round_; }
    [[nodiscard]] bool thinking() const { return round_ == Round::searching || round_ == Round::preempted; }
    /// Its plan was taken before the search for it had ended.
    [[nodiscard]] bool wants_refining() const { return wants_refining_; }
    // Its searches, or null.
    [[nodiscard]] const PendingSearch* paused() const { return paused_ ? &*paused_ : nullptr; }
    [[nodiscard]] const PendingSearch* refining() const { return refinement_.search(); }
    [[nodiscard]] const PendingSearch* aside() const { return aside_ ? &*aside_ : nullptr; }
    [[nodiscard]] std::size_t search_bytes() const {
        return (aside_ ? aside_->bytes() : 0) + (paused_ ? paused_->bytes() : 0) +
               (refining() ? refining()->bytes() : 0);
    }
    [[nodiscard]] AgentCounters counters() const { return counters_; }

    // For an agent whose goals' costs matter, to itself or to its team. These are in planner_bids.cpp.
    void start_bidding(std::pmr::memory_resource* memory) { bidding_.ensure(memory); }
    /// Null for any other.
    [[nodiscard]] Bidding* bidding() const { return bidding_ ? &*bidding_ : nullptr; }
    /// It can get no further in this tick but through the Auction.
    [[nodiscard]] bool awaits_auction() const {
        return bidding_ && thinking() && bidding_->stage != Bidding::Stage::none;
    }
    /// Comes first in each tick. It makes a review due if a job may have come within reach, or a cost may have changed.
    void watch_bids(const Situation& agent, Workspace& workspace);
    /// False if a change to the thing cannot alter its choice, which spares it from ranking hundreds of goals again.
    [[nodiscard]] bool heeds_goals_of(const Situation& agent, Workspace& workspace, Thing thing) const;
    void price_own_plan(const Situation& agent, Workspace& workspace);
    /// Takes up the job that it has won, and ends the round.
    void take_job(const Situation& agent, Workspace& workspace);
    /// Gives up its job, and starts a round.
    void lose_job(const Situation& agent, Workspace& workspace, Thing winner);

    /// Counts a tick in a Scheduler's queue, and gives the number before it.
    std::uint32_t wait() { return waited_++; }
    void note_served() { waited_ = 0; }

    /// Looks at what has changed, and starts a round if that calls for a search.
    void review(const Situation& agent, Workspace& workspace);
    /// Searches until the round ends or about its share is used, and returns how many nodes were.
    NodeCount deliberate(const Situation& agent, Workspace& workspace, SearchShare share);
    /// Looks for a cheaper plan for about `budget` nodes, unless a round is due, and returns how many it used. One that
    /// it finds is a decision.
    NodeCount refine(const Situation& agent, Workspace& workspace, NodeCount budget);
    /// Keeps the plan as it is.
    void stop_refining(Workspace& workspace);
    /// Gives back a search that has not finished, so that its goal's answer is still owed.
    void drop_search(Workspace& workspace);
    void take_decision() { round_ = Round::none; }
    /// Reports a new plan, and the goals that have none.
    void report(const Situation& agent, Workspace& workspace);
    /// Whether the rest of the plan still reaches its goal. Walks through it only if something has changed.
    bool plan_still_works(const Situation& agent, Workspace& workspace);
    /// Forgets the plan, and so looks for another.
    void drop_plan(Trigger trigger);
    /// Gives up a thing's goal that it has just chosen, and chooses again, if others have since chosen it too.
    bool yields_goal(const Situation& agent, Workspace& workspace);
    /// Forgets the goal, the plan and any round under way.
    void reset(Workspace& workspace);

    /// Leaves the ranking in the workspace.
    void rank(const Situation& agent, Workspace& workspace);
    /// It needs the goals freshly ranked.
    [[nodiscard]] Query query_for(const Situation& agent, Workspace& workspace, const ThingGoal& goal) const;
    void count_search(NodeCount nodes) {
        ++counters_.searches;
        counters_.nodes += nodes;
    }

    // What has happened to actions.
    /// A step that has started early has applied its effects.
    void note_early_step(const ThingAction& step, Workspace& workspace) {
        refinement_.note_step_finished(step);
        plan_.remove_step(step);
        if (plan_.empty()) stop_refining(workspace);
    }
    /// Lets in again those whose back-off is over, and is true if there were any.
    bool lift_back_offs(const Situation& agent);
    /// Follows any change to the history that may exclude or admit an action.
    void note_history_changed(const Situation& agent, Trigger trigger = Trigger::action);
    void note_cooled(const Situation& agent, ActionId action);
    void note_run_ended(const Situation& agent, Workspace& workspace, Ending ending, Trigger trigger);
    /// Something may now cut in on the running action.
    void note_run_unlocked();

    void fields(Archive& archive, const State& state, std::pmr::memory_resource* memory);
    // After reading under the Domain that was saved.
    /// How damaged fields disagree, or nothing.
    [[nodiscard]] std::string_view contradiction(const ActionChannel& channel) const;
    void repeat_search(const Situation& agent);
    /// After reading under another. A round that was under way starts again.
    void restart(const ActionChannel& channel);

private:
    /// What comes after a search.
    enum class Sequel : std::uint8_t { round_over, next_goal, second_try };

    [[nodiscard]] bool step_committed(const Situation& agent) const {
        return plan_.started() && agent.channel.committed();
    }
    [[nodiscard]] bool must_follow_run(const Situation& agent, const ThingGoal& goal) const;
    // These two need the goals freshly ranked.
    void check_plan(const Situation& agent, Workspace& workspace);
    /// Refers to nothing if the round is over.
    [[nodiscard]] ThingGoal next_to_search(const Situation& agent, Workspace& workspace);

    void review_current_goal(const Situation& agent, Workspace& workspace);
    void begin_round(const Situation& agent);
    void end_round(Workspace& workspace);
    /// The goal to go on with: the paused search's, unless `best` cuts in on it.
    ThingGoal choose_search(Workspace& workspace, const ThingGoal& best);
    Query start_search(const Situation& agent, Workspace& workspace, const ThingGoal& goal);
    /// Runs it within what is left of the share, and gives the nodes used.
    static NodeCount run_search(const Situation& agent, PendingSearch& pending, SearchShare share, NodeCount used);
    void pause_search(Workspace& workspace, const Query& query, NodeCount spent, double now);
    /// Puts the paused search aside, if it keeps an idle agent from other goals.
    void put_off(const Situation& agent, Workspace& workspace, NodeCount just_spent);
    void take_up_aside(const ThingGoal& goal);
    /// As a round ends, calls for another to go on with that search, or else gives it back.
    void review_aside(const Situation& agent, Workspace& workspace);
    Sequel take_result(const Situation& agent, Workspace& workspace, const ThingGoal& goal, const Search& search);
    void adopt(const Situation& agent, Workspace& workspace, const ThingGoal& goal, std::span<const ThingAction> steps);
    /// A search has found no better plan than the one that it has now.
    void confirm(const Situation& agent, Workspace& workspace, bool is_unfinished, bool is_approximate);
    void note_hindrances(const Situation& agent, Workspace& workspace, const ThingGoal& goal, const Plan& plan);
    void take_failure(const Situation& agent, const ThingGoal& goal, const Plan& plan);
    /// Gives back the paused search, if there is one.
    void release_search(Workspace& workspace);
    void forget_plan();
    void abandon_goal(Cause cause);

    // In planner_bids.cpp.
    void sort_by_prospects(const Situation& agent, Workspace& workspace) const;
    /// As `next_to_search`. It lists the jobs that it passes as lost.
    ThingGoal next_to_weigh(const Situation& agent, Workspace& workspace);
    [[nodiscard]] Merit merit_at(const Situation& agent, Workspace& workspace, const Ranking::Candidate& one,
                                 double cost) const;
    /// Nothing if it needs a search.
    std::optional<Merit> merit_of_current(const Situation& agent, Workspace& workspace, const Ranking::Candidate& one);
    [[nodiscard]] std::optional<Merit> merit_of_rival(const Situation& agent, Workspace& workspace,
                                                      const Ranking::Candidate& one, std::optional<double> quote) const;
    std::optional<double> quote_for(const Ranking::Candidate& one);
    bool note_if_taken(const Situation& agent, const Ranking::Candidate& one, std::optional<double> quote);
    /// Whether a plan for it is only an offer, until it has beaten the agent's other goals and its team's other bids.
    [[nodiscard]] bool is_contested(const Situation& agent, const ThingGoal& goal) const;
    bool waits_for_auction(const Situation& agent, const ThingGoal& goal);
    void note_search_begun(const Situation& agent, const ThingGoal& goal);
    /// Its steps are the workspace's.
    void keep_as_offer(const Situation& agent, Workspace& workspace, Bidding::Offer offer);
    /// False if it has none for that goal.
    bool take_offer(const Situation& agent, Workspace& workspace, const ThingGoal& goal);
    void expire_quotes(bool of_things_too, Trigger trigger);
    /// For a wanted, unmet goal whose thing is bound in the workspace's `before`.
    [[nodiscard]] bool may_win(const Situation& agent, Workspace& workspace, const Query& query,
                               const ThingGoal& goal) const;
    bool may_win_lost_job(const Situation& agent);
    void report_lost(const Situation& agent);

    Round round_ = Round::none;
    SearchStart start_ = SearchStart::present;
    SearchStart aside_start_ = SearchStart::present;
    /// Some goal's answer assumes that the running action will finish.
    bool assumed_finish_ = false;
    bool wants_refining_ = false;
    /// During a second try, whether the first search was left before it had ended.
    bool rival_unfinished_ = false;
    /// How many others worked on its goal when it chose that, until it has acted on the choice.
    std::uint32_t rivals_ = UINT32_MAX;
    /// Ticks since the agent last had a share of a Scheduler's budget.
    std::uint32_t waited_ = 0;
    PlanExecution plan_;
    GoalSelection goals_;
    Box<PendingSearch> paused_;
    /// The first search that was put off. It is among things, so a save cannot hold it.
    Box<PendingSearch> aside_;
    Refinement refinement_;
    AgentCounters counters_;
    Box<Bidding> bidding_;
};

}  // namespace ploy::detail
