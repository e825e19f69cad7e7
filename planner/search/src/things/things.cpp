#include "ploy/search/things.hpp"

#include <cmath>

#include "domain/domain_data.hpp"
#include "ploy/core/detail/hasher.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "things/scratch_state.hpp"

namespace ploy {
namespace {

using detail::ThingChange;
using detail::ThingRecord;
using detail::ThingShelf;

std::string handle_text(Thing thing) { return std::to_string(static_cast<std::uint64_t>(thing)); }

Error stale_handle(Thing thing) {
    return Error("there is no thing with the handle " + handle_text(thing) + "; it was removed, or never added");
}

void enter_in_census(ThingShelf& shelf, StateView words) {
    const auto known = shelf.census.find(words);
    ++(known != shelf.census.end() ? known->second : shelf.census[{words.begin(), words.end()}]);
}

void drop_from_census(ThingShelf& shelf, StateView words) {
    const auto known = shelf.census.find(words);
    if (--known->second == 0) shelf.census.erase(known);
}

StateView words_of_type(const ThingTypeInfo& type, StateView state) {
    return state.subspan(type.first_word, type.words);
}

Result<FactId> fact_named(const Domain& domain, const ThingTypeInfo& type, std::string_view name) {
    std::vector<std::string_view> known;
    for (const FactId fact : type.facts) {
        if (known.emplace_back(std::string_view(domain[fact].name).substr(type.name.size() + 1)) == name) return fact;
    }
    return Error("the thing type " + text::quote(type.name) + " has no fact " + text::quote(name) +
                 text::suggest(name, known));
}

/// Copies what it can of one thing's facts, and notes those that `to` has no place for.
void carry_facts(const Things& from, Things& to, Thing thing, std::vector<std::string>& lost) {
    const Domain& old = from.domain();
    for (const FactId fact : old[from.type_of(thing)].facts) {
        if (!old[fact].writable()) continue;
        model::Literal value = old.literal(fact, from.get(thing, fact));
        const auto same = to.domain().find_fact(old[fact].name);
        if (auto* number = std::get_if<double>(&value); number && same) {
            const FactInfo& info = to.domain()[*same];
            *number =
                std::clamp(info.type == model::FactType::real ? *number : std::round(*number), info.min, info.max);
        }
        const auto fitted = same ? detail::value_of(to.domain()[*same], value) : same.error();
        if (fitted && to.set(thing, *same, *fitted)) continue;
        const std::string words = "the fact " + text::quote(old[fact].name);
        if (std::ranges::count(lost, words) == 0) lost.push_back(words);
    }
}

}  // namespace

Result<> detail::check_position(const Point& position) {
    // The bound keeps the squares of distances finite.
    constexpr double furthest = 1e100;
    if (std::ranges::all_of(position, [](double coordinate) { return std::abs(coordinate) <= furthest; })) return {};
    return Error("a position must be finite, and within 1e100 on each axis, not (" + text::rounded(position[0]) + ", " +
                 text::rounded(position[1]) + ", " + text::rounded(position[2]) + ")");
}

void detail::restore_count(const Domain& domain, State& state, FactId count, double value) {
    domain.data().fields[count.index()].write(state.words().data(), value);
}

Things::Things(const Domain& domain) : data_(std::make_shared<detail::ThingsData>(detail::ThingsData{domain})) {
    for (const ThingTypeInfo& type : domain.thing_types())
        data_->shelves.push_back({.tree = detail::ThingTree(type.words), .supplied = !type.is_tag});
}

detail::ThingsData& Things::edit() {
    if (data_.use_count() > 1) data_ = std::make_shared<detail::ThingsData>(*data_);
    return *data_;
}

const Domain& Things::domain() const { return data_->domain; }

bool Things::suits(const Domain& other) const { return other.data().things_layout == domain().data().things_layout; }

std::vector<std::string> Things::adopt(const Domain& other) {
    Things moved(other);
    std::vector<std::string> lost;
    for (std::size_t index = 0; index < data_->shelves.size(); ++index) {
        const std::string& name = domain().thing_types()[index].name;
        if (const auto same = other.find_thing_type(name)) {
            moved.data_->shelves[same->index()].supplied |= data_->shelves[index].supplied;
        } else if (data_->shelves[index].tree.size() > 0) {
            lost.push_back("the things of type " + text::quote(name));
        }
    }
    for (const Thing thing : all()) {
        const ThingRecord& record = *data_->find(thing);
        if (moved.add(thing, type_of(thing), record.key.position, record.name)) carry_facts(*this, moved, thing, lost);
    }
    moved.data_->distances = data_->distances;
    moved.data_->changes.restart_at(data_->changes.end() + 1);
    *this = std::move(moved);
    return lost;
}

Result<> Things::add(Thing thing, ThingTypeId type, const Point& position, std::string name) {
    type = domain().id_of(type);
    if (!type.valid()) return Error("that thing type is not one of this file's; look it up with `find_thing_type`");
    if (thing == Thing::none) return Error("the handle " + handle_text(thing) + " means no thing; use another");
    if (contains(thing)) {
        return Error("the handle " + handle_text(thing) + " is already that of " + text::quote(this->name(thing)) +
                     "; remove that first");
    }
    if (size() >= limits::things)
        return Error("this passes the limit of " + std::to_string(limits::things) + " things; remove some first");
    if (Result<> sound = detail::check_position(position); !sound) return sound;

    detail::ThingsData& data = edit();
    const detail::ThingKey key{position, data.next_order++};
    const StateView words = words_of_type(domain()[type], domain().initial_state());
    ThingShelf& shelf = data.shelves[type.index()];
    shelf.tree.insert({key, thing}, words);
    shelf.supplied = true;
    enter_in_census(shelf, words);
    data.records.try_emplace(thing, ThingRecord{type, key, std::move(name)});
    data.log({ThingChange::Kind::added, thing, type, 0, position});
    return {};
}

Result<> Things::add(Thing thing, std::string_view type, const Point& position, std::string name) {
    const auto found = domain().find_thing_type(type);
    return found ? add(thing, *found, position, std::move(name)) : found.error();
}

Result<> Things::move(Thing thing, const Point& position) {
    const ThingRecord* before = data_->find(thing);
    if (!before) return stale_handle(thing);
    if (Result<> sound = detail::check_position(position); !sound || before->key.position == position) return sound;
    detail::ScratchState words(data_->words(*before));
    ThingRecord& record = edit().records.at(thing);
    ThingShelf& shelf = data_->shelves[record.type.index()];
    shelf.tree.erase(record.key);
    record.key.position = position;
    shelf.tree.insert({record.key, thing}, words.state);
    ++shelf.moves;
    return {};
}

Result<> Things::set(Thing thing, FactId fact, double value) {
    const ThingRecord* record = data_->find(thing);
    if (!record) return stale_handle(thing);
    const ThingTypeInfo& type = domain().thing_types()[record->type.index()];
    const auto own = std::ranges::find(type.facts, fact);
    if (own == type.facts.end()) return Error("that fact is not one of the thing type " + text::quote(type.name));
    detail::ScratchState scratch(domain().initial_state());
    bind(thing, domain(), scratch.state);
    const double before = domain().get(scratch.state, *own);
    if (Result<> written = domain().set(scratch.state, *own, decimal::from_game(value)); !written) return written;
    const double after = domain().get(scratch.state, *own);
    if (after == before) return {};

    const ThingChange change{after > before ? ThingChange::Kind::raised : ThingChange::Kind::lowered, thing,
                             record->type, static_cast<std::uint32_t>(own - type.facts.begin()), record->key.position};
    const detail::ThingKey key = record->key;
    ThingShelf& shelf = edit().shelves[change.type.index()];
    const std::span<std::uint64_t> words = shelf.tree.edit(key);
    drop_from_census(shelf, words);
    std::ranges::copy(words_of_type(type, scratch.state), words.begin());
    enter_in_census(shelf, words);
    data_->log(change);
    return {};
}

Result<> Things::set(Thing thing, const model::Assignment& assignment) {
    if (!contains(thing)) return stale_handle(thing);
    const auto fact = fact_named(domain(), domain()[type_of(thing)], assignment.fact);
    if (!fact) return fact.error();
    const auto value = detail::value_of(domain()[*fact], assignment.value);
    return value ? set(thing, *fact, *value) : value.error();
}

Result<> Things::set(Thing thing, std::string_view fact, double value) {
    if (!contains(thing)) return stale_handle(thing);
    const auto found = fact_named(domain(), domain()[type_of(thing)], fact);
    return found ? set(thing, *found, value) : found.error();
}

Result<> Things::remove(Thing thing) {
    if (!contains(thing)) return stale_handle(thing);
    const ThingRecord record = std::move(edit().records.extract(thing).mapped());
    ThingShelf& shelf = data_->shelves[record.type.index()];
    drop_from_census(shelf, data_->words(record));
    shelf.tree.erase(record.key);
    data_->log({ThingChange::Kind::removed, thing, record.type, 0, record.key.position});
    return {};
}

void Things::set_distances(Distances distances) {
    edit().distances = std::move(distances);
    data_->log({.kind = ThingChange::Kind::distances});
}

const Distances& Things::distances() const { return data_->distances; }
std::size_t Things::size() const { return data_->records.size(); }
bool Things::contains(Thing thing) const { return data_->records.contains(thing); }

std::size_t Things::count(ThingTypeId type) const {
    type = domain().id_of(type);
    return type.valid() ? data_->shelves[type.index()].tree.size() : 0;
}

bool Things::supplies(ThingTypeId type) const {
    type = domain().id_of(type);
    return type.valid() && data_->shelves[type.index()].supplied;
}

std::vector<Thing> Things::all(ThingTypeId type) const {
    std::vector<std::pair<std::uint64_t, Thing>> ordered;
    const std::size_t wanted = domain().id_of(type).index();
    for (const auto& [thing, record] : data_->records) {
        if (!type.valid() || record.type.index() == wanted) ordered.emplace_back(record.key.order, thing);
    }
    std::ranges::sort(ordered);
    std::vector<Thing> things(ordered.size());
    std::ranges::transform(ordered, things.begin(), [](const auto& entry) { return entry.second; });
    return things;
}

ThingTypeId Things::type_of(Thing thing) const {
    const ThingRecord* record = data_->find(thing);
    return record ? domain().id_of(ThingTypeId(record->type.index())) : ThingTypeId();
}

std::optional<Point> Things::position(Thing thing) const {
    const ThingRecord* record = data_->find(thing);
    return record ? std::optional(record->key.position) : std::nullopt;
}

double Things::get(Thing thing, FactId fact) const {
    detail::ScratchState scratch(domain().initial_state());
    if (!bind(thing, domain(), scratch.state) || domain()[fact].thing_type != type_of(thing))
        return std::numeric_limits<double>::quiet_NaN();
    if (!domain()[fact].writable())
        recount(domain(), scratch.state, {.range = std::numeric_limits<double>::infinity()});
    return domain().get(scratch.state, fact);
}

double Things::get(Thing thing, std::string_view fact) const {
    const auto found = fact_named(domain(), domain()[type_of(thing)], fact);
    return get(thing, found ? *found : FactId());
}

std::string Things::name(Thing thing) const {
    const ThingRecord* record = data_->find(thing);
    if (record && !record->name.empty()) return record->name;
    return (record ? domain()[type_of(thing)].name : "thing") + '#' + handle_text(thing);
}

Result<Thing> Things::find(std::string_view name) const {
    const std::pair<const Thing, ThingRecord>* first = nullptr;
    for (const auto& entry : data_->records) {
        const bool matches = entry.second.name.empty() ? this->name(entry.first) == name : entry.second.name == name;
        if (matches && (!first || entry.second.key.order < first->second.key.order)) first = &entry;
    }
    if (first) return first->first;
    std::vector<std::string_view> known;
    for (const Thing thing : all()) {
        if (const std::string& given = data_->find(thing)->name; !given.empty()) known.emplace_back(given);
    }
    return Error("there is no thing " + text::quote(name) + text::suggest(name, known));
}

bool Things::bind(Thing thing, const Domain& domain, State& state) const {
    const ThingRecord* record = data_->find(thing);
    if (!record || !suits(domain) || state.words().size() != domain.data().words()) return false;
    std::ranges::copy(data_->words(*record),
                      state.words().subspan(domain.thing_types()[record->type.index()].first_word).begin());
    return true;
}

void Things::recount(const Domain& domain, State& state, const Awareness& awareness, const Point& position) const {
    const detail::DomainData& own = domain.data();
    if (own.counts.empty() || !suits(domain) || state.words().size() != own.words()) return;
    const detail::KnownThings known(*this, domain, awareness, position);
    detail::ScratchState scratch(state, own.words());
    const std::span<std::uint64_t> words = scratch.state.words();
    for (const detail::CountInfo& count : own.counts) {
        int total = 0;
        known.take_census(count.type, [&](StateView counted, int how_many) {
            std::ranges::copy(counted, words.subspan(own.words()).begin());
            if (count.condition.holds(words)) total += how_many;
        });
        own.fields[count.fact.index()].write(words.data(), total);
    }
    state.assign(words.first(own.words()));
}

std::uint64_t Things::hash() const {
    detail::Hasher hasher;
    for (const Thing thing : all()) {
        const ThingRecord& record = *data_->find(thing);
        hasher.word(static_cast<std::uint64_t>(thing));
        hasher.id(record.type);
        for (const double coordinate : record.key.position) hasher.number(coordinate);
        for (const std::uint64_t word : data_->words(record)) hasher.word(word);
    }
    return hasher.value();
}

}  // namespace ploy
