#include <cmath>
#include <map>
#include <random>

#include "ploy/agent/scheduler.hpp"
#include "ploy/agent/trace.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view smithy = R"(
    'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 2}, {'name': 'bars', 'type': 'int', 'min': 0, 'max': 9}],
    'goals': [{'name': 'smith', 'conditions': ['bars >= 1']}],
    'thing_types': [
        {'name': 'mine', 'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 99}],
         'actions': [{'name': 'dig', 'duration': 1, 'effects': ['self.ore -= 1', 'ore += 1']}]},
        {'name': 'forge', 'capacity': 1,
         'actions': [{'name': 'smelt', 'cost': 3, 'duration': 2, 'effects': ['ore -= 1', 'bars += 1']}]},
        {'name': 'bird', 'facts': [{'name': 'song', 'type': 'int'}]}])";

constexpr std::string_view hunt = R"(
    'facts': [{'name': 'arrows', 'type': 'int', 'min': 0, 'max': 9, 'initial': 9}],
    'goals': [{'name': 'rest', 'priority': 0, 'when': ['count(wolf, it.alive) == 0'], 'perform': ['sit']}],
    'actions': [{'name': 'sit', 'duration': 100}],
    'thing_types': [
        {'name': 'wolf',
         'facts': [{'name': 'alive', 'type': 'bool', 'initial': true}, {'name': 'threat', 'type': 'float'},
                   {'name': 'hidden', 'type': 'bool'}],
         'actions': [{'name': 'shoot', 'travel': false, 'duration': 1, 'preconditions': ['not self.hidden'],
                      'effects': ['self.alive = false', 'arrows -= 1']}],
         'goals': [{'name': 'kill', 'priority': '1 + self.threat', 'conditions': ['not self.alive']}]}])";

/// A game whose agents walk straight to their things at 10 units a second.
class Valley : public Host {
public:
    explicit Valley(std::string_view members) : blueprint(domain_of(members)), world(blueprint.domain()) {}

    Things* things() override { return &world; }

    Progress run(ActionContext& context) override {
        const Target target = context.target();
        if (context.agent().domain()[context.action()].travels) {
            Point at = context.agent().position();
            const double distance = straight_distance(at, target.place.position);
            const double share = std::min(1.0, 10 * context.dt() / std::max(distance, 1e-9));
            for (std::size_t axis = 0; axis < at.size(); ++axis)
                at[axis] += share * (target.place.position[axis] - at[axis]);
            context.agent().set_position(at);
            if (share < 1) return underway;
        }
        return context.run_unbound();
    }

    Thing add(const std::string& name, std::string_view type, const Point& position,
              const std::vector<model::Assignment>& set = {}) {
        const Thing thing{next_handle_++};
        EXPECT_EQ(refusal(world.add(thing, type, position, name)), "accepted");
        for (const model::Assignment& one : set) EXPECT_EQ(refusal(world.set(thing, one)), "accepted");
        return thing;
    }

    Agent& spawn(const Point& position, const std::vector<model::Assignment>& set = {}) {
        agents.reserve(64);
        Agent& agent = agents.emplace_back(blueprint);
        agent.set_thing(Thing{agents.size() - 1});
        agent.set_position(position);
        for (const model::Assignment& one : set) agent.set(one);
        return agent;
    }

    void tick(int count = 1, double dt = step) {
        for (; count > 0; --count) {
            EXPECT_EQ(refusal(scheduler.tick(agents, dt, this)), "accepted");
            for (std::size_t i = 0; i < agents.size(); ++i) {
                for (const Event& event : agents[i].events()) {
                    story += std::to_string(i) + ' ' + describe(agents[i], event, &world) + '\n';
                    append_trace(trace, agents[i], std::to_string(i), 0, &world);
                }
            }
        }
    }

