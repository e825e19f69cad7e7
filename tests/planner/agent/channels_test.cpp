#include <gmock/gmock.h>

#include <set>

#include "ploy/agent/scheduler.hpp"
#include "ploy/search/compile.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::set<std::string> running_now(const Agent& agent) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < agent.running_count(); ++index)
        names.insert(agent.domain()[agent.running(index).action()].name);
    return names;
}

/// The plan is `run`, `reload` and `fire`. Each argument is more keys for one of them.
std::string soldier(const std::string& run, const std::string& reload) {
    return R"(
    'facts': [{'name': 'there', 'type': 'bool'}, {'name': 'ammo', 'type': 'int', 'min': 0, 'max': 9},
              {'name': 'won', 'type': 'bool'}],
    'goals': [{'name': 'win', 'conditions': ['won']}],
    'actions': [{'name': 'run', 'duration': 1, 'effects': ['there = true'])" +
           run + R"(},
                {'name': 'reload', 'duration': 0.5, 'effects': ['ammo = 3'])" +
           reload + R"(},
                {'name': 'fire', 'uses': ['hands'], 'preconditions': ['there', 'ammo > 0'], 'effects': ['won = true']}])";
}

const std::string on_legs = ", 'uses': ['legs']";
const std::string in_hands = ", 'uses': ['hands']";

TEST(EarlySteps, RunBesideTheFirstAndLeaveThePlanAsItWas) {
    Rig rig(soldier(on_legs, in_hands));
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("reload", "run"));
    EXPECT_EQ(rig.agent.plan().size(), 3U);
    rig.run(10);
    EXPECT_EQ(rig.get("won"), 1);
    EXPECT_EQ(rig.count("plan"), 1);
    EXPECT_EQ(rig.count("start"), 3);
    EXPECT_EQ(rig.searches(), 1U);
}

TEST(EarlySteps, WaitForTheirChannelsTheirPreconditionsAndAnyWholeAgent) {
    for (const auto& [run, reload] : std::vector<std::pair<std::string, std::string>>{
             {"", in_hands},
             {on_legs, ""},
             {", 'uses': ['legs', 'hands']", in_hands},
             {on_legs, in_hands + ", 'preconditions': ['there']"},
             {on_legs, in_hands + ", 'target': {'kind': 'point', 'position': [0, 0]}"},
             {on_legs + ", 'preconditions': ['ammo == 0']", in_hands},
             {on_legs + ", 'while': ['ammo == 0']", in_hands + ", 'cost': '1 + ammo'"},
             {on_legs + ", 'cost': '1 + ammo'", in_hands}}) {
        Rig rig(soldier(run, reload));
        for (int tick = 0; tick < 16; ++tick) {
            rig.run();
            ASSERT_LE(rig.agent.running_count(), 1U) << run << reload;
        }
        EXPECT_EQ(rig.get("won"), 1) << run << reload;
    }
}

constexpr std::string_view skirmisher = R"(
    'facts': [{'name': 'hurt', 'type': 'bool', 'initial': true}, {'name': 'safe', 'type': 'bool'},
              {'name': 'patched', 'type': 'bool'}, {'name': 'shots', 'type': 'int', 'min': 0},
              {'name': 'energy', 'type': 'int', 'min': 0, 'max': 99, 'initial': 99}],
    'goals': [{'name': 'survive', 'priority': 9, 'when': ['hurt'], 'conditions': ['patched']},
              {'name': 'fight', 'perform': ['fire']}],
    'actions': [{'name': 'retreat', 'uses': ['legs'], 'duration': 2, 'effects': ['safe = true']},
                {'name': 'patch', 'uses': ['hands'], 'duration': 1, 'preconditions': ['safe'],
                 'effects': ['patched = true', 'energy -= 5']},
                {'name': 'fire', 'uses': ['hands'], 'duration': 0.3, 'effects': ['shots += 1', 'energy -= 1']}])";

TEST(LowerGoals, UseTheFreeChannelsUntilTheHigherPlanNeedsThem) {
    Rig rig(skirmisher);
    EXPECT_THAT(rig.run(), ElementsAre("0 plan survive: retreat patch", "0 start retreat",
                                       HasSubstr("plan_beside fight"), "0 start fire"));
    EXPECT_EQ(rig.agent.running(1).goal().goal, rig.goal("fight"));
    rig.run(19);
    EXPECT_EQ(rig.get("shots"), 6);
    EXPECT_THAT(rig.run(), ElementsAre("20 cancel fire replaced", "20 start patch"));
}

