#include "teams/auction.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::detail {
namespace {

using Stage = Bidding::Stage;

/// A holder keeps its job unless another's plan costs less than this share of the rest of its own.
constexpr double holders_margin = 0.9;
/// For so many seconds it has no margin, so that a bid which had to wait for budget still counts in full.
constexpr double settling_time = 0.25;
/// Costs go up and down as agents work. So that a job does not go round and round, each takeover halves what the next
/// may cost, and one is forgotten after so many seconds.
constexpr double takeover_memory = 5;
constexpr int most_takeovers = 16;
constexpr NodeCount least_proof = 256;

JobKey job_of(const AgentCore& agent, const ThingGoal& goal) {
    return {agent.team, goal.thing, agent.analysis().teams.jobs[goal.goal.index()]};
}

bool holds_job(const AgentCore& agent) {
    return agent.analysis().teams.is_job(agent.planner.goals().current().goal) && !agent.stopping();
}

JobBoard::Holding holding_of(AgentCore& agent) {
    const Bidding& bidding = *agent.planner.bidding();
    const bool is_bound = agent.find_run([&](const ActionChannel& run) {
        const SideRun* side = agent.as_side(run);
        const bool is_for_job = side ? side->goal == agent.planner.goals().current()
                                     : agent.planner.plan().started() && !agent.planner.plan().borrowed();
        return is_for_job && (run.committed() || run.locked(agent.domain()));
    }) != nullptr;
    const double held_for = agent.time - bidding.held_since;
    const auto takeovers = static_cast<int>(
        std::clamp(bidding.takeovers - std::floor(held_for / takeover_memory), 0.0, 1.0 * most_takeovers));
    const bool is_settling = takeovers == 0 && held_for < settling_time;
    const double margin = is_settling ? rounding_margin : std::ldexp(holders_margin, -takeovers);
    return {.job = job_of(agent, agent.planner.goals().current()),
            .to_beat = is_bound ? 0 : bidding.cost * margin,
            .cost = bidding.cost,
            .claimant = agent.targets->claimant,
            .holder = agent.thing,
            .agent = &agent,
            .takeovers = static_cast<std::uint8_t>(is_settling ? 0 : takeovers + 1)};
}

bool still_has(const JobBoard::Holding& holding) {
    return holds_job(*holding.agent) && job_of(*holding.agent, holding.agent->planner.goals().current()) == holding.job;
}

}  // namespace

void Auction::clear() {
    board_.clear();
    bidders_.clear();
}

void Auction::add(AgentCore& agent) {
    if (agent.team == Team::none) return;
    bidders_.push_back(&agent);
    if (holds_job(agent)) board_.add(holding_of(agent));
}

bool Auction::is_awaited() const {
    return std::ranges::any_of(bidders_, [](const AgentCore* agent) { return agent->planner.awaits_auction(); });
}

void Auction::run(Workspace& workspace, NodeCount for_proof, NodeCount& budget) {
    if (bidders_.empty()) return;
    turns_.clear();
    turns_.reserve(bidders_.size());
    for (AgentCore* agent : bidders_) {
        if (agent->planner.awaits_auction() && !agent->stopping()) turns_.push_back(agent);
    }
    std::ranges::sort(turns_, {}, [](const AgentCore* agent) {
        return std::pair(agent->planner.bidding()->estimate, agent->targets->claimant);
    });
    trim(workspace);
    for_proof = std::max(least_proof, for_proof / std::max<NodeCount>(turns_.size(), 1));
    // NOLINTNEXTLINE(modernize-loop-convert): a turn can add others.
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) take_turn(*turns_[turn], workspace, for_proof, budget);
    for (AgentCore* agent : turns_) {
        if (agent->planner.bidding()->stage != Stage::winning) continue;
        agent->planner.bidding()->takeovers = agent->planner.bidding()->takeovers_if_won;
        agent->planner.take_job(agent->situation(), workspace);
    }
}