    [[nodiscard]] testing::AssertionResult tells(std::string_view words) const {
        return story.find(words) != std::string::npos ? testing::AssertionSuccess()
                                                      : testing::AssertionFailure() << story;
    }
    [[nodiscard]] double get(std::size_t agent, std::string_view fact) const {
        return agents[agent].get(*agents[agent].domain().find_fact(fact));
    }

    Blueprint blueprint;
    Things world;
    Scheduler scheduler;
    std::vector<Agent> agents;
    std::string story;
    std::string trace;

private:
    std::uint64_t next_handle_ = 1000;
};

TEST(AmongThings, AnAgentChoosesByTheWholeTripAndWhatItDoesStays) {
    Valley valley(smithy);
    valley.add("near", "mine", {-9, 0}, {{"ore", 5.0}});
    const Thing far = valley.add("far", "mine", {10, 0}, {{"ore", 5.0}});
    valley.add("anvil", "forge", {12, 0});
    valley.spawn({});
    valley.tick(60);
    EXPECT_TRUE(valley.tells("plans for `smith`: `far.dig` then `anvil.smelt`"));
    EXPECT_EQ(valley.get(0, "bars"), 1);
    EXPECT_EQ(valley.world.get(far, "ore"), 4);
    EXPECT_EQ(valley.agents[0].counters().searches, 1U);
}

TEST(AmongThings, AThingThatRunsOutOrGoesIsGivenUpAndOneThatAppearsIsTaken) {
    Valley valley(smithy);
    const Thing first = valley.add("first", "mine", {10, 0}, {{"ore", 1.0}});
    const Thing second = valley.add("second", "mine", {30, 0}, {{"ore", 1.0}});
    valley.add("anvil", "forge", {12, 0});
    valley.spawn({});
    valley.tick(2);
    valley.world.set(first, {"ore", 0.0});
    valley.tick();
    EXPECT_TRUE(valley.tells("cancels `first.dig`: its thing no longer allows it\n0 plans for `smith`: `second.dig`"));
    valley.world.remove(second);
    valley.tick();
    EXPECT_TRUE(valley.tells("its target is gone\n0 has no plan for `smith`"));
    valley.add("third", "mine", {0, 5}, {{"ore", 1.0}});
    valley.tick();
    EXPECT_TRUE(valley.tells("starts `third.dig`"));
    EXPECT_NE(valley.trace.find(R"("steps": ["third.dig", "anvil.smelt"], "trigger": "things")"), std::string::npos)
        << valley.trace;
}

TEST(AmongThings, OnlyAChangeThatCouldMatterCausesASearch) {
    Valley valley(smithy);
    valley.add("used", "mine", {100, 0}, {{"ore", 1.0}});
    valley.add("anvil", "forge", {101, 0});
    const Thing spare = valley.add("spare", "mine", {-50, 0}, {{"ore", 99.0}});
    const Thing distant = valley.add("distant", "mine", {5000, 0});
    const Thing bird = valley.add("lark", "bird", {});
    valley.spawn({});
    for (int tick = 1; tick < 60; ++tick) {
        valley.tick();
        valley.world.set(spare, {"ore", 99.0 - tick});
        valley.world.set(distant, {"ore", 1.0 * tick});
        valley.world.set(bird, {"song", 1.0 * tick});
        valley.world.move(bird, {1.0 * tick, 0});
    }
    EXPECT_EQ(valley.agents[0].counters().searches, 1U);
}

TEST(AmongThings, AChangeOnEveryTickThatNeverHelpsIsLookedAtOnlyNowAndThen) {
    Valley valley(smithy);
    valley.add("used", "mine", {100, 0}, {{"ore", 1.0}});
    valley.add("anvil", "forge", {101, 0});
    const Thing aside = valley.add("aside", "mine", {50, 30});
    valley.spawn({});
    for (int tick = 1; tick <= 50; ++tick) {
        valley.tick();
        valley.world.set(aside, {"ore", 1.0 * tick});
    }
    EXPECT_LE(valley.agents[0].counters().searches, 8U);
    EXPECT_NE(valley.trace.find(R"("event": "confirm", "goal": "smith", "trigger": "things")"), std::string::npos);
}