TEST(LowerGoals, LeaveWhatTheHigherPlanNeeds) {
    Rig rig(skirmisher);
    rig.set("energy", 7.0);
    rig.run(30);
    EXPECT_EQ(rig.get("shots"), 2);
    EXPECT_EQ(rig.get("patched"), 1);
}

TEST(LowerGoals, KeepTheirActionWhenTheyLoseOrGainTheTopPlace) {
    Rig rig(skirmisher);
    rig.set("hurt", false);
    rig.run();
    rig.set("hurt", true);
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("fire", "retreat"));
    rig.set("hurt", false);
    rig.run();
    EXPECT_EQ(rig.get("shots"), 1);
    EXPECT_EQ(rig.count("start fire"), 1);
    EXPECT_EQ(rig.count("cancel fire"), 0);
}

TEST(LowerGoals, DoNotStartWhatCouldNotBeCancelledWhenItsChannelIsNeeded) {
    std::string file(skirmisher);
    file.insert(file.find("'duration': 0.3"), "'interruptible': false, ");
    Rig rig(file);
    rig.run(30);
    EXPECT_EQ(rig.get("patched"), 1);
    EXPECT_EQ(rig.count("start fire"), 0);
}

TEST(LowerGoals, MayFellTheEnemyButNotChangeTheAgentsMind) {
    for (const std::string source : {"game", "agent"}) {
        Rig rig(R"(
        'facts': [{'name': 'chased', 'type': 'bool', 'initial': true, 'source': ')" +
                source + R"('}],
        'goals': [{'name': 'escape', 'priority': 9, 'when': ['chased'], 'perform': ['flee']},
                  {'name': 'win', 'conditions': ['not chased']}],
        'actions': [{'name': 'flee', 'uses': ['legs'], 'duration': 9, 'preconditions': ['chased']},
                    {'name': 'fire', 'uses': ['hands'], 'duration': 1, 'effects': ['chased = false']}])");
        rig.run();
        EXPECT_EQ(rig.agent.running_count(), source == "game" ? 2U : 1U);
    }
}

constexpr std::string_view two_arms = R"(
    'facts': [{'name': 'hit', 'type': 'bool', 'source': 'game'}],
    'parts': [{'name': 'gun', 'states': [{'name': 'working', 'above': 0, 'enables': ['fire', 'shoot']}, {'name': 'broken'}],
               'actions': [{'name': 'fire', 'uses': ['self'], 'duration': 0.5, 'max_tries': 2, 'effects': ['hit = true']}],
               'goals': [{'name': 'shoot', 'perform': ['self.fire']}]}],
    'actions': [{'name': 'roll', 'duration': 1}],
    'agents': [{'name': 'robot', 'slots': [{'name': 'left', 'part': 'gun'}, {'name': 'right', 'part': 'gun'}]}])";

TEST(Channels, LetEachArmActAndBreakOnItsOwn) {
    Rig rig(two_arms);
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("left.fire", "right.fire"));
    rig.set("left", "broken");
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("right.fire"));
    EXPECT_EQ(rig.count("start right.fire"), 1);
}

TEST(Channels, CountEachActionsTriesApart) {
    Rig rig(two_arms);
    rig.run(11);
    EXPECT_EQ(rig.count("give_up left.fire"), 1);
    EXPECT_EQ(rig.count("give_up right.fire"), 1);
}

TEST(Channels, LetAPlayersRequestCancelOnlyWhatIsInItsWay) {
    Rig rig(two_arms);
    rig.agent.set_controller(ControllerKind::player);
    for (const char* action : {"left.fire", "right.fire"}) {
        rig.agent.request(rig.action(action));
        rig.run();
    }
    EXPECT_THAT(running_now(rig.agent), ElementsAre("left.fire", "right.fire"));
    rig.agent.request(rig.action("roll"));
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("roll"));
    EXPECT_EQ(rig.count("cancel"), 2);
}

TEST(Channels, LetAListOfPrioritiesRunAllThatFit) {
    Rig rig(skirmisher);
    rig.agent.set_controller(ControllerKind::priority);
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("fire", "retreat"));
    rig.set("safe", true);
    rig.run();
    EXPECT_THAT(running_now(rig.agent), ElementsAre("patch", "retreat"));
}

