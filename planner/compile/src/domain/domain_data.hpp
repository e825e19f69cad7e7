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
    /// By fact id.
    std::vector<IdList<EnumValue>> values;
};

/// Fills in the Domain's `own`, and gives their keys to the ids by which its items refer to each other.
void assign_keys(DomainData& domain);

class SearchData;
struct Vocabulary;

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
    Expression travel_cost;

    NameMap<FactId> fact_ids;
    NameMap<ActionId> action_ids;
    NameMap<GoalId> goal_ids;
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
    bool lazy_tables = false;

    [[nodiscard]] double wait_cost() const { return agent.wait_cost.value_or(1); }
    [[nodiscard]] std::size_t words() const { return initial.words().size(); }
    /// The number of values that a whole fact can take.
    [[nodiscard]] double value_count(FactId fact) const {
        return ranges[fact.index()].high - ranges[fact.index()].low + 1;
    }
};

/// "a bool", "an enum" and so on.
[[nodiscard]] std::string type_phrase(model::FactType type);
/// The value that a literal gives the fact, or why it cannot.
[[nodiscard]] Result<double> value_of(const FactInfo& fact, const model::Literal& literal);

}  // namespace ploy::detail