TEST(AmongThings, TwoAgentsNeverBothCountOnTheLastOre) {
    Valley valley(smithy);
    valley.add("last", "mine", {10, 0}, {{"ore", 1.0}});
    valley.add("anvil", "forge", {12, 0});
    valley.spawn({});
    valley.spawn({});
    valley.tick(3);
    EXPECT_TRUE(
        valley.tells("1 has no plan for `smith`: what it needs is claimed; the agent with the handle 0 has `last`"));
    EXPECT_FALSE(valley.tells("1 starts"));
    valley.agents[0].set_active(false);
    valley.tick(2);
    EXPECT_TRUE(valley.tells("1 starts `last.dig`"));
}

TEST(AmongThings, AForgeThatAnotherWillNeedLaterIsFreeNow) {
    for (const double ore_of_first : {0.0, 1.0}) {
        Valley valley(smithy);
        valley.add("pit", "mine", {600, 0}, {{"ore", 1.0}});
        valley.add("anvil", "forge", {1, 0});
        valley.spawn({590, 0}, {{"ore", ore_of_first}});
        valley.spawn({}, {{"ore", 1.0}});
        valley.tick(23);
        EXPECT_EQ(valley.get(1, "bars"), 1) << valley.story;
    }
}

TEST(AmongThings, AnAgentWaitsForRoomOrGoesWhereTheQueueIsShorter) {
    Valley valley(smithy);
    valley.add("anvil", "forge", {0, 0});
    valley.add("other", "forge", {5, 0});
    for (int i = 0; i < 3; ++i) valley.spawn({}, {{"ore", 1.0}});
    valley.tick(50);
    EXPECT_TRUE(valley.tells("1 cancels `anvil.smelt`: there is no room; the agent with the handle 0 has `anvil`"));
    EXPECT_TRUE(valley.tells("finishes `other.smelt`"));
    for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(valley.get(i, "bars"), 1) << valley.story;
}

TEST(AmongThings, TwoWhoSetOutForOneForgePartOnTheWay) {
    Valley valley(smithy);
    valley.add("anvil", "forge", {30, 0});
    valley.add("other", "forge", {30, 5});
    for (int i = 0; i < 2; ++i) valley.spawn({}, {{"ore", 1.0}});
    valley.tick(55);
    EXPECT_FALSE(valley.tells("no room"));
    for (std::size_t i = 0; i < 2; ++i) EXPECT_EQ(valley.get(i, "bars"), 1) << valley.story;
}

TEST(AmongThings, NoOreIsLostOrDoubledAndNoForgeIsOverfull) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        std::mt19937_64 random(seed);
        const double offset = seed % 3 == 0 ? 1e5 : 0;
        const auto anywhere = [&] {
            return Point{offset + static_cast<double>(random() % 40), static_cast<double>(random() % 40), 0};
        };
        const double dt = seed % 2 == 0 ? 0.05 : 0.25;
        Valley valley(smithy);
        for (int i = 0; i < 5; ++i) valley.add("mine" + std::to_string(i), "mine", anywhere(), {{"ore", 2.0}});
        for (int i = 0; i < 2; ++i) valley.add("forge" + std::to_string(i), "forge", anywhere());
        for (int i = 0; i < 14; ++i) valley.spawn(anywhere());
        for (int tick = 0; tick < 40 / dt; ++tick) {
            valley.tick(1, dt);
            std::map<Thing, int> smelting;
            for (const Agent& agent : valley.agents) {
                const Target target = agent.action_target();
                const bool is_at_work = agent.action().valid() && agent.position() == target.place.position;
                if (is_at_work && agent.domain()[agent.action()].name == "forge.smelt") {
                    ASSERT_EQ(++smelting[target.thing], 1) << seed;
                }
            }
        }
        double bars = 0;
        for (std::size_t i = 0; i < valley.agents.size(); ++i) bars += valley.get(i, "bars");
        EXPECT_EQ(bars, 10) << seed << valley.story;
        EXPECT_FALSE(valley.tells("no longer allows")) << seed;
    }
}

