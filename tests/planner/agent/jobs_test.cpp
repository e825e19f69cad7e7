#include <cmath>
#include <thread>

#include "crew.hpp"
#include "ploy/agent/save.hpp"
#include "support/allocations.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view roles = R"(
    'facts': [{'name': 'far', 'type': 'int', 'min': 0}, {'name': 'aim', 'type': 'int', 'min': 0},
              {'name': 'armed', 'type': 'bool', 'initial': true}, {'name': 'hurt', 'type': 'bool'}],
    'actions': [{'name': 'circle', 'cost': '1 + far', 'preconditions': ['armed'], 'while': ['armed'], 'backoff': 100},
                {'name': 'fire', 'cost': '1 + aim'}, {'name': 'sit'}, {'name': 'flee'}],
    'goals': [{'name': 'hide', 'priority': 4, 'when': ['hurt'], 'perform': ['flee']},
              {'name': 'flank', 'priority': 3, 'max_agents': 1, 'perform': ['circle']},
              {'name': 'suppress', 'priority': 2, 'max_agents': 2, 'perform': ['fire']},
              {'name': 'wait', 'perform': ['sit']}])";

constexpr std::string_view building_site = R"(
    'facts': [{'name': 'built', 'type': 'int', 'min': 0}],
    'thing_types': [
        {'name': 'wall', 'facts': [{'name': 'progress', 'type': 'int', 'min': 0, 'max': 3}],
         'actions': [{'name': 'build', 'cost': 4, 'duration': 1, 'effects': ['self.progress += 1', 'built += 1']}],
         'goals': [{'name': 'raise', 'max_agents': 1, 'conditions': ['self.progress == 3']}]}])";

/// Its actions never end.
class Squad : public Crew {
public:
    explicit Squad(const std::vector<double>& distances) : Crew(roles) {
        for (const double far : distances) spawn({}, {{"far", far}, {"aim", far}});
    }
    Progress run(ActionContext& context) override { return context.agent().thing() == clumsy ? failed : running; }
};

void populate(Crew& crew, unsigned seed, int agents, int walls, double size) {
    std::mt19937 random(seed);
    for (int i = 0; i < walls; ++i) crew.add("wall", scattered(random, size));
    for (int i = 0; i < agents; ++i) crew.spawn(scattered(random, size));
}

TEST(Jobs, GoToTheCheapestAndLosersGoOnInTheSameTick) {
    Squad squad({9, 5, 2, 7});
    squad.tick();
    EXPECT_EQ(squad.goals(), "wait suppress flank suppress");
    EXPECT_EQ(squad.told("starts"), 4);
    EXPECT_EQ(squad.told("plans for"), 4);
    EXPECT_EQ(squad.told("0 passes over `flank`: others of its team have it; the agent with the handle 2 has it"), 1)
        << squad.story;
    const ThingGoal flank{*squad.blueprint.domain().find_goal("flank")};
    EXPECT_EQ(bid_of(squad.agents[0], flank), 10);
    EXPECT_EQ(job_of(squad.agents[2])->cost, 3);
    EXPECT_EQ(job_board(squad.agents).size(), 3U);
    const std::uint64_t searches = squad.searches();
    squad.story.clear();
    squad.tick(30);
    const std::size_t allocations = test::allocations();
    for (int tick = 0; tick < 50; ++tick) squad.scheduler.tick(squad.agents, step, &squad);
    EXPECT_EQ(test::allocations(), allocations);
    EXPECT_EQ(squad.story, "");
    EXPECT_EQ(squad.searches(), searches);
}

TEST(Jobs, HoldersAreThoseOfBruteForceOnAnyBudget) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        std::vector<double> distances(2 + seed % 7);
        // Each a fifth dearer than the last, which is past a holder's margin.
        for (std::size_t i = 0; i < distances.size(); ++i) distances[i] = std::round(100 * std::pow(1.2, i));
        const std::vector<double> sorted = distances;
        for (std::size_t i = 1; i < distances.size(); ++i) std::swap(distances[i], distances[random() % (i + 1)]);
        Squad squad(distances);
        squad.dt = seed % 2 == 0 ? step : 1.0 / 60;
        squad.scheduler.options().nodes_per_tick = seed % 3 == 0 ? 1 + seed : 20'000;
        squad.tick(seed % 3 == 0 ? 300 : 1);
        for (std::size_t i = 0; i < distances.size(); ++i) {
            const auto place = std::ranges::find(sorted, distances[i]) - sorted.begin();
            const Agent& agent = squad.agents[i];
            EXPECT_EQ(agent.domain()[agent.goal()].name, place == 0  ? "flank"
                                                         : place < 3 ? "suppress"
                                                                     : "wait")
                << seed;
        }
    }
}

