#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "ploy/search/plan_walk.hpp"
#include "ploy/search/search.hpp"
#include "support/random_things.hpp"
#include "support/things_oracle.hpp"

namespace ploy {
namespace {

/// A wall along x = `x`, from y = -5 to 15, that is walked round at either end, or else that has no end.
Distances wall_at(double x, bool is_endless) {
    return Distances([=](const Point& from, const Point& to) {
        if ((from[0] < x) == (to[0] < x)) return 0.0;
        if (is_endless) return std::numeric_limits<double>::infinity();
        const double crossing = from[1] + (to[1] - from[1]) * (x - from[0]) / (to[0] - from[0]);
        const auto by_way_of = [&](double y) {
            return straight_distance(from, {x, y, 0}) + straight_distance({x, y, 0}, to);
        };
        return crossing > 15 || crossing < -5 ? 0.0 : std::min(by_way_of(-5), by_way_of(15));
    });
}

struct SmallWorld {
    explicit SmallWorld(std::uint64_t seed)
        : random(seed),
          document(random.document()),
          domain(compile(document).value()),
          things(Things::in_scene(domain, document.scenes[0]).value()),
          oracle(document),
          start(domain.initial_state()),
          places(fixed_places(domain)) {
        const std::vector<model::Assignment> set{{"a", 1.0 * random.below(2)}, {"flag", random.below(3) == 0}};
        for (const model::Assignment& one : set) domain.set(start, one);
        const double left = things.position(things.all()[0]).value_or(Point())[0] > 100 ? 1e4 : 0;
        if (random.below(2) == 0) things.set_distances(wall_at(left + 9.5, random.below(4) == 0));
        question = {
            oracle.start(set), {left + random.below(20), 1.0 * random.below(20), 0}, {}, {}, things.distances()};
    }

    [[nodiscard]] Query query() const {
        return {.start = start, .origin = question.origin, .places = places, .among = {.things = &things}};
    }

    [[nodiscard]] std::vector<std::string> names_in(const Plan& plan) const {
        std::vector<std::string> names;
        names.reserve(plan.steps.size());
        for (const Step& step : plan.steps)
            names.push_back(name_of(domain, &things, ThingAction{step.action, step.thing}));
        return names;
    }

