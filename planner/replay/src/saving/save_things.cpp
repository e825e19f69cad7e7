#include "ploy/agent/save_things.hpp"

#include <algorithm>

#include "ploy/core/text.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "saving/envelope.hpp"
#include "saving/signature.hpp"

// The content is an Archive with the fields `layout`, `next_order`, `types` and `changes`. Adding a field needs no new
// version.
namespace ploy {
namespace detail {

/// Types and facts go by position, so changes are read only under the same layout.
static void serialize(Archive& archive, ThingChange& change) {
    using enum ThingChange::Kind;
    archive.choice("kind", change.kind, {added, removed, raised, lowered, distances});
    if (change.kind == distances) return;
    std::size_t type = change.type.index();
    archive("thing", change.thing);
    archive("type", type);
    archive("fact", change.fact);
    archive("position", change.position);
    const std::span<const ThingTypeInfo> types = archive.domain().thing_types();
    const bool is_of_fact = change.kind == raised || change.kind == lowered;
    if (archive.require(type < types.size() && change.fact < (is_of_fact ? types[type].facts.size() : 1),
                        "a change is to a type or a fact that is not there")) {
        change.type = Id<ThingTypeTag>(type);
    }
}

namespace {

constexpr Envelope saved_things{.magic = "PLOYTHNG",
                                .version = 1,
                                .restored = "things",
                                .saved = "saved things",
                                .was_saved = "the things were saved",
                                .is_damaged = "the save of the things is damaged"};

/// No game counts this far, and counting on from here never wraps round.
constexpr std::uint64_t largest_counter = std::uint64_t{1} << 62U;

struct SavedThing {
    Thing thing = Thing::none;
    ThingKey key;
    std::string name;
    ThingTypeId type;
    std::vector<std::pair<FactId, double>> values;

    void fields(Archive& archive) {
        archive("thing", thing);
        archive("order", key.order);
        archive("position", key.position);
        if (archive.reading() || !name.empty()) archive("name", name);
    }
};

/// One value, of the fact in the same place in its type's `facts`.
void write_value(Archive& archive, FactId fact, double value) {
    archive.block([&] { archive.fact_value("value", fact, value); });
}

void write_type(Archive& archive, const Things& things, ThingTypeId type) {
    const Domain& domain = things.domain();
    std::string name = domain[type].name;
    bool supplied = things.supplies(type);
    std::uint64_t moves = things.data().shelves[type.index()].moves;
    archive("name", name);
    archive("supplied", supplied);
    archive("moves", moves);
    if (things.count(type) == 0) return;
    std::vector<FactId> facts = domain[type].facts;
    std::erase_if(facts, [&](FactId fact) { return !domain[fact].writable(); });
    archive("facts", facts);
    State state = domain.initial_state();
    const auto write_thing = [&](Thing thing) {
        const ThingRecord& record = *things.data().find(thing);
        SavedThing{thing, record.key, record.name}.fields(archive);
        things.bind(thing, domain, state);
        archive.field("values", [&] {
            for (const FactId fact : facts) write_value(archive, fact, domain.get(state, fact));
        });
    };
    archive.field("things", [&] {
        for (const Thing thing : things.all(type)) archive.block([&] { write_thing(thing); });
    });
}

/// Makes Things from an Archive that may be damaged. It borrows the Domain, and reads once.
class ThingsReader {
public:
    ThingsReader(Bytes content, const Domain& domain)
        : archive_(content), things_(domain), letters_left_(content.size() + most_repeated_letters) {
        archive_.use(domain);
    }

    Result<Things> read() {
        std::uint64_t layout = 0;
        std::uint64_t next_order = largest_counter;
        archive_("layout", layout);
        archive_("next_order", next_order);
        archive_.require(next_order < largest_counter, "it does not say how many things were added");
        archive_.field("types", [&] { archive_.each_block([&] { read_type(); }); });
        if (const Result<> added = add_things(next_order); !added) return saved_things.damaged(added.error().message());
        archive_.field("changes", [&] { read_changes(layout == layout_signature(things_.domain())); });
        if (!archive_.ok()) return saved_things.damaged(archive_.fault());
        return std::move(things_);
    }

    [[nodiscard]] Diagnostics warnings() const {
        std::set<std::string> lost = archive_.missing();
        lost.insert(lost_.begin(), lost_.end());
        Diagnostics found;
        for (const std::string& item : lost)
            found.push_back(warning_at({}, "the save has " + item + ", which the file no longer has"));
        return found;
    }

private:
    /// A name is saved once however many have it, so few bytes could ask for much memory.
    static constexpr std::uint64_t most_repeated_letters = std::uint64_t{256} << 20U;

