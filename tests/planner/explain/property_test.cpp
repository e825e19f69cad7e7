#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "ploy/explain/checks.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/plan.hpp"
#include "support/random_domain.hpp"

namespace ploy::explain {
namespace {

/// Every third uses functions and curves.
test::RandomDomain small_random_domain(std::uint64_t seed) {
    test::RandomDomain random(seed, 4);
    if (seed % 3 == 2) random.use_functions();
    return random;
}

struct RandomCase {
    explicit RandomCase(std::uint64_t seed)
        : random(small_random_domain(seed)), document(random.document()), where(compile(document).value()) {
        where.start = random.state(where.domain);
        // The brute force below knows nothing of travel.
        where.places.clear();
        if (seed % 2 == 0) where.goal = GoalId(static_cast<std::size_t>(random.below(4)));
    }

    test::RandomDomain random;
    model::Document document;
    Situation where;
};

/// By brute force.
std::vector<State> reachable_states(const Domain& domain, const State& start) {
    const auto key = [](StateView state) { return std::vector(state.begin(), state.end()); };
    std::vector<State> states{start};
    std::set seen{key(start)};
    State after;
    for (std::size_t next = 0; next < states.size(); ++next) {
        for (std::size_t i = 0; i < domain.actions().size(); ++i) {
            if (domain.apply(ActionId(i), states[next], after) && seen.insert(key(after)).second)
                states.push_back(after);
        }
    }
    return states;
}

Plan plan_after(Situation where, const std::vector<Change>& changes) {
    for (const Change& change : changes) EXPECT_TRUE(where.domain.set(where.start, change.fact, change.to));
    return find_plan(where.domain, where.query()).value();
}

void expect_no_single_change_works(const Situation& where) {
    for (std::size_t i = 0; i < where.domain.facts().size(); ++i) {
        const FactInfo& fact = where.domain.facts()[i];
        for (int value = -1; value <= 4 && fact.writable(); ++value) {
            if (value < fact.min || value > fact.max) continue;
            EXPECT_TRUE(plan_after(where, {{FactId(i), 0, static_cast<double>(value)}}).steps.empty()) << fact.name;
        }
    }
}

TEST(ExplanationsAreTrue, EachFailureHasACauseAndEachRemedyGivesAPlan) {
    int remedies = 0;
    int larger = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        const Situation where = RandomCase(seed).where;
        Query query = where.query();
        query.max_nodes = 20'000;
        const Explanation explanation = explain_choice(where.domain, query).value();
        for (const NoPlan& failure : explanation.failures) {
            ASSERT_FALSE(failure.blockers.empty());
            EXPECT_EQ(failure.blockers[0].message.find("no one cause"), std::string::npos);
            if (!failure.remedy) continue;
            ++remedies;
            const Plan plan = plan_after(where, failure.remedy->changes);
            ASSERT_EQ(plan.status, PlanStatus::found);
            if (!where.goal.valid()) continue;
            EXPECT_NEAR(plan.cost, failure.remedy->plan.cost, 1e-9);
            if (!failure.remedy->smallest || failure.remedy->changes.size() == 1) continue;
            ++larger;
            expect_no_single_change_works(where);
        }
    }
    EXPECT_GT(remedies, 100);
    EXPECT_GT(larger, 0);
}

TEST(ExplanationsAreTrue, AnActionNeverAppliesExactlyWhereNoReachableStateAllowsIt) {
    int never = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        const Situation where = RandomCase(seed).where;
        const std::vector<State> states = reachable_states(where.domain, where.start);
        State after;
        for (std::size_t i = 0; i < where.domain.actions().size(); ++i) {
            const ActionId action(i);
            const WhyNot answer = why_not(where.domain, where.query(), action).value();
            const bool applies = std::ranges::any_of(
                states, [&](const State& state) { return bool(where.domain.apply(action, state, after)); });
            never += applies ? 0 : 1;
            EXPECT_EQ(answer.standing == Standing::never_applies, !applies) << answer.message;
            EXPECT_EQ(answer.unmet.empty(), bool(where.domain.apply(action, where.start, after)));
            if (!answer.alternative) continue;
            EXPECT_GT(std::ranges::count(answer.alternative->steps, action, &Step::action), 0);
            EXPECT_GE(answer.alternative->cost, answer.plan.cost - 1e-9);
        }
    }
    EXPECT_GT(never, 50);
}

TEST(ExplanationsAreTrue, NoConditionThatIsWarnedOfEverHolds) {
    int warned = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        const RandomCase made(seed);
        const Domain& domain = made.where.domain;
        const std::vector<State> states = reachable_states(domain, domain.initial_state());
        for (const Diagnostic& warning : warnings(made.document, {&domain, 1})) {
            const auto steps = warning.path.segments();
            if (steps.size() != 4 || steps[0] == "parts") continue;
            const std::size_t index = std::stoul(steps[1]);
            const auto& conditions =
                steps[0] == "goals" ? domain.goals()[index].conditions : domain.actions()[index].preconditions;
            ++warned;
            EXPECT_TRUE(std::ranges::none_of(states, [&](const State& state) { return all_hold(conditions, state); }))
                << warning.message;
        }
    }
    EXPECT_GT(warned, 50);
}

}  // namespace
}  // namespace ploy::explain
