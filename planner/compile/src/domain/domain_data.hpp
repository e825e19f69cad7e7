#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "domain/bit_field.hpp"
#include "domain/program.hpp"
#include "ploy/search/detail/names.hpp"
#include "ploy/search/domain.hpp"
#include "ploy/search/state.hpp"

namespace ploy::detail {

struct DomainData;

/// The ids of one kind of item, with their keys, by position.
template <class ItemId>
struct IdList {
    std::vector<ItemId> ids;

    /// Whether the item is at the id's position.
    [[nodiscard]] bool has(ItemId id) const { return id.index() < ids.size() && ids[id.index()] == id; }
    /// The list's own id for the same item, or one that refers to nothing.
    [[nodiscard]] ItemId operator()(ItemId id) const {
        if (has(id)) [[likely]]
            return ids[id.index()];
        if (id.key() == 0) return {};
        const auto found = std::ranges::find(ids, id);
        return found == ids.end() ? ItemId() : *found;
    }
};

struct OwnIds {
    IdList<FactId> fact;
    IdList<ActionId> action;
    IdList<GoalId> goal;
    IdList<SlotId> slot;
    IdList<TargetId> target;
    IdList<ThingTypeId> thing_type;
    /// By fact id.
    std::vector<IdList<EnumValue>> values;
};

/// Fills in the Domain's `own`, and gives their keys to the ids by which its items refer to each other.
void assign_keys(DomainData& domain);

class SearchData;
struct ActionCases;
struct Vocabulary;

struct FactFamily {
    /// It lies in the vocabulary. Null where there is no such family.
    const model::ValueList* list = nullptr;
    bool is_of_thing = false;
};

/// How the fact of one `count(...)` is worked out.
struct CountInfo {
    FactId fact;
    ThingTypeId type;
    /// It reads `it` from the words that follow a State's own.
    Expression condition;
    /// The condition reads more than `it`, so any step can change the count.
    bool reads_state = false;
    /// The type that `self` has in the condition, if it reads a thing's facts by that name.
    ThingTypeId self;
};

struct DomainData {
    model::Agent agent;
    BodyDescription body_description;
    Path path;
    std::vector<FactInfo> facts;
    std::vector<ActionInfo> actions;
    /// By action id. They lie in the vocabulary's copy of the document.
    std::vector<const model::Action*> written_actions;
    std::vector<GoalInfo> goals;
    std::vector<SlotInfo> slots;
    std::vector<TargetInfo> targets;
    std::vector<ThingTypeInfo> thing_types;
    std::vector<std::string> channels;
    /// Each comes after those that it reads.
    std::vector<CountInfo> counts;
    /// Equal for Domains whose thing types and their facts are the same.
    std::uint64_t things_layout = 0;
    /// The words of a State before those of thing types.
    std::size_t agent_words = 0;
    Expression travel_cost;

    NameMap<FactId> fact_ids;
    NameMap<ActionId> action_ids;
    NameMap<GoalId> goal_ids;
    NameMap<ThingTypeId> thing_type_ids;
    // By the names of whole families, such as `crate.take`.
    NameMap<FactFamily> fact_families;
    NameMap<std::vector<ActionId>> action_families;
    NameMap<std::vector<GoalId>> goal_families;
    OwnIds own;
    std::shared_ptr<const Vocabulary> vocabulary;

    /// By fact id, and then for the hidden facts: one for each `perform` goal, which its actions set.
    std::vector<BitField> fields;
    /// The finite range of each of those.
    std::vector<Interval> ranges;
    /// By goal id.
    std::vector<FactId> performed;
    /// Used only within a search: the last target visited plus one, and whether `Query::via` has been used.
    BitField place;
    BitField via_used;
    State initial;

    std::shared_ptr<const SearchData> search_data;
    /// Null unless an action has an index that is a fact.
    std::shared_ptr<const ActionCases> cases;
    bool lazy_tables = false;

    [[nodiscard]] double wait_cost() const { return agent.wait_cost.value_or(1); }
    [[nodiscard]] std::size_t words() const { return initial.words().size(); }
    /// The number of values that a whole fact can take.
    [[nodiscard]] double value_count(FactId fact) const {
        return ranges[fact.index()].high - ranges[fact.index()].low + 1;
    }
};

/// The item of that name, or the members of the family of that name.
template <class ItemId>
[[nodiscard]] std::vector<ItemId> ids_named(const NameMap<ItemId>& ids, const NameMap<std::vector<ItemId>>& families,
                                            std::string_view name) {
    if (const ItemId* id = look_up(ids, name)) return {*id};
    const std::vector<ItemId>* members = look_up(families, name);
    return members ? *members : std::vector<ItemId>();
}

/// What to say of a family's name where one item is wanted. Empty if no item is named as a member of it.
template <class Items>
[[nodiscard]] std::string whole_family_fault(const Items& items, std::string_view name) {
    const std::string start = std::string(name) + '[';
    for (const std::string_view member : names_of(items)) {
        if (member.starts_with(start))
            return text::quote(name) + " is a family; name one of its members, as in " + text::quote(member);
    }
    return {};
}

/// "a bool", "an enum" and so on.
[[nodiscard]] std::string type_phrase(model::FactType type);
/// The value that a literal gives the fact, or why it cannot.
[[nodiscard]] Result<double> value_of(const FactInfo& fact, const model::Literal& literal);

}  // namespace ploy::detail
