#include "goals/planner.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

bool pays_for_waits(const Situation& agent) { return agent.history && agent.domain().wait_cost() > 0; }

/// Whether a cooldown could change which plan for the goal is cheapest.
bool waits_matter(const Situation& agent, GoalId goal) {
    return pays_for_waits(agent) &&
           std::ranges::any_of(agent.history->overlay().waits(),
                               [&](const Overlay::Wait& wait) { return agent.relevance().matters(wait.action, goal); });
}

/// A cheap action with a short cooldown would otherwise cut in on a slower one every time, just before its end.
bool run_is_half_done(const Situation& agent) {
    const std::optional<double>& duration = agent.domain()[agent.channel.action()].duration;
    return duration && 2 * agent.channel.worked() >= nearly(*duration);
}

/// A tie between things' goals goes to the one that fewest others work on, and then to the first.
constexpr unsigned order_bits = 44;

void report_fault(const Situation& agent, const Fault& fault) {
    if (!fault.action.valid() || !agent.history.ensure(agent.memory).note_fault(fault.action)) return;
    const Cause cause = fault.attempt.verdict == Verdict::negative_cost ? Cause::negative_cost : Cause::undefined;
    agent.events.emit(agent.domain(), {.kind = EventKind::fault, .cause = cause, .action = fault.action});
}

}  // namespace

bool Planner::must_follow_run(const Situation& agent, const ThingGoal& goal) const {
    if (!agent.channel.action().valid()) return false;
    return agent.locked() || (goal == goals_.current() && agent.channel.committed() && !plan_.borrowed());
}

void Planner::rank(const Situation& agent, Workspace& workspace) {
    if (agent.shared.analysis->things.has_thing_goals()) {
        Query query = agent.query(workspace);
        query.goal_weights = goals_.weights();
        query.still_wanted = goals_.still_wanted();
        workspace.before.assign(agent.state);
        workspace.ranking.of_things.clear();
        if (query.among.things) list_thing_goals(agent.domain(), query, workspace.before, workspace.ranking.of_things);
        if (query.among.things && agent.shared.analysis->has_until_met)
            goals_.latch_of_things(agent.domain(), query, workspace.ranking.of_things);
        for (GoalOfThing& one : workspace.ranking.of_things) {
            const ThingGoal goal{one.ranked.goal, one.ranked.thing};
            if (query.among.claim_table && !query.among.claim_table->empty() && goal != goals_.current())
                one.order += std::uint64_t{rivals_for(agent.domain(), query.among, goal)} << order_bits;
        }
    }
    goals_.rank(agent.shared, agent.state, step_committed(agent), workspace.ranking);
    if (agent.shared.analysis->weigher.weighs_any()) sort_by_prospects(agent, workspace);
}

Query Planner::query_for(const Situation& agent, Workspace& workspace, const ThingGoal& goal) const {
    Query query = agent.query(workspace);
    query.goal = goal.goal;
    query.goal_thing = goal.thing;
    query.max_nodes = agent.shared.options.max_nodes;
    query.max_bytes = workspace.most_search_bytes;
    query.weight = agent.shared.options.weight;
    // Searches that run side by side must not build tables under each other.
    const TableUse lazily = workspace.shared_pool ? TableUse::if_built : TableUse::as_needed;
    query.tables = agent.domain().has_lazy_tables() ? lazily : TableUse::build_first;
    if (!agent.shared.analysis->holds.empty()) {
        goals_.find_held(agent.domain(), agent.state, goal, workspace.ranking);
        query.held = workspace.ranking.held;
        query.among.held = workspace.ranking.held_of_things;
    }
    return query;
}

void Planner::check_plan(const Situation& agent, Workspace& workspace) {
    const ThingGoal goal = goals_.current();
    goals_.note_plan_checked();
    plan_.set_works(
        agent.price(workspace, query_for(agent, workspace, goal), plan_.list(workspace.current)).has_value());
    if (!plan_.works()) goals_.owe_search(goal);
}

