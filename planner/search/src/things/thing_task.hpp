#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/task.hpp"
#include "things/plain_action.hpp"

namespace ploy::detail {

/// A thing's action, with the part that depends only on the thing set apart. Bits are those of the type's words.
struct ThingOperator {
    ActionId action;
    std::vector<const FactTest*> tests;
    std::vector<const Expression*> guards;
    std::vector<const ComputedEffect*> updates;
    /// Null if the cost also reads the agent.
    const Expression* cost = nullptr;
    /// What the rest of the action reads of the thing. Things that agree on these do the same for the agent.
    std::vector<Word> shared_bits;
    std::vector<Word> written_bits;
    /// Set if all that it does for a plan is to change this fact of its thing, as replanting does.
    FactId only_change;
};

/// A fact whose changes a search may be able to forget, as it can that a mine has less ore: the thing as it was then
/// offers at least as much as it does now.
struct Stock {
    FactId fact;
    /// No change that an action makes to it allows anything, or makes anything cheaper.
    bool runs_down = false;
    /// It is read only by conditions on it alone. Where those all hold already, nothing is gained by changing it.
    bool is_only_tested = false;
    /// Every action that changes it gives it the same value.
    bool has_one_change = false;
};

struct TypeTask {
    std::vector<ThingOperator> operators;
    std::vector<Stock> stocks;
    /// For each of the type's facts, the ways in which a change could allow a plan or make one cheaper.
    std::vector<Directions> helpful;
    /// For each action that does more than change its thing, its tests on facts that no action changes.
    std::vector<std::vector<FactTest>> fixed_tests;
    /// A `count` reads such things, so changing one may be an end in itself.
    bool is_counted = false;

    /// False for a thing that no plan can gain from, whatever is done to it. `words` are the thing's own.
    [[nodiscard]] bool can_serve(const Word* words) const {
        const auto passes = [words](const FactTest& test) { return test.passes(words); };
        return is_counted ||
               std::ranges::any_of(fixed_tests, [&](const auto& tests) { return std::ranges::all_of(tests, passes); });
    }
};

/// What a search among things needs to know of a task, whatever things there are.
struct ThingTask {
    /// By thing type.
    std::vector<TypeTask> types;
    /// By action. Empty if the Domain has no thing types.
    std::vector<std::unique_ptr<const PlainAction>> plain_actions;
};

/// `has_rules` says that the game's code may read any fact of a thing.
[[nodiscard]] ThingTask make_thing_task(const SearchData& search_data, const Task& task, bool has_rules);

}  // namespace ploy::detail