TEST(Jobs, PassOnWithinThreeTicksHoweverTheHolderDropsOut) {
    const std::vector<std::function<void(Squad&)>> mishaps{
        [](Squad& squad) { squad.clumsy = Thing{3}; },
        [](Squad& squad) { squad.agents[3].set({"armed", false}); },
        [](Squad& squad) { squad.agents[3].set({"hurt", true}); },
        [](Squad& squad) { squad.agents[3].set({"far", 50.0}); },
        [](Squad& squad) { squad.agents[3].set_active(false); },
        [](Squad& squad) { squad.agents[3].set_team(Team{5}); },
        [](Squad& squad) { squad.agents[3].set_controller(ControllerKind::player); },
        [](Squad& squad) { squad.agents[3].enable(squad.agents[3].goal(), false); },
        [](Squad& squad) { squad.agents.pop_back(); }};
    for (std::size_t mishap = 0; mishap < mishaps.size(); ++mishap) {
        Squad squad({9, 5, 7, 2});
        squad.tick(5 + static_cast<int>(mishap));
        ASSERT_EQ(squad.goals(), "wait suppress suppress flank");
        mishaps[mishap](squad);
        squad.tick(3);
        EXPECT_EQ(squad.agents[1].domain()[squad.agents[1].goal()].name, "flank") << mishap << '\n' << squad.story;
    }
}

TEST(Jobs, AHaltedHolderBidsAfresh) {
    Squad squad({9, 20, 30, 10});
    squad.tick(5);
    squad.agents[3].set({"far", 8.0});
    squad.agents[0].set({"far", 8.0});
    squad.tick(5);
    squad.agents[3].set({"far", 7.0});
    squad.agents[0].halt(&squad);
    squad.tick();
    EXPECT_EQ(squad.goals(), "suppress suppress wait flank");
}

TEST(Jobs, AHolderIsOutbidOnlyByAMargin) {
    Squad squad({99, 120, 130, 140});
    squad.tick(5);
    squad.agents[1].set({"far", 94.0});
    squad.tick(30);
    EXPECT_EQ(squad.goals(), "flank suppress suppress wait");
    squad.agents[1].set({"far", 80.0});
    squad.tick();
    EXPECT_EQ(
        squad.told("0 cancels `circle`: its goal is cheaper for another of its team; the agent with the handle 1"), 1)
        << squad.story;
    squad.tick(2);
    EXPECT_EQ(squad.goals(), "suppress flank suppress wait");
}

TEST(Jobs, DoNotGoRoundAndRoundAsCostsSwing) {
    Squad squad({10, 14, 300, 400, 500});
    for (int swing = 0; swing < 40; ++swing) {
        squad.tick(5);
        squad.agents[0].set({"far", swing % 2 == 0 ? 18.0 : 10.0});
    }
    EXPECT_GE(squad.told("cancels `circle`"), 2);
    EXPECT_LE(squad.told("cancels `circle`"), 4) << squad.story;
}

TEST(Jobs, ALockedHolderIsNotOutbid) {
    Crew crew(R"('facts': [{'name': 'far', 'type': 'int'}],
        'actions': [{'name': 'kick', 'cost': '1 + far', 'duration': 2, 'interruptible': false}],
        'goals': [{'name': 'breach', 'max_agents': 1, 'perform': ['kick']}])");
    crew.spawn({}, {{"far", 50.0}});
    crew.tick(2);
    crew.spawn();
    crew.tick(15);
    EXPECT_EQ(crew.goals(), "breach -");
    EXPECT_EQ(crew.told("1 has no plan for `breach`: others of its team have it"), 1) << crew.story;
    crew.tick(20);
    EXPECT_EQ(crew.goals(), "- breach");
}

TEST(Jobs, ACopyOfAHolderDoesNotCrowdTheJob) {
    Squad squad({1, 5, 7});
    squad.tick(3);
    squad.agents.push_back(squad.agents[0]);
    squad.tick();
    EXPECT_EQ(squad.goals().find("flank"), 0U);
}

TEST(Jobs, EachTeamHasItsOwnAndAnAgentAloneTakesThem) {
    Squad squad({1, 2, 3, 4, 5});
    squad.agents[2].set_team(Team{1});
    squad.agents[3].set_team(Team::none);
    squad.agents[4].set_team(Team::none);
    squad.tick();
    EXPECT_EQ(squad.goals(), "flank suppress flank flank flank");
    squad.agents[1].tick(step, &squad);
    EXPECT_EQ(squad.goals(), "flank flank flank flank flank");
}

