#pragma once

#include <optional>

#include "mind.hpp"
#include "names.hpp"

namespace ploy::detail {

/// Finds the items of one Domain in another. An item is the same if its name is, and the part that brings it.
class Counterparts {
public:
    Counterparts(const Domain& from, const Domain& to)
        : from_(from), to_(to), facts_(to.facts()), actions_(to.actions()), goals_(to.goals()) {}

    [[nodiscard]] FactId operator()(FactId id) const { return match(id, facts_); }
    [[nodiscard]] ActionId operator()(ActionId id) const { return match(id, actions_); }
    [[nodiscard]] GoalId operator()(GoalId id) const { return match(id, goals_); }

    [[nodiscard]] TargetId operator()(TargetId id) const {
        if (!id.valid()) return {};
        const auto slot_name = [](const Domain& domain, SlotId slot) { return slot.valid() ? domain[slot].name : ""; };
        for (std::size_t index = 0; index < to_.targets().size(); ++index) {
            const TargetInfo& target = to_.targets()[index];
            if (target.component == from_[id].component &&
                slot_name(to_, target.slot) == slot_name(from_, from_[id].slot)) {
                return to_.id_of(TargetId(index));
            }
        }
        return {};
    }

    /// Whether a strategy that has started under the old Domain can go on under the new.
    [[nodiscard]] bool keeps(const Run& run) const {
        if (!run.action.valid()) return from_.agent().idle == to_.agent().idle;
        const ActionId action = (*this)(run.action);
        if (!action.valid()) return false;
        const ActionInfo& old = from_[run.action];
        const bool same_target =
            old.target.valid() == to_[action].target.valid() && (*this)(old.target) == to_[action].target;
        return same_target && old.strategy == to_[action].strategy;
    }

private:
    template <class ItemId>
    [[nodiscard]] ItemId match(ItemId id, const Names<ItemId>& names) const {
        if (!id.valid()) return {};
        const ItemId found = names[from_[id].name];
        return found.valid() && part_in(from_, from_[id].slot) == part_in(to_, to_[found].slot) ? to_.id_of(found)
                                                                                                : ItemId();
    }

    const Domain& from_;
    const Domain& to_;
    Names<FactId> facts_;
    Names<ActionId> actions_;
    Names<GoalId> goals_;
};

/// A fact's value as its counterpart in another Domain would hold it: an enum's by name, a number within range.
[[nodiscard]] std::optional<double> convert_value(const FactInfo& from, double value, const FactInfo& to);

/// Makes a rule that was written for one Domain's states work on another's. Facts that are gone read as initial.
[[nodiscard]] ActionRule translate_rule(const GameRule& rule, const Domain& domain);

}  // namespace ploy::detail
