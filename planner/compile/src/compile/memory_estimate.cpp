#include "compile/memory_estimate.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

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

}  // namespace

/// The memory that an item takes in a slot: a fixed amount, and a copy of the slot's name in several places.
struct Footprint {
    ByteCount fixed = 0;
    ByteCount slot_names = 0;
    ByteCount goals = 0;
    ByteCount facts_and_actions = 0;

    void operator+=(const Footprint& more) {
        fixed += more.fixed;
        slot_names += more.slot_names;
        goals += more.goals;
        facts_and_actions += more.facts_and_actions;
    }
    void add_text(std::string_view text) { fixed += bytes_per_text + count(text.size()); }
    void add_expression(std::string_view text) {
        fixed += bytes_per_text + bytes_per_expression_letter * count(text.size());
        for (auto at = text.find("self"); at != std::string_view::npos; at = text.find("self", at + 1)) ++slot_names;
    }

    void add(const Value& value) {
        add_text(value.text());
        for (const Value& item : value.items()) add(item);
        for (const Member& member : value.members()) {
            add_text(member.key);
            add(member.value);
        }
    }
    void add(const model::Key& key, model::ConstRef value) {
        if (const std::string* text = value.text()) {
            const bool is_name = key.refers == model::Refers::definition || key.refers == model::Refers::action;
            is_name ? add_text(*text) : add_expression(*text);
        } else if (value.kind() == model::ValueKind::component) {
            add_text(value.get<model::Component>().kind);
            add(value.get<model::Component>().parameters);
        }
    }
    void add_item(std::string_view name, const model::Notes& notes) {
        *this += {bytes_per_item + count(2 * name.size() + notes.description.size()), 2};
        if (notes.extras) add(*notes.extras);
    }
};

namespace {

bool is_compiled(const model::Key& key) {
    if (key.refers == model::Refers::nothing) return key.shape->innermost == model::ValueKind::component;
    return key.refers != model::Refers::value && key.name != "name";
}

/// Of a fact, an action or a goal.
template <class Item>
Footprint footprint_of(const Item& item) {
    Footprint footprint;
    (std::is_same_v<Item, model::Goal> ? footprint.goals : footprint.facts_and_actions) = 1;
    footprint.add_item(item.name, item.notes);
    model::for_each_value(model::ref_to(item), {}, is_compiled,
                          [&](const model::Key& key, model::ConstRef value, const model::Trail& /*trail*/) {
                              footprint.add(key, value);
                          });
    return footprint;
}

Footprint footprint_of(const model::Part& part) {
    Footprint footprint;
    footprint.add_item(part.name, {});
    for (const model::Fact& fact : part.facts) footprint += footprint_of(fact);
    for (const model::Action& action : part.actions) footprint += footprint_of(action);
    for (const model::Goal& goal : part.goals) footprint += footprint_of(goal);
    std::unordered_set<std::string_view> stats;
    for (const model::PartState& state : part.states) {
        footprint.add_text(state.name);
        footprint += {count(state.enables.size() * state.name.size()), count(state.enables.size())};
        for (const model::Stat& stat : state.stats) {
            if (stats.insert(stat.name).second) footprint.add_item(stat.name, {});
        }
    }
    const std::size_t columns = part.actions.size() + part.goals.size() + stats.size();
    footprint.fixed += bytes_per_table_cell * count(columns) * count(part.states.size());
    return footprint;
}

}  // namespace

/// The footprint of the items in one list of the document.
template <class Item>
class Footprints {
public:
    explicit Footprints(const std::vector<Item>& items) : items_(items) {
        for (const Item& item : items) total_ += each_.emplace_back(footprint_of(item));
    }

    [[nodiscard]] Footprint named(std::string_view name) {
        for (std::size_t i = indices_.empty() ? 0 : items_.size(); i < items_.size(); ++i) {
            indices_.try_emplace(items_[i].name, i);
        }
        const auto found = indices_.find(name);
        return found == indices_.end() ? Footprint() : each_[found->second];
    }
    /// Of those in an agent's list, or of all if it has none.
    [[nodiscard]] Footprint listed(const std::optional<std::vector<std::string>>& names) {
        if (!names) return total_;
        Footprint footprint;
        for (const std::string& name : *names) footprint += named(name);
        return footprint;
    }

private:
    const std::vector<Item>& items_;
    std::vector<Footprint> each_;
    std::unordered_map<std::string_view, std::size_t> indices_;
    Footprint total_;
};

class ItemSizes {
public:
    explicit ItemSizes(const model::Document& document)
        : actions_(document.actions),
          goals_(document.goals),
          parts_(document.parts),
          part_count_(document.parts.size()) {
        for (const model::Fact& fact : document.facts) common_ += footprint_of(fact);
        for (const model::Part& part : document.parts) {
            if (part.kind) kinds_[*part.kind] += parts_.named(part.name).fixed;
            for (const model::PartState& state : part.states) add_stats(state.stats);
        }
        for (const model::Agent& agent : document.agents) add_stats(agent.stats);
    }

