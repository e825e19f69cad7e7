#include "crew.hpp"
#include "ploy/agent/save.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view armoury = R"(
    'facts': [{'name': 'grenades', 'type': 'int', 'min': 0, 'max': 20, 'initial': 3, 'shared': true},
              {'name': 'has_key', 'type': 'bool', 'shared': true},
              {'name': 'alarm', 'type': 'bool', 'source': 'sense', 'shared': true},
              {'name': 'angry', 'type': 'bool'}, {'name': 'thrown', 'type': 'int'}, {'name': 'inside', 'type': 'bool'}],
    'actions': [{'name': 'throw', 'duration': 0.3, 'effects': ['grenades -= 1', 'thrown += 1']},
                {'name': 'enter', 'duration': 0.3, 'preconditions': ['has_key'],
                 'effects': ['has_key = false', 'inside = true']}],
    'goals': [{'name': 'fight', 'when': ['angry'], 'perform': ['throw']}, {'name': 'go_in', 'conditions': ['inside']}])";

double total_of(const Crew& crew, std::string_view fact) {
    double sum = 0;
    for (std::size_t i = 0; i < crew.agents.size(); ++i) sum += crew.get(i, fact);
    return sum;
}

TEST(SharedFacts, TwoNeverBothSpendTheLast) {
    for (int members = 1; members <= 6; ++members) {
        for (int stock = 1; stock <= 8; ++stock) {
            Crew crew(armoury);
            for (int i = 0; i < members; ++i) crew.spawn({}, {{"angry", true}, {"grenades", double(stock)}});
            for (int tick = 0; tick < 40; ++tick) {
                crew.tick();
                for (int i = 0; i < members; ++i) ASSERT_EQ(crew.get(i, "grenades") + total_of(crew, "thrown"), stock);
            }
            EXPECT_EQ(total_of(crew, "thrown"), stock);
        }
    }
}

TEST(SharedFacts, OnlyOneUsesUpWhatAPreconditionAsksFor) {
    Crew crew(armoury);
    for (int i = 0; i < 3; ++i) crew.spawn();
    crew.tick();
    crew.agents[2].set({"has_key", true});
    crew.tick(10);
    EXPECT_EQ(crew.told("starts `enter`"), 3);
    EXPECT_EQ(total_of(crew, "inside"), 1);
}

TEST(SharedFacts, TheGamesChangesAddUpWithinTheRangeAndTheTeam) {
    Crew crew(armoury);
    for (int i = 0; i < 5; ++i) crew.spawn();
    crew.agents[3].set_team(Team{7});
    crew.agents[4].set_team(Team::none);
    crew.tick();
    crew.agents[0].set({"grenades", 5.0});
    crew.agents[1].set({"grenades", 7.0});
    crew.tick();
    EXPECT_EQ(crew.get(2, "grenades"), 9);
    EXPECT_EQ(crew.get(3, "grenades"), 3);
    EXPECT_EQ(crew.get(4, "grenades"), 3);
    crew.agents[0].set({"grenades", 20.0});
    crew.agents[1].set({"grenades", 20.0});
    crew.tick();
    EXPECT_EQ(crew.get(2, "grenades"), 20);
}

TEST(SharedFacts, ANewcomerAndAMemberThatWasAwayTakeTheTeamsValues) {
    Crew crew(armoury);
    crew.spawn();
    crew.spawn();
    crew.spawn({}, {{"grenades", 15.0}}).set_team(Team{7});
    crew.tick();
    const Agent away = crew.agents[0];
    crew.agents[1].set({"grenades", 8.0});
    crew.tick();
    crew.agents[0] = away;
    crew.agents[2].set_team(Team::first);
    crew.spawn({}, {{"grenades", 1.0}});
    crew.tick();
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(crew.get(i, "grenades"), 8) << i;
}

TEST(SharedFacts, GoByNameAcrossDomains) {
    Crew crew(armoury);
    crew.spawn();
    crew.agents.emplace_back(
        domain_of(R"('facts': [{'name': 'pad', 'type': 'float'}, {'name': 'has_key', 'type': 'bool'},
        {'name': 'grenades', 'type': 'int', 'min': 0, 'max': 5, 'shared': true}])"));
    crew.tick();
    crew.agents[0].set({"grenades", 9.0});
    crew.agents[1].set({"has_key", true});
    crew.tick(3);
    EXPECT_EQ(crew.get(0, "grenades"), 9);
    EXPECT_EQ(crew.get(1, "grenades"), 5);
    EXPECT_EQ(crew.get(0, "has_key"), 0);
    crew.agents[1].set({"grenades", 4.0});
    crew.tick();
    EXPECT_EQ(crew.get(0, "grenades"), 8);
}

TEST(SharedFacts, ASensedOneIsTrueWhileAnyActiveMemberSensesIt) {
    Crew crew(armoury);
    for (int i = 0; i < 3; ++i) crew.spawn();
    const auto alarmed_after = [&](std::size_t agent, bool senses) {
        crew.agents[agent].set({"alarm", senses});
        crew.tick();
        return total_of(crew, "alarm");
    };
    EXPECT_EQ(alarmed_after(1, true), 3);
    EXPECT_EQ(alarmed_after(0, false), 3);
    EXPECT_EQ(alarmed_after(2, true), 3);
    EXPECT_EQ(alarmed_after(1, false), 3);
    crew.agents[2].set_active(false);
    EXPECT_EQ(alarmed_after(0, false), 0);
    crew.agents[0].set({"alarm", true});
    crew.agents[0].tick(step);
    EXPECT_EQ(crew.get(0, "alarm"), 1);
}

TEST(SharedFacts, ASaveKeepsTheTeamAndAChangeThatItHasNotSeen) {
    Crew crew(armoury);
    for (int i = 0; i < 3; ++i) crew.spawn({}, {{"angry", true}}).set_team(Team{4});
    crew.tick(2);
    crew.agents[1].set({"grenades", 10.0});
    Crew later(armoury);
    for (const Agent& agent : crew.agents) ASSERT_EQ(refusal(restore(later.spawn(), *save(agent))), "accepted");
    EXPECT_EQ(later.agents[0].team(), Team{4});
    for (int tick = 0; tick < 20; ++tick) {
        ASSERT_EQ(later.hashes(), crew.hashes());
        crew.tick();
        later.tick();
    }
    EXPECT_EQ(total_of(later, "thrown"), 10);
}

TEST(SharedFacts, AreRefusedWhereTheyCannotApply) {
    EXPECT_NE(
        mistakes_in("'facts': [{'name': 'a', 'type': 'int', 'formula': '1', 'shared': true}]").find("remove `shared`"),
        std::string::npos);
    EXPECT_NE(mistakes_in("'facts': [{'name': 'a', 'type': 'int', 'source': 'sense', 'shared': true}]")
                  .find("must be a bool"),
              std::string::npos);
    EXPECT_NE(mistakes_in("'thing_types': [{'name': 't', 'facts': [{'name': 'a', 'type': 'int', 'shared': true}]}]")
                  .find("same facts of a thing"),
              std::string::npos);
}

}  // namespace
}  // namespace ploy::agent_test
