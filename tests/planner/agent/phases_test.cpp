#include "ploy/agent/save.hpp"
#include "ploy/agent/scheduler.hpp"
#include "rig.hpp"

namespace ploy::agent_test {
namespace {

constexpr std::string_view digger_file = R"(
    'facts': [{'name': 'ore', 'type': 'int', 'min': 0, 'max': 2}],
    'actions': [{'name': 'dig', 'do': {'strategy': 'dig'}, 'effects': ['ore += 1']}],
    'goals': [{'name': 'fill', 'conditions': ['ore == 2']}])";

class Phases : public testing::Test {
protected:
    /// One tick, and its events.
    Lines tick(std::optional<RunReport> report) {
        EXPECT_TRUE(scheduler.decide(agents, step));
        EXPECT_TRUE(scheduler.act(std::array{std::optional<RunReport>(), report}));
        Lines lines;
        for (const Event& event : rig.agent.events()) lines.push_back(line_for(rig.agent, event));
        return lines;
    }

    Rig rig{digger_file};
    std::array<Agent*, 2> agents{nullptr, &rig.agent};
    Scheduler scheduler;
};

TEST_F(Phases, ReportsCommitLockFinishAndFail) {
    EXPECT_EQ(tick(RunReport{.locked = true, .commit = true}),
              (Lines{"plan fill: dig dig", "start dig", "commit dig"}));
    EXPECT_TRUE(rig.agent.locked());
    EXPECT_EQ(rig.get("ore"), 1);
    const std::uint32_t first = rig.agent.run().serial;
    EXPECT_EQ(tick(RunReport{done}), Lines{"finish dig"});
    EXPECT_FALSE(rig.agent.run().live);
    EXPECT_EQ(rig.agent.run().ending, Ending::finished);
    EXPECT_EQ(tick(RunReport{failed, Cause::no_path}), (Lines{"start dig", "fail dig no_path"}));
    EXPECT_EQ(rig.agent.run().serial, first + 1);
}

TEST_F(Phases, WithoutAReportNothingRunsADo) { EXPECT_EQ(tick({}).back(), "fail dig no_strategy"); }

TEST_F(Phases, ABindingStartsInDecideRunsInActAndIgnoresTheReport) {
    Tally tally;
    rig.agent.on("dig", tally.strategy(done));
    ASSERT_TRUE(scheduler.decide(agents, step));
    EXPECT_EQ(std::pair(tally.starts, tally.stops), std::pair(1, 0));
    EXPECT_TRUE(rig.agent.run().bound);
    EXPECT_FALSE(save(rig.agent));
    ASSERT_TRUE(scheduler.act(std::array<std::optional<RunReport>, 2>{std::nullopt, RunReport{failed}}));
    EXPECT_EQ(std::pair(tally.stops, tally.last), std::pair(1, Ending::finished));
    EXPECT_EQ(refusal(scheduler.act({})), "`act` must follow `decide`, once");
}

TEST(PhasesOfSeveral, AReportedCommitComesBeforeOthersStrategies) {
    const Domain domain = domain_of(R"('facts': [{'name': 'ammo', 'type': 'int', 'min': 0, 'initial': 1}],
        'actions': [{'name': 'fire', 'effects': ['ammo -= 1'], 'do': {'strategy': 'gun'}}],
        'goals': [{'name': 'shoot', 'perform': ['fire']}])");
    std::vector<Agent> agents(2, Agent(domain));
    agents[0].on("gun", [&](ActionContext&) {
        agents[1].set_active(false);
        return running;
    });
    Scheduler scheduler;
    ASSERT_TRUE(scheduler.decide(std::vector{&agents.front(), &agents.back()}, step));
    ASSERT_TRUE(scheduler.act(std::vector<std::optional<RunReport>>{std::nullopt, RunReport{.commit = true}}));
    EXPECT_EQ(agents[1].get(FactId(0)), 0);
}

TEST_F(Phases, CanCommitForetellsAnEffectThatWouldLeaveItsRange) {
    ASSERT_TRUE(scheduler.decide(agents, step));
    EXPECT_TRUE(rig.agent.can_commit());
    rig.set("ore", 2.0);
    EXPECT_FALSE(rig.agent.can_commit());
    ASSERT_TRUE(scheduler.act(std::array<std::optional<RunReport>, 2>{std::nullopt, RunReport{.commit = true}}));
    EXPECT_EQ(line_for(rig.agent, rig.agent.events().back()), "cancel dig effects_impossible");
}

TEST_F(Phases, ATickThatIsLeftOpenIsDroppedByTheNext) {
    ASSERT_TRUE(scheduler.decide(agents, step));
    tick(RunReport{});
    EXPECT_EQ(rig.agent.time(), step);
}

}  // namespace
}  // namespace ploy::agent_test