    test::RandomThings random;
    model::Document document;
    Domain domain;
    Things things;
    test::ThingsOracle oracle;
    State start;
    std::vector<Place> places;
    test::ThingsOracle::Question question;
};

std::uint64_t world_count(std::uint64_t usual) {
    const char* asked = std::getenv("PLOY_WORLDS");  // NOLINT(concurrency-mt-unsafe): no thread has started.
    return asked != nullptr ? std::stoull(asked) : usual;
}

void expect_valid(const SmallWorld& world, const Query& query, const Plan& plan) {
    EXPECT_NEAR(world.oracle.replay(world.question, world.names_in(plan)).value_or(-1), plan.cost, 1e-6);
    PlanWalk walk;
    walk.start(world.domain, query);
    ThingAction last;
    for (const Step& step : plan.steps) EXPECT_EQ(walk.take(last = {step.action, step.thing}), step);
    EXPECT_TRUE(walk.has_reached_goal(last));
}

void expect_cheapest_among_things(std::uint64_t first_seed) {
    int plans = 0;
    int refutations = 0;
    Search search;
    for (std::uint64_t seed = first_seed; seed < first_seed + world_count(250) && !testing::Test::HasFailure();
         ++seed) {
        SmallWorld world(seed);
        Query query = world.query();
        std::vector<RankedGoal> ranked;
        std::vector<RankedGoal> written_out;
        rank_goals(world.domain, query, ranked);
        rank_goals(world.oracle.domain(), world.question.start, written_out);
        ASSERT_EQ(ranked.size(), written_out.size()) << seed;
        std::vector<GoalId> held;
        std::vector<ThingGoal> held_of_things;
        for (std::size_t i = 0; i < ranked.size(); ++i) {
            const ThingGoal goal{ranked[i].goal, ranked[i].thing};
            SCOPED_TRACE("seed " + std::to_string(seed) + ", " + name_of(world.domain, &world.things, goal));
            world.question.goal = written_out[i].goal;
            ASSERT_EQ(name_of(world.domain, &world.things, goal), world.oracle.domain()[written_out[i].goal].name);
            ASSERT_EQ(ranked[i].met, written_out[i].met);
            if (ranked[i].met && world.domain[goal.goal].hold) {
                goal.thing == Thing::none ? held.push_back(goal.goal) : held_of_things.push_back(goal);
                world.question.held.push_back(written_out[i].goal);
            }
            const std::optional<double> cheapest = world.oracle.cheapest(world.question);
            if (!cheapest) continue;
            query.goal = goal.goal;
            query.goal_thing = goal.thing;
            query.held = held;
            query.among.held = held_of_things;
            const Plan plan = find_plan(world.domain, query, search).value();
            ASSERT_EQ(plan.status, std::isinf(*cheapest) ? PlanStatus::no_plan : PlanStatus::found);
            refutations += plan.reaches_goal() ? 0 : 1;
            if (!plan.reaches_goal()) continue;
            plans += plan.steps.size() > 1 ? 1 : 0;
            EXPECT_NEAR(plan.cost, *cheapest, 1e-6);
            expect_valid(world, query, plan);
        }
    }
    EXPECT_GT(plans, first_seed == 0 ? 150 : 75);
    EXPECT_GT(refutations, 150);
}

TEST(ThingsProperty, EveryGoalsPlanIsAsCheapAsBruteForceFinds) { expect_cheapest_among_things(0); }

TEST(ThingsProperty, PlansWithFunctionsAndCurvesAreAsCheapAsBruteForceFinds) {
    expect_cheapest_among_things(test::RandomThings::first_with_functions);
}

/// Uniform-cost search over walks, which the oracle cannot stand in for since it knows no claims. Nothing if there are
/// too many states.
std::optional<double> cheapest_walk(const SmallWorld& world, const Query& query) {
    std::vector<ThingAction> steps;
    for (std::size_t action = 0; action < world.domain.actions().size(); ++action) {
        steps.push_back({ActionId(action)});
        for (const Thing thing : world.things.all()) steps.push_back({ActionId(action), thing});
    }
    std::multimap<double, std::pair<PlanWalk, ThingAction>> open;
    open.emplace(0, std::pair<PlanWalk, ThingAction>())->second.first.start(world.domain, query);
    std::set<std::pair<Point, std::vector<std::uint64_t>>> seen;
    for (PlanWalk next; !open.empty(); open.erase(open.begin())) {
        auto& [walk, last] = open.begin()->second;
        if ((last.action.valid() || !world.domain[query.goal].endless) && walk.has_reached_goal(last))
            return walk.cost();
        std::vector<std::uint64_t> words;
        for (const Thing thing : world.things.all()) {
            const StateView state = walk.state_with(thing);
            const ThingTypeInfo& type = world.domain[world.things.type_of(thing)];
            const StateView own = state.subspan(type.first_word, type.words);
            const StateView agents = state.first(world.domain.thing_types().front().first_word);
            words.insert(words.end(), own.begin(), own.end());
            words.insert(words.end(), agents.begin(), agents.end());
        }
        if (!seen.emplace(walk.position(), std::move(words)).second) continue;
        if (seen.size() > 300) return std::nullopt;
        next = walk;
        for (const ThingAction& step : steps) {
            if (!next.take(step)) continue;
            open.emplace(next.cost(), std::pair(next, step));
            next = walk;
        }
    }
    return std::numeric_limits<double>::infinity();
}

TEST(ThingsProperty, UnderOthersClaimsAPlanIsStillACheapestOne) {
    int dearer = 0;
    int kept_out = 0;
    Search search;
    for (std::uint64_t seed = 0; seed < world_count(200) && !HasFailure(); ++seed) {
        SmallWorld world(seed);
        std::vector<ThingClaim> claims;
        for (const Thing thing : world.things.all()) {
            for (const double sign : {-1, 1}) {
                if (world.random.below(2) == 0)
                    claims.push_back(
                        {.thing = thing, .claimant = Claimant(1), .amount = sign * (1 + world.random.below(2))});
            }
        }
        Query query = world.query();
        query.among.asker = Claimant(0);
        std::vector<RankedGoal> ranked;
        rank_goals(world.domain, query, ranked);
        for (const RankedGoal& goal : ranked) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", " +
                         name_of(world.domain, &world.things, ThingGoal{goal.goal, goal.thing}));
            query.goal = goal.goal;
            query.goal_thing = goal.thing;
            query.among.claims = {};
            const Plan alone = find_plan(world.domain, query, search).value();
            query.among.claims = claims;
            const std::optional<double> cheapest = alone.reaches_goal() ? cheapest_walk(world, query) : std::nullopt;
            if (!cheapest) continue;
            const Plan plan = find_plan(world.domain, query, search).value();
            ASSERT_EQ(plan.status, std::isinf(*cheapest) ? PlanStatus::no_plan : PlanStatus::found);
            EXPECT_NEAR(plan.cost, plan.reaches_goal() ? *cheapest : 0, 1e-6);
            EXPECT_TRUE(plan.reaches_goal() || plan.kept_out);
            dearer += plan.cost > alone.cost + 1e-6 ? 1 : 0;
            kept_out += plan.reaches_goal() ? 0 : 1;
        }
    }
    EXPECT_GT(dearer, 10);
    EXPECT_GT(kept_out, 10);
}

TEST(ThingsProperty, APausedSearchAndItsCopyGoOnAmongTheThingsAsTheyWere) {
    int paused = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        SmallWorld world(seed);
        Query query = world.query();
        query.goal = world.domain.find_goal("second").value();
        const Plan whole = find_plan(world.domain, query).value();
        Search search;
        ASSERT_TRUE(search.start(world.domain, query));
        for (const Thing thing : world.things.all()) world.things.remove(thing);
        while (!search.finished()) {
            search.run(3);
            search = Search(search);
            ++paused;
        }
        EXPECT_EQ(search.plan().status, whole.status) << seed;
        EXPECT_EQ(search.plan().steps, whole.steps) << seed;
    }
    EXPECT_GT(paused, 500);
}

TEST(ThingsProperty, WithTooSmallABudgetAPlanIsStillValidAndItsBoundTrue) {
    int approximate = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        SmallWorld world(seed);
        Query query = world.query();
        query.goal = world.domain.find_goal("second").value();
        world.question.goal = world.oracle.domain().find_goal("second").value();
        const Plan whole = find_plan(world.domain, query).value();
        for (query.max_nodes = 1; query.max_nodes < 200; query.max_nodes *= 2) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", " + std::to_string(query.max_nodes));
            const Plan plan = find_plan(world.domain, query).value();
            EXPECT_FALSE(plan.status == PlanStatus::no_plan && whole.reaches_goal());
            if (!plan.reaches_goal()) continue;
            expect_valid(world, query, plan);
            EXPECT_LE(plan.lower_bound, whole.cost + 1e-6);
            approximate += plan.status == PlanStatus::approximate ? 1 : 0;
        }
    }
    EXPECT_GT(approximate, 10);
}

}  // namespace
}  // namespace ploy
