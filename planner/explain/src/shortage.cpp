#include <algorithm>

#include "known_things.hpp"
#include "obstacles.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "scenario.hpp"

namespace ploy::explain::detail {

std::string Obstacles::stock_that_runs_out(FactId fact, std::span<const Need> needs, Thing thing) {
    constexpr double plenty = 1000;
    const FactInfo& info = domain_[fact];
    if (!is_number(info.type) || analysis_.writers(fact).empty()) return {};
    const std::vector<Thing> known = known_things(domain_, query_, info.thing_type);
    std::vector<Change> refills;
    double held = 0;
    for (const Thing one : known) {
        const double present = query_.among.things->get(one, domain_.id_of(fact));
        held = decimal::add(held, present);
        refills.push_back({fact, present, std::min(info.max, present + plenty), one});
    }
    Scenario richer(domain_, query_);
    richer.apply(refills);
    const Plan plan = search_for(richer.query(), needs, thing, Wanted::cheapest);
    double taken = 0;
    for (const std::vector<Change>& changes : changes_by_step(domain_, richer.query(), plan)) {
        for (const Change& change : changes) {
            if (change.fact == fact) taken = decimal::add(taken, decimal::subtract(change.from, change.to));
        }
    }
    if (!plan.reaches_goal() || taken <= 0) return {};

    const std::string type = text::quote(domain_[info.thing_type].name);
    const std::string some = if_only_some(domain_, query_, info.thing_type);
    const std::string holders = known.size() == 1 ? "the only " + type + some + " holds " + text::rounded(held)
                                                  : "the " + std::to_string(known.size()) + " things of type " + type +
                                                        some + " hold " + text::rounded(held) + " in all";
    return text::quote(info.name) + " runs out: " + holders +
           (taken > held ? ", and a plan would take " + text::rounded(taken) : "");
}

bool Obstacles::are_too_few(ThingTypeId type, std::span<const Need> needs, Thing thing) {
    constexpr std::size_t most_copied = 8;
    constexpr std::size_t copies = 16;
    Scenario crowded(domain_, query_);
    for (const Thing one : std::span(unlike(type)).first(std::min(unlike(type).size(), most_copied)))
        crowded.add_copies(one, copies);
    return can_meet(crowded.query(), needs, thing);
}

Shortage Obstacles::shortage_for(std::span<const Need> needs, Thing thing) {
    std::vector<ThingTypeId> types;
    for (std::size_t i = 0; i < domain_.thing_types().size(); ++i) {
        if (!domain_.thing_types()[i].facts.empty() && !unlike(ThingTypeId(i)).empty()) types.emplace_back(i);
    }
    for (const ThingTypeId type : types) {
        for (const FactId fact : domain_[type].facts) {
            if (searcher_.exhausted()) return {};
            if (std::string words = stock_that_runs_out(fact, needs, thing); !words.empty())
                return {std::move(words), fact};
        }
    }
    for (const ThingTypeId type : types) {
        if (searcher_.exhausted() || !are_too_few(type, needs, thing)) continue;
        const std::size_t known = known_things(domain_, query_, type).size();
        return {"it takes more things of type " + text::quote(domain_[type].name) + " than the " +
                    std::to_string(known) +
                    (known == query_.among.things->count(type) ? " that there " + std::string(known == 1 ? "is" : "are")
                                                               : " that the agent knows of"),
                {}};
    }
    return {};
}

}  // namespace ploy::explain::detail
