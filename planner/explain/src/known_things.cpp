#include "known_things.hpp"

#include <algorithm>
#include <set>

#include "common.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "scenario.hpp"

namespace ploy::explain::detail {
namespace {

using ploy::detail::KnownThings;

struct Sighting {
    double distance = 0;
    std::uint64_t order = 0;
    Thing thing = Thing::none;
    StateView words;
};

std::vector<Sighting> sightings(const Domain& domain, const Query& query, ThingTypeId type) {
    std::vector<Sighting> found;
    type = domain.id_of(type);
    if (query.among.things == nullptr || !type.valid() || !query.among.things->suits(domain)) return found;
    KnownThings(*query.among.things, domain, query.among.awareness, query.origin)
        .for_each(type, [&](const ploy::detail::ThingEntry& entry, StateView words) {
            found.push_back({straight_distance(query.origin, entry.key.position), entry.key.order, entry.thing, words});
        });
    std::ranges::sort(found, {}, [](const Sighting& one) { return std::pair(one.distance, one.order); });
    return found;
}

bool continues_name(char letter) {
    return letter == '_' || letter == '.' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) >= 0x80;
}

std::string spread_of(const Domain& domain, const Query& query, FactId fact, std::span<const Thing> known) {
    const ThingTypeId type = domain[fact].thing_type;
    State state(query.start);
    std::set<double> values;
    for (const Thing thing : known) {
        bind_as_known(domain, query, thing, state);
        values.insert(domain.get(state, fact));
    }
    const std::string each = text::quote(domain[type].name) + if_only_some(domain, query, type);
    if (values.size() == 1) return values_of(domain, {&fact, 1}, state) + " at every " + each;
    const std::string name = text::quote(domain[fact].name);
    if (!is_number(domain[fact].type)) return name + " varies with the " + text::quote(domain[type].name);
    return name + " is from " + text::number(*values.begin()) + " to " + text::number(*values.rbegin()) + " at each " +
           each;
}

}  // namespace

bool bind_as_known(const Domain& domain, const Query& query, Thing thing, State& state) {
    const Things* things = query.among.things;
    if (things == nullptr || !things->bind(thing, domain, state)) return false;
    const ploy::detail::ThingRecord& record = *things->data().find(thing);
    std::ranges::copy(KnownThings(*things, domain, query.among.awareness, query.origin).words_of(thing, record),
                      state.words().subspan(domain.thing_types()[record.type.index()].first_word).begin());
    return true;
}

bool knows_of(const Domain& domain, const Query& query, Thing thing) {
    return query.among.things != nullptr && query.among.things->suits(domain) &&
           KnownThings(*query.among.things, domain, query.among.awareness, query.origin).find(thing) != nullptr;
}

std::vector<Thing> known_things(const Domain& domain, const Query& query, ThingTypeId type) {
    std::vector<Thing> things;
    for (const Sighting& one : sightings(domain, query, type)) things.push_back(one.thing);
    return things;
}

std::vector<Thing> unlike_things(const Domain& domain, const Query& query, ThingTypeId type) {
    std::vector<Thing> things;
    std::set<StateView, ploy::detail::ThingShelf::WordsLess> seen;
    for (const Sighting& one : sightings(domain, query, type)) {
        if (seen.insert(one.words).second) things.push_back(one.thing);
    }
    return things;
}

std::string with_name_of(const Domain& domain, const Things* things, Thing thing, std::string words) {
    if (things == nullptr || !things->contains(thing)) return words;
    return with_owner_renamed(std::move(words), domain[things->type_of(thing)].name, things->name(thing));
}

std::string with_owner_renamed(std::string words, std::string from, std::string to) {
    from += '.';
    to += '.';
    for (std::size_t at = words.find(from); at != std::string::npos; at = words.find(from, at)) {
        const bool is_whole = at == 0 || !continues_name(words[at - 1]);
        if (is_whole) words.replace(at, from.size(), to);
        at += is_whole ? to.size() : from.size();
    }
    return words;
}

std::string values_among(const Domain& domain, const Query& query, std::span<const FactId> facts, Thing thing) {
    const Things* things = query.among.things;
    std::vector<std::string> phrases;
    for (const FactId fact : facts) {
        const ThingTypeId type = domain[fact].thing_type;
        const bool is_named = !type.valid() || (things != nullptr && things->type_of(thing) == type);
        const std::vector<Thing> known = is_named ? std::vector{thing} : known_things(domain, query, type);
        if (known.size() == 1) {
            const std::string value = values_of(domain, {&fact, 1}, start_with(domain, query, known.front()));
            phrases.push_back(with_name_of(domain, things, known.front(), value));
        } else {
            phrases.push_back(known.empty() ? why_none(domain, query, type) : spread_of(domain, query, fact, known));
        }
    }
    return joined(phrases);
}

std::string if_only_some(const Domain& domain, const Query& query, ThingTypeId type) {
    const Things* things = query.among.things;
    const bool knows_all = things == nullptr || known_things(domain, query, type).size() == things->count(type);
    return knows_all ? "" : " that the agent knows of";
}

std::string why_none(const Domain& domain, const Query& query, ThingTypeId type) {
    const std::string name = text::quote(domain[type].name);
    if (query.among.things == nullptr) return "there is no " + name + ", nor any other thing";
    return (query.among.things->count(type) == 0 ? "there is no " : "the agent knows of no ") + name;
}

}  // namespace ploy::explain::detail