ThingGoal Planner::next_to_search(const Situation& agent, Workspace& workspace) {
    if (bidding_) return next_to_weigh(agent, workspace);
    ThingGoal put_off;
    for (const Ranking::Candidate& candidate : workspace.ranking.candidates) {
        const ThingGoal goal = candidate.goal;
        const bool current = goal == goals_.current();
        if (current && goals_.follows_through(step_committed(agent))) return {};
        if (candidate.standing != GoalStatus::waiting || goals_.lacks_plan(goal)) continue;
        if (current && plan_.works() && !plan_.empty() && !goals_.stale(goal)) return {};
        if (!plan_.empty() || !goals_.is_put_off(goal)) return goal;
        if (!put_off.goal.valid()) put_off = goal;
    }
    return put_off;
}

void Planner::review(const Situation& agent, Workspace& workspace) {
    goals_.note_facts(agent.relevance(), agent.state);
    goals_.release_drift(agent.now, agent.shared.options.drift_interval);
    rank(agent, workspace);
    if (goals_.has_current()) review_current_goal(agent, workspace);
    if (!thinking()) begin_round(agent);
    const ThingGoal next = next_to_search(agent, workspace);
    if (next.goal.valid()) {
        if (bidding_) waits_for_auction(agent, next);
        return;
    }
    end_round(workspace);
    if (aside_) review_aside(agent, workspace);
}

void Planner::begin_round(const Situation& agent) {
    goals_.begin_round(agent.now);
    round_ = Round::searching;
    if (!bidding_) return;
    bidding_->drop_offers();
    bidding_->drop_quotes_if([&](const ThingGoal& goal) { return !goals_.is_priced(goal); });
    bidding_->has_searched_own = false;
}

void Planner::review_current_goal(const Situation& agent, Workspace& workspace) {
    const ThingGoal goal = goals_.current();
    const GoalStatus standing = goals_.standing(goal);
    if (goals_.follows_through(step_committed(agent))) {
        plan_.keep_only_first_step();
        goals_.owe_search(goal);
    } else if (standing != GoalStatus::waiting) {
        abandon_goal(standing == GoalStatus::met ? Cause::goal_met : Cause::goal_dropped);
    } else if (goals_.plan_unchecked() && !goals_.stale(goal)) {
        check_plan(agent, workspace);
    }
}

void Planner::end_round(Workspace& workspace) {
    drop_search(workspace);
    round_ = Round::decided;
    waited_ = 0;
}

NodeCount Planner::run_search(const Situation& agent, PendingSearch& pending, SearchShare share, NodeCount used) {
    const auto left_of = [](NodeCount budget, NodeCount gone) { return budget - std::min(budget, gone); };
    pending.search().heed(agent.claim_table());
    const NodeCount for_proof =
        agent.shared.options.wait_for_cheapest ? share.for_plan : std::min(share.for_proof, share.for_plan);
    // A second try begins even with no budget left, since only a paused search can keep its rival.
    const NodeCount spent = pending.run(std::max<NodeCount>(left_of(for_proof, used), 1));
    if (pending.search().plan().reaches_goal()) return spent;
    return spent + pending.run_until_plan(left_of(share.for_plan, used + spent));
}

namespace {

SearchShare with_more_proof(SearchShare share, bool is_contested, NodeCount used) {
    if (is_contested) share.for_proof = std::max(share.for_proof + used, share.for_proof);
    return share;
}

bool has_answer(const Situation& agent, const Search& search) {
    return search.finished() || (search.plan().reaches_goal() && !agent.shared.options.wait_for_cheapest);
}

std::size_t steps_to_weigh(const Situation& agent, const Search& search) {
    return has_answer(agent, search) ? search.plan().steps.size() : 0;
}

}  // namespace