TEST(AmongThings, GoalsOfThingsAreTakenByPriorityAndOneWithNoPlanIsPassedOver) {
    Valley valley(hunt);
    const Thing white = valley.add("white", "wolf", {5, 0}, {{"threat", 1.0}});
    const Thing black = valley.add("black", "wolf", {9, 0}, {{"threat", 9.0}, {"hidden", true}});
    valley.add("grey", "wolf", {7, 0}, {{"threat", 5.0}});
    const Agent& hunter = valley.spawn({});
    valley.tick(3);
    EXPECT_TRUE(valley.tells("passes over `black.kill`"));
    EXPECT_EQ(valley.world.name(hunter.goal_thing()), "grey");
    valley.world.set(white, {"threat", 6.0});
    valley.tick();
    EXPECT_TRUE(valley.tells("cancels `grey.shoot`"));
    EXPECT_EQ(hunter.goal_thing(), white);
    valley.tick(25);
    EXPECT_EQ(valley.get(0, "count(wolf, it.alive)"), 1);
    EXPECT_FALSE(valley.tells("`sit`"));
    valley.world.set(black, {"hidden", false});
    valley.tick(12);
    EXPECT_TRUE(valley.tells("finishes `black.shoot`\n0 plans for `rest`"));
    EXPECT_EQ(valley.get(0, "arrows"), 6);
}

TEST(AmongThings, AnAgentPlansOnlyWithWhatItKnowsOf) {
    Valley valley(std::string(hunt) + ", 'agents': [{'name': 'hunter', 'awareness': 10}]");
    const Thing grey = valley.add("grey", "wolf", {20, 0});
    Agent& hunter = valley.spawn({});
    valley.tick(2);
    EXPECT_TRUE(valley.tells("starts `sit`"));
    hunter.know(grey, false);
    valley.world.move(grey, {5, 0});
    valley.tick(2);
    EXPECT_FALSE(valley.tells("grey"));
    hunter.know(grey, true);
    valley.tick();
    EXPECT_TRUE(valley.tells("starts `grey.shoot`"));
}

TEST(AmongThings, AgentsAreThingsToEachOther) {
    Valley valley(R"(
        'facts': [{'name': 'health', 'type': 'int', 'min': 0, 'max': 3, 'initial': 3}],
        'thing_types': [{'name': 'ally', 'facts': [{'name': 'health', 'type': 'int', 'min': 0, 'max': 3}],
                         'actions': [{'name': 'heal', 'duration': 0.5, 'effects': ['self.health += 1']}],
                         'goals': [{'name': 'mend', 'conditions': ['self.health == 3']}]}],
        'agents': [{'name': 'soldier', 'is': 'ally'}])");
    valley.spawn({});
    valley.spawn({20, 0}, {{"health", 1.0}});
    valley.tick(40);
    EXPECT_TRUE(valley.tells("0 plans for `ally#1.mend`: `ally#1.heal` ×2"));
    EXPECT_FALSE(valley.tells("1 plans"));
    EXPECT_EQ(valley.get(1, "health"), 3);
}

TEST(AmongThings, AFailureCountsAgainstItsThingOnly) {
    Valley valley(smithy);
    const Thing flooded = valley.add("flooded", "mine", {1, 0}, {{"ore", 1.0}});
    valley.add("dry", "mine", {9, 0}, {{"ore", 1.0}});
    valley.add("anvil", "forge", {});
    valley.blueprint.on("mine.dig", [&](ActionContext& context) { return context.thing() == flooded ? failed : done; });
    valley.spawn({});
    valley.tick(30);
    EXPECT_TRUE(valley.tells("fails at `flooded.dig`"));
    EXPECT_EQ(valley.get(0, "bars"), 1) << valley.story;
}

