#include "things/matching.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

/// In the last, each in turn takes what is left. More would find shorter ways, at a search for the nearest each.
constexpr int matching_rounds = 3;
/// While others wait, a loser goes no more than this many times as far, and otherwise searches again after them.
constexpr double most_stretch = 2;

/// The one thing of a new plan that claims it first, and goes nowhere else. `Thing::none` for any other agent.
Thing sole_stop(const AgentCore& agent) {
    const PlanExecution& plan = agent.planner.plan();
    if (!agent.things() || agent.planner.round() != Planner::Round::decided || !plan.unannounced() || plan.started() ||
        plan.things().empty() || agent.stopping() || agent.sides || agent.planner.bidding() ||
        agent.planner.goals().current().thing != Thing::none || !agent.analysis().holds.empty() ||
        !agent.domain()[plan.front().action].claim)
        return Thing::none;
    const Thing stop = plan.front().thing;
    for (std::size_t i = 1; i < plan.size(); ++i) {
        if (plan[i].thing != stop && (plan[i].thing != Thing::none || agent.domain()[plan[i].action].travels))
            return Thing::none;
    }
    return stop;
}

double distance_to(const AgentCore& agent, Thing thing) {
    return straight_distance(agent.targets->position(), *agent.things()->position(thing));
}

bool is_free_for(const AgentCore& agent, Thing thing, const Reservations& reservations) {
    return std::ranges::none_of(reservations.claims_on(thing), [&](const ThingClaim& claim) {
        return claim.kind == ThingClaim::Kind::target && claim.claimant != agent.targets->claimant;
    });
}

/// False if the plan would not work there.
bool redirect_plan(AgentCore& agent, Thing thing) {
    Planner& planner = agent.planner;
    Workspace& workspace = agent.frame->workspace;
    std::pmr::vector<ThingAction>& steps = workspace.current;
    planner.plan().list(steps);
    for (ThingAction& step : steps) step.thing = step.thing == Thing::none ? step.thing : thing;
    const Situation situation = agent.situation();
    Query query = situation.query(workspace);
    query.goal = planner.goals().current().goal;
    if (!situation.price(workspace, query, steps)) return false;
    // With another action, or round an obstacle, some other plan may be the cheapest now.
    bool may_be_beaten = query.among.distances && !query.among.distances->is_straight();
    for (std::size_t i = 0; i < agent.domain().actions().size() && !may_be_beaten; ++i)
        may_be_beaten = i != steps.front().action.index() && situation.relevance().matters(ActionId(i), query.goal);
    planner.plan().adopt(steps, agent.channel.planned());
    planner.goals().note_outrun();
    if (may_be_beaten) planner.goals().mark_drifted(planner.goals().current());
    return true;
}

}  // namespace

bool Matching::choose_again(Wish& wish, Reservations& reservations) const {
    const AgentCore& agent = *wish.agent;
    wish.thing =
        reservations.free_things().nearest_still_free(wish.type, agent.targets->position(), reservations.claims());
    wish.distance = wish.thing == Thing::none ? never : distance_to(agent, wish.thing);
    // The one that it is on its way to has its own claim.
    const Thing own = agent.channel.planned().thing;
    if (agent.things()->type_of(own) == wish.type && is_free_for(agent, own, reservations) &&
        distance_to(agent, own) <= wish.distance) {
        wish.thing = own;
        return true;
    }
    return wish.thing != Thing::none && (!are_others_waiting_ || wish.distance <= most_stretch * wish.first_distance);
}

void Matching::list_wishes(std::span<AgentCore* const> searchers, const FreeThings& free) {
    wishes_.clear();
    are_others_waiting_ = false;
    for (AgentCore* agent : searchers) {
        if (!agent->analysis().claims_nearest) continue;
        are_others_waiting_ = are_others_waiting_ || (agent->planner.thinking() && !agent->channel.action().valid());
        const Thing stop = sole_stop(*agent);
        const ThingRecord* record = stop == Thing::none ? nullptr : agent->things()->data().find(stop);
        if (!record || !free.has(agent->things()->data(), record->type)) continue;
        const double distance = straight_distance(agent->targets->position(), record->key.position);
        wishes_.push_back({agent, record->type, stop, distance, distance});
    }
}

void Matching::run(std::span<AgentCore* const> searchers, Reservations& reservations) {
    if (reservations.free_things().empty()) return;
    list_wishes(searchers, reservations.free_things());
    for (int round = 1; round <= matching_rounds; ++round) {
        std::ranges::sort(wishes_, {},
                          [](const Wish& wish) { return std::pair(wish.distance, wish.agent->targets->claimant); });
        std::size_t losers = 0;
        for (Wish wish : wishes_) {
            AgentCore& agent = *wish.agent;
            if (!is_free_for(agent, wish.thing, reservations)) {
                if (round < matching_rounds) wishes_[losers++] = wish;
                if (round < matching_rounds || !choose_again(wish, reservations)) continue;
            }
            if (wish.thing == agent.planner.plan().front().thing || redirect_plan(agent, wish.thing))
                reservations.add({wish.thing, ThingClaim::Kind::target, agent.targets->claimant, agent.thing});
        }
        const std::size_t lost = std::exchange(losers, 0);
        for (Wish wish : std::span(wishes_).first(lost)) {
            if (choose_again(wish, reservations)) wishes_[losers++] = wish;
        }
        wishes_.erase(wishes_.begin() + static_cast<std::ptrdiff_t>(losers), wishes_.end());
    }
}

}  // namespace ploy::detail
