#include "compile/memory_estimate.hpp"

#include <algorithm>
#include <unordered_set>

#include "ploy/model/families.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::detail {
namespace {

constexpr auto most_bytes = static_cast<ByteCount>(limits::compiled_bytes);
constexpr ByteCount bytes_per_item = 600;
constexpr ByteCount bytes_per_text = 32;
/// An expression is held as text, as a program, and in the form that searches use.
constexpr ByteCount bytes_per_expression_letter = 16;
constexpr ByteCount bytes_per_table_cell = 8;
/// Each goal keeps a list of the facts and actions that matter to it, and takes time over all the others.
constexpr ByteCount bytes_per_goal_and_item = 2;

ByteCount count(std::size_t number) { return static_cast<ByteCount>(number); }

void operator+=(Footprint& sum, const Footprint& more) {
    sum.fixed += more.fixed;
    sum.slot_names += more.slot_names;
    sum.goals += more.goals;
    sum.facts_and_actions += more.facts_and_actions;
}

ByteCount text_bytes(std::string_view text) { return bytes_per_text + count(text.size()); }

ByteCount value_bytes(const Value& value) {
    ByteCount bytes = text_bytes(value.text());
    for (const Value& item : value.items()) bytes += value_bytes(item);
    for (const Member& member : value.members()) bytes += text_bytes(member.key) + value_bytes(member.value);
    return bytes;
}

Footprint bare_item(std::string_view name, const model::Notes& notes = {}) {
    const ByteCount extras = notes.extras ? value_bytes(*notes.extras) : 0;
    return {bytes_per_item + count(2 * name.size() + notes.description.size()) + extras, 2};
}

void add_compiled(Footprint& sum, const model::Key& key, model::ConstRef value) {
    const std::string* text = value.text();
    if (value.holds_items()) {
        for (std::size_t i = 0, size = value.size(); i < size; ++i) add_compiled(sum, key, value.item(i));
    } else if (value.kind() == model::ValueKind::component) {
        const auto& component = value.get<model::Component>();
        sum.fixed += text_bytes(component.kind) + value_bytes(component.parameters);
    } else if (text && (key.refers == model::Refers::definition || key.refers == model::Refers::action)) {
        sum.fixed += text_bytes(*text);
    } else if (text) {
        sum.fixed += bytes_per_text + bytes_per_expression_letter * count(text->size());
        for (auto at = text->find("self"); at != std::string::npos; at = text->find("self", at + 1)) ++sum.slot_names;
    }
}

bool is_compiled(const model::Key& key) {
    if (key.refers == model::Refers::nothing) return key.shape->innermost == model::ValueKind::component;
    return key.refers != model::Refers::value && key.name != "name";
}

ListSizes sizes_of(const std::vector<model::ValueList>& lists) {
    ListSizes sizes;
    for (const model::ValueList& list : lists) {
        ListSize size{count(std::max<std::size_t>(list.values.size(), 1))};
        for (const std::string& value : list.values) size.letters += count(value.size());
        sizes.try_emplace(list.name, size);
    }
    return sizes;
}

Footprint times(const Footprint& one, ByteCount factor) {
    return {one.fixed * factor, one.slot_names * factor, one.goals * factor, one.facts_and_actions * factor};
}

/// Of a fact, an action or a goal, with all its members if it is a family.
template <class Item>
Footprint footprint_of(const Item& item, const ListSizes& lists) {
    Footprint footprint = bare_item(item.name, item.notes);
    (std::is_same_v<Item, model::Goal> ? footprint.goals : footprint.facts_and_actions) = 1;
    const model::ConstRef record = model::ref_to(item);
    for (const model::Key& key : record.table().keys) {
        if (is_compiled(key)) add_compiled(footprint, key, record[key]);
    }
    // Any of its letters may be the list's name, which each member has its own value in place of.
    const ByteCount mentions = 2 + (footprint.fixed - bytes_per_item) / bytes_per_expression_letter;
    if constexpr (std::is_same_v<Item, model::Fact>) {
        if (const ListSize* own = item.of ? look_up(lists, *item.of) : nullptr)
            footprint.fixed += bytes_per_text * own->values + own->letters;
    }
    if (const ListSize* list = item.each ? look_up(lists, *item.each) : nullptr) {
        footprint = times(footprint, list->values);
        footprint.fixed += mentions * list->letters;
    }
    return footprint;
}

template <class Item>
Footprint footprint_of(const std::vector<Item>& items, const ListSizes& lists) {
    Footprint sum;
    for (const Item& item : items) sum += footprint_of(item, lists);
    return sum;
}

Footprint footprint_of(const model::Part& part, const ListSizes& lists) {
    Footprint footprint = bare_item(part.name);
    footprint += footprint_of(part.facts, lists);
    footprint += footprint_of(part.actions, lists);
    footprint += footprint_of(part.goals, lists);
    std::unordered_set<std::string_view> stats;
    for (const model::PartState& state : part.states) {
        const ByteCount enabled = count(state.enables.size());
        footprint += {text_bytes(state.name) + enabled * count(state.name.size()), enabled};
        for (const model::Stat& stat : state.stats) {
            if (stats.insert(stat.name).second) footprint += bare_item(stat.name);
        }
    }
    const ByteCount columns = footprint.facts_and_actions + footprint.goals + count(stats.size());
    footprint.fixed += bytes_per_table_cell * columns * count(part.states.size());
    return footprint;
}

template <class Item>
Footprint footprint_named(Footprints<Item>& list, std::string_view name) {
    if (list.by_name.empty()) {
        for (const Item& item : list.items) list.by_name.try_emplace(item.name, footprint_of(item, list.lists));
    }
    const Footprint* found = look_up(list.by_name, name);
    return found ? *found : Footprint();
}

/// Of those in an agent's list, or of all if it has none.
template <class Item>
Footprint footprint_listed(Footprints<Item>& list, const std::optional<std::vector<std::string>>& names) {
    if (!names && !list.total) list.total = footprint_of(list.items, list.lists);
    if (!names) return *list.total;
    Footprint sum;
    for (const std::string& name : *names) {
        sum += footprint_named(list, name);
        const auto [family, value] = model::split_member(name);
        const Footprint whole = value.empty() ? Footprint() : footprint_named(list, family);
        sum += times(whole, 1 / std::max(whole.goals + whole.facts_and_actions, 1.0));
    }
    return sum;
}

}  // namespace