TEST(Channels, WorkOnTwoThingsOfOneTypeAtOnce) {
    const Domain domain = domain_of(R"(
        'goals': [{'name': 'open', 'conditions': ['count(valve, it.turns == 2) == 2']}],
        'thing_types': [{'name': 'valve',
            'facts': [{'name': 'turns', 'type': 'int', 'min': 0, 'max': 2}, {'name': 'is_left', 'type': 'bool'}],
            'actions': [{'name': 'left', 'travel': false, 'uses': ['left'], 'duration': 0.3,
                         'preconditions': ['self.is_left'], 'while': ['self.is_left'], 'effects': ['self.turns += 1']},
                        {'name': 'right', 'travel': false, 'uses': ['right'], 'duration': 0.5,
                         'preconditions': ['not self.is_left'], 'effects': ['self.turns += 1']}]}])");
    Things things(domain);
    for (const Thing valve : {Thing{1}, Thing{2}}) things.add(valve, "valve", {});
    things.set(Thing{1}, "is_left", 1);
    Host host(things);
    Rig rig(domain);
    rig.host = &host;
    rig.run(10);
    EXPECT_EQ(things.get(Thing{1}, "turns"), 2);
    EXPECT_EQ(things.get(Thing{2}, "turns"), 2);
    EXPECT_EQ(rig.count("cancel"), 0);
}

TEST(Channels, KeepToTheCapacityOfAThingThatASideRunGoesTo) {
    const Domain domain = domain_of(R"(
        'goals': [{'name': 'sing', 'priority': 2, 'perform': ['hum']}, {'name': 'rest', 'perform': ['chair.sit']}],
        'actions': [{'name': 'hum', 'uses': ['voice'], 'duration': 9}],
        'thing_types': [{'name': 'chair', 'capacity': 1, 'actions': [{'name': 'sit', 'uses': [], 'duration': 1}]}])");
    Things things(domain);
    things.add(Thing{9}, "chair", {});
    Host host(things);
    std::vector<Agent> agents(3, Agent(domain));
    Scheduler scheduler;
    int finishes = 0;
    for (int tick = 0; tick < 35; ++tick) {
        scheduler.tick(agents, step, &host);
        const auto sits = [](const Agent& agent) { return running_now(agent).contains("chair.sit"); };
        ASSERT_LE(std::ranges::count_if(agents, sits), 1);
        for (const Agent& agent : agents)
            finishes += static_cast<int>(std::ranges::count(agent.events(), EventKind::finish, &Event::kind));
    }
    EXPECT_EQ(finishes, 3);
}

TEST(LowerGoals, MayDoSomeOfTheHigherPlansWorkForIt) {
    Rig rig(R"('facts': [{'name': 'foe', 'type': 'int', 'min': 0, 'initial': 3}, {'name': 'near', 'type': 'bool'}],
        'actions': [{'name': 'close', 'uses': ['legs'], 'duration': 5, 'effects': ['near = true']},
                    {'name': 'cut', 'preconditions': ['near'], 'effects': ['foe -= 1']},
                    {'name': 'shoot', 'uses': ['gun'], 'cost': 9, 'duration': 1, 'effects': ['foe -= 1']}],
        'goals': [{'name': 'win', 'priority': 5, 'conditions': ['foe == 0']}, {'name': 'harry', 'perform': ['shoot']}])");
    rig.run(12);
    EXPECT_EQ(rig.doing(), "close");
    EXPECT_EQ(rig.get("foe"), 2);
}

TEST(Channels, OfAPartThatNoAgentWearsAreNoMistake) {
    EXPECT_EQ(mistakes_in(R"('parts': [{'name': 'rivet gun', 'states': [{'name': 'ok', 'enables': ['fire']}],
                                        'actions': [{'name': 'fire', 'uses': ['self']}]}])"),
              "");
}

TEST(Channels, AreRefusedWithThePlaceAndTheCause) {
    const auto fault = [](const std::string& uses) {
        return mistakes_in("'actions': [{'name': 'wave', 'uses': [" + uses + "]}]");
    };
    EXPECT_THAT(fault("'self'"), HasSubstr("this action is no part's"));
    EXPECT_THAT(fault("'left hand'"), HasSubstr("cannot name a channel"));
    std::string many = "'legs'";
    for (std::size_t i = 1; i < limits::channels_per_agent; ++i) many += ", 'c" + std::to_string(i) + "'";
    EXPECT_EQ(fault(many), "");
    EXPECT_THAT(fault(many + ", 'more'"), HasSubstr("63 channels at most"));
}

}  // namespace
}  // namespace ploy::agent_test