TEST(AmongThings, ANearestTargetIsChosenByTheWholeTripOnFoot) {
    Valley valley(R"(
        'facts': [{'name': 'log', 'type': 'bool'}, {'name': 'done', 'type': 'bool'}],
        'actions': [{'name': 'chop', 'effects': ['log = true'], 'target': {'kind': 'nearest', 'tag': 'tree'}},
                    {'name': 'bank', 'preconditions': ['log'], 'effects': ['done = true'],
                     'target': {'kind': 'nearest', 'tag': 'depot'}}],
        'goals': [{'name': 'work', 'conditions': ['done']}])");
    valley.add("ash", "tree", {-9, 0});
    valley.add("oak", "tree", {10, 0});
    valley.add("yard", "depot", {12, 0});
    valley.spawn({});
    valley.tick();
    EXPECT_TRUE(valley.tells("`chop at oak` then `bank at yard`"));
    valley.world.set_distances(Distances([](const Point&, const Point& to) { return to[0] == 10 ? 99 : 0; }));
    valley.tick();
    EXPECT_TRUE(valley.tells("`chop at ash` then `bank at yard`"));
}

TEST(AmongThings, AControllerThatNamesNoThingGetsTheNearestThatWillDo) {
    Valley valley(smithy);
    valley.add("empty", "mine", {1, 0});
    valley.add("far", "mine", {9, 0}, {{"ore", 1.0}});
    valley.add("near", "mine", {4, 0}, {{"ore", 1.0}});
    valley.spawn({}).set_controller(ControllerKind::priority);
    valley.tick();
    EXPECT_TRUE(valley.tells("starts `near.dig`"));
}

TEST(AmongThings, AgentsSpreadOverGoalsOfEqualPriority) {
    Valley valley(R"('thing_types': [{'name': 'table', 'facts': [{'name': 'clean', 'type': 'bool'}],
        'actions': [{'name': 'wipe', 'duration': 2, 'effects': ['self.clean = true']}],
        'goals': [{'name': 'tidy', 'conditions': ['self.clean']}]}])");
    for (int i = 0; i < 6; ++i) {
        valley.add("t" + std::to_string(i), "table", {1.0 * i, 0});
        valley.spawn({});
    }
    valley.tick(30);
    for (const Thing table : valley.world.all()) EXPECT_EQ(valley.world.get(table, "clean"), 1) << valley.story;
}

TEST(AmongThings, AGoalThatWasWalledOffIsTakenUpOnceItsThingComesOut) {
    for (const double drift_interval : {1.0, HUGE_VAL}) {
        Valley valley(smithy);
        valley.blueprint.set_options({.drift_interval = drift_interval});
        const Thing anvil = valley.add("anvil", "forge", {10, 0});
        valley.world.set_distances(Distances([](const Point&, const Point& to) { return to[0] > 5 ? HUGE_VAL : 0; }));
        valley.spawn({}, {{"ore", 1.0}});
        valley.tick(5);
        valley.world.move(anvil, {2, 0});
        valley.tick(12);
        EXPECT_TRUE(valley.tells("starts `anvil.smelt`"));
    }
}

TEST(AmongThings, ACountThatReadsTheThingAtHandWakesItsGoal) {
    Valley valley(R"('goals': [{'name': 'hide', 'perform': ['cover.crouch']}], 'thing_types': [
        {'name': 'wolf', 'facts': [{'name': 'zone', 'type': 'int', 'initial': 1}]},
        {'name': 'cover', 'facts': [{'name': 'zone', 'type': 'int', 'initial': 1}],
         'actions': [{'name': 'crouch', 'preconditions': ['count(wolf, it.zone == self.zone) == 0']}]}])");
    valley.add("rock", "cover", {});
    const Thing grey = valley.add("grey", "wolf", {});
    valley.spawn({});
    valley.tick(2);
    EXPECT_FALSE(valley.tells("starts"));
    valley.world.remove(grey);
    valley.tick();
    EXPECT_TRUE(valley.tells("starts `rock.crouch`"));
}

