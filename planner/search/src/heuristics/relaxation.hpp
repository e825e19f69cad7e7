#pragma once

#include <vector>

#include "engine/search_data.hpp"

namespace ploy::detail {

/// The delete relaxation: the values that each fact could take if none were ever lost, as a set for a narrow fact and
/// as bounds for any. It includes every reachable value, so as a test for dead ends it is admissible.
class Relaxation {
public:
    Relaxation(const SearchData& search_data, const Word* start, std::span<const ActionId> actions,
               std::span<const FactId> free = {});

    [[nodiscard]] bool may_hold(const Condition& condition) const;
    [[nodiscard]] bool may_apply(ActionId action) const { return applies_[action.index()]; }
    [[nodiscard]] const std::vector<Interval>& ranges() const { return ranges_; }

private:
    [[nodiscard]] bool may_hold(const Expression& guard, const Condition& condition) const;
    [[nodiscard]] ValueSet possible(FactId fact, const Condition& condition) const;
    [[nodiscard]] Interval outcome(const ComputedEffect& update) const;
    void fire(ActionId action);
    void apply(const ComputedEffect& update, const Condition& condition);
    void widen(FactId fact, Interval values);

    const SearchData& search_data_;
    const DomainData& domain_;
    std::vector<Interval> ranges_;
    std::vector<ValueSet> codes_;
    std::vector<bool> applies_;
    std::vector<std::uint16_t> widenings_;
    std::vector<FactId> changed_;
};

}  // namespace ploy::detail
