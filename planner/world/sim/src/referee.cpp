#include "referee.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "assertions.hpp"
#include "ploy/agent/agent.hpp"

namespace ploy::sim::detail {
namespace {

class Referee {
public:
    Referee(const Match& match, Standings& standings)
        : match_(match), standings_(standings), broken_(match.sides.size()) {}

    /// Notes the tick that has just run.
    void watch(const World& world) {
        for (const Incident& incident : world.incidents()) {
            if (incident.kind != Incident::Kind::hit) continue;
            for (const Handle party : {incident.agent, incident.other}) {
                if (const auto found = fighters_.find(party); found != fighters_.end()) found->second.reversals = 0;
            }
        }
        for (std::size_t i = 0; i < world.agent_count(); ++i) {
            const AgentView agent = world.agent_at(i);
            Fighter& fighter = fighter_of(agent);
            if (fighter.out) continue;
            fighter.out = agent.destroyed;
            for (const Event& event : agent.mind->events()) note(fighter, *agent.mind, event);
            watch_plan(fighter, agent);
            watch_body(world, agent);
        }
    }

    void conclude(const World& world) {
        const auto ticks = static_cast<std::uint64_t>(world.ticks());
        standings_.seeds = {{match_.seed, match_.seed}};
        standings_.decisive = world.winner() ? 1 : 0;
        standings_.ticks = standings_.shortest_ticks = standings_.longest_ticks = ticks;
        if (!world.decided()) raise(Flag::time_limit);
        for (std::size_t side = 0; side < match_.sides.size(); ++side) {
            Standing& own = standing_of(side);
            const std::uint64_t won = world.winner() == match_.sides[side] ? 1 : 0;
            own.fights += 1;
            own.wins += won;
            own.draws += 1 - standings_.decisive;
            own.ticks += ticks;
            for (const std::size_t other : std::set(match_.entrants.begin(), match_.entrants.end())) {
                if (other == match_.entrants[side]) continue;
                own.fights_against[standings_.builds[other].name] += 1;
                own.wins_against[standings_.builds[other].name] += won;
            }
        }
    }

private:
    static constexpr double stall_seconds = 3;
    static constexpr int reversals_in_loop = 6;
    /// Of an agent's radius.
    static constexpr float least_clearance = 0.9F;

    struct Fighter {
        std::size_t side = 0;
        bool out = false;
        std::uint64_t without_plan = 0;
        /// Its last goal and the one before, and how often in a row it has changed between the two.
        std::string goal;
        std::string former_goal;
        int reversals = 0;
    };

    Standing& standing_of(std::size_t side) { return standings_.builds[match_.entrants[side]]; }
    void raise(Flag flag) { standings_.flagged[static_cast<std::size_t>(flag)] = {1, {match_.seed}}; }

    Fighter& fighter_of(const AgentView& agent) {
        const auto [entry, added] = fighters_.try_emplace(agent.handle);
        if (added) {
            entry->second.side =
                static_cast<std::size_t>(std::ranges::find(match_.sides, agent.team) - match_.sides.begin());
            list_actions_and_goals(standing_of(entry->second.side), *agent.domain);
        }
        return entry->second;
    }

    static void list_actions_and_goals(Standing& standing, const Domain& domain) {
        for (const ActionInfo& action : domain.actions()) standing.actions.try_emplace(action.name);
        for (const GoalInfo& goal : domain.goals()) standing.goals.try_emplace(goal.name);
    }

    void note(Fighter& fighter, const Agent& mind, const Event& event) {
        Standing& standing = standing_of(fighter.side);
        const Domain& domain = mind.domain_of(event);
        switch (event.kind) {
            case EventKind::start: ++standing.actions[domain[event.action].name]; break;
            case EventKind::plan: take_up(fighter, domain[event.goal].name); break;
            case EventKind::plan_beside: ++standing.goals[domain[event.goal].name]; break;
            case EventKind::loop: raise(Flag::looped); break;
            case EventKind::rebuilt: list_actions_and_goals(standing, mind.domain()); break;
            case EventKind::part: {
                const SlotInfo& slot = domain[event.slot];
                const bool broken = event.state.index() > 0 && event.state.index() + 1 == slot.above.size();
                if (!broken || broken_[fighter.side]) break;
                broken_[fighter.side] = true;
                ++standing.broke_first[slot.name];
                break;
            }
            default: break;
        }
    }

    void take_up(Fighter& fighter, const std::string& goal) {
        if (goal == fighter.goal) return;
        ++standing_of(fighter.side).goals[goal];
        fighter.reversals = goal == fighter.former_goal ? fighter.reversals + 1 : 1;
        if (fighter.reversals >= reversals_in_loop) raise(Flag::looped);
        fighter.former_goal = std::exchange(fighter.goal, goal);
    }

    void watch_plan(Fighter& fighter, const AgentView& agent) {
        Standing& standing = standing_of(fighter.side);
        if (!agent.destroyed && agent.mind->active()) ++standing.active_ticks;
        const bool idle = lacks_plan(agent);
        fighter.without_plan = idle ? fighter.without_plan + 1 : 0;
        standing.without_plan_ticks += idle ? 1 : 0;
        standing.longest_without_plan_ticks = std::max(standing.longest_without_plan_ticks, fighter.without_plan);
        if (standings_.seconds(fighter.without_plan) >= stall_seconds) raise(Flag::stalled);
    }

    void watch_body(const World& world, const AgentView& agent) {
        const Vec sum = agent.position + agent.velocity + agent.forward;
        if (!std::isfinite(sum.x + sum.y + sum.z)) raise(Flag::not_finite);
        for (const body::Obstacle& obstacle : world.solids()) {
            if (steering::clearance(obstacle, agent.position).distance < least_clearance * agent.radius)
                raise(Flag::in_wall);
        }
    }

    const Match& match_;
    Standings& standings_;
    std::map<Handle, Fighter> fighters_;
    /// By side.
    std::vector<bool> broken_;
};

}  // namespace

Result<Standings> referee(World& world, const Match& match, Standings blank) {
    Referee judge(match, blank);
    for (const std::int64_t length = world.length(); world.ticks() < length && !world.decided();) {
        if (const Result<> stepped = world.step(); !stepped) return stepped.error();
        judge.watch(world);
    }
    judge.conclude(world);
    return blank;
}

}  // namespace ploy::sim::detail