NodeCount Planner::deliberate(const Situation& agent, Workspace& workspace, SearchShare share) {
    if (paused_ && paused_->is_lost()) drop_search(workspace);
    goals_.note_facts(agent.relevance(), agent.state);
    rank(agent, workspace);
    NodeCount used = 0;
    ThingGoal goal;
    for (Sequel sequel = Sequel::next_goal; sequel != Sequel::round_over;) {
        if (sequel == Sequel::next_goal) {
            goal = next_to_search(agent, workspace);
            if (!goal.goal.valid()) break;
            if (waits_for_auction(agent, goal)) return used;
            if (take_offer(agent, workspace, goal)) break;
            if (used >= share.for_plan) return used;
            goal = choose_search(workspace, goal);
            take_up_aside(goal);
        } else {
            start_ = SearchStart::second_try;
        }
        const bool resumed = bool(paused_);
        const Query query = resumed ? Query() : start_search(agent, workspace, goal);
        PendingSearch& pending = resumed ? *paused_ : *workspace.pending;
        // Costs that are compared are each worth proving.
        const NodeCount spent =
            run_search(agent, pending, with_more_proof(share, is_contested(agent, goal), used), used);
        const Search& search = pending.search();
        const bool answered = has_answer(agent, search);
        // Starting a search and weighing its plan take time too.
        const NodeCount charged = spent + steps_to_weigh(agent, search);
        used += charged;
        counters_.nodes += charged;
        if (!answered) {
            if (!resumed) pause_search(workspace, query, spent, agent.now);
            put_off(agent, workspace, spent);
            return used;
        }
        sequel = take_result(agent, workspace, goal, search);
        if (!resumed) pending.trim();
        release_search(workspace);
    }
    end_round(workspace);
    if (aside_) review_aside(agent, workspace);
    return used;
}

NodeCount Planner::refine(const Situation& agent, Workspace& workspace, NodeCount budget) {
    const ThingGoal goal = goals_.current();
    if (thinking() || goals_.review_due(agent.now) || plan_.empty() || !plan_.works() || goals_.stale(goal)) return 0;
    rank(agent, workspace);
    if (refinement_.begun() && refining()->is_lost()) refinement_.end(workspace);
    if (!refinement_.begun()) {
        refinement_.begin(agent, workspace, query_for(agent, workspace, goal), must_follow_run(agent, goal));
        ++counters_.searches;
    }
    NodeCount used = refinement_.run(agent, budget);
    if (refinement_.has_news()) {
        const Refinement::Outcome outcome =
            refinement_.offer(agent, workspace, query_for(agent, workspace, goal), plan_.list(workspace.current),
                              must_follow_run(agent, goal));
        used += 3 * plan_.steps().size();
        if (!workspace.steps.empty()) {
            plan_.adopt(workspace.steps, agent.channel.planned());
            round_ = Round::decided;
        }
        plan_.confirm(plan_.weighed_waits(), outcome != Refinement::Outcome::proved);
        if (outcome != Refinement::Outcome::searching) refinement_.end(workspace);
        wants_refining_ = outcome == Refinement::Outcome::searching || outcome == Refinement::Outcome::overtaken;
    }
    counters_.nodes += used;
    return used;
}

void Planner::stop_refining(Workspace& workspace) {
    refinement_.end(workspace);
    wants_refining_ = false;
}

ThingGoal Planner::choose_search(Workspace& workspace, const ThingGoal& best) {
    if (!paused_) return best;
    const ThingGoal goal = paused_->goal();
    if (best == goal || (round_ == Round::preempted && goals_.standing(goal) == GoalStatus::waiting)) return goal;
    round_ = Round::preempted;
    drop_search(workspace);
    return best;
}

/// The query lasts until the workspace is next used.
Query Planner::start_search(const Situation& agent, Workspace& workspace, const ThingGoal& goal) {
    Query query = query_for(agent, workspace, goal);
    if (start_ != SearchStart::second_try) {
        goals_.begin_search(goal);
        if (bidding_) note_search_begun(agent, goal);
        start_ = must_follow_run(agent, goal) ? SearchStart::after_run : SearchStart::present;
        assumed_finish_ = assumed_finish_ || start_ == SearchStart::after_run;
    }
    if (start_ != SearchStart::present) agent.project_run(query, workspace.before);
    if (!workspace.pending) workspace.pending = workspace.pool().take();
    workspace.pending->search().start(agent.domain(), query);
    ++counters_.searches;
    return query;
}

