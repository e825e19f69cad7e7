#include "recording/things_history.hpp"

#include "ploy/search/detail/things_data.hpp"
#include "recording/index.hpp"

namespace ploy::detail::recording {
namespace {

/// Calls `change` for each thing of a list. It reads that thing's values, and gives the result of using them.
template <class Change>
void change_each(Input& in, std::string_view otherwise, const Change& change) {
    HandleSteps handles;
    for (Thing thing = handles.read(in); thing != Thing::none; thing = handles.read(in)) {
        if (!change(thing)) return in.fail(otherwise);
    }
}

void read_added(Input& in, Things& things, std::vector<std::pair<Thing, ThingLabel>>* added) {
    const std::span<const ThingTypeInfo> types = things.domain().thing_types();
    change_each(in, "it adds a thing that cannot be added", [&](Thing thing) {
        const std::size_t type = in.below(types.size(), "a thing has a type that its behaviour lacks");
        const Point position = read_point(in);
        const std::string_view name = in.text();
        if (!in.ok() || !things.add(thing, ThingTypeId(type), position, std::string(name))) return false;
        if (added) added->emplace_back(thing, ThingLabel{types[type].name, name});
        return true;
    });
}

void read_thing_facts(Input& in, Things& things) {
    const std::size_t facts = things.domain().facts().size();
    change_each(in, "a thing's fact has a value that it cannot hold", [&](Thing thing) {
        for (auto fact = in.id<FactId>(facts); fact.valid(); fact = in.id<FactId>(facts)) {
            if (!things.set(thing, things.domain().id_of(fact), in.finite())) return false;
        }
        return true;
    });
}

void read_supplied(Input& in, Things& things) {
    std::vector<ThingShelf>& shelves = things.edit().shelves;
    for (ThingShelf& shelf : shelves) shelf.supplied = false;
    for (auto type = in.id<ThingTypeId>(shelves.size()); type.valid(); type = in.id<ThingTypeId>(shelves.size()))
        shelves[type.index()].supplied = true;
}

}  // namespace

std::size_t ThingsMoment::footprint() const {
    // A record, an entry in a tree and one in the census.
    constexpr std::size_t bytes_per_thing = 256;
    if (!things) return 0;
    const ChangeLog& log = things->data().changes;
    std::size_t bytes = sizeof(ThingsData) + static_cast<std::size_t>(log.end() - log.begin()) * sizeof(ThingChange);
    for (const ThingShelf& shelf : things->data().shelves)
        bytes += sizeof(shelf) + shelf.tree.size() * (bytes_per_thing + 2 * shelf.tree.width() * sizeof(std::uint64_t));
    return bytes;
}

void read_things_change(RecordKind kind, Input& in, std::span<const Domain> builds, ThingsMoment& moment,
                        std::vector<std::pair<Thing, ThingLabel>>* added) {
    if (kind == RecordKind::things) {
        if (const Domain* build = read_build_number(in, builds)) moment = {Things(*build)};
        return;
    }
    if (!moment.things) return in.fail("things change before they have a build");
    Things& things = *moment.things;
    switch (kind) {
        case RecordKind::things_removed:
            return change_each(in, "it removes a thing that is not there",
                               [&](Thing thing) { return things.remove(thing); });
        case RecordKind::things_added: return read_added(in, things, added);
        case RecordKind::things_moved:
            return change_each(in, "it moves a thing that is not there, or too far",
                               [&](Thing thing) { return things.move(thing, read_point(in)); });
        case RecordKind::things_facts: return read_thing_facts(in, things);
        case RecordKind::things_status: moment.has_distances = in.count() != 0; return read_supplied(in, things);
        default: return;
    }
}

}  // namespace ploy::detail::recording
