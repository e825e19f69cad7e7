// The classes that an agent is made of, each without the others.
#include "execution/action_channel.hpp"
#include "execution/action_history.hpp"
#include "execution/plan_execution.hpp"
#include "facts/facts.hpp"
#include "goals/goal_selection.hpp"
#include "rig.hpp"
#include "robots.hpp"

namespace ploy::agent_test {
namespace {

using detail::Exclusion;

class PartAlone : public testing::Test {
protected:
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    Blueprint blueprint{domain_of(robot_file)};
    const Domain& domain = blueprint.domain();
    detail::EventQueue events{memory};
    ActionId roll = *domain.find_action("legs.roll");
    ActionId hit = *domain.find_action("left.hit");
};

TEST_F(PartAlone, FactsReportAPartOnlyAsItsStateChanges) {
    detail::Facts facts(domain, memory);
    const SlotId legs = *domain.find_slot("legs");
    EXPECT_FALSE(facts.damage(domain, legs, 40, events));
    EXPECT_TRUE(facts.damage(domain, legs, 10, events));
    EXPECT_EQ(facts.health(legs), 50);
    EXPECT_TRUE(events.published().empty());
    events.publish();
    ASSERT_EQ(events.published().size(), 1U);
    EXPECT_EQ(events.published()[0].state, *domain.find_value(domain[legs].fact, "worn"));
}

TEST_F(PartAlone, EventsThatComeBetweenTicksWaitForTheNext) {
    events.emit(domain, {.kind = EventKind::start, .action = roll});
    events.publish();
    events.refuse("no");
    events.refuse("no");
    EXPECT_EQ(events.published().size(), 1U);
    events.begin_tick();
    events.publish();
    ASSERT_EQ(events.published().size(), 1U);
    EXPECT_EQ(events.refusal_of(events.published()[0]), "no");
}

TEST_F(PartAlone, OnlyFactsThatAGoalDependsOnMakeItStale) {
    detail::GoalSelection goals(domain, memory);
    detail::Ranking ranking(memory);
    const detail::Relevance relevance(blueprint.data(), false);
    State state = domain.initial_state();
    goals.rank(blueprint.data(), state, false, ranking);
    const GoalId win = *domain.find_goal("win");
    const GoalId gloat = *domain.find_goal("gloat");
    EXPECT_EQ(ranking.candidates.front().goal.goal, win);
    goals.set_answer({win}, detail::Answer::no_plan);
    goals.set_current({gloat});
    goals.begin_round(0);
    EXPECT_FALSE(goals.review_due(0));

    ASSERT_TRUE(domain.set(state, *domain.find_fact("near"), 1));
    goals.note_facts(relevance, state);
    EXPECT_TRUE(goals.stale({win}));
    EXPECT_FALSE(goals.stale({gloat}));
    EXPECT_TRUE(goals.review_due(0));
}

TEST_F(PartAlone, APlanKnowsWhetherItsFirstStepHasStarted) {
    detail::PlanExecution plan(domain, memory);
    plan.adopt(std::array{ThingAction{roll}, ThingAction{hit}}, {roll});
    EXPECT_EQ(plan.steps_to_come().front(), hit);
    plan.note_step_finished();
    EXPECT_FALSE(plan.started());
    EXPECT_EQ(plan.steps_to_come().size(), 1U);
}

TEST_F(PartAlone, AChannelCountsRunsAndIsNotLockedWhileUnderway) {
    detail::ActionChannel channel;
    channel.start({roll}, nullptr, 2, true);
    EXPECT_TRUE(channel.locked(domain));
    channel.spend(0.5, underway);
    EXPECT_FALSE(channel.locked(domain));
    channel.spend(0.25, running);
    EXPECT_EQ(std::pair(channel.elapsed(), channel.worked()), std::pair(0.75, 0.25));
    EXPECT_EQ(channel.end(Ending::finished), nullptr);
    EXPECT_FALSE(channel.action().valid());
    channel.start({roll}, nullptr, 2, true);
    EXPECT_EQ(channel.serial(), 2U);
    EXPECT_EQ(channel.elapsed(), 0);
}

TEST_F(PartAlone, ABackOffDoublesAndOutlastsItsTimeDuringADetour) {
    detail::ActionHistory history(memory);
    const detail::Targets targets(memory);
    const GoalId win = *domain.find_goal("win");
    for (int failure = 0; failure < 2; ++failure) {
        history.note_failure(domain, targets, {.step = {hit}, .goal = win, .first_wait = 1});
    }
    std::vector<ActionId> changed;
    history.update_overlay([&](ActionId action) { changed.push_back(action); });
    EXPECT_EQ(changed, std::vector{hit});
    EXPECT_FALSE(history.overlay().find(hit)->enabled);
    EXPECT_FALSE(history.lift(domain, targets, domain.initial_state(), 1.5, {}));
    EXPECT_FALSE(history.lift(domain, targets, domain.initial_state(), 2, win));
    EXPECT_TRUE(history.lift(domain, targets, domain.initial_state(), 2, {}));
    EXPECT_EQ(history.exclusion(hit), Exclusion::none);
}

TEST_F(PartAlone, TargetsAreClaimedAllOrNone) {
    const Domain two = domain_of(R"('actions': [
        {'name': 'a', 'claim': true, 'target': {'kind': 'point', 'position': [1, 0]}},
        {'name': 'b', 'claim': true, 'target': {'kind': 'point', 'position': [2, 0]}}])");
    detail::Reservations reservations(memory);
    detail::Targets first(memory);
    detail::Targets second(memory);
    first.place(two);
    second.place(two);
    first.claimant = Claimant(0);
    second.claimant = Claimant(1);
    EXPECT_TRUE(first.settle_claims(&reservations, Thing::none, [](TargetId id) { return id.index() == 1; }));
    EXPECT_FALSE(second.settle_claims(&reservations, Thing::none, [](TargetId) { return true; }));
    EXPECT_EQ(second.claim(TargetId(0)), detail::Claim::none);
    EXPECT_EQ(first.claim(TargetId(1)), detail::Claim::own);
}

}  // namespace
}  // namespace ploy::agent_test