void Planner::pause_search(Workspace& workspace, const Query& query, NodeCount spent, double now) {
    if (start_ != SearchStart::second_try) workspace.rival.clear();
    paused_ = std::move(workspace.pending);
    paused_->pause(query, workspace.rival, spent, now);
    goals_.set_answer(paused_->goal(), Answer::paused);
}

Planner::Sequel Planner::take_result(const Situation& agent, Workspace& workspace, const ThingGoal& goal,
                                     const Search& search) {
    const Plan& plan = search.plan();
    if (paused_) {
        workspace.rival.assign(paused_->rival().begin(), paused_->rival().end());
        goals_.set_answer(goal, Answer::none);
    }
    if (plan.fault) report_fault(agent, *plan.fault);
    const auto current = goal == goals_.current() ? plan_.list(workspace.current) : std::span<const ThingAction>();
    const PlanChoice choice = choose_plan(
        agent, workspace,
        {plan, query_for(agent, workspace, goal), start_, bool(paused_), must_follow_run(agent, goal), current});
    if (choice == PlanChoice::second_try) {
        rival_unfinished_ = !search.finished();
        // The second try starts from the running action's place, where quite other claims may be in the way.
        if (!plan.reaches_goal()) note_hindrances(agent, workspace, goal, plan);
        return Sequel::second_try;
    }
    if (choice == PlanChoice::adopt || choice == PlanChoice::keep) {
        // A second try follows a search whose plan may not have been proved either.
        const bool unfinished = !search.finished() || (start_ == SearchStart::second_try && rival_unfinished_);
        const bool approximate = unfinished || plan.status == PlanStatus::approximate;
        if (is_contested(agent, goal)) {
            keep_as_offer(agent, workspace, {goal, plan.cost, unfinished, approximate});
            return Sequel::next_goal;
        }
        choice == PlanChoice::adopt ? adopt(agent, workspace, goal, workspace.steps) : goals_.note_confirmed(goal);
        confirm(agent, workspace, unfinished, approximate);
        if (!bidding_) return Sequel::round_over;
        price_own_plan(agent, workspace);
        bidding_->whole_cost = bidding_->cost;
        bidding_->has_searched_own = true;
        return agent.shared.analysis->weigher.weighs(goal.goal) ? Sequel::next_goal : Sequel::round_over;
    }
    if (!current.empty()) plan_.set_works(false);
    // With the detour gone, an action whose back-off it had prolonged is worth another try.
    if (choice == PlanChoice::no_plan && (current.empty() || !lift_back_offs(agent))) {
        if (start_ != SearchStart::second_try || !workspace.rival.empty())
            note_hindrances(agent, workspace, goal, plan);
        take_failure(agent, goal, plan);
    }
    return Sequel::next_goal;
}

void Planner::adopt(const Situation& agent, Workspace& workspace, const ThingGoal& goal,
                    std::span<const ThingAction> steps) {
    plan_.adopt(steps, agent.channel.planned());
    if (goal != goals_.current()) {
        plan_.set_borrowed(agent.locked());
        rivals_ = goal.thing == Thing::none ? 0 : rivals_for(agent.domain(), agent.query(workspace).among, goal);
    }
    goals_.set_current(goal);
}

void Planner::confirm(const Situation& agent, Workspace& workspace, bool is_unfinished, bool is_approximate) {
    plan_.confirm(waits_matter(agent, goals_.current().goal), is_approximate);
    refinement_.end(workspace);
    wants_refining_ = is_unfinished;
    goals_.note_plan_checked();
}

void Planner::note_hindrances(const Situation& agent, Workspace& workspace, const ThingGoal& goal, const Plan& plan) {
    if (agent.is_cut_off(workspace, plan)) goals_.note_cut_off(goal);
    if (plan.status == PlanStatus::out_of_budget) return;
    if (const auto claim = agent.kept_out(plan)) goals_.note_kept_out(goal, *claim);
}