TEST(AmongThings, OnlyOneGetsAThingThatItsStrategyRemoves) {
    Valley valley(
        R"('facts': [{'name': 'coins', 'type': 'int'}], 'goals': [{'name': 'earn', 'conditions': ['coins > 0']}],
        'thing_types': [{'name': 'coin', 'actions': [{'name': 'grab', 'travel': false, 'effects': ['coins += 1']}]}])");
    valley.add("gold", "coin", {});
    valley.blueprint.on("coin.grab", [&](ActionContext& context) {
        if (context.elapsed() == 0) return running;
        valley.world.remove(context.thing());
        return done;
    });
    valley.spawn({});
    valley.spawn({});
    valley.tick(4);
    EXPECT_EQ(valley.get(0, "coins") + valley.get(1, "coins"), 1);
}

TEST(AmongThings, WhatAnAgentHoldsIsUsedByItOrByAnotherButNotByBoth) {
    for (const std::size_t owner : {0U, 1U}) {
        Valley valley(R"('facts': [{'name': 'apples', 'type': 'int', 'min': 0}, {'name': 'fed', 'type': 'bool'}],
            'actions': [{'name': 'eat', 'duration': 0.5, 'effects': ['apples -= 1', 'fed = true']}],
            'goals': [{'name': 'feed', 'conditions': ['fed']}], 'agents': [{'name': 'picker', 'is': 'peer'}],
            'thing_types': [{'name': 'peer', 'facts': [{'name': 'apples', 'type': 'int', 'min': 0}],
                             'actions': [{'name': 'beg', 'duration': 0.5, 'effects': ['self.apples -= 1', 'fed = true']}]}])");
        valley.spawn({});
        valley.spawn({});
        valley.agents[owner].set({"apples", 1.0});
        for (Agent& agent : valley.agents) agent.set_active(false);
        valley.tick();
        for (Agent& agent : valley.agents) agent.set_active(true);
        valley.tick(10);
        EXPECT_EQ(valley.get(0, "fed") + valley.get(1, "fed"), 1) << valley.story;
    }
}

TEST(AmongThings, AHandleThatIsGivenToAnotherThingEndsTheStep) {
    for (const char* type : {"mine", "bird"}) {
        Valley valley(smithy);
        const Thing pit = valley.add("pit", "mine", {30, 0}, {{"ore", 1.0}});
        valley.add("anvil", "forge", {});
        valley.spawn({});
        valley.tick(2);
        valley.world.remove(pit);
        valley.world.add(pit, type, {});
        valley.tick(20);
        EXPECT_TRUE(valley.tells("its target is gone"));
        EXPECT_EQ(valley.get(0, "ore") + valley.get(0, "bars"), 0);
    }
}

TEST(AmongThings, AnAppleThatOnlyLowersHungerIsReservedToo) {
    Valley valley(
        R"('facts': [{'name': 'hunger', 'type': 'int', 'initial': 5}], 'goals': [{'name': 'eat', 'conditions': ['hunger <= 0']}],
        'thing_types': [{'name': 'tree', 'facts': [{'name': 'apple', 'type': 'bool', 'initial': true}], 'actions': [
            {'name': 'eat', 'preconditions': ['self.apple'], 'effects': ['self.apple = false', 'hunger -= 5']},
            {'name': 'water', 'preconditions': ['not self.apple', 'hunger < 0']}]}])");
    valley.add("oak", "tree", {30, 0});
    valley.spawn({});
    valley.spawn({});
    valley.tick(3);
    EXPECT_TRUE(valley.tells("1 has no plan for `eat`: what it needs is claimed"));
}

