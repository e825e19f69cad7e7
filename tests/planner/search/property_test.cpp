#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "ploy/search/compile.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/search.hpp"
#include "support/oracle.hpp"
#include "support/random_domain.hpp"
#include "support/random_economy.hpp"

namespace ploy::test {
namespace {

template <class Random>
struct WithFunctions : Random {
    explicit WithFunctions(std::uint64_t seed) : Random(seed) { this->use_functions(); }
};

/// One random query, with the storage that it points into.
struct Trial {
    template <class Random>
    Trial(Random& random, const Domain& domain, GoalId goal, bool with_terms) : start(random.state(domain)) {
        query = {.start = start, .goal = goal, .max_nodes = 1500};
        if (!with_terms) {
            if (std::is_base_of_v<RandomEconomy, Random>) query.places = places = fixed_places(domain);
            return;
        }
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
        // The oracle would do something useless at a far place, only to walk there during a wait.
        for (std::size_t i = 0; i < domain.actions().size() && !overlay.waits().empty(); ++i) {
            if (domain.actions()[i].target.valid() && !domain.can_serve(ActionId(i), goal))
                overlay.enable(ActionId(i), false);
        }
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
template <class Random = RandomDomain, class Property>
void for_random_queries(bool with_terms, Property property) {
    EXPECT_TRUE(rc::check([&] {
        Random random(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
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

/// Holds at any budget.
void claims_only_what_is_true(const Domain& domain, const Query& query, const Plan& plan, const OracleAnswer& truth) {
    if (plan.reaches_goal()) RC_ASSERT(replayed_cost(domain, query, plan) == plan.cost);
    RC_ASSERT(plan.expanded <= query.max_nodes);
    if (truth.status == PlanStatus::no_plan) RC_ASSERT(!plan.reaches_goal());
    if (truth.status != PlanStatus::found) return;
    RC_ASSERT(plan.status != PlanStatus::no_plan);
    RC_ASSERT(plan.lower_bound <= truth.cost + 1e-8);
    if (plan.reaches_goal()) RC_ASSERT(plan.cost >= truth.cost - 1e-8);
    if (plan.status == PlanStatus::found) RC_ASSERT(plan.cost <= truth.cost * query.weight + 1e-8);
}

template <class Random = RandomDomain>
void expect_cheapest_plans(bool with_terms, double weight = 1) {
    Comparisons comparisons;
    for_random_queries<Random>(with_terms, [&](const Domain& domain, Query query) {
        query.weight = weight;
        const OracleAnswer truth = comparisons.ask_oracle(domain, query);
        for (const NodeCount budget : {10, 100}) {
            query.max_nodes = budget;
            claims_only_what_is_true(domain, query, find_plan(domain, query).value(), truth);
        }
        if (truth.status == PlanStatus::out_of_budget) return;
        query.max_nodes = 20'000;
        const Plan plan = find_plan(domain, query).value();
        claims_only_what_is_true(domain, query, plan, truth);
        RC_ASSERT(to_string(plan.status) == to_string(truth.status));
    });
    comparisons.expect_many();
}

template <class Random>
void expect_slices_to_change_nothing() {
    for_random_queries<Random>(true, [](const Domain& domain, Query query) {
        query.tables = TableUse::if_built;
        query.max_nodes = 300;
        const Plan whole = find_plan(domain, query).value();
        Search search;
        RC_ASSERT(static_cast<bool>(search.start(domain, query)));
        double cost = std::numeric_limits<double>::infinity();
        for (NodeCount slice = 1; !search.finished(); slice += 1 + slice / 4) {
            slice % 2 == 0 ? search.run(slice) : search.run_until_plan(slice);
            search = Search(search);
            if (!search.plan().reaches_goal()) continue;
            RC_ASSERT(replayed_cost(domain, query, search.plan()) == search.plan().cost);
            RC_ASSERT(search.plan().cost <= std::exchange(cost, search.plan().cost) + 1e-9);
        }
        RC_ASSERT(search.plan().status == whole.status);
        RC_ASSERT(search.plan().expanded == whole.expanded);
        RC_ASSERT(search.plan().steps == whole.steps);
    });
}

TEST(SearchProperty, PlansAreCheapest) { expect_cheapest_plans(false); }

TEST(SearchProperty, PlansStayCheapestUnderOverlaysPlacesAndHeldGoals) { expect_cheapest_plans(true); }

TEST(SearchProperty, AWeightBoundsTheCost) { expect_cheapest_plans(false, 1.5); }

TEST(SearchProperty, PlansWithCountsFloatsAndTravelAreCheapest) { expect_cheapest_plans<RandomEconomy>(false); }

TEST(SearchProperty, PlansWithCountsStayCheapestUnderOverlaysAndHeldGoals) {
    expect_cheapest_plans<RandomEconomy>(true);
}

TEST(SearchProperty, AWeightBoundsTheCostOfPlansWithCounts) { expect_cheapest_plans<RandomEconomy>(false, 1.5); }

TEST(SearchProperty, PlansWithFunctionsAndCurvesAreCheapest) {
    for (const bool with_terms : {false, true}) expect_cheapest_plans<WithFunctions<RandomDomain>>(with_terms);
}

TEST(SearchProperty, PlansWithCountsFunctionsAndCurvesAreCheapest) {
    for (const bool with_terms : {false, true}) expect_cheapest_plans<WithFunctions<RandomEconomy>>(with_terms);
}

TEST(SearchProperty, PausingAndCopyingChangeNothing) {
    expect_slices_to_change_nothing<RandomDomain>();
    expect_slices_to_change_nothing<RandomEconomy>();
}

template <class Random>
int count_unproved_answers_that_agree(std::uint64_t seed) {
    Random random(seed);
    const model::Document document = random.document();
    const CompileOptions options{.table_bytes = 100'000};
    const Domain prepared = compile(document, "", options).value();
    prepared.prepare();
    int unproved = 0;
    for (const NodeCount budget : {3, 20, 200}) {
        const Trial trial(random, prepared, GoalId(random.below(4)), false);
        Query query = trial.query;
        query.max_nodes = budget;
        const Plan expected = find_plan(prepared, query).value();
        const Plan unprepared = find_plan(compile(document, "", options).value(), query).value();
        EXPECT_EQ(to_string(unprepared.status), to_string(expected.status)) << "seed " << seed;
        EXPECT_NEAR(unprepared.cost, expected.cost, 1e-8) << "seed " << seed;
        query.tables = TableUse::build_first;
        EXPECT_EQ(find_plan(compile(document, "", options).value(), query)->steps, expected.steps) << "seed " << seed;
        if (expected.status == PlanStatus::approximate || expected.status == PlanStatus::out_of_budget) ++unproved;
    }
    return unproved;
}

TEST(SearchProperty, TheAnswerIsTheSamePreparedOrNotAtAnyBudget) {
    int unproved = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        unproved += count_unproved_answers_that_agree<RandomDomain>(seed) +
                    count_unproved_answers_that_agree<RandomEconomy>(seed);
    }
    EXPECT_GT(unproved, 30);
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