TEST(Jobs, OfAPartAreSharedAcrossBuilds) {
    Crew crew(R"('parts': [{'name': 'torch', 'states': [{'name': 'ok', 'enables': ['shine', 'lead']}],
        'actions': [{'name': 'shine', 'duration': 9}], 'goals': [{'name': 'lead', 'max_agents': 1, 'perform': ['shine']}]}],
        'agents': [{'name': 'scout', 'slots': [{'name': 'hand', 'part': 'torch'}]}])");
    crew.spawn();
    crew.agents.emplace_back(domain_of(R"('actions': [{'name': 'glow', 'cost': 0.5, 'duration': 9}],
        'goals': [{'name': 'other', 'conditions': ['true']}, {'name': 'hand.lead', 'max_agents': 1, 'perform': ['glow']}])"));
    crew.tick();
    EXPECT_EQ(crew.goals(), "- hand.lead");
}

TEST(Jobs, OfThingsAreMatchedCheapestFirst) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        Crew crew(building_site);
        crew.speed = 0;
        populate(crew, seed, 2 + static_cast<int>(seed % 5), 1 + static_cast<int>(seed % 4), seed % 2 == 0 ? 30 : 3000);
        crew.tick();
        // By brute force: the nearest pair of those left, again and again.
        std::vector<Thing> expected(crew.agents.size(), Thing::none);
        std::vector<std::tuple<double, std::size_t, Thing>> pairs;
        for (const Thing wall : crew.world.all()) {
            for (std::size_t i = 0; i < crew.agents.size(); ++i)
                pairs.emplace_back(straight_distance(crew.agents[i].position(), *crew.world.position(wall)), i, wall);
        }
        std::ranges::sort(pairs);
        for (const auto& [distance, agent, wall] : pairs) {
            if (expected[agent] == Thing::none && std::ranges::count(expected, wall) == 0) expected[agent] = wall;
        }
        for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_EQ(crew.agents[i].goal_thing(), expected[i]) << seed;
    }
}

TEST(Jobs, HundredsAreDoneWithoutAStormOfSearchesOrFlapping) {
    for (const auto& [agents, walls, size] : {std::tuple(200, 400, 200.0), {200, 60, 200.0}, {100, 200, 0.0}}) {
        Crew crew(building_site);
        populate(crew, 1, agents, walls, size);
        crew.tick(300);
        for (const Thing wall : crew.world.all()) ASSERT_EQ(crew.world.get(wall, "progress"), 3);
        EXPECT_LT(crew.searches(), 12U * std::max(agents, walls)) << walls;
        EXPECT_LT(crew.told("cheaper for another"), walls / 3) << walls;
    }
}

TEST(Jobs, AreTheSameOnAnyNumberOfThreads) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Crew serial(building_site);
        Crew threaded(building_site);
        threaded.scheduler.options().parallel_for = [](std::size_t count, const auto& job) {
            std::vector<std::jthread> threads;
            threads.reserve(count);
            while (count > 0) threads.emplace_back(job, --count);
        };
        for (Crew* crew : {&serial, &threaded}) {
            populate(*crew, seed, 12, 20, 60);
            crew->scheduler.options().nodes_per_tick = seed % 2 == 0 ? 20'000 : 600;
            crew->tick(80);
        }
        EXPECT_EQ(serial.story, threaded.story);
        EXPECT_EQ(serial.hashes(), threaded.hashes());
    }
}

TEST(Jobs, ARestoredTeamGoesOnAsTheOriginal) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Crew crew(building_site);
        populate(crew, seed, 14, seed % 2 == 0 ? 11 : 30, 60);
        crew.tick(1 + 5 * static_cast<int>(seed));
        Crew later(building_site);
        later.world = crew.world;
        for (const Agent& agent : crew.agents) ASSERT_EQ(refusal(restore(later.spawn(), *save(agent))), "accepted");
        crew.story.clear();
        for (int tick = 0; tick < 50; ++tick) {
            ASSERT_EQ(later.hashes(), crew.hashes()) << seed << ' ' << tick;
            crew.tick();
            later.tick();
        }
        EXPECT_EQ(later.story, crew.story);
    }
}

TEST(Jobs, AReloadLeavesThemWithTheirHolders) {
    Squad squad({9, 5, 2, 7});
    squad.tick(5);
    const Blueprint again(domain_of(roles));
    for (Agent& agent : squad.agents) agent.adopt(again, &squad);
    squad.tick(20);
    EXPECT_EQ(squad.goals(), "wait suppress flank suppress");
    EXPECT_EQ(squad.told("cancels"), 0) << squad.story;
}

TEST(Jobs, FindPlanChoosesAsEachMemberHas) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Crew crew(building_site);
        populate(crew, seed, 8, 3 + static_cast<int>(seed), 60);
        crew.tick(3);
        for (const Agent& agent : crew.agents) {
            Query query = crew.query(agent);
            const GoalMemory memory = goal_memory(agent);
            memory.apply_to(query);
            EXPECT_EQ(find_plan(agent.domain(), query)->goal_thing, agent.goal_thing()) << seed;
        }
    }
}

}  // namespace
}  // namespace ploy::agent_test