TEST(AmongThings, AThingOfNoUseThatComesIntoSightCausesNoSearch) {
    Valley valley(std::string(smithy) + ", 'agents': [{'name': 'smith', 'awareness': 10}]");
    const Thing lark = valley.add("lark", "bird", {});
    valley.spawn({});
    for (int tick = 0; tick < 40; ++tick) {
        valley.world.move(lark, {tick % 2 * 20.0, 0});
        valley.tick();
    }
    EXPECT_EQ(valley.agents[0].counters().searches, 1U);
}

TEST(AmongThings, ThingsOfAnotherFileAreAnError) {
    Valley valley(smithy);
    valley.world = Things(domain_of(hunt));
    Agent& agent = valley.spawn({});
    EXPECT_NE(refusal(agent.tick(step, &valley)).find("another file"), std::string::npos);
}

TEST(AmongThings, ATickWithNoThingsIsNamedAsTheCause) {
    Valley valley(smithy);
    Agent& agent = valley.spawn({});
    agent.tick(step);
    ASSERT_EQ(agent.events().size(), 1U);
    EXPECT_NE(describe(agent, agent.events()[0]).find("lent no things"), std::string::npos);
    Valley empty(smithy);
    empty.spawn({});
    empty.tick();
    EXPECT_TRUE(empty.tells("has no plan"));
    EXPECT_FALSE(empty.tells("lent no things"));
}

/// Whether there are enough berries shows only by trying the bushes in every order.
constexpr std::string_view heath = R"(
    'facts': [{'name': 'berries', 'type': 'int', 'min': 0, 'max': 99}],
    'goals': [{'name': 'feast', 'priority': 3, 'conditions': ['berries >= 26']},
              {'name': 'dine', 'priority': 2, 'conditions': ['berries >= 25']},
              {'name': 'rest', 'priority': 1, 'perform': ['sit']}],
    'actions': [{'name': 'sit', 'duration': 0.5}],
    'thing_types': [{'name': 'bush', 'facts': [{'name': 'left', 'type': 'int', 'min': 0, 'max': 1, 'initial': 1}],
                     'actions': [{'name': 'pick', 'duration': 1, 'effects': ['self.left -= 1', 'berries += 1']}]}])";

void plant_bushes(Valley& valley, int count) {
    for (int i = 0; i < count; ++i) valley.add("bush" + std::to_string(i), "bush", {1.0 * (i * 7 % 24), 1.0 * i});
}

TEST(AmongThings, LongSearchesWithNoPlanDoNotHoldUpALowerGoal) {
    for (const int agents : {1, 4}) {
        Valley valley(heath);
        plant_bushes(valley, 24);
        valley.scheduler.options().nodes_per_tick = 500 * static_cast<NodeCount>(agents);
        for (int i = 0; i < agents; ++i) valley.spawn({});
        int idle = 0;
        for (int tick = 0; tick < 90; ++tick) {
            valley.tick(1, 1.0 / 60);
            idle += valley.agents.back().action().valid() ? 0 : 1;
        }
        const Agent& last = valley.agents.back();
        EXPECT_EQ(last.status(*last.domain().find_goal("dine")), GoalStatus::waiting) << "its search goes on";
        EXPECT_LT(idle, 35) << valley.story;
    }
}

TEST(AmongThings, ASearchThatWasPutOffStillGetsItsPlanHoweverShortTheLowerGoalsAre) {
    Valley valley(heath);
    plant_bushes(valley, 400);
    valley.scheduler.options().nodes_per_tick = 100;
    valley.spawn({});
    for (int tick = 0; tick < 2000 && !valley.tells("`feast`"); ++tick) valley.tick(1, 0.25);
    EXPECT_TRUE(valley.tells("`feast`"));
    EXPECT_LT(valley.story.find("`sit`"), valley.story.find("`feast`"));
}

}  // namespace
}  // namespace ploy::agent_test
