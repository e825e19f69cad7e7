#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>

#include "ploy/core/text.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan_walk.hpp"
#include "support/random_things.hpp"

namespace ploy::explain {
namespace {

/// A small world that may have a wall with no way round, things out of sight, a claim and an avoided step.
struct HinderedWorld {
    explicit HinderedWorld(std::uint64_t seed)
        : random(seed),
          document(random.document()),
          domain(compile(document).value()),
          things(Things::in_scene(domain, document.scenes[0]).value()),
          start(domain.initial_state()),
          places(fixed_places(domain)) {
        domain.set(start, {"a", 1.0 * random.below(2)});
        const double left = things.position(things.all()[0]).value_or(Point())[0] > 100 ? 1e4 : 0;
        origin = {left + random.below(20), 1.0 * random.below(20), 0};
        if (random.below(4) == 0) {
            things.set_distances(Distances([x = left + 9.5](const Point& from, const Point& to) {
                return (from[0] < x) == (to[0] < x) ? 0 : std::numeric_limits<double>::infinity();
            }));
        }
        if (random.below(4) == 0) range = 11;
        if (random.below(4) == 0)
            claims = {{things.all()[0], ThingClaim::Kind::stock, Claimant(1), Thing::none, 0, -2}};
        for (const Thing thing : things.all()) {
            for (const ActionId action : domain[things.type_of(thing)].actions) steps.push_back({action, thing});
        }
        if (random.below(4) == 0) avoided = {any_step()};
        for (std::size_t i = 0; i < domain.actions().size(); ++i) {
            if (!domain.actions()[i].thing_type.valid()) steps.push_back({ActionId(i)});
        }
    }

    [[nodiscard]] Query query() const {
        return {.start = start,
                .origin = origin,
                .places = places,
                .max_nodes = 20'000,
                .among = {.things = &things, .awareness = {range}, .claims = claims, .avoided = avoided}};
    }

    ThingAction any_step() { return steps[static_cast<std::size_t>(random.below(static_cast<int>(steps.size())))]; }

    [[nodiscard]] bool is_known(Thing thing) const {
        return !range || straight_distance(origin, things.position(thing).value_or(Point())) <= *range;
    }

    [[nodiscard]] std::vector<Thing> known(ThingTypeId type) const {
        std::vector<Thing> found = things.all(type);
        std::erase_if(found, [&](Thing thing) { return !is_known(thing); });
        return found;
    }

    /// Calls `visit(walk, step)` after each step of many random walks.
    template <class Visit>
    void wander(const Query& asked, Visit visit) {
        PlanWalk walker;
        for (int round = 0; round < 40; ++round) {
            walker.start(domain, asked);
            for (int tries = 0; tries < 25; ++tries) {
                if (const ThingAction step = any_step(); walker.take(step)) visit(walker, step);
            }
        }
    }

    test::RandomThings random;
    model::Document document;
    Domain domain;
    Things things;
    State start;
    std::vector<Place> places;
    Point origin{};
    std::optional<double> range;
    std::vector<ThingClaim> claims;
    std::vector<ThingAction> avoided;
    std::vector<ThingAction> steps;
};

std::uint64_t worlds_to_try(std::uint64_t usual) {
    const char* asked = std::getenv("PLOY_WORLDS");  // NOLINT(concurrency-mt-unsafe): no thread has started.
    return asked != nullptr ? std::stoull(asked) : usual;
}

/// Checks each statement about things that a message makes, and counts them by kind.
class FactChecker {
public:
    void check(const HinderedWorld& world, const std::string& message) {
        message_ = message;
        for (const Thing thing : world.things.all()) {
            const std::string name = text::quote(world.things.name(thing));
            const Point position = world.things.position(thing).value_or(Point());
            expect("know", "does not know of " + name, !world.is_known(thing));
            expect("wall", "no way on foot to " + name,
                   std::isinf(world.things.distances().between(world.origin, position)));
            expect("claim", name + " is claimed", !world.claims.empty() && world.claims[0].thing == thing);
        }
        for (const char* name : {"red", "blue"}) {
            const ThingTypeId type = world.domain.find_thing_type(name).value();
            expect("none", "there is no " + text::quote(name), world.things.count(type) == 0);
            expect("know", "knows of no " + text::quote(name), world.known(type).empty());
            for (const FactId fact : world.domain[type].facts) check_values(world, fact);
        }
    }

