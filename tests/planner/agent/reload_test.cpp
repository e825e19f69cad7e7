#include "ploy/agent/reload.hpp"

#include "rig.hpp"
#include "robots.hpp"

namespace ploy::agent_test {
namespace {

TEST(Reload, AgentsKeepTheirFactsActionsAndSwappedPartsAndFollowTheNewFile) {
    BuildCache old(document_of(robot_file));
    std::vector<Agent> agents(3, Agent(*old.get()));
    agents[2].adopt(*old.with_goal(old.with_part(agents[2].domain(), "back", "flag")->domain(), "gloat", false));
    for (Agent& agent : agents) {
        agent.set({"scrap", 2.0});
        agent.tick(step);
    }
    BuildCache changed(document_of(robots_with("'part': 'hammer'", "'part': 'laser'")));
    ASSERT_TRUE(reload(agents, changed));
    for (const Agent& agent : agents) {
        const Domain& domain = agent.domain();
        EXPECT_EQ(agent.get(*domain.find_fact("scrap")), 2);
        EXPECT_EQ(domain[agent.action()].name, "legs.roll");
        EXPECT_EQ(domain[*domain.find_slot("left")].part, "laser");
        EXPECT_EQ(domain[*domain.find_slot("back")].part.has_value(), &agent == &agents[2]);
        EXPECT_EQ(bool(domain.find_goal("gloat")), &agent != &agents[2]);
    }
    EXPECT_EQ(&agents[0].blueprint().data(), &agents[1].blueprint().data());
}

TEST(Reload, AFileThatFailsOneAgentChangesNone) {
    BuildCache old(document_of(robot_file));
    std::vector<Agent> agents(2, Agent(*old.get()));
    agents[1].adopt(*old.with_part(agents[1].domain(), "back", "flag"));
    BuildCache no_flag(document_of(robots_with("'flag'", "'banner'")));
    EXPECT_NE(refusal(reload(agents, no_flag)).find("`flag`"), std::string::npos);
    BuildCache renamed(document_of(robots_with("'robot'", "'robit'")));
    EXPECT_EQ(refusal(reload(agents, renamed)), "the file has no agent named `robot`; did you mean `robit`?");
    EXPECT_EQ(agents[0].domain(), old.get()->domain());
}

TEST(Reload, LosingASlotIsRefusedOnlyWhileItHoldsAPartThatTheGameFitted) {
    BuildCache old(document_of(robot_file));
    std::vector<Agent> agents(2, Agent(*old.get()));
    const Blueprint flagged = *old.with_part(agents[1].domain(), "left", "flag");
    agents[1].adopt(flagged);
    BuildCache renamed(document_of(robots_with("'left'", "'port'")));
    BuildCache removed(document_of(robots_with("{'name': 'left', 'part': 'hammer'},", "")));
    for (BuildCache* changed : {&renamed, &removed}) {
        EXPECT_EQ(refusal(reload(agents, *changed)),
                  "the game has fitted `flag` to the slot `left`, which the agent would no longer have; put it back "
                  "in the file, or first detach the part");
        EXPECT_EQ(agents[0].domain(), old.get()->domain());
        EXPECT_EQ(agents[1].domain(), flagged.domain());
    }
    agents[1].adopt(*old.with_part(flagged.domain(), "left", std::nullopt));
    ASSERT_TRUE(reload(agents, removed));
    for (const Agent& agent : agents) EXPECT_FALSE(agent.domain().find_slot("left"));
}

TEST(Reload, SlotsThatTheGameWroteKeepTheirPartsWhateverTheFileDoesToItsOwn) {
    BuildCache old(document_of(robot_file));
    model::Agent boss = old.document().agents[0];
    boss.slots[1].part = "flag";
    boss.slots.pop_back();
    Agent agent(*old.get(boss));
    BuildCache renamed(document_of(robots_with("'left'", "'port'")));
    ASSERT_TRUE(reload(std::span(&agent, 1), renamed));
    EXPECT_EQ(agent.domain().agent().slots, boss.slots);
}

TEST(Reload, ABuildThatTheGameWroteKeepsWhatItChanged) {
    BuildCache old(document_of(robot_file));
    model::Agent boss = old.document().agents[0];
    boss.commitment = 3;
    Agent agent(*old.get(boss));
    BuildCache changed(document_of(robots_with("'priority': 5", "'priority': 7")));
    ASSERT_TRUE(reload(std::span(&agent, 1), changed));
    EXPECT_EQ(agent.domain().agent().commitment, 3);
    EXPECT_EQ(agent.domain().goals()[0].priority.evaluate(agent.state()), 7);
}

std::string hauler_that_does(const std::string& strategy) {
    return "'actions': [{'name': 'carry', 'do': {'strategy': '" + strategy +
           "'}}], 'goals': [{'name': 'work', 'perform': ['carry']}]";
}

TEST(Reload, AStrategyThatNothingWouldRunIsRefused) {
    Tally tally;
    Rig rig(hauler_that_does("haul"));
    ASSERT_TRUE(rig.agent.on("haul", tally.strategy()));
    rig.run();
    const std::span agents(&rig.agent, 1);
    BuildCache misspelt(document_of(hauler_that_does("hual")));
    EXPECT_EQ(refusal(reload(agents, misspelt)),
              "/actions/0/do: `carry` uses the strategy `hual`, which nothing runs; did you mean `haul`?");
    rig.run();
    EXPECT_EQ(rig.doing(), "carry");
    EXPECT_EQ(tally.stops, 0);

    Host may_run_it;
    EXPECT_FALSE(reload(agents, misspelt, &may_run_it)) << "the binding would be left with nothing to run";
    ASSERT_TRUE(rig.agent.off("haul"));
    EXPECT_TRUE(reload(agents, misspelt, &may_run_it));
    BuildCache no_worse(document_of(hauler_that_does("tow")));
    EXPECT_TRUE(reload(agents, no_worse));
}

TEST(Reload, ANewStrategyThatWasBoundAheadIsAccepted) {
    Tally tally;
    Blueprint hauler(domain_of(hauler_that_does("haul")));
    hauler.on_strategy("haul", {});
    hauler.on_strategy("tow", tally.strategy());
    Rig rig(hauler);
    BuildCache changed(document_of(hauler_that_does("tow")));
    ASSERT_TRUE(reload(std::span(&rig.agent, 1), changed));
    rig.run();
    EXPECT_EQ(tally.starts, 1);
}

std::string porter_who(const std::string& action) {
    return "'actions': [{'name': '" + action + "'}], 'goals': [{'name': 'work', 'perform': ['" + action + "']}]";
}

TEST(Reload, RenamingABoundActionIsRefusedUntilTheBindingIsDropped) {
    Tally tally;
    std::vector<Agent> agents(2, Agent(domain_of(porter_who("carry"))));
    ASSERT_TRUE(agents[1].on("carry", tally.strategy()));
    BuildCache renamed(document_of(porter_who("lug")));
    Host host;
    EXPECT_FALSE(reload(agents, renamed, &host));
    EXPECT_EQ(refusal(reload(agents, renamed)),
              "the game has bound the action `carry`, which the agent would no longer have; put it back in the file, "
              "or first drop the binding with `off`");
    EXPECT_TRUE(agents[0].domain().find_action("carry"));
    EXPECT_FALSE(agents[1].check());
    agents[1].tick(step);
    EXPECT_EQ(tally.starts, 1);

    ASSERT_TRUE(agents[1].off("carry"));
    ASSERT_TRUE(reload(agents, renamed));
    EXPECT_TRUE(agents[1].on("lug", tally.strategy()));
}

TEST(Reload, RenamingAnActionWithARuleIsRefused) {
    Rig rig(porter_who("carry"));
    rig.agent.set_rule(rig.action("carry"), [](StateView) { return 1.0; });
    BuildCache renamed(document_of(porter_who("lug")));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "a rule on `carry`", refusal(reload(std::span(&rig.agent, 1), renamed)));
    rig.agent.set_rule(rig.action("carry"), {});
    EXPECT_TRUE(reload(std::span(&rig.agent, 1), renamed));
}

TEST(Reload, ABindingWaitsForADetachedPartButNotForOneThatLostTheAction) {
    BuildCache old(document_of(robot_file));
    Agent agent(*old.with_part(old.get()->domain(), "back", "flag"));
    ASSERT_TRUE(agent.on("back.wave", Strategy{}));
    agent.adopt(*old.with_part(agent.domain(), "back", std::nullopt));
    EXPECT_TRUE(agent.check());

    BuildCache tuned(document_of(robots_with("'priority': 5", "'priority': 7")));
    EXPECT_TRUE(reload(std::span(&agent, 1), tuned));
    model::Document flagless = tuned.document();
    flagless.parts.pop_back();
    BuildCache changed(flagless);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "`back.wave`", refusal(reload(std::span(&agent, 1), changed)));
}

TEST(Reload, AdoptingAnotherFileLeavesAStrayBindingInCheck) {
    Agent agent(domain_of(porter_who("carry")));
    agent.on("carry", Strategy{});
    agent.adopt(domain_of(porter_who("lug")));
    EXPECT_EQ(refusal(agent.check()), "`carry` is bound, but the file has no such action; drop the binding with `off`");
}

}  // namespace
}  // namespace ploy::agent_test
