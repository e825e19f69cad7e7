#pragma once

#include <vector>

#include "engine/planning.hpp"

namespace ploy::detail {

/// The values that each fact could ever take if none were lost: a set for a narrow fact, bounds for any.
class Relaxation {
public:
    Relaxation(const Planning& planning, const Word* start, std::span<const ActionId> actions,
               std::span<const FactId> free = {});

    [[nodiscard]] bool may_hold(const Condition& condition) const;
    [[nodiscard]] bool may_be(FactId fact, double value) const;
    [[nodiscard]] bool may_apply(ActionId action) const { return applies_[action.index()]; }
    [[nodiscard]] const std::vector<Interval>& ranges() const { return ranges_; }

private:
    [[nodiscard]] bool may_hold(const Expression& guard, const Condition& condition) const;
    [[nodiscard]] ValueSet possible(FactId fact, const Condition& condition) const;
    [[nodiscard]] Interval outcome(const Update& update) const;
    void fire(ActionId action);
    void apply(const Update& update, const Condition& condition);
    void widen(FactId fact, Interval values);

    const Planning& planning_;
    const DomainData& domain_;
    std::vector<Interval> ranges_;
    std::vector<ValueSet> codes_;
    std::vector<bool> applies_;
    std::vector<std::uint16_t> widenings_;
    std::vector<FactId> changed_;
};

}  // namespace ploy::detail
