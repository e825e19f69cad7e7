#include "obstacles.hpp"

#include <algorithm>
#include <iterator>

#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/plan_walk.hpp"
#include "restrictions.hpp"
#include "scenario.hpp"

namespace ploy::explain::detail {
namespace {

/// An unusable cost is not reported if it is caused by a fact that already blocks the action.
void drop_echoing_cost(Needs& unreachable, const Path& cost_path) {
    const auto cost = std::ranges::find(unreachable, cost_path, &Need::path);
    if (cost == unreachable.end()) return;
    const auto same_cause = [&](const Need& need) {
        return &need != &*cost && std::ranges::any_of(need.test.reads(), [&](FactId fact) {
            return std::ranges::binary_search(cost->test.reads(), fact);
        });
    };
    if (std::ranges::any_of(unreachable, same_cause)) unreachable.erase(cost);
}

}  // namespace

Obstacles::Obstacles(const Analysis& analysis, const Query& query, BudgetedSearch& searcher)
    : analysis_(analysis),
      domain_(analysis.domain()),
      query_(unhindered({.start = query.start,
                         .overlay = query.overlay,
                         .origin = query.origin,
                         .places = query.places,
                         .tables = query.tables,
                         .among = {.things = query.among.things, .awareness = query.among.awareness}})),
      searcher_(searcher),
      reach_(domain_, query.start, query.overlay) {}

const std::vector<Thing>& Obstacles::unlike(ThingTypeId type) {
    const auto [entry, added] = unlike_.try_emplace(type);
    if (added) entry->second = unlike_things(domain_, query_, type);
    return entry->second;
}

std::vector<Thing> Obstacles::subjects(std::span<const Need> needs, Thing thing) {
    const ThingTypeId type = analysis_.type_read(needs);
    if (!type.valid()) return {Thing::none};
    return thing != Thing::none ? std::vector{thing} : unlike(type);
}

State Obstacles::start_for(std::span<const Need> needs, Thing thing) {
    const std::vector<Thing> things = subjects(needs, thing);
    return start_with(domain_, query_, things.empty() ? Thing::none : things.front());
}

Plan Obstacles::search_for(Query query, std::span<const Need> needs, Thing thing, Wanted wanted) {
    const std::vector<Expression> tests = tests_of(needs);
    query.conditions = tests;
    for (const Thing subject : subjects(needs, thing)) {
        const State start = start_with(domain_, query, subject);
        if (all_hold(tests, start)) return {.status = PlanStatus::found, .goal_thing = subject};
        // Many things may differ only in facts that nothing changes, and those need no search.
        const auto is_fixed = [&](FactId fact) { return analysis_.writers(fact).empty(); };
        const auto stays_false = [&](const Expression& test) {
            return !test.holds(start) && std::ranges::all_of(test.reads(), is_fixed);
        };
        if (std::ranges::any_of(tests, stays_false)) continue;
        query.goal_thing = subject;
        Plan plan = searcher_.search(query, wanted);
        plan.goal_thing = subject;
        if (plan.status != PlanStatus::no_plan) return plan;
    }
    return {.status = PlanStatus::no_plan};
}

Overlay::Entry Obstacles::change_to(ActionId action) const {
    const Overlay::Entry* entry = query_.overlay != nullptr ? query_.overlay->find(action) : nullptr;
    return entry != nullptr ? *entry : Overlay::Entry{action};
}

Obstacle Obstacles::examine(Needs needs, Thing thing) {
    Obstacle obstacle;
    const auto into = std::back_inserter(obstacle.unreachable);
    std::ranges::copy_if(needs, into, [&](const Need& need) { return !reach_.may_hold(need.test); });
    if (obstacle || !out_of_reach(needs, thing)) return obstacle;
    std::ranges::copy_if(needs, into,
                         [&](const Need& need) { return needs.size() == 1 || out_of_reach({&need, 1}, thing); });
    if (obstacle) return obstacle;
    for (std::size_t i = needs.size(); i-- > 0 && needs.size() > 2 && !searcher_.exhausted();) {
        Needs fewer = needs;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (out_of_reach(fewer, thing)) needs = std::move(fewer);
    }
    obstacle.conflict = std::move(needs);
    return obstacle;
}

std::string Obstacles::why_nowhere(const ThingAction& step) {
    const ActionInfo& info = domain_[step.action];
    const std::string name = text::quote(name_of(domain_, query_.among.things, step));
    if (const ThingTypeId type = type_needed(domain_, step.action, query_.among.things); type.valid()) {
        if (const auto bar = bar_to(domain_, query_, step, {})) return name + " cannot be taken: " + *bar;
        return unlike(type).empty() ? name + " cannot be taken: " + why_none(domain_, query_, type) : "";
    }
    const Place place = info.target.index() < query_.places.size() ? query_.places[info.target.index()] : Place();
    const bool is_missing = place.status == Place::Status::missing || (place.claimed && info.claim);
    return is_missing ? name + " has no target: there is none, or it is claimed" : "";
}

bool Obstacles::must_travel(const ThingAction& step) {
    const ActionInfo& info = domain_[step.action];
    if (const ThingTypeId type = type_needed(domain_, step.action, query_.among.things); type.valid()) {
        const Thing nearest = step.thing != Thing::none ? step.thing : unlike(type).front();
        return info.travels && query_.among.things->position(nearest) != query_.origin;
    }
    const Place place = info.target.index() < query_.places.size() ? query_.places[info.target.index()] : Place();
    return place.status == Place::Status::at_position && place.position != query_.origin;
}

const Obstacle& Obstacles::of(const ThingAction& step) {
    const auto [entry, added] = known_.try_emplace({step.action, step.thing});
    Obstacle& obstacle = entry->second;
    if (!added) return obstacle;
    const ActionInfo& info = domain_[step.action];
    obstacle.other = change_to(step.action).enabled ? why_nowhere(step) : text::quote(info.name) + " is switched off";
    if (obstacle) return obstacle;
    obstacle = examine(analysis_.needs_of(step.action), step.thing);
    drop_echoing_cost(obstacle.unreachable, info.path / "cost");
    if (!obstacle && must_travel(step)) obstacle = examine(analysis_.travel_needs(step.action), Thing::none);
    return obstacle;
}

std::string Obstacles::why_not_enough(const Need& need, Thing thing, std::span<const ThingAction> able) {
    const auto [first, its_thing] = able.front();
    if (const Plan approach = search_for(query_, analysis_.needs_of(first), its_thing); approach.reaches_goal()) {
        const State ready = state_after(domain_, query_, walk(domain_, query_, approach), approach.goal_thing);
        State after;
        if (const Attempt attempt = domain_.apply(first, ready, after); !attempt)
            return domain_.describe(first, attempt);
        if (const ActionRule rule = change_to(first).rule; rule && !rule(ready)) {
            return "the game's rule forbids " + text::quote(domain_[first].name);
        }
    }
    if (const std::vector<Thing> things = subjects({&need, 1}, thing); things.size() == 1) {
        Query query = query_;
        query.goal_thing = things.front();
        if (auto limit = describe_limit(domain_, query, need.test, searcher_))
            return with_name_of(domain_, query_.among.things, thing, *limit);
    }
    return names_of(domain_, query_.among.things, able) +
           " cannot bring that about in any state that the agent can reach";
}

std::string names_of(const Domain& domain, const Things* things, std::span<const ThingAction> steps) {
    return text::list_phrases(steps.size(), "and",
                              [&](std::size_t index) { return text::quote(name_of(domain, things, steps[index])); });
}

}  // namespace ploy::explain::detail
