#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "engine/planning.hpp"
#include "ploy/search/query.hpp"

namespace ploy::detail {

/// The graph that one query searches: its start, its goal, and the steps out of any state.
/// In the templates, `Words` is the length of a state, or 0 if that is not known when compiling.
class Space {
public:
    explicit Space(std::pmr::memory_resource* memory)
        : start_(memory), kept_bits_(memory), usable_(memory), held_(memory), places_(memory) {}

    Result<> reset(const Domain& domain, const Query& query);

    [[nodiscard]] const Planning& planning() const { return *planning_; }
    [[nodiscard]] const Task& task() const { return *task_; }
    [[nodiscard]] StateView start() const { return start_; }
    [[nodiscard]] std::size_t words() const { return start_.size(); }
    [[nodiscard]] std::span<const Word> usable() const { return usable_; }
    /// No step costs less than this share of what the file says.
    [[nodiscard]] double cost_floor() const { return cost_floor_; }
    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

    [[nodiscard]] bool is_goal(const Word* state) const {
        return task_->goal.holds({state, words()}) && (!via_.valid() || planning_->domain().via_used.code(state) == 1);
    }

    /// Says what the way to a state has cost, before the steps out of it are taken.
    void set_spent(double cost) { spent_ = cost; }

    /// Calls `visit(step)` for each action that applies, with `next` holding the state after it, until it returns
    /// false.
    template <std::size_t Words, class Visit>
    void for_each_step(const Word* state, Word* next, Visit visit) {
        const ActionIndex& index = planning_->index();
        for (std::size_t group = 0; group < usable_.size(); ++group) {
            for (Word left = index.passing(group, usable_[group], state); left != 0; left &= left - 1) {
                Step step{.action = ActionId(group * word_bits + std::countr_zero(left))};
                if (Words == 0 && changes_nothing(state, step.action)) continue;
                if (take<Words>(state, next, step) && !visit(step)) return;
            }
        }
    }

    /// Completes a step whose action has passed the index.
    template <std::size_t Words>
    bool take(const Word* state, Word* next, Step& step) {
        const Shortcut& shortcut = shortcuts_[step.action.index()];
        next[0] = ((state[0] & shortcut.keep) | shortcut.bits) & kept_bits_[0];
        if constexpr (Words != 1) {
            for (std::size_t i = 1; i < (Words > 0 ? Words : words()); ++i) next[i] = state[i];
            for (const WordWrite& write :
                 std::span(planning_->word_writes() + shortcut.first_write, shortcut.write_count)) {
                next[write.word] = ((state[write.word] & write.keep) | write.bits) & kept_bits_[write.word];
            }
        }
        step.cost = shortcut.cost;
        if (shortcut.complete && !has_terms_) [[likely]]
            return true;
        return (shortcut.complete || evaluate_action(state, next, step)) &&
               (!has_terms_ || apply_terms(state, next, step));
    }

private:
    /// Saves copying and hashing a long state only to find that it is the same.
    [[nodiscard]] bool changes_nothing(const Word* state, ActionId action) const {
        const Shortcut& shortcut = shortcuts_[action.index()];
        if (!shortcut.complete || has_terms_) return false;
        Word changed = (((state[0] & shortcut.keep) | shortcut.bits) & kept_bits_[0]) ^ state[0];
        for (const WordWrite& write :
             std::span(planning_->word_writes() + shortcut.first_write, shortcut.write_count)) {
            changed |= (((state[write.word] & write.keep) | write.bits) & kept_bits_[write.word]) ^ state[write.word];
        }
        return changed == 0;
    }

    void choose_task(const Query& query, StateView start);
    void adopt_overlay(const Overlay& overlay);
    void adopt_places(const Query& query);
    bool evaluate_action(const Word* state, Word* next, Step& step);
    bool apply_terms(const Word* state, Word* next, Step& step);
    bool note_fault(ActionId action, const Word* state);

    std::optional<Domain> domain_;
    const Planning* planning_ = nullptr;
    const Shortcut* shortcuts_ = nullptr;
    const Task* task_ = nullptr;
    /// For a query with conditions in place of a goal.
    std::shared_ptr<const Task> own_task_;
    std::pmr::vector<Word> start_;
    std::pmr::vector<Word> kept_bits_;
    std::pmr::vector<Word> usable_;

    /// The query sets terms beyond the file's: held goals, places, changed costs, or an action to use.
    bool has_terms_ = false;
    std::pmr::vector<GoalId> held_;
    std::pmr::vector<Place> places_;
    Point origin_{};
    Overlay overlay_;
    bool has_overlay_costs_ = false;
    double cost_floor_ = 1;
    double spent_ = 0;
    ActionId via_;
    GoalId goal_;
    std::optional<Fault> fault_;
};

}  // namespace ploy::detail