/// Takes off those who have left their jobs in this tick. A job has too many holders only if the game has copied,
/// restored or moved one.
void Auction::trim(Workspace& workspace) {
    board_.erase_if([](const JobBoard::Holding& holding) { return !still_has(holding); });
    for (std::size_t index = 0; index < board_.all().size();) {
        const JobBoard::Holding first = board_.all()[index];
        const std::size_t places =
            first.agent->analysis().teams.places[first.agent->planner.goals().current().goal.index()];
        const bool is_crowded = index + places < board_.all().size() && board_.all()[index + places].job == first.job;
        if (!is_crowded) {
            ++index;
            continue;
        }
        make_room(first.job, places, workspace);
    }
}

void Auction::take_turn(AgentCore& agent, Workspace& workspace, NodeCount for_proof, NodeCount& budget) {
    Planner& planner = agent.planner;
    Stage& stage = planner.bidding()->stage;
    while (planner.thinking() && stage != Stage::winning && !agent.stopping()) {
        if (stage != Stage::offering) {
            stage = Stage::in_turn;
            budget -= std::min(budget, planner.deliberate(agent.situation(), workspace, {for_proof, budget}));
            if (stage != Stage::offering) break;
        }
        stage = place_bid(agent, workspace) ? Stage::winning : Stage::none;
    }
    if (stage == Stage::in_turn) stage = Stage::none;
}

bool Auction::place_bid(AgentCore& agent, Workspace& workspace) {
    Bidding& bidding = *agent.planner.bidding();
    const JobKey job = job_of(agent, bidding.wanted);
    const std::size_t places = agent.analysis().teams.places[bidding.wanted.goal.index()];
    if (board_.weakest(job, places)) {
        // What the board has is a little old, and they have been at work since.
        for (JobBoard::Holding& holding : board_.holders(job)) {
            if (holding.is_new || !still_has(holding)) continue;
            holding.agent->planner.price_own_plan(holding.agent->situation(), workspace);
            holding = holding_of(*holding.agent);
        }
        board_.sort_holders(job);
    }
    const double cost = bidding.offer_for(bidding.wanted)->cost;
    bidding.takeovers_if_won = 0;
    if (const JobBoard::Holding* weakest = board_.weakest(job, places)) {
        if (cost >= weakest->to_beat) return false;
        bidding.takeovers_if_won = weakest->takeovers;
        unseat(*weakest, agent.thing, workspace);
    }
    // Its old place is free for those who bid after it.
    const auto held = std::ranges::find(board_.all(), &agent, &JobBoard::Holding::agent);
    if (held != board_.all().end()) board_.erase(*held);
    board_.insert({job, cost * rounding_margin, cost, agent.targets->claimant, agent.thing, &agent, true,
                   bidding.takeovers_if_won});
    return true;
}

void Auction::unseat(const JobBoard::Holding& holding, Thing winner, Workspace& workspace) {
    AgentCore& loser = *holding.agent;
    const bool was_new = holding.is_new;
    if (was_new) {
        loser.planner.bidding()->stage = Stage::none;
    } else if (still_has(holding)) {
        loser.planner.lose_job(loser.situation(), workspace, winner);
    }
    turns_.push_back(&loser);
    board_.erase(holding);
    if (!was_new || !holds_job(loser)) return;
    // It is back in the job that it was leaving, which another may have won meanwhile.
    const JobBoard::Holding old = holding_of(loser);
    board_.insert(old);
    const std::size_t places = loser.analysis().teams.places[loser.planner.goals().current().goal.index()];
    if (board_.holders(old.job).size() > places) make_room(old.job, places, workspace);
}

void Auction::make_room(const JobKey& job, std::size_t places, Workspace& workspace) {
    const JobBoard::Holding& last = *board_.weakest(job, places);
    unseat(last, board_.holders(job).front().holder, workspace);
}

}  // namespace ploy::detail
