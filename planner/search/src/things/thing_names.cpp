#include "ploy/core/text.hpp"
#include "ploy/search/things.hpp"

namespace ploy {
namespace {

template <class Info>
std::string with_thing(const Domain& domain, const Things* things, const Info& item, Thing thing) {
    if (!things || !item.thing_type.valid() || !things->contains(thing)) return item.name;
    return things->name(thing) + item.name.substr(domain[item.thing_type].name.size());
}

/// The error about `inner`, which is what the user's `name` is called in its type.
Error in_users_words(Error error, std::string_view inner, std::string_view name) {
    const std::string quoted = '`' + std::string(inner);
    for (Diagnostic& diagnostic : error.diagnostics) {
        std::string& message = diagnostic.message;
        for (std::size_t at = message.find(quoted); at != std::string::npos;
             at = message.find(quoted, at + 1 + name.size()))
            message.replace(at + 1, inner.size(), name);
    }
    return error;
}

/// For a name whose part before `dot` is not that of a thing. Nothing if it stands for something else.
std::optional<Error> fault_in_owner(const Domain& domain, const Things& things, std::string_view name, std::size_t dot,
                                    const Error& unknown) {
    const std::string_view owner = name.substr(0, dot);
    const std::string first = std::string(owner) + "#1";
    if (things.find(first))
        return Error(text::quote(owner) + " is a group of things; name one of them, as in " +
                     text::quote(first + std::string(name.substr(dot))));
    if (domain.find_slot(owner) || domain.find_thing_type(owner) || things.size() == 0) return std::nullopt;
    return unknown;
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
            if (!fault && !plain) fault = fault_in_owner(domain, *things, name, dot, thing.error());
            continue;
        }
        const std::string inner = domain[things->type_of(*thing)].name + std::string(name.substr(dot));
        const auto item = find(inner);
        if (item) return Found{*item, *thing};
        fault = in_users_words(item.error(), inner, name);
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