void Planner::take_failure(const Situation& agent, const ThingGoal& goal, const Plan& plan) {
    const bool exhausted = plan.status == PlanStatus::out_of_budget;
    goals_.set_answer(goal, exhausted ? Answer::out_of_budget : Answer::no_plan);
    if (exhausted) goals_.note_exhausted(agent.now + nearly(agent.shared.options.out_of_budget_interval));
    if (goal == goals_.current()) abandon_goal(Cause::goal_dropped);
}

void Planner::release_search(Workspace& workspace) {
    start_ = SearchStart::present;
    rival_unfinished_ = false;
    if (paused_) workspace.pool().give(std::move(paused_));
}

void Planner::drop_search(Workspace& workspace) {
    if (paused_) {
        goals_.set_answer(paused_->goal(), Answer::none);
        goals_.owe_search(paused_->goal());
    }
    release_search(workspace);
}

void Planner::report(const Situation& agent, Workspace& workspace) {
    if (bidding_) report_lost(agent);
    if (!goals_.has_current()) {
        return goals_.report_no_plan(agent.domain(), agent.events, [&]() -> const Ranking& {
            rank(agent, workspace);
            return workspace.ranking;
        });
    }
    goals_.report_passed_over(agent.domain(), agent.events);
    if (plan_.unannounced()) goals_.report_plan(agent.domain(), plan_, agent.events);
    goals_.report_confirmed(agent.domain(), agent.events);
    plan_.note_announced();
}

bool Planner::plan_still_works(const Situation& agent, Workspace& workspace) {
    if (goals_.plan_unchecked()) {
        rank(agent, workspace);
        check_plan(agent, workspace);
    }
    return plan_.works();
}

void Planner::forget_plan() {
    plan_.clear();
    refinement_.drop();
    wants_refining_ = false;
    goals_.note_plan_checked();
}

void Planner::drop_plan(Trigger trigger) {
    goals_.mark_stale(goals_.current(), trigger);
    goals_.touch();
    forget_plan();
}

bool Planner::yields_goal(const Situation& agent, Workspace& workspace) {
    const ThingGoal goal = goals_.current();
    const std::uint32_t expected = std::exchange(rivals_, UINT32_MAX);
    if (goal.thing == Thing::none || rivals_for(agent.domain(), agent.query(workspace).among, goal) <= expected)
        return false;
    abandon_goal(Cause::replaced);
    goals_.touch();
    return true;
}

void Planner::abandon_goal(Cause cause) {
    forget_plan();
    goals_.set_current({});
    plan_.set_cancel_cause(cause);
}

void Planner::reset(Workspace& workspace) {
    drop_search(workspace);
    aside_.reset();
    abandon_goal(Cause::replaced);
    goals_.reset();
    round_ = Round::none;
    assumed_finish_ = false;
    waited_ = 0;
    if (!bidding_) return;
    bidding_->lost.clear();
    bidding_->reported.clear();
}

bool Planner::lift_back_offs(const Situation& agent) {
    if (!agent.history) return false;
    const GoalId working_goal = plan_.works() && !plan_.empty() ? goals_.current().goal : GoalId();
    const auto avoided = agent.history->setbacks().avoided_count();
    const bool lifted =
        agent.history->lift(agent.domain(), agent.targets.or_empty(), agent.state, agent.now, working_goal);
    note_history_changed(agent);
    if (avoided == 0 || agent.history->setbacks().avoided_count() == avoided) return lifted;
    goals_.mark_all_stale(Trigger::action);
    return true;
}

void Planner::note_history_changed(const Situation& agent, Trigger trigger) {
    agent.history->update_overlay([&](ActionId action) { goals_.note_changed(agent.relevance(), action, trigger); });
}

void Planner::note_cooled(const Situation& agent, ActionId action) {
    if (!pays_for_waits(agent)) return;
    const Relevance relevance = agent.relevance();
    if (paused_ && relevance.matters(action, paused_->goal().goal)) goals_.mark_stale(paused_->goal(), Trigger::action);
    const bool awaited = !plan_.empty() && plan_.steps().front() == action;
    if (plan_.weighed_waits() && !awaited && !run_is_half_done(agent) &&
        relevance.matters(action, goals_.current().goal)) {
        goals_.mark_stale(goals_.current(), Trigger::action);
    }
}

