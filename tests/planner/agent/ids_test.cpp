// Ids that a game keeps while its agent moves to another Domain.
#include <algorithm>
#include <random>

#include "ploy/agent/reload.hpp"
#include "ploy/search/plan.hpp"
#include "rig.hpp"
#include "robots.hpp"

namespace ploy::agent_test {
namespace {

/// Each letter gives a fact, an action with a target, a goal and a slot of that name, in the order given.
std::string lettered(const std::string& letters) {
    const auto each = [&](std::string_view pattern) {
        std::string list;
        for (const char letter : letters) {
            std::string item(pattern);
            std::ranges::replace(item, '#', letter);
            list += (list.empty() ? "" : ", ") + item;
        }
        return "[" + list + "]";
    };
    return "'facts': " + each("{'name': 'f#', 'type': 'int'}") +
           ", 'actions': " + each("{'name': '#', 'target': {'kind': 'thing', 'tag': '#'}}") +
           ", 'goals': " + each("{'name': '#', 'perform': ['#']}") +
           ", 'parts': [{'name': 'plate', 'health': 10, 'states': [{'name': 'ok', 'above': 0}, {'name': 'gone'}]}]" +
           ", 'agents': [{'name': 'a', 'slots': " + each("{'name': 's#', 'part': 'plate'}") + "}]";
}

struct Kept {
    Kept(const Domain& domain, char letter)
        : fact(*domain.find_fact(std::string("f") + letter)),
          action(*domain.find_action(std::string(1, letter))),
          goal(*domain.find_goal(std::string(1, letter))),
          slot(*domain.find_slot(std::string("s") + letter)),
          target(domain[action].target) {}

    /// How many of its calls the agent accepts.
    int change(Agent& agent) const {
        const auto results = {agent.set(fact, 7), agent.enable(action, false), agent.enable(goal, false),
                              agent.damage(slot, 3), agent.set_target(target, Target::at({}, Thing{7}))};
        return static_cast<int>(std::ranges::count_if(results, [](const Result<>& each) { return bool(each); }));
    }
    /// How many of those changes the agent shows.
    [[nodiscard]] int changes(const Agent& agent) const {
        const bool action_off = agent.overlay().find(agent.domain().id_of(action)) != nullptr;
        return (agent.get(fact) == 7) + action_off + !agent.enabled(goal) + (agent.health(slot) == 7) +
               (agent.target(target).thing == Thing{7});
    }

    FactId fact;
    ActionId action;
    GoalId goal;
    SlotId slot;
    TargetId target;
};

TEST(Ids, EveryKindFollowsItsNameOrIsRefused) {
    std::mt19937 dice(1);
    const Domain first = domain_of(lettered("abcd"));
    for (int round = 0; round < 40 && !HasFailure(); ++round) {
        std::string letters = "abcdef";
        for (std::size_t index = letters.size(); index > 1; --index)
            std::swap(letters[index - 1], letters[dice() % index]);
        letters.resize(1 + dice() % letters.size());
        const char chosen = "abcd"[dice() % 4];
        SCOPED_TRACE(letters + " " + chosen);
        Agent agent(first);
        BuildCache changed(document_of(lettered(letters)));
        ASSERT_TRUE(reload(std::span(&agent, 1), changed));

        const bool still_there = letters.find(chosen) != std::string::npos;
        const Kept kept(first, chosen);
        EXPECT_EQ(kept.change(agent), still_there ? 5 : 0);
        EXPECT_EQ(agent.domain()[kept.action].name, still_there ? std::string(1, chosen) : "");
        if (still_there) {
            EXPECT_EQ(kept.changes(agent), 5);
        }
        for (const char letter : letters) {
            EXPECT_EQ(Kept(agent.domain(), letter).changes(agent), letter == chosen ? 5 : 0) << letter;
        }
    }
}

TEST(Ids, ThoseThatAnAgentGivesOutFollowTheirNamesToo) {
    Rig rig(lettered("abc"));
    rig.agent.on("a", [](ActionContext&) { return running; });
    rig.agent.damage(rig.slot("sa"), 10);
    rig.run();
    const Event broke = rig.agent.events().front();
    const GoalId goal = rig.agent.goal();
    const std::array actions{rig.agent.action(), rig.agent.plan().front(), rig.agent.events().back().action,
                             find_plan(rig.agent.domain(), {})->steps.front().action};
    rig.agent.adopt(domain_of(lettered("cba")));
    const Domain& domain = rig.agent.domain();
    EXPECT_EQ(domain[broke.slot].name, "sa");
    EXPECT_EQ(domain[goal].name, "a");
    for (const ActionId action : actions) {
        EXPECT_EQ(domain[action].name, "a");
        EXPECT_TRUE(action == rig.action("a") && action != rig.action("c"));
    }
}

TEST(Ids, APartSwapNeverTurnsAnActionIntoAnother) {
    BuildCache builds(document_of(robot_file));
    Rig rig(*builds.get());
    const ActionId charge = rig.action("right.charge");
    const ActionId hit = rig.action("left.hit");
    rig.agent.adopt(*builds.with_part(rig.agent.domain(), "left", std::nullopt));
    EXPECT_FALSE(rig.agent.enable(hit, false));
    EXPECT_TRUE(rig.agent.overlay().entries().empty());
    EXPECT_TRUE(rig.agent.enable(charge, false));
    EXPECT_NE(rig.agent.overlay().find(rig.action("right.charge")), nullptr);
}

TEST(Ids, AnEnumsValueFollowsItsNameAndItsFactIsRefusedOnceItsValuesChange) {
    const auto mood = [](std::string_view values) {
        return domain_of("'facts': [{'name': 'mood', 'type': 'enum', 'values': [" + std::string(values) + "]}]");
    };
    const Domain before = mood("'calm', 'glad', 'sad'");
    const auto old_fact = *before.fact<EnumValue>("mood");
    Rig rig(before);
    rig.agent.adopt(mood("'sad', 'calm'"));
    const auto fact = *rig.agent.domain().fact<EnumValue>("mood");
    EXPECT_FALSE(rig.agent.set(old_fact.id, 0));
    EXPECT_FALSE(rig.agent.set(fact, *before.find_value(old_fact.id, "glad")));
    EXPECT_EQ(rig.value("mood"), "calm");
    EXPECT_TRUE(rig.agent.set(fact, *before.find_value(old_fact.id, "sad")));
    EXPECT_EQ(rig.value("mood"), "sad");
}

TEST(Ids, ASearchRefusesOneThatHasMovedAndADomainFollowsIt) {
    const Kept kept(domain_of(lettered("ab")), 'a');
    const Domain next = domain_of(lettered("ba"));
    EXPECT_FALSE(find_plan(next, {.goal = kept.goal}));
    EXPECT_EQ(next[find_plan(next, {.goal = next.id_of(kept.goal)})->steps.front().action].name, "a");
    EXPECT_EQ(next.compile("self == ok", ExpressionType::condition, kept.slot)->reads().front(), *next.find_fact("sa"));
}

}  // namespace
}  // namespace ploy::agent_test
