#pragma once

#include <algorithm>
#include <random>

#include "ploy/agent/scheduler.hpp"
#include "ploy/agent/team.hpp"
#include "ploy/agent/trace.hpp"
#include "rig.hpp"

namespace ploy::agent_test {

/// A game whose agents walk straight to their things. Each agent's handle is its position at birth.
class Crew : public Host {
public:
    explicit Crew(std::string_view members) : blueprint(domain_of(members)), world(blueprint.domain()) {}

    Things* things() override { return &world; }

    Progress run(ActionContext& context) override {
        if (context.agent().thing() == clumsy) return failed;
        if (!context.agent().domain()[context.action()].travels) return context.run_unbound();
        Point at = context.agent().position();
        const Point to = context.target().place.position;
        const double share = std::min(1.0, speed * context.dt() / std::max(straight_distance(at, to), 1e-9));
        for (std::size_t axis = 0; axis < at.size(); ++axis) at[axis] += share * (to[axis] - at[axis]);
        context.agent().set_position(at);
        return share < 1 ? underway : context.run_unbound();
    }

    Thing add(std::string_view type, const Point& position, const std::vector<model::Assignment>& set = {}) {
        const Thing thing{1000 + added++};
        EXPECT_EQ(refusal(world.add(thing, type, position)), "accepted");
        for (const model::Assignment& one : set) EXPECT_EQ(refusal(world.set(thing, one)), "accepted");
        return thing;
    }

    Agent& spawn(const Point& position = {}, const std::vector<model::Assignment>& set = {}) {
        agents.reserve(256);
        Agent& agent = agents.emplace_back(blueprint);
        agent.set_thing(Thing{agents.size() - 1});
        agent.set_position(position);
        for (const model::Assignment& one : set) EXPECT_EQ(refusal(agent.set(one)), "accepted");
        return agent;
    }

    /// Fails if any job ever has too many holders.
    void tick(int count = 1) {
        for (; count > 0; --count) {
            EXPECT_EQ(refusal(scheduler.tick(agents, dt, this)), "accepted");
            const std::vector<JobHolder> board = job_board(agents);
            for (const JobHolder& one : board)
                ASSERT_LE(std::ranges::count(board, one.job, &JobHolder::job),
                          one.agent->domain()[one.job.goal].max_agents);
            for (std::size_t i = 0; i < agents.size(); ++i) {
                for (const Event& event : agents[i].events())
                    story += std::to_string(i) + ' ' + describe(agents[i], event, &world) + '\n';
            }
        }
    }

    [[nodiscard]] int told(std::string_view words) const {
        int count = 0;
        for (auto at = story.find(words); at != std::string::npos; at = story.find(words, at + 1)) ++count;
        return count;
    }
    [[nodiscard]] double get(std::size_t agent, std::string_view fact) const {
        return agents[agent].get(*agents[agent].domain().find_fact(fact));
    }
    /// Each agent's goal, or `-`, with spaces between.
    [[nodiscard]] std::string goals() const {
        std::string names;
        for (const Agent& agent : agents) {
            if (!names.empty()) names += ' ';
            names += agent.goal().valid() ? agent.domain()[agent.goal()].name : "-";
        }
        return names;
    }
    [[nodiscard]] std::uint64_t searches() const {
        std::uint64_t sum = 0;
        for (const Agent& agent : agents) sum += agent.counters().searches;
        return sum;
    }
    [[nodiscard]] std::vector<std::uint64_t> hashes() const {
        std::vector<std::uint64_t> all(agents.size());
        std::ranges::transform(agents, all.begin(), &Agent::hash);
        return all;
    }
    /// From the agent's present, with no goal.
    [[nodiscard]] Query query(const Agent& agent) const {
        return {.start = agent.state(), .origin = agent.position(), .among = {.things = &world}};
    }

    Blueprint blueprint;
    Things world;
    Scheduler scheduler;
    std::vector<Agent> agents;
    std::string story;
    double dt = step;
    double speed = 10;
    /// Every action of this agent fails.
    Thing clumsy = Thing::none;
    std::uint64_t added = 0;
};

[[nodiscard]] inline Point scattered(std::mt19937& random, double size) {
    const auto along = [&] { return size * (static_cast<double>(random() % 100'000) / 100'000 - 0.5); };
    return {along(), along(), 0};
}

}  // namespace ploy::agent_test
