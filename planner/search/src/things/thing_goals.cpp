#include "ploy/search/detail/thing_goals.hpp"

#include "domain/domain_data.hpp"
#include "ploy/search/detail/things_data.hpp"

namespace ploy::detail {

void list_thing_goals(const Domain& domain, const Query& query, State& state, std::pmr::vector<GoalOfThing>& wanted) {
    wanted.clear();
    const Things& things = *query.among.things;
    const KnownThings known(things, domain, query.among.awareness, query.origin);
    for (std::size_t index = 0; index < domain.thing_types().size(); ++index) {
        const ThingTypeInfo& type = domain.thing_types()[index];
        if (type.goals.empty()) continue;
        const bool recounts = std::ranges::count(domain.data().counts, ThingTypeId(index), &CountInfo::self) > 0;
        known.for_each(ThingTypeId(index), [&](const ThingEntry& entry, StateView words) {
            std::ranges::copy(words, state.words().subspan(type.first_word).begin());
            if (recounts) things.recount(domain, state, query.among.awareness, query.origin);
            for (const GoalId goal : type.goals) {
                if (!is_wanted(domain, query, {goal, entry.thing}, state)) continue;
                const double priority = priority_of(domain, goal, state, query.goal_weights);
                wanted.push_back({{goal, std::isnan(priority) ? std::numeric_limits<double>::lowest() : priority,
                                   domain.met(goal, state), entry.thing},
                                  entry.key.order});
            }
        });
    }
}

}  // namespace ploy::detail