    std::map<std::string, int> seen;

private:
    void check_values(const HinderedWorld& world, FactId fact) {
        const std::vector<Thing> known = world.known(world.domain[fact].thing_type);
        const std::string name = text::quote(world.domain[fact].name);
        double total = 0;
        for (const Thing thing : known) total += world.things.get(thing, fact);
        const std::string held = (known.size() == 1 ? " holds " : " hold ") + text::rounded(total);
        expect("stock", name + " runs out", message_.find(held) != std::string::npos);
        for (double value = 0; value <= std::min(2.0, world.domain[fact].max); ++value) {
            const std::string is = " is " + value_text(world.domain, fact, value);
            const auto has_it = [&](Thing thing) { return world.things.get(thing, fact) == value; };
            expect("every", name + is + " at every", std::ranges::all_of(known, has_it));
            for (const Thing thing : known)
                expect("value", text::quote(fact_name(world.domain, &world.things, fact, thing)) + is, has_it(thing));
        }
    }

    void expect(const char* kind, const std::string& words, bool is_true) {
        if (message_.find(words) == std::string::npos) return;
        ++seen[kind];
        EXPECT_TRUE(is_true) << words << " in: " << message_;
    }

    std::string message_;
};

void expect_remedy_works(const HinderedWorld& world, Query query, const Remedy& remedy) {
    Things things = world.things;
    State start = world.start;
    for (const Change& change : remedy.changes) {
        EXPECT_TRUE(change.thing == Thing::none ? world.domain.set(start, change.fact, change.to)
                                                : things.set(change.thing, change.fact, change.to));
    }
    query.start = start;
    query.among.things = &things;
    const Plan plan = find_plan(world.domain, query).value();
    EXPECT_TRUE(plan.reaches_goal());
    EXPECT_NEAR(plan.cost, remedy.plan.cost, 1e-6);
}

/// The needs that a trace names singly are out of reach, so no walk meets them.
void expect_needs_stay_unmet(HinderedWorld& world, const Query& query, std::span<const Reason> reasons) {
    for (const Reason& reason : reasons) {
        const std::size_t begin = reason.message.find(" needs `");
        if (begin == std::string::npos || reason.message.find(", which c") != std::string::npos) continue;
        std::string need = reason.message.substr(begin + 8, reason.message.find('`', begin + 8) - begin - 8);
        const bool is_of_one = reason.thing != Thing::none;
        const std::string name = is_of_one ? world.things.name(reason.thing) + '.' : "?";
        for (auto at = need.find(name); at != std::string::npos; at = need.find(name))
            need.replace(at, name.size() - 1, world.domain[world.things.type_of(reason.thing)].name);
        const Expression test = world.domain.compile(need, ExpressionType::condition).value();
        const ThingTypeId type = world.domain[reason.action].thing_type;
        const std::vector<Thing> things = is_of_one || !type.valid() ? std::vector{reason.thing} : world.known(type);
        world.wander(query, [&](PlanWalk& walker, const ThingAction&) {
            for (const Thing thing : things) ASSERT_FALSE(test.holds(walker.state_with(thing))) << reason.message;
        });
    }
}

TEST(AmongThingsProperty, WhatIsSaidOfAGoalWithNoPlanIsTrue) {
    FactChecker checker;
    int remedies_on_things = 0;
    for (std::uint64_t seed = 0; seed < worlds_to_try(200) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        HinderedWorld world(seed);
        Query query = world.query();
        std::vector<RankedGoal> ranked;
        rank_goals(world.domain, query, ranked);
        for (const RankedGoal& goal : ranked) {
            query.goal = goal.goal;
            query.goal_thing = goal.thing;
            const NoPlan failure = why_no_plan(world.domain, query, ThingGoal{goal.goal, goal.thing}).value();
            ASSERT_EQ(failure.blockers.empty(), find_plan(world.domain, query)->status != PlanStatus::no_plan);
            for (const Reason& reason : failure.reasons) {
                checker.check(world, reason.message);
                EXPECT_EQ(reason.message.find("no one cause"), std::string::npos) << reason.message;
            }
            expect_needs_stay_unmet(world, query, failure.reasons);
            if (!failure.remedy) continue;
            expect_remedy_works(world, query, *failure.remedy);
            remedies_on_things += failure.remedy->changes.at(0).thing != Thing::none ? 1 : 0;
        }
    }
    for (const char* kind : {"know", "wall", "claim", "none", "stock", "every", "value"})
        EXPECT_GT(checker.seen[kind], 0) << kind;
    EXPECT_GT(remedies_on_things, 20);
}

TEST(AmongThingsProperty, EveryGoalOfEveryKnownThingHasOneFate) {
    for (std::uint64_t seed = 0; seed < worlds_to_try(100) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const HinderedWorld world(seed);
        const Explanation answer = explain_choice(world.domain, world.query()).value();
        std::size_t goals = 0;
        for (const GoalInfo& goal : world.domain.goals())
            goals += goal.thing_type.valid() ? std::max<std::size_t>(world.known(goal.thing_type).size(), 1) : 1;
        ASSERT_EQ(answer.goals.size(), goals);
        for (const GoalFate& fate : answer.goals) {
            const bool is_planned = fate.goal == answer.plan.goal && fate.thing == answer.plan.goal_thing;
            EXPECT_EQ(fate.fate == Fate::chosen, is_planned && answer.plan.reaches_goal());
        }
        for (const NoPlan& failure : answer.failures) EXPECT_FALSE(failure.blockers.empty());
        const std::vector<WalkedStep> walked = walk(world.domain, world.query(), answer.plan);
        for (std::size_t i = 0; i < walked.size(); ++i) EXPECT_EQ(walked[i].step, answer.plan.steps[i]);
    }
}

void expect_alternative_is_as_said(const HinderedWorld& world, const Query& query, const WhyNot& answer,
                                   const Plan& alternative) {
    const auto is_it = [&](const Step& step) { return ThingAction{step.action, step.thing} == answer.step; };
    EXPECT_TRUE(std::ranges::any_of(alternative.steps, is_it));
    const std::vector<WalkedStep> walked = walk(world.domain, query, alternative);
    EXPECT_TRUE(std::ranges::all_of(walked, &WalkedStep::applies));
    EXPECT_NEAR(walked.back().total, answer.plan.cost + answer.extra_cost, 1e-6);
    double travel = 0;
    for (const WalkedStep& taken : walked) travel += taken.step.travel;
    for (const Step& step : answer.plan.steps) travel -= step.travel;
    EXPECT_NEAR(travel, answer.extra_travel, 1e-5);
}

TEST(AmongThingsProperty, NoWalkBearsOutAStepThatIsSaidNeverToApply) {
    FactChecker checker;
    std::map<Standing, int> standings;
    for (std::uint64_t seed = 0; seed < worlds_to_try(100) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        HinderedWorld world(seed);
        const Query query = world.query();
        std::vector<ThingAction> impossible;
        for (const ThingAction& step : world.steps) {
            const WhyNot answer = why_not(world.domain, query, step).value();
            ++standings[answer.standing];
            if (answer.standing == Standing::never_applies) impossible.push_back(step);
            if (answer.alternative) expect_alternative_is_as_said(world, query, answer, *answer.alternative);
            for (const Reason& reason : answer.reasons) checker.check(world, reason.message);
            for (const Reason& reason : answer.unmet) checker.check(world, reason.message);
        }
        const Reach reach(world.domain, world.start);
        world.wander(query, [&](PlanWalk&, const ThingAction& step) {
            ASSERT_EQ(std::ranges::count(impossible, step), 0) << name_of(world.domain, &world.things, step);
            ASSERT_TRUE(reach.may_apply(step.action));
        });
    }
    for (const Standing standing : {Standing::in_plan, Standing::never_applies, Standing::dead_end, Standing::dearer})
        EXPECT_GT(standings[standing], 5) << to_string(standing);
}

TEST(AmongThingsProperty, NoPlanBeliesAWarning) {
    int warned = 0;
    for (std::uint64_t seed = 0; seed < worlds_to_try(200) && !HasFailure(); ++seed) {
        HinderedWorld world(seed);
        world.start = world.domain.initial_state();
        Query query = world.query();
        std::vector<RankedGoal> ranked;
        rank_goals(world.domain, query, ranked);
        const Diagnostics all = warnings(world.document, {&world.domain, 1});
        warned += all.empty() ? 0 : 1;
        for (const RankedGoal& goal : ranked) {
            query.goal = goal.goal;
            query.goal_thing = goal.thing;
            const Plan plan = find_plan(world.domain, query).value();
            std::vector<std::string> sound;
            if (!plan.steps.empty()) sound.push_back(world.domain[goal.goal].path.pointer() + "/conditions");
            for (const Step& step : plan.steps) sound.push_back(world.domain[step.action].path.pointer() + '/');
            for (const Diagnostic& warning : all) {
                const auto is_about = [&](const std::string& path) { return warning.path.pointer().starts_with(path); };
                EXPECT_TRUE(std::ranges::none_of(sound, is_about)) << seed << ": " << warning.message;
            }
        }
    }
    EXPECT_GT(warned, 20);
}

}  // namespace
}  // namespace ploy::explain
