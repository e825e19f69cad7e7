#include <algorithm>

#include "goals/goal_selection.hpp"
#include "ploy/agent/detail/archive.hpp"

// How a GoalSelection remembers the goals that are wanted until they are met.
namespace ploy::detail {
namespace {

std::pair<Thing, std::size_t> latch_key(const ThingGoal& goal) { return {goal.thing, goal.goal.index()}; }

}  // namespace

GoalStatus GoalSelection::latch(const Domain& domain, StateView state, GoalId goal, GoalStatus standing) {
    std::pmr::vector<ThingGoal>& latched = rare().still_wanted;
    const auto place = std::ranges::lower_bound(latched, latch_key({goal}), {}, latch_key);
    if (place == latched.end() || *place != ThingGoal{goal}) {
        if (standing == GoalStatus::waiting) latched.insert(place, {goal});
        return standing;
    }
    if (standing == GoalStatus::disabled || domain.met(goal, state)) {
        latched.erase(place);
        return standing;
    }
    return domain[goal].enabled.holds(state) ? GoalStatus::waiting : standing;
}

void GoalSelection::latch_of_things(const Domain& domain, const Query& query, std::span<const GoalOfThing> wanted) {
    const KnownThings known(*query.among.things, domain, query.among.awareness, query.origin);
    std::pmr::vector<ThingGoal>& latched = rare().still_wanted;
    // It goes on wanting those of things that are only out of mind.
    std::erase_if(latched, [&](const ThingGoal& one) {
        return one.thing != Thing::none && (known.find(one.thing) || !known.data().find(one.thing));
    });
    for (const GoalOfThing& one : wanted) {
        if (!one.ranked.met && domain[one.ranked.goal].until_met && enabled(one.ranked.goal))
            latched.push_back({one.ranked.goal, one.ranked.thing});
    }
    std::ranges::sort(latched, {}, latch_key);
}

void GoalSelection::latch_fields(Archive& archive) {
    struct Saved : ThingGoal {
        void fields(Archive& archive) {
            archive("goal", goal);
            archive("thing", thing);
        }
    };
    archive.list<Saved>(
        "still_wanted",
        [&](const auto& put) {
            for (const ThingGoal& one : still_wanted()) put(Saved{one});
        },
        [&](const Saved& saved) {
            const GoalInfo& info = archive.domain()[saved.goal];
            if (info.until_met && info.thing_type.valid() == (saved.thing != Thing::none))
                rare().still_wanted.push_back(saved);
        });
    if (archive.reading() && rare_) std::ranges::sort(rare_->still_wanted, {}, latch_key);
}

}  // namespace ploy::detail