    void read_type() {
        std::string name;
        archive_("name", name);
        const Result<ThingTypeId> type = things_.domain().find_thing_type(name);
        if (!type) return archive_.field("things", [&] { lost_.insert("things of the type " + text::quote(name)); });
        ThingShelf& shelf = things_.edit().shelves[type->index()];
        bool supplied = false;
        archive_("supplied", supplied);
        archive_("moves", shelf.moves);
        shelf.supplied = shelf.supplied || supplied;
        std::vector<FactId> facts;
        archive_("facts", facts);
        for (FactId& fact : facts) {
            const FactInfo& info = things_.domain()[fact];
            if (!fact.valid() || (info.writable() && info.thing_type == *type)) continue;
            lost_.insert("the stored fact " + text::quote(info.name));
            fact = {};
        }
        archive_.field("things", [&] { archive_.each_block([&] { read_thing(*type, facts); }); });
    }

    void read_thing(ThingTypeId type, std::span<const FactId> facts) {
        SavedThing& saved = saved_.emplace_back(SavedThing{.type = type});
        saved.fields(archive_);
        if (!archive_.require(saved.name.size() <= letters_left_, "its names would take too much memory") ||
            !archive_.require(saved_.size() <= limits::things, "it holds too many things")) {
            return;
        }
        letters_left_ -= saved.name.size();
        std::size_t next = 0;
        const auto read_value = [&] {
            const FactId fact = next < facts.size() ? facts[next++] : FactId();
            double value = 0;
            if (fact.valid() && archive_.fact_value("value", fact, value)) saved.values.emplace_back(fact, value);
        };
        archive_.field("values", [&] { archive_.each_block(read_value); });
    }

    Result<> add_things(std::uint64_t next_order) {
        if (!archive_.ok()) return {};
        std::ranges::stable_sort(saved_, {}, [](const SavedThing& saved) { return saved.key.order; });
        for (SavedThing& saved : saved_) {
            if (saved.key.order < things_.data().next_order || saved.key.order >= next_order)
                return Error("its things are out of order");
            things_.edit().next_order = saved.key.order;
            if (Result<> added = things_.add(saved.thing, saved.type, saved.key.position, std::move(saved.name));
                !added) {
                return added;
            }
            for (const auto& [fact, value] : saved.values) {
                if (Result<> set = things_.set(saved.thing, fact, value); !set) return set;
            }
        }
        things_.edit().next_order = next_order;
        return {};
    }

    void read_changes(bool same_layout) {
        std::uint64_t first = 0;
        archive_("first", first);
        archive_.require(first < largest_counter, "a count is too large");
        ChangeLog& log = things_.edit().changes;
        log.restart_at(first);
        archive_.field("latest", [&] {
            archive_.each_block([&] {
                ThingChange change;
                if (same_layout) archive_.value(change);
                // All that were kept then, when there may have been more things.
                log.add(change, std::numeric_limits<std::size_t>::max());
            });
        });
        // As after `adopt`, every agent looks at them afresh.
        if (!same_layout) log.restart_at(log.end() + 1);
    }

    Archive archive_;
    Things things_;
    std::vector<SavedThing> saved_;
    std::set<std::string> lost_;
    std::uint64_t letters_left_;
};

void write_changes(Archive& archive, const ChangeLog& log) {
    std::uint64_t first = log.begin();
    archive("first", first);
    archive.list<ThingChange>(
        "latest",
        [&](const auto& put) {
            for (std::uint64_t number = first; number < log.end(); ++number) put(log[number]);
        },
        [](const ThingChange& /*read*/) {});
}

}  // namespace
}  // namespace detail

std::vector<std::byte> save(const Things& things) {
    const Domain& domain = things.domain();
    detail::Archive archive(detail::Archive::Mode::write);
    archive.use(domain);
    std::uint64_t layout = detail::layout_signature(domain);
    std::uint64_t next_order = things.data().next_order;
    archive("layout", layout);
    archive("next_order", next_order);
    archive.field("types", [&] {
        for (std::size_t type = 0; type < domain.thing_types().size(); ++type)
            archive.block([&] { detail::write_type(archive, things, domain.id_of(ThingTypeId(type))); });
    });
    archive.field("changes", [&] { detail::write_changes(archive, things.data().changes); });
    return detail::saved_things.seal(archive);
}

RestoreResult restore(Things& things, std::span<const std::byte> bytes) {
    const auto opened = detail::saved_things.open(bytes);
    if (!opened) return {opened.error()};
    detail::ThingsReader reader(opened->content, things.domain());
    Result<Things> restored = reader.read();
    if (!restored) return {restored.error()};
    restored->edit().distances = things.distances();
    things = *std::move(restored);
    return {{}, reader.warnings()};
}

}  // namespace ploy