MemoryEstimate::MemoryEstimate(const model::Document& document)
    : document_(document), lists_(sizes_of(document.lists)), common_(footprint_of(document.facts, lists_)) {
    for (const model::ThingType& type : document.thing_types) {
        Footprint footprint = bare_item(type.name, type.notes);
        footprint += footprint_of(type.facts, lists_);
        footprint += footprint_of(type.actions, lists_);
        footprint += footprint_of(type.goals, lists_);
        footprint.fixed += footprint.slot_names * count(type.name.size());
        common_ += footprint;
    }
    std::unordered_set<std::string_view> known_stats;
    const auto add_stats = [&](const std::vector<model::Stat>& stats) {
        for (const model::Stat& stat : stats) {
            if (known_stats.insert(stat.name).second) common_.fixed += bytes_per_item + count(3 * stat.name.size());
        }
    };
    for (const model::Part& part : document.parts) {
        if (part.kind) kinds_[*part.kind] += footprint_named(parts_, part.name).fixed;
        for (const model::PartState& state : part.states) add_stats(state.stats);
    }
    names_ = 2 * bytes_per_text * count(document.actions.size() + document.goals.size() + document.parts.size());
    for (const model::Curve& curve : document.curves)
        names_ += bytes_per_item + count(4 * sizeof(double) * curve.points.size());
    for (const model::Agent& agent : document.agents) {
        add_stats(agent.stats);
        names_ += added_names(agent);
        if (names_ > most_bytes && !too_many_names_) too_many_names_ = &agent;
        for (const model::Slot& slot : agent.slots) {
            if (slot.part) fitted_.emplace(slot.name, *slot.part);
            for (const std::string& kind : slot.accepts) accepted_.emplace(slot.name, kind);
        }
    }
}

ByteCount MemoryEstimate::added_names(const model::Agent& agent) {
    ByteCount bytes = 0;
    for (const model::Slot& slot : agent.slots) {
        if (slot.part && !fitted_.contains({slot.name, *slot.part})) bytes += footprint_named(parts_, *slot.part).fixed;
        for (const std::string& kind : slot.accepts) {
            if (!accepted_.contains({slot.name, kind})) bytes += count(document_.parts.size()) + kinds_[kind];
        }
    }
    return bytes / 4;
}

Footprint MemoryEstimate::in_slot(std::string_view part, std::string_view slot) {
    Footprint footprint = footprint_named(parts_, part);
    footprint.fixed += footprint.slot_names * count(slot.size());
    return footprint;
}

ByteCount MemoryEstimate::compiled(const model::Agent& agent) {
    Footprint all = common_;
    all += footprint_listed(actions_, agent.actions);
    all += footprint_listed(goals_, agent.goals);
    for (const model::Slot& slot : agent.slots) all += in_slot(slot.part.value_or(""), slot.name);
    return all.fixed + bytes_per_goal_and_item * all.goals * all.facts_and_actions;
}

bool MemoryEstimate::within_limit(std::span<const model::Agent> agents, SpareParts spares, Reporter& reporter) {
    ByteCount total = names_;
    const auto fits = [&](ByteCount more) { return (total += more) <= most_bytes; };
    const auto refuse = [&](const Path& path, std::string_view name) {
        reporter.error(path, "with " + text::quote(name) + ", the file passes the limit of " +
                                 std::to_string(limits::compiled_bytes >> 20U) +
                                 " MiB once each agent's items and each slot's part are written out; give agents "
                                 "lists of `actions` and `goals`, make parts smaller, " +
                                 (lists_.empty() ? "" : "write families for shorter `lists`, ") + "or split the file");
        return false;
    };
    const auto refuse_agent = [&](const model::Agent& agent) {
        const auto place = std::ranges::find(document_.agents, agent.name, &model::Agent::name);
        const auto index = static_cast<std::size_t>(place - document_.agents.begin());
        return refuse(place == document_.agents.end() ? Path() : Path() / "agents" / index, agent.name);
    };
    if (too_many_names_) return refuse_agent(*too_many_names_);
    for (const model::Agent& agent : agents) {
        if (!fits(compiled(agent) + added_names(agent))) return refuse_agent(agent);
    }
    for (std::size_t i = 0; spares == SpareParts::compiled && i < document_.parts.size(); ++i) {
        const std::string& name = document_.parts[i].name;
        // A spare part is compiled and at once thrown away, which takes time but no lasting memory.
        if (!fits(common_.fixed / 4 + in_slot(name, "self").fixed)) return refuse(Path() / "parts" / i, name);
    }
    return true;
}

}  // namespace ploy::detail
