#include "ploy/core/text.hpp"
#include "ploy/search/things.hpp"

namespace ploy {
namespace {

template <class Info>
std::string with_thing(const Domain& domain, const Things* things, const Info& item, Thing thing) {
    if (!things || !item.thing_type.valid() || !things->contains(thing)) return item.name;
    return things->name(thing) + item.name.substr(domain[item.thing_type].name.size());
}

/// `find` looks a name up in the Domain. A thing's name may itself hold dots, and may be that of its type.
template <class Found, class Find>
Result<Found> find_with_thing(const Domain& domain, const Things* things, std::string_view name, Find find) {
    const auto plain = find(name);
    if (plain && !domain[*plain].thing_type.valid()) return Found{*plain};
    std::optional<Error> fault;
    for (std::size_t dot = name.find('.'); things && dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        const Result<Thing> thing = things->find(name.substr(0, dot));
        if (!thing) {
            if (!fault && !domain.find_slot(name.substr(0, dot)) && things->size() > 0) fault = thing.error();
            continue;
        }
        const auto item = find(domain[things->type_of(*thing)].name + std::string(name.substr(dot)));
        if (item) return Found{*item, *thing};
        fault = item.error();
    }
    if (plain) return Found{*plain};
    return fault.value_or(plain.error());
}

}  // namespace

std::string name_of(const Domain& domain, const Things* things, const ThingAction& step) {
    return with_thing(domain, things, domain[step.action], step.thing);
}

std::string name_of(const Domain& domain, const Things* things, const ThingGoal& goal) {
    return with_thing(domain, things, domain[goal.goal], goal.thing);
}

Result<ThingAction> find_action(const Domain& domain, const Things* things, std::string_view name) {
    return find_with_thing<ThingAction>(domain, things, name,
                                        [&](std::string_view full) { return domain.find_action(full); });
}

Result<ThingGoal> find_goal(const Domain& domain, const Things* things, std::string_view name) {
    return find_with_thing<ThingGoal>(domain, things, name,
                                      [&](std::string_view full) { return domain.find_goal(full); });
}

Result<ThingFact> find_fact(const Domain& domain, const Things* things, std::string_view name) {
    return find_with_thing<ThingFact>(domain, things, name,
                                      [&](std::string_view full) { return domain.find_fact(full); });
}

}  // namespace ploy
