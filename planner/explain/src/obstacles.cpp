#include "obstacles.hpp"

#include <algorithm>
#include <iterator>

#include "common.hpp"
#include "ploy/core/text.hpp"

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
      query_{.start = query.start,
             .overlay = query.overlay,
             .origin = query.origin,
             .places = query.places,
             .tables = query.tables},
      searcher_(searcher),
      reach_(domain_, query.start, query.overlay) {}

const Plan& Obstacles::search_for(std::span<const Need> needs) {
    static const Plan already{.status = PlanStatus::found};
    const std::vector<Expression> tests = tests_of(needs);
    if (all_hold(tests, query_.start)) return already;
    Query query = query_;
    query.conditions = tests;
    return searcher_.search(query);
}

Overlay::Entry Obstacles::change_to(ActionId action) const {
    const Overlay::Entry* entry = query_.overlay != nullptr ? query_.overlay->find(action) : nullptr;
    return entry != nullptr ? *entry : Overlay::Entry{action};
}

Obstacle Obstacles::examine(Needs needs) {
    Obstacle obstacle;
    const auto into = std::back_inserter(obstacle.unreachable);
    std::ranges::copy_if(needs, into, [&](const Need& need) { return !reach_.may_hold(need.test); });
    if (obstacle || !out_of_reach(needs)) return obstacle;
    std::ranges::copy_if(needs, into, [&](const Need& need) { return needs.size() == 1 || out_of_reach({&need, 1}); });
    if (obstacle) return obstacle;
    for (std::size_t i = needs.size(); i-- > 0 && needs.size() > 2 && !searcher_.exhausted();) {
        Needs fewer = needs;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (out_of_reach(fewer)) needs = std::move(fewer);
    }
    obstacle.conflict = std::move(needs);
    return obstacle;
}

const Obstacle& Obstacles::of(ActionId action) {
    const auto [entry, added] = known_.try_emplace(action);
    Obstacle& obstacle = entry->second;
    if (!added) return obstacle;
    const ActionInfo& info = domain_[action];
    const Place place = info.target.index() < query_.places.size() ? query_.places[info.target.index()] : Place();
    if (!change_to(action).enabled) {
        obstacle.other = text::quote(info.name) + " is switched off";
    } else if (place.status == Place::Status::missing) {
        obstacle.other = text::quote(info.name) + " has no target: there is none, or it is claimed";
    } else {
        obstacle = examine(analysis_.needs_of(action));
        drop_echoing_cost(obstacle.unreachable, info.path / "cost");
    }
    if (!obstacle && place.status == Place::Status::at_position && place.position != query_.origin) {
        obstacle = examine(analysis_.travel_needs(action));
    }
    return obstacle;
}

std::string Obstacles::why_not_enough(const Need& need, std::span<const ActionId> able) {
    const ActionId first = able.front();
    if (const Plan& approach = search_for(analysis_.needs_of(first)); approach.reaches_goal()) {
        const State ready = approach.steps.empty() ? State(query_.start) : walk(domain_, query_, approach).back().after;
        State after;
        if (const Attempt attempt = domain_.apply(first, ready, after); !attempt)
            return domain_.describe(first, attempt);
        if (const ActionRule rule = change_to(first).rule; rule && !rule(ready)) {
            return "the game's rule forbids " + text::quote(domain_[first].name);
        }
    }
    if (auto limit = describe_limit(domain_, query_, need.test, searcher_)) return *limit;
    return names_of(domain_, able) + " cannot bring that about in any state that the agent can reach";
}

}  // namespace ploy::explain::detail