void Planner::note_run_ended(const Situation& agent, Workspace& workspace, Ending ending, Trigger trigger) {
    if (std::exchange(assumed_finish_, false)) goals_.mark_all_stale(Trigger::action);
    plan_.take_cancel_cause();
    if (start_ == SearchStart::second_try) drop_search(workspace);
    if (plan_.started()) {
        if (ending != Ending::finished) return drop_plan(trigger);
        refinement_.note_step_finished(plan_.front());
        plan_.note_step_finished();
        if (plan_.empty()) stop_refining(workspace);
        if (bidding_) expire_quotes(plan_.empty(), Trigger::action);
        if (bidding_ && plan_.empty()) bidding_->cost = bidding_->whole_cost;
        goals_.touch();
    }
    // The plan was chosen under waits that are now shorter, or has a step that is cooling.
    const auto cooling = [&](ActionId step) { return agent.history->cooldown_left(step) > 0; };
    if (plan_.weighed_waits() || (pays_for_waits(agent) && std::ranges::any_of(plan_.steps(), cooling))) {
        goals_.mark_stale(goals_.current(), Trigger::action);
    }
}

void Planner::note_run_unlocked() {
    if (assumed_finish_) goals_.mark_all_stale(Trigger::action);
    goals_.touch();
}

void Planner::fields(Archive& archive, const State& state, std::pmr::memory_resource* memory) {
    archive.choice("round", round_, {Round::none, Round::searching, Round::preempted, Round::decided});
    archive("assumed_finish", assumed_finish_);
    archive("waited", waited_);
    if (archive.reading() || (round_ == Round::decided && goals_.current().thing != Thing::none))
        archive("rivals", rivals_);
    archive.field("goals", [&] { goals_.fields(archive, state); });
    archive("plan", plan_);
    if (archive.reading() || paused_) {
        archive.field("search", [&] {
            archive.choice("from", start_, {SearchStart::present, SearchStart::after_run, SearchStart::second_try});
            archive("rival_unfinished", rival_unfinished_);
            paused_.ensure(memory).fields(archive);
        });
    }
    if (archive.reading() || wants_refining_) archive("wants_refining", wants_refining_);
    refinement_.fields(archive, memory);
    if (bidding_) archive("bidding", *bidding_);
    // With lazy tables, effort can differ where the outcome does not.
    if (archive.hashing()) return;
    archive("searches", counters_.searches);
    archive("nodes", counters_.nodes);
}

std::string_view Planner::contradiction(const ActionChannel& channel) const {
    if (!plan_.empty() && !goals_.has_current()) return "it has a plan but no goal";
    if (plan_.started() && plan_.front() != channel.planned())
        return "its plan does not begin with the action that it runs";
    if (paused_ && !(thinking() && paused_->goal().goal.valid())) return "it searches for no goal";
    if (wants_refining_ && plan_.empty()) return "it improves a plan that it lacks";
    if (refining() && !(wants_refining_ && refining()->goal() == goals_.current())) return "it improves another plan";
    if (start_ == SearchStart::second_try && !channel.action().valid())
        return "it weighs finishing an action that it does not run";
    return {};
}

void Planner::repeat_search(const Situation& agent) {
    if (paused_) paused_->repeat(agent.domain(), agent.history.or_empty().overlay(), agent.shared.options.max_nodes);
    refinement_.repeat(agent);
}

void Planner::restart(const ActionChannel& channel) {
    if (paused_ && paused_->goal().goal.valid()) {
        goals_.set_answer(paused_->goal(), Answer::none);
        goals_.owe_search(paused_->goal());
    }
    paused_.reset();
    aside_.reset();
    refinement_.drop();
    wants_refining_ = wants_refining_ && !plan_.empty();
    start_ = SearchStart::present;
    round_ = Round::none;
    waited_ = 0;
    plan_.set_works(false);
    if (plan_.started() && plan_.front() != channel.planned()) forget_plan();
    if (!goals_.has_current() && !plan_.empty()) abandon_goal(Cause::goal_dropped);
}

}  // namespace ploy::detail
