#pragma once

#include <algorithm>
#include <vector>

#include "engine/operator.hpp"

namespace ploy::detail {

class SearchData;

/// A planning task: a goal, with only the actions and facts that are relevant to it. Dropping any other action from a
/// plan leaves a plan that costs no more.
struct Task {
    Condition goal;
    /// Nearest to the goal first.
    std::vector<ActionId> actions;
    std::vector<FactId> facts;
    /// The same, as a bit for each action and as the bits of a state.
    std::vector<Word> action_bits;
    std::vector<Word> state_bits;
    /// The actions of things, which are not among `actions`, in ascending order.
    std::vector<ActionId> thing_actions;
    /// Unbounded counters whose limits it ignores. Those matter only near overflow.
    std::vector<FactId> open_counters;
    /// Its actions work out a number.
    bool has_counters = false;
    /// Most of what changes is numbers, with far more combinations than tables could hold. It gets none.
    bool mostly_counts = false;
    /// Each of its actions is described fully by its PackedAction.
    bool is_packed = false;

    [[nodiscard]] bool has(ActionId action) const {
        return has_bit(action_bits, action.index()) || std::ranges::binary_search(thing_actions, action);
    }
};

[[nodiscard]] Task make_task(const SearchData& search_data, Condition goal);

}  // namespace ploy::detail
