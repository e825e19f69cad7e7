#include "crew.hpp"
#include "ploy/agent/save.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::agent_test {
namespace {

std::string orchard(std::string_view priority, std::string_view agent) {
    return std::string(R"('thing_types': [{'name': 'tree',
        'facts': [{'name': 'worth', 'type': 'int', 'min': 0, 'max': 99}, {'name': 'picked', 'type': 'bool'}],
        'actions': [{'name': 'pick', 'cost': '1 + self.worth / 10', 'duration': 1, 'effects': ['self.picked = true']}],
        'goals': [{'name': 'harvest', 'conditions': ['self.picked'], 'priority': ')")
        .append(priority)
        .append("'}]}], 'agents': [{'name': 'picker'")
        .append(agent)
        .append("}]");
}

constexpr std::string_view diner = R"(
    'facts': [{'name': 'hunger', 'type': 'int', 'min': 0, 'max': 100}, {'name': 'fire', 'type': 'bool'}],
    'actions': [{'name': 'bite', 'duration': 0.1, 'effects': ['hunger -= 10']},
                {'name': 'douse', 'duration': 0.5, 'effects': ['fire = false']}],
    'goals': [{'name': 'safe', 'priority': 2, 'conditions': ['not fire']},
              {'name': 'eat', 'until_met': true, 'when': ['hunger > 80'], 'conditions': ['hunger <= 20']}],
    'thing_types': [{'name': 'trough', 'facts': [{'name': 'water', 'type': 'int', 'min': 0, 'max': 9}],
        'actions': [{'name': 'pour', 'duration': 0.1, 'effects': ['self.water += 1']}],
        'goals': [{'name': 'fill', 'until_met': true, 'when': ['self.water < 2'], 'conditions': ['self.water >= 8']}]}])";

TEST(Weighing, AnAgentAndFindPlanTakeTheGoalOfBruteForce) {
    using Score = double (*)(double worth, double cost);
    const std::vector<std::tuple<std::string, std::string, Score>> kinds{
        {"1", ", 'ties': 'cheapest'", [](double, double cost) { return -cost; }},
        {"self.worth - plan_cost", "", [](double worth, double cost) { return worth - cost; }},
        {"self.worth / (1 + plan_cost)", "", [](double worth, double cost) { return worth / (1 + cost); }}};
    for (unsigned seed = 0; seed < 45; ++seed) {
        const auto& [priority, agent, score] = kinds[seed % 3];
        std::mt19937 random(seed);
        Crew crew(orchard(priority, agent));
        const Point home = scattered(random, 100);
        std::pair best(-1e9, Thing::none);
        for (unsigned i = 0; i < 2 + seed * seed / 5; ++i) {
            const Point at = scattered(random, 400);
            const auto worth = static_cast<double>(1 + random() % 99);
            const Thing tree = crew.add("tree", at, {{"worth", worth}});
            best = std::max(best, {score(worth, 1 + worth / 10 + straight_distance(home, at)), tree});
        }
        crew.spawn(home);
        EXPECT_EQ(find_plan(crew.blueprint.domain(), crew.query(crew.agents[0]))->goal_thing, best.second) << seed;
        crew.tick();
        EXPECT_EQ(crew.agents[0].goal_thing(), best.second) << seed;
        EXPECT_LE(crew.searches(), 8U);
        EXPECT_EQ(crew.told("plans for"), 1);
    }
}

TEST(Weighing, APriorityNeedNotFallWithCost) {
    Crew crew(R"('actions': [{'name': 'a', 'cost': 2, 'duration': 9}, {'name': 'b', 'cost': 7, 'duration': 9}],
        'goals': [{'name': 'plain', 'priority': 5, 'perform': ['a']},
                  {'name': 'easy', 'priority': 'plan_cost', 'perform': ['a']},
                  {'name': 'hard', 'priority': 'plan_cost', 'perform': ['b']}])");
    crew.spawn();
    crew.tick();
    EXPECT_EQ(crew.goals(), "hard");
    EXPECT_EQ(find_plan(crew.blueprint.domain())->goal, crew.agents[0].goal());
}

TEST(Weighing, ABetterGoalCutsInUnlessCommitmentKeepsTheOld) {
    for (const bool commits : {false, true}) {
        for (const std::string_view priority : {"1", "-plan_cost / 100"}) {
            Crew crew(orchard(priority, commits ? ", 'ties': 'cheapest', 'commitment': 1" : ", 'ties': 'cheapest'"));
            const Thing far = crew.add("tree", {80, 0});
            crew.spawn();
            crew.tick(5);
            const Thing near = crew.add("tree", {0, 9});
            crew.tick();
            EXPECT_EQ(crew.agents[0].goal_thing(), commits ? far : near);
        }
    }
}

TEST(Weighing, AnAgentGoesFromEachGoalToTheNearestWithoutTurningBack) {
    for (const NodeCount budget : {5, 20'000}) {
        std::mt19937 random(3);
        Crew crew(orchard("1", ", 'ties': 'cheapest'"));
        crew.scheduler.options().nodes_per_tick = budget;
        for (int i = 0; i < 30; ++i) crew.add("tree", scattered(random, 60));
        crew.spawn();
        crew.tick(budget == 5 ? 3000 : 800);
        EXPECT_EQ(crew.told("finishes"), 30);
        EXPECT_EQ(crew.told("cancels"), 0) << crew.story;
        EXPECT_LT(crew.searches(), 100U);
    }
}

TEST(Weighing, AGoalWhosePlanGetsCheaperTakesOver) {
    Rig rig(R"('facts': [{'name': 'toll', 'type': 'int', 'min': 0, 'initial': 9}],
        'actions': [{'name': 'a', 'cost': 5, 'duration': 99}, {'name': 'b', 'cost': 'toll', 'duration': 99}],
        'goals': [{'name': 'there', 'perform': ['b']}, {'name': 'here', 'perform': ['a']}],
        'agents': [{'name': 'one', 'ties': 'cheapest'}])");
    rig.run(30);
    EXPECT_EQ(rig.doing(), "a");
    EXPECT_EQ(rig.searches(), 2U);
    rig.set("toll", 2.0);
    rig.run();
    EXPECT_EQ(rig.doing(), "b");
}

TEST(Weighing, PlanCostIsNoReservedWord) {
    Rig rig(R"('facts': [{'name': 'plan_cost', 'type': 'int', 'initial': 9}], 'actions': [{'name': 'a', 'duration': 9}],
        'goals': [{'name': 'low', 'priority': 5, 'perform': ['a']},
                  {'name': 'high', 'priority': 'plan_cost', 'perform': ['a']}])");
    rig.run();
    EXPECT_EQ(rig.agent.goal(), rig.goal("high"));
    const std::string misplaced = mistakes_in("'actions': [{'name': 'a', 'cost': 'plan_cost'}]");
    EXPECT_NE(misplaced.find("only in a goal's `priority`"), std::string::npos);
}

TEST(UntilMet, AGoalStaysWantedAcrossAnInterruptionAndASave) {
    Crew crew(diner);
    crew.spawn({}, {{"hunger", 70.0}});
    crew.tick(3);
    EXPECT_EQ(crew.goals(), "-");
    crew.agents[0].set({"hunger", 90.0});
    crew.tick(2);
    crew.agents[0].set({"fire", true});
    crew.tick(2);
    ASSERT_EQ(crew.goals(), "safe");
    const auto saved = save(crew.agents[0]);
    crew.agents[0] = Agent(crew.blueprint);
    ASSERT_EQ(refusal(restore(crew.agents[0], *saved)), "accepted");
    crew.tick(5);
    Query query = crew.query(crew.agents[0]);
    EXPECT_FALSE(find_plan(crew.blueprint.domain(), query)->reaches_goal());
    const GoalMemory memory = goal_memory(crew.agents[0]);
    memory.apply_to(query);
    EXPECT_EQ(crew.blueprint.domain()[find_plan(crew.blueprint.domain(), query)->goal].name, "eat");
    crew.tick(20);
    EXPECT_EQ(crew.get(0, "hunger"), 20);
    crew.agents[0].set({"hunger", 70.0});
    crew.tick(5);
    EXPECT_EQ(crew.get(0, "hunger"), 70);
}

TEST(UntilMet, EachThingsGoalIsRememberedByItself) {
    Crew crew(diner);
    const Thing empty = crew.add("trough", {1, 0});
    const Thing half = crew.add("trough", {2, 0}, {{"water", 4.0}});
    const Thing gone = crew.add("trough", {3, 0});
    crew.spawn();
    crew.tick(4);
    crew.world.remove(gone);
    crew.agents[0].set({"fire", true});
    crew.tick(40);
    EXPECT_EQ(crew.world.get(empty, "water"), 8);
    EXPECT_EQ(crew.world.get(half, "water"), 4);
    EXPECT_TRUE(goal_memory(crew.agents[0]).still_wanted.empty());
}

TEST(UntilMet, IsRefusedForAGoalThatIsNeverMet) {
    const std::string said =
        mistakes_in("'actions': [{'name': 'a'}], 'goals': [{'name': 'g', 'until_met': true, 'perform': ['a']}]");
    EXPECT_NE(said.find("remove `until_met`"), std::string::npos);
}

}  // namespace
}  // namespace ploy::agent_test
