#include <algorithm>
#include <limits>

#include "agent_core.hpp"
#include "goals/planner.hpp"
#include "teams/job_board.hpp"

// The Planner's choice among goals whose cost matters: those that it weighs, and its team's jobs.
namespace ploy::detail {
namespace {

using Candidate = Ranking::Candidate;

/// How often a holder works out again what the rest of its plan costs, in seconds.
constexpr double pricing_interval = 0.25;
/// Past this many lost jobs, it watches only for room in them between its reviews.
constexpr std::size_t most_watched_bids = 8;

/// Null where it has no team to ask.
const JobBoard* board_of(const Situation& agent) {
    return agent.in_tick && agent.in_tick->team != Team::none ? agent.in_tick->frame->jobs : nullptr;
}

bool is_auctioned(const Situation& agent, const ThingGoal& goal) {
    return agent.shared.analysis->teams.is_job(goal.goal) && board_of(agent);
}

/// Who would have to make way for this agent, if anyone. The goal must be auctioned.
const JobBoard::Holding* rival_for(const Situation& agent, const ThingGoal& goal) {
    const TeamTerms& terms = agent.shared.analysis->teams;
    const JobBoard::Holding* weakest = board_of(agent)->weakest(
        {agent.in_tick->team, goal.thing, terms.jobs[goal.goal.index()]}, terms.places[goal.goal.index()]);
    // It may have given that job up in this very tick.
    return weakest && weakest->agent == agent.in_tick ? nullptr : weakest;
}

ThingGoal first_of(const ThingGoal& one, const ThingGoal& other) { return one.goal.valid() ? one : other; }

double bidding_interval(const Situation& agent) {
    const double interval = agent.shared.options.drift_interval;
    return interval == never ? AgentOptions().drift_interval : interval;
}

/// What the steps cost from the present, less the work that has been done on those that are running.
std::optional<double> cost_to_go(const Situation& agent, Workspace& workspace, std::span<const ThingAction> steps) {
    if (steps.empty()) return std::nullopt;
    const std::optional<double> whole = agent.take_steps(workspace, agent.query(workspace), steps, nullptr);
    if (!whole) return whole;
    const auto work_of = [&](const ActionChannel& run) {
        const double duration = agent.domain()[run.action()].duration.value_or(0);
        return duration > 0 ? run.cost() * std::min(run.worked() / duration, 1.0) : 0;
    };
    double done = steps.front() == agent.channel.planned() ? work_of(agent.channel) : 0;
    for (const SideRun& run : agent.side_runs) {
        if (run.live() && run.is_early_step && std::ranges::count(steps, run.planned()) > 0) done += work_of(run);
    }
    return std::clamp(*whole - done, 0.0, std::numeric_limits<double>::max());
}

}  // namespace

void Planner::sort_by_prospects(const Situation& agent, Workspace& workspace) const {
    const GoalWeigher& weigher = agent.shared.analysis->weigher;
    Query query = agent.query(workspace);
    query.goal_weights = goals_.weights();
    workspace.before.assign(agent.state);
    for (Candidate& one : workspace.ranking.candidates) {
        if (one.standing != GoalStatus::waiting || !weigher.weighs(one.goal.goal)) continue;
        const bool is_current = one.goal == goals_.current();
        const Prospect best =
            weigher.prospect(agent.domain(), query, one.goal, one.priority, is_current, workspace.before);
        one.least_cost = best.least_cost;
        one.rank = best.highest_priority + (is_current ? agent.domain().agent().commitment.value_or(0) : 0);
        if (weigher.breaks_ties(one.goal.goal)) one.tie_cost = best.least_cost;
    }
    workspace.ranking.sort();
}

Merit Planner::merit_at(const Situation& agent, Workspace& workspace, const Candidate& one, double cost) const {
    const GoalWeigher& weigher = agent.shared.analysis->weigher;
    Merit merit = one.merit();
    if (weigher.breaks_ties(one.goal.goal)) merit.cost = cost;
    if (!weigher.reads_cost(one.goal.goal)) return merit;
    Query query = agent.query(workspace);
    query.goal_weights = goals_.weights();
    workspace.before.assign(agent.state);
    merit.rank = weigher.priority_at(agent.domain(), query, one.goal, cost, workspace.before);
    if (one.goal == goals_.current()) merit.rank += agent.domain().agent().commitment.value_or(0);
    return merit;
}

std::optional<Merit> Planner::merit_of_current(const Situation& agent, Workspace& workspace, const Candidate& one) {
    if (goals_.follows_through(step_committed(agent))) return one.merit();
    const bool is_weighed = agent.shared.analysis->weigher.weighs(one.goal.goal);
    const bool is_owed = goals_.stale(one.goal) && !(is_weighed && bidding_->has_searched_own);
    if (!plan_.works() || plan_.empty() || is_owed) return std::nullopt;
    if (!is_weighed) return one.merit();
    price_own_plan(agent, workspace);
    return merit_at(agent, workspace, one, bidding_->cost * rounding_margin);
}

std::optional<Merit> Planner::merit_of_rival(const Situation& agent, Workspace& workspace, const Candidate& one,
                                             std::optional<double> quote) const {
    if (!agent.shared.analysis->weigher.weighs(one.goal.goal)) return one.merit();
    return quote ? std::optional(merit_at(agent, workspace, one, *quote)) : std::nullopt;
}

std::optional<double> Planner::quote_for(const Candidate& one) {
    if (!goals_.is_priced(one.goal) || !bidding_->last_quote(one.goal)) return std::nullopt;
    return bidding_->quote(one.goal, one.least_cost);
}

bool Planner::note_if_taken(const Situation& agent, const Candidate& one, std::optional<double> quote) {
    const JobBoard::Holding* rival = is_auctioned(agent, one.goal) ? rival_for(agent, one.goal) : nullptr;
    if (!rival) return false;
    const bool may_bid = one.goal.thing == Thing::none || bidding_->offer_for(one.goal) ||
                         bidding_->may_challenge(agent.now) || (paused_ && paused_->goal() == one.goal);
    if (may_bid && quote.value_or(one.least_cost) < rival->to_beat) return false;
    bidding_->lost.push_back({{one.goal, rival->holder, rival->cost}, quote.value_or(never), one.least_cost});
    return true;
}

ThingGoal Planner::next_to_weigh(const Situation& agent, Workspace& workspace) {
    std::pmr::vector<std::uint8_t>& weighed = workspace.ranking.weighed;
    weighed.assign(agent.domain().goals().size(), 0);
    bidding_->lost.clear();
    bidding_->board_seen = 0;
    bidding_->rank_kept = -never;
    std::optional<Merit> best;
    ThingGoal winner;
    ThingGoal put_off;
    for (const Candidate& one : workspace.ranking.candidates) {
        if (best && !one.merit().beats(*best)) break;
        const bool is_current = one.goal == goals_.current();
        const bool is_open = one.standing == GoalStatus::waiting && !goals_.lacks_plan(one.goal);
        if (!is_open && !(is_current && goals_.follows_through(step_committed(agent)))) continue;
        if (plan_.empty() && goals_.is_put_off(one.goal)) {
            put_off = first_of(put_off, one.goal);
            continue;
        }
        std::optional<Merit> merit = is_current ? merit_of_current(agent, workspace, one) : one.merit();
        if (is_contested(agent, one.goal)) {
            const std::optional<double> quote = quote_for(one);
            if (note_if_taken(agent, one, quote) || weighed[one.goal.goal.index()] == most_weighed_things) continue;
            ++weighed[one.goal.goal.index()];
            bidding_->estimate = quote.value_or(one.least_cost);
            merit = merit_of_rival(agent, workspace, one, quote);
        }
        if (!merit) return one.goal;
        if (best && !merit->beats(*best)) continue;
        best = merit;
        winner = is_current ? ThingGoal() : one.goal;
    }
    if (best && !winner.goal.valid()) {
        bidding_->rank_kept = best->rank;
        bidding_->is_favoured = best->favoured;
    }
    return best ? winner : put_off;
}

bool Planner::is_contested(const Situation& agent, const ThingGoal& goal) const {
    return bidding_ && goal != goals_.current() &&
           (agent.shared.analysis->weigher.weighs(goal.goal) || is_auctioned(agent, goal));
}

bool Planner::waits_for_auction(const Situation& agent, const ThingGoal& goal) {
    if (!is_contested(agent, goal) || !is_auctioned(agent, goal)) return false;
    const bool has_offer = bidding_->offer_for(goal) != nullptr;
    if (!has_offer && (bidding_->stage == Bidding::Stage::in_turn || (paused_ && paused_->goal() == goal)))
        return false;
    bidding_->stage = has_offer ? Bidding::Stage::offering : Bidding::Stage::waiting;
    bidding_->wanted = goal;
    return true;
}

void Planner::note_search_begun(const Situation& agent, const ThingGoal& goal) {
    if (goal.thing != Thing::none && goal != goals_.current() && is_auctioned(agent, goal) && rival_for(agent, goal))
        bidding_->note_challenge(agent.now, bidding_interval(agent));
}

void Planner::keep_as_offer(const Situation& agent, Workspace& workspace, Bidding::Offer offer) {
    offer.cost = cost_to_go(agent, workspace, workspace.steps).value_or(offer.cost);
    bidding_->add_offer(offer, workspace.steps);
    goals_.set_answer(offer.goal, Answer::priced);
}

bool Planner::take_offer(const Situation& agent, Workspace& workspace, const ThingGoal& goal) {
    const Bidding::Offer* offer = bidding_ ? bidding_->offer_for(goal) : nullptr;
    if (!offer) return false;
    drop_search(workspace);
    adopt(agent, workspace, goal, bidding_->steps_of(*offer));
    confirm(agent, workspace, offer->is_unfinished, offer->is_approximate);
    goals_.set_answer(goal, Answer::none);
    // Its cost has decided, whatever others have chosen since.
    rivals_ = UINT32_MAX;
    bidding_->cost = bidding_->whole_cost = offer->cost;
    bidding_->priced_at = bidding_->held_since = agent.now;
    bidding_->note_success();
    bidding_->drop_offers();
    return true;
}

void Planner::take_job(const Situation& agent, Workspace& workspace) {
    take_offer(agent, workspace, bidding_->wanted);
    end_round(workspace);
}

void Planner::lose_job(const Situation& agent, Workspace& workspace, Thing winner) {
    const ThingGoal goal = goals_.current();
    if (paused_ && paused_->goal() == goal) drop_search(workspace);
    abandon_goal(Cause::outbid);
    bidding_->outbid_by = winner;
    bidding_->set_quote(goal, bidding_->cost);
    goals_.set_answer(goal, Answer::priced);
    if (!thinking()) begin_round(agent);
}

void Planner::price_own_plan(const Situation& agent, Workspace& workspace) {
    bidding_->cost = cost_to_go(agent, workspace, plan_.list(workspace.current)).value_or(bidding_->cost);
    bidding_->priced_at = agent.now;
}

void Planner::expire_quotes(bool of_things_too, Trigger trigger) {
    bidding_->drop_quotes_if([&](const ThingGoal& goal) {
        if (goal.thing != Thing::none && !of_things_too) return false;
        if (goals_.is_priced(goal)) goals_.mark_stale(goal, trigger);
        return true;
    });
}

bool Planner::may_win(const Situation& agent, Workspace& workspace, const Query& query, const ThingGoal& goal) const {
    const GoalWeigher& weigher = agent.shared.analysis->weigher;
    double rank = priority_of(agent.domain(), goal.goal, workspace.before, query.goal_weights);
    if (weigher.reads_cost(goal.goal))
        rank = weigher.prospect(agent.domain(), query, goal, rank, false, workspace.before).highest_priority;
    const bool has_kept = goals_.has_current() && bidding_->rank_kept != -never;
    if (has_kept && (rank < bidding_->rank_kept || (rank == bidding_->rank_kept && bidding_->is_favoured)))
        return false;
    // It watches those for room, and bids again now and then.
    return std::ranges::find(bidding_->lost, goal, &Bidding::Lost::goal) == bidding_->lost.end();
}

bool Planner::heeds_goals_of(const Situation& agent, Workspace& workspace, Thing thing) const {
    if (!bidding_ || thinking() || thing == goals_.current().thing || goals_.review_due(agent.now) ||
        agent.shared.analysis->things.counts_read_state())
        return true;
    const Domain& domain = agent.domain();
    Query query = agent.query(workspace);
    query.goal_weights = goals_.weights();
    const KnownThings known(*query.among.things, domain, query.among.awareness, query.origin);
    const ThingRecord* record = known.find(thing);
    if (!record) return true;
    const ThingTypeInfo& type = domain.thing_types()[record->type.index()];
    workspace.before.assign(agent.state);
    std::ranges::copy(known.words_of(thing, *record), workspace.before.words().subspan(type.first_word).begin());
    const auto latched = std::ranges::equal_range(goals_.still_wanted(), thing, {}, &ThingGoal::thing);
    return std::ranges::any_of(type.goals, [&](GoalId goal) {
        const bool is_latched = std::ranges::count(latched, ThingGoal{goal, thing}) > 0;
        if (domain[goal].hold) return true;
        if (!is_latched && !domain.wanted(goal, workspace.before)) return false;
        if (domain.met(goal, workspace.before)) return is_latched;
        return (domain[goal].until_met && !is_latched) || may_win(agent, workspace, query, {goal, thing});
    });
}

bool Planner::may_win_lost_job(const Situation& agent) {
    const JobBoard* board = board_of(agent);
    if (!board) return true;
    const bool watches_bids = bidding_->lost.size() <= most_watched_bids;
    if (!watches_bids && bidding_->board_seen == board->hash()) return false;
    const bool has_hope = std::ranges::any_of(bidding_->lost, [&](const Bidding::Lost& lost) {
        const JobBoard::Holding* rival = rival_for(agent, lost.goal);
        if (!rival || !watches_bids) return !rival;
        const bool may_bid = lost.goal.thing == Thing::none || bidding_->may_challenge(agent.now);
        // It has not searched if the holder could not be unseated then. For a thing's, its next challenge will do.
        const double bid = lost.bid == never && lost.goal.thing == Thing::none ? lost.least_cost : lost.bid;
        return rival->holder != lost.holder || (may_bid && bid < rival->to_beat);
    });
    if (!has_hope) bidding_->board_seen = board->hash();
    return has_hope;
}

void Planner::watch_bids(const Situation& agent, Workspace& workspace) {
    Bidding& bidding = *bidding_;
    bidding.drop_offers();
    if (agent.shared.analysis->teams.is_job(goals_.current().goal) && agent.now - bidding.priced_at >= pricing_interval)
        price_own_plan(agent, workspace);
    if (!bidding.lost.empty() && may_win_lost_job(agent)) goals_.touch();
    const bool moves = !agent.domain().targets().empty() || !agent.domain().thing_types().empty();
    const bool drifts = moves && agent.shared.options.drift_interval != never;
    const bool has_choice = !bidding.lost.empty() || (drifts && agent.shared.analysis->weigher.weighs_any());
    if (agent.now < bidding.due_at && has_choice) return;
    bidding.due_at = agent.now + nearly(bidding_interval(agent));
    if (!has_choice) return;
    if (drifts && !thinking()) expire_quotes(false, Trigger::drift);
    goals_.touch();
}

void Planner::report_lost(const Situation& agent) {
    Bidding& bidding = *bidding_;
    const auto goal_of = [](const Bidding::Lost& lost) { return lost.goal.goal; };
    std::erase_if(bidding.reported,
                  [&](GoalId goal) { return std::ranges::find(bidding.lost, goal, goal_of) == bidding.lost.end(); });
    for (const Bidding::Lost& lost : bidding.lost) {
        // One thing's event stands for all those with the same goal.
        if (std::ranges::count(bidding.reported, lost.goal.goal) > 0) continue;
        const bool is_idle = !goals_.has_current() && bidding.reported.empty();
        bidding.reported.push_back(lost.goal.goal);
        agent.events.emit(agent.domain(), {.kind = is_idle ? EventKind::no_plan : EventKind::passed_over,
                                           .cause = Cause::taken,
                                           .goal = lost.goal.goal,
                                           .trigger = Trigger::claim,
                                           .thing = lost.goal.thing,
                                           .claimed = lost.goal.thing,
                                           .holder = lost.holder});
    }
}

}  // namespace ploy::detail