    ByteCount compiled(const model::Agent& agent) {
        Footprint all = common_;
        all += actions_.listed(agent.actions);
        all += goals_.listed(agent.goals);
        for (const model::Slot& slot : agent.slots) all += in_slot(slot.part.value_or(""), slot.name);
        return all.fixed + bytes_per_goal_and_item * all.goals * all.facts_and_actions;
    }

    /// A spare part is compiled and at once thrown away, which takes time but no lasting memory.
    ByteCount spare(const model::Part& part) { return common_.fixed / 4 + in_slot(part.name, "self").fixed; }

    /// What the agent adds to the Vocabulary: the names in each part that could go in its slots.
    ByteCount added_names(const model::Agent& agent) {
        ByteCount bytes = 0;
        for (const model::Slot& slot : agent.slots) {
            if (slot.part && !fitted_.contains({slot.name, *slot.part})) bytes += parts_.named(*slot.part).fixed;
            for (const std::string& kind : slot.accepts) {
                if (!accepted_.contains({slot.name, kind})) bytes += count(part_count_) + kinds_[kind];
            }
        }
        return bytes / 4;
    }

    /// Its names then count as known. The agent must outlive this.
    void note_names(const model::Agent& agent) {
        for (const model::Slot& slot : agent.slots) {
            if (slot.part) fitted_.emplace(slot.name, *slot.part);
            for (const std::string& kind : slot.accepts) accepted_.emplace(slot.name, kind);
        }
    }

private:
    using NamePairs = std::set<std::pair<std::string_view, std::string_view>>;

    void add_stats(const std::vector<model::Stat>& stats) {
        for (const model::Stat& stat : stats) {
            if (stats_.insert(stat.name).second) common_.fixed += bytes_per_item + count(3 * stat.name.size());
        }
    }

    Footprint in_slot(std::string_view part, std::string_view slot) {
        Footprint footprint = parts_.named(part);
        footprint.fixed += footprint.slot_names * count(slot.size());
        return footprint;
    }

    Footprints<model::Action> actions_;
    Footprints<model::Goal> goals_;
    Footprints<model::Part> parts_;
    std::size_t part_count_;
    /// The facts and stats that every agent has.
    Footprint common_;
    std::unordered_set<std::string_view> stats_;
    std::unordered_map<std::string_view, ByteCount> kinds_;
    NamePairs fitted_;
    NamePairs accepted_;
};

MemoryEstimate::MemoryEstimate(const model::Document& document)
    : document_(document), sizes_(std::make_unique<ItemSizes>(document)) {
    names_ = 2 * bytes_per_text * count(document.actions.size() + document.goals.size() + document.parts.size());
    for (const model::Agent& agent : document.agents) {
        names_ += sizes_->added_names(agent);
        sizes_->note_names(agent);
        if (names_ > most_bytes && !too_many_names_) too_many_names_ = &agent;
    }
}

MemoryEstimate::~MemoryEstimate() = default;

ByteCount MemoryEstimate::compiled(const model::Agent& agent) { return sizes_->compiled(agent); }

bool MemoryEstimate::within_limit(std::span<const model::Agent> agents, SpareParts spares, Reporter& reporter) {
    ByteCount total = names_;
    const auto fits = [&](ByteCount more) { return (total += more) <= most_bytes; };
    const auto refuse = [&](const Path& path, std::string_view name) {
        reporter.error(path, "with " + text::quote(name) + ", the file passes the limit of " +
                                 std::to_string(limits::compiled_bytes >> 20U) +
                                 " MiB once each agent's items and each slot's part are written out; give agents "
                                 "lists of `actions` and `goals`, make parts smaller, or split the file");
        return false;
    };
    const auto refuse_agent = [&](const model::Agent& agent) {
        const auto place = std::ranges::find(document_.agents, agent.name, &model::Agent::name);
        const auto index = static_cast<std::size_t>(place - document_.agents.begin());
        return refuse(place == document_.agents.end() ? Path() : Path() / "agents" / index, agent.name);
    };
    if (too_many_names_) return refuse_agent(*too_many_names_);
    for (const model::Agent& agent : agents) {
        if (!fits(sizes_->compiled(agent) + sizes_->added_names(agent))) return refuse_agent(agent);
    }
    for (std::size_t i = 0; spares == SpareParts::compiled && i < document_.parts.size(); ++i) {
        if (!fits(sizes_->spare(document_.parts[i]))) return refuse(Path() / "parts" / i, document_.parts[i].name);
    }
    return true;
}

}  // namespace ploy::detail
