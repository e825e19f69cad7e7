#pragma once

#include <memory>
#include <vector>

#include "domain/bit_field.hpp"
#include "domain/ids.hpp"
#include "domain/interval.hpp"
#include "domain/names.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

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
