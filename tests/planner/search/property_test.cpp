#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "ploy/search/compile.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/search.hpp"
#include "support/oracle.hpp"
#include "support/random_domain.hpp"

namespace ploy::test {
namespace {

/// One random query, with the storage that it points into.
struct Trial {
    Trial(RandomDomain& random, const Domain& domain, GoalId goal, bool with_terms) : start(random.state(domain)) {
        query = {.start = start, .goal = goal, .max_nodes = 1500};
        if (!with_terms) return;
        const auto any_action = [&] { return ActionId(random.below(static_cast<int>(domain.actions().size()))); };
        overlay.enable(any_action(), false);
        if (random.below(2) == 0) overlay.reweight(any_action(), 0.5 * random.below(4), random.below(2));
        if (random.below(4) == 0) {
            overlay.set_rule(any_action(), [domain](StateView state) {
                return domain.get(state, FactId(1)) > 0 ? std::nullopt : std::optional(domain.get(state, FactId(2)));
            });
        }
        for (int cooling = random.below(3); cooling > 0; --cooling)
            overlay.set_wait(any_action(), 0.75 * random.below(8));
        query.overlay = &overlay;
        if (random.below(2) == 0) places = fixed_places(domain);
        if (!places.empty() && random.below(3) == 0) places.back().status = Place::Status::missing;
        query.places = places;
        if (random.below(4) == 0) query.via = any_action();
        held = GoalId(random.below(3));
        if (domain.met(held, start)) query.held = std::span(&held, 1);
    }

    State start;
    Overlay overlay;
    std::vector<Place> places;
    GoalId held;
    Query query;
};

/// What the plan costs when taken step by step, or NaN if it does not reach the goal.
double replayed_cost(const Domain& domain, const Query& query, const Plan& plan) {
    State state(query.start);
    State after;
    Point position = query.origin;
    double cost = 0;
    for (const Step& step : plan.steps) {
        if (take_step(domain, query, step.action, state, after, position, cost) != step) return NAN;
        cost += step.cost;
        state = after;
    }
    const auto& perform = domain[query.goal].perform;
    const bool performed = !plan.steps.empty() && std::ranges::count(perform, plan.steps.back().action) > 0;
    return performed || domain.met(query.goal, state) ? cost : NAN;
}

/// Calls `property(domain, query)` on each goal of a hundred random domains, half of them with their tables built.
template <class Property>
void for_random_queries(bool with_terms, Property property) {
    EXPECT_TRUE(rc::check([&] {
        RandomDomain random(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
        const std::size_t table_bytes = random.below(2) == 0 ? 60'000 : 400'000;
        const auto domain = compile(random.document(), "", {.table_bytes = table_bytes});
        if (!domain) RC_FAIL(domain.error().message());
        if (random.below(2) == 0) domain->prepare();
        RC_ASSERT(domain->table_bytes() <= table_bytes);
        for (std::size_t i = 0; i < 2 * domain->goals().size(); ++i) {
            const Trial trial(random, *domain, GoalId(i / 2), with_terms);
            property(*domain, trial.query);
        }
    }));
}

/// The oracle gives up on large domains, and many random goals are met already or have no plan. Were that so of nearly
/// all, a property would hold without saying anything.
struct Comparisons {
    int queries = 0;
    /// The oracle had an answer.
    int answered = 0;
    /// The answer was a plan with a cost.
    int plans = 0;

    OracleAnswer ask_oracle(const Domain& domain, const Query& query) {
        OracleAnswer truth = Oracle(domain, query).cheapest();
        ++queries;
        if (truth.status != PlanStatus::out_of_budget) ++answered;
        if (truth.status == PlanStatus::found && truth.cost > 0) ++plans;
        return truth;
    }

    void expect_many() const {
        EXPECT_GT(answered, queries / 2) << "of " << queries;
        EXPECT_GT(plans, queries / 10) << "of " << queries;
    }
};

void agrees_with_oracle(const Domain& domain, Query query, const OracleAnswer& truth) {
    query.max_nodes = 20'000;
    const Plan plan = find_plan(domain, query).value();
    if (plan.status == PlanStatus::found) RC_ASSERT(replayed_cost(domain, query, plan) == plan.cost);
    if (truth.status == PlanStatus::out_of_budget) return;
    RC_ASSERT(to_string(plan.status) == to_string(truth.status));
    RC_ASSERT(plan.cost >= truth.cost - 1e-9);
    RC_ASSERT(plan.cost <= truth.cost * query.weight + 1e-9);
}

void expect_cheapest_plans(bool with_terms, double weight = 1) {
    Comparisons comparisons;
    for_random_queries(with_terms, [&](const Domain& domain, Query query) {
        query.weight = weight;
        agrees_with_oracle(domain, query, comparisons.ask_oracle(domain, query));
    });
    comparisons.expect_many();
}

TEST(SearchProperty, PlansAreCheapest) { expect_cheapest_plans(false); }

TEST(SearchProperty, PlansStayCheapestUnderOverlaysPlacesAndHeldGoals) { expect_cheapest_plans(true); }

TEST(SearchProperty, AWeightBoundsTheCost) { expect_cheapest_plans(false, 1.5); }

TEST(SearchProperty, PausingAndCopyingChangeNothing) {
    for_random_queries(true, [](const Domain& domain, Query query) {
        query.build_tables = false;
        const Plan whole = find_plan(domain, query).value();
        Search search;
        RC_ASSERT(static_cast<bool>(search.start(domain, query)));
        for (NodeCount slice = 1; !search.finished(); ++slice) {
            search.run(slice);
            search = Search(search);
        }
        RC_ASSERT(search.plan().status == whole.status);
        RC_ASSERT(search.plan().expanded == whole.expanded);
        RC_ASSERT(search.plan().steps == whole.steps);
    });
}

TEST(SearchProperty, ReachNeverRulesOutAPlan) {
    Comparisons comparisons;
    for_random_queries(false, [&](const Domain& domain, const Query& query) {
        const Reach reach(domain, query.start);
        if (comparisons.ask_oracle(domain, query).status != PlanStatus::found) return;
        RC_ASSERT(reach.may_all_hold(domain[query.goal].conditions));
        const Plan plan = find_plan(domain, query).value();
        for (const Step& step : plan.steps) RC_ASSERT(reach.may_apply(step.action));
    });
    comparisons.expect_many();
}

}  // namespace
}  // namespace ploy::test
