#include "restrictions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/plan_walk.hpp"

namespace ploy::explain::detail {
namespace {

constexpr double any_distance = std::numeric_limits<double>::infinity();

/// Which restrictions to leave out of a query.
struct Lift {
    bool claims = false;
    bool avoided = false;
    bool walls = false;
    bool ignorance = false;
};

Query lifted(Query query, const Lift& lift) {
    static const Distances straight_lines;
    Surroundings& among = query.among;
    if (lift.claims) among.claims = {};
    if (lift.avoided) among.avoided = {};
    if (lift.walls) among.distances = &straight_lines;
    if (lift.ignorance) among.awareness = {.range = any_distance, .self = among.awareness.self};
    return query;
}

const Distances* ways_of(const Query& query) {
    if (query.among.distances != nullptr) return query.among.distances;
    return query.among.things != nullptr ? &query.among.things->distances() : nullptr;
}

double range_of(const Domain& domain, const Query& query) {
    return query.among.awareness.range.value_or(domain.agent().awareness.value_or(any_distance));
}

/// Each restriction that the query has by itself, and then more together. Ignorance is last, since it changes counts.
std::vector<Lift> lifts_to_try(const Domain& domain, const Query& query) {
    const Surroundings& among = query.among;
    const bool knows_all = std::isinf(range_of(domain, query)) && among.awareness.knows_all &&
                           among.awareness.exceptions.empty() && among.awareness.beliefs.types.empty();
    const Lift all{!among.claims.empty(), !among.avoided.empty(),
                   ways_of(query) != nullptr && !ways_of(query)->is_straight(), among.things != nullptr && !knows_all};
    std::vector<Lift> lifts;
    if (all.claims) lifts.push_back({.claims = true});
    if (all.avoided) lifts.push_back({.avoided = true});
    if (all.walls) lifts.push_back({.walls = true});
    if (lifts.size() > 1) lifts.push_back({all.claims, all.avoided, all.walls});
    if (all.ignorance) lifts.push_back({.ignorance = true});
    if (all.ignorance && lifts.size() > 1) lifts.push_back(all);
    return lifts;
}

bool is_cut_off(const Query& query, const Point& position) {
    return ways_of(query) != nullptr && std::isinf(ways_of(query)->between(query.origin, position));
}

std::string why_unknown(const Domain& domain, const Query& query, Thing thing) {
    const Things& things = *query.among.things;
    const ThingTypeId type = things.type_of(thing);
    const std::string name = text::quote(things.name(thing));
    const std::string kind = text::quote(domain[type].name);
    if (thing == query.among.awareness.self) return name + " is the agent itself";
    std::string words = "the agent does not know of " + name;
    if (!domain[type].known) return words + ", since its `knows` leaves out " + kind;
    if (things.count(type) > 1 && known_things(domain, query, type).empty()) words += " or of any other " + kind;
    const Beliefs& beliefs = query.among.awareness.beliefs;
    const auto is_its_type = [&](ThingTypeId one) { return one.index() == type.index(); };
    if (std::ranges::any_of(beliefs.types, is_its_type) &&
        std::ranges::count(beliefs.things, thing, &Belief::thing) == 0)
        return words + ": it must first notice it, or be told of it";
    const double distance = straight_distance(query.origin, things.position(thing).value_or(Point()));
    const double range = range_of(domain, query);
    if (distance <= range) return words;
    return words + ": " + name + " is " + text::rounded(distance) + " away, and its `awareness` is " +
           text::rounded(range);
}

std::string why_cut_off(const Domain& domain, const Query& query, Thing thing) {
    /// Each costs a search of all the ground that the agent can get to.
    constexpr std::size_t most_tried = 100;
    const Things& things = *query.among.things;
    const ThingTypeId type = things.type_of(thing);
    const std::vector<Thing> all = things.all(type);
    const auto is_too = [&](Thing other) { return is_cut_off(query, things.position(other).value_or(Point())); };
    const bool all_are = all.size() > 1 && all.size() <= most_tried && std::ranges::all_of(all, is_too);
    return "there is no way on foot to " + text::quote(things.name(thing)) +
           (all_are ? " or to any other " + text::quote(domain[type].name) : "");
}

std::string why_claimed(const Domain& domain, const Things& things, const ThingClaim& claim,
                        const HolderNames& holders) {
    std::string words = text::quote(things.name(claim.thing)) + " is claimed by " + holder_of(claim, &things, holders);
    const std::vector<FactId>& facts = domain[things.type_of(claim.thing)].facts;
    if (claim.kind != ThingClaim::Kind::stock || claim.fact >= facts.size()) return words;
    const std::string fact = text::quote(fact_name(domain, &things, facts[claim.fact], claim.thing));
    return words + ", whose plan " + (claim.amount < 0 ? "lowers " : "raises ") + fact + " by " +
           text::rounded(std::abs(claim.amount));
}

/// For a plan that works only because more things are counted.
std::string why_too_few_known(const Domain& domain, const Query& query) {
    std::vector<std::string> phrases;
    for (std::size_t i = 0; i < domain.thing_types().size(); ++i) {
        const ThingTypeId type(i);
        const std::size_t known = known_things(domain, query, type).size();
        const std::size_t all = query.among.things->count(type);
        if (known == all || !domain[type].known) continue;
        phrases.push_back(std::to_string(known) + " of the " + std::to_string(all) + " of type " +
                          text::quote(domain[type].name));
    }
    return "there would be a plan if the agent knew of all things, but it knows of " + text::join(phrases, " and ");
}

std::vector<Reason> blame_steps(const Domain& domain, const Query& query, const Lift& lift, const Plan& plan,
                                const HolderNames& holders) {
    constexpr std::size_t most_blamed = 3;
    const Things* things = query.among.things;
    std::vector<Reason> reasons;
    PlanWalk among_claims;
    among_claims.start(domain, lifted(query, {false, lift.avoided, lift.walls, lift.ignorance}));
    bool is_walking = true;
    std::vector<std::string> causes;
    for (const StepRun& run : runs_of(plan.steps)) {
        const ThingAction step{run.action, run.thing};
        std::optional<std::string> cause = bar_to(domain, query, step, holders);
        for (std::size_t i = 0; i < run.count && is_walking; ++i) {
            is_walking = among_claims.take(step).has_value();
            if (!cause && among_claims.kept_out() != nullptr)
                cause = why_claimed(domain, *things, *among_claims.kept_out(), holders);
        }
        if (!cause || std::ranges::count(causes, *cause) > 0) continue;
        causes.push_back(*cause);
        reasons.push_back(
            {.message = "there would be a plan with " + text::quote(name_of(domain, things, step)) + ", but " + *cause,
             .action = step.action,
             .path = domain[step.action].path,
             .root = true,
             .thing = step.thing});
        if (reasons.size() == most_blamed) break;
    }
    if (reasons.empty() && lift.ignorance)
        reasons.push_back({.message = why_too_few_known(domain, query), .path = domain[query.goal].path, .root = true});
    return reasons;
}

}  // namespace

Query unhindered(Query query) { return lifted(query, {.claims = true, .avoided = true, .walls = true}); }

std::optional<std::string> bar_to(const Domain& domain, const Query& query, const ThingAction& step,
                                  const HolderNames& holders) {
    const ActionInfo& action = domain[step.action];
    if (step.thing == Thing::none) {
        const std::size_t target = action.target.index();
        if (target >= query.places.size() || type_needed(domain, step.action, query.among.things).valid())
            return std::nullopt;
        const Place& place = query.places[target];
        if (place.status != Place::Status::at_position || !is_cut_off(query, place.position)) return std::nullopt;
        return "there is no way on foot to the target of " + text::quote(action.name);
    }
    const Things& things = *query.among.things;
    if (!knows_of(domain, query, step.thing)) return why_unknown(domain, query, step.thing);
    if (action.travels && is_cut_off(query, things.position(step.thing).value_or(Point())))
        return why_cut_off(domain, query, step.thing);
    if (std::ranges::count(query.among.avoided, step) > 0)
        return "the agent is avoiding " + text::quote(describe(domain, {step.action, 0, 1, step.thing}, &things));
    if (!action.claim || action.thing_type.valid()) return std::nullopt;
    const auto claim = std::ranges::find_if(query.among.claims, [&](const ThingClaim& one) {
        return one.thing == step.thing && one.kind == ThingClaim::Kind::target && one.claimant != query.among.asker;
    });
    if (claim == query.among.claims.end()) return std::nullopt;
    return why_claimed(domain, things, *claim, holders);
}

std::vector<Reason> restrictions_to_blame(const Domain& domain, const Query& query, const HolderNames& holders,
                                          BudgetedSearch& searcher) {
    for (const Lift& lift : lifts_to_try(domain, query)) {
        const Plan& plan = searcher.search(lifted(query, lift), Wanted::cheapest);
        if (plan.reaches_goal()) return blame_steps(domain, query, lift, plan, holders);
    }
    return {};
}

std::string holder_of(const ThingClaim& claim, const Things* things, const HolderNames& holders) {
    std::string name = holders && claim.holder != Thing::none ? holders(claim.holder) : std::string();
    if (name.empty() && things != nullptr && things->contains(claim.holder)) name = things->name(claim.holder);
    return name.empty() ? "another agent" : text::quote(name);
}

}  // namespace ploy::explain::detail
