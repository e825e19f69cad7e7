#pragma once

#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "domain/domain_data.hpp"
#include "engine/effort.hpp"
#include "engine/inlining.hpp"
#include "engine/search_data.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

/// The graph that one query searches: its start, its goal, and the steps out of any state.
/// In the templates, `Words` is the length of a state, or 0 if that is not known when compiling. `Packed` says that no
/// step needs more than its PackedAction.
class StateSpace {
public:
    explicit StateSpace(std::pmr::memory_resource* memory)
        : start_(memory), kept_bits_(memory), usable_(memory), held_(memory), places_(memory) {}

    /// Returns what is wrong with the query, or null.
    [[nodiscard]] const char* reset(const Domain& domain, const Query& query);

    [[nodiscard]] const SearchData& search_data() const { return *search_data_; }
    [[nodiscard]] const Task& task() const { return *task_; }
    /// The task, or the whole Domain where the query needs what the task has dropped.
    [[nodiscard]] const Task& scope() const { return *scope_; }
    [[nodiscard]] std::size_t action_count() const { return scope_->actions.size(); }
    /// Refers to nothing for a query with conditions.
    [[nodiscard]] GoalId goal() const { return goal_; }
    [[nodiscard]] std::span<const GoalId> held() const { return held_; }
    [[nodiscard]] ActionId via() const { return via_; }
    [[nodiscard]] const Overlay::Entry* overlay_entry(ActionId action) const {
        return has_overlay_costs_ ? overlay_.find(action) : nullptr;
    }
    [[nodiscard]] StateView start() const { return start_; }
    [[nodiscard]] std::size_t words() const { return start_.size(); }
    [[nodiscard]] std::span<const Word> usable() const { return usable_; }
    /// The overlay's smallest cost scale, at most 1. Multiplying estimates by it keeps them admissible.
    [[nodiscard]] double cost_floor() const { return cost_floor_; }
    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }

    [[nodiscard]] bool awaits_via(const Word* state) const {
        return via_.valid() && search_data_->domain().via_used.code(state) == 0;
    }
    [[nodiscard]] bool is_goal(const Word* state) {
        effort_ += 5 + 15 * task_->goal.guards.size();
        return meets_goal(state);
    }
    [[nodiscard]] bool meets_goal(const Word* state) const {
        return task_->goal.holds({state, words()}) && !awaits_via(state);
    }

    // A place is 0 for the query's origin, and else a target's position plus one.
    [[nodiscard]] bool travels() const { return !places_.empty(); }
    /// Null if the action's target is unknown or it has none.
    [[nodiscard]] const Place* place(ActionId action) const;
    [[nodiscard]] Word place_in(const Word* state) const { return search_data_->domain().place.code(state); }
    [[nodiscard]] Word place_after(ActionId action, Word before) const {
        return travels() && place(action) ? search_data_->domain().actions[action.index()].target.index() + 1 : before;
    }
    /// Whether the place has a position.
    [[nodiscard]] bool is_somewhere(Word place) const {
        return place == 0 || (place <= places_.size() && places_[place - 1].status == Place::Status::at_position);
    }
    [[nodiscard]] double distance(Word from, Word to) const;

    /// The work that it has done since the last call.
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }

    /// As `take`, for any action. `spent` is the cost of the steps before it.
    bool try_step(const Word* state, double spent, Word* next, Step& step) {
        const Operator& op = (*search_data_)[step.action];
        effort_ += 15 + words() + 2 * op.condition.tests.size();
        spent_ = spent;
        step = {.action = step.action};
        return has_bit(usable_, step.action.index()) && op.condition.passes_tests(state) && take<0>(state, next, step);
    }

    /// Sets the path cost (g) of the state about to be expanded, which shortens waits for cooldowns.
    void set_spent(double cost) { spent_ = cost; }

    /// Returns `run.operator()<Words, Packed>()` for the narrowest that suit this query.
    template <class Run>
    [[nodiscard]] PLOY_ALWAYS_INLINE auto specialise(Run run) const {
        const bool is_packed = scope_->is_packed && !has_query_rules_;
        if (words() == 1) return is_packed ? run.template operator()<1, true>() : run.template operator()<1, false>();
        if (words() == 2) return is_packed ? run.template operator()<2, true>() : run.template operator()<2, false>();
        return run.template operator()<0, false>();
    }

    /// Calls `visit(step)` for each action that applies, with `next` holding the state after it, until it returns
    /// false. It may leave out steps that change nothing.
    template <std::size_t Words, bool Packed = false, class Visit>
    PLOY_ALWAYS_INLINE void for_each_step(const Word* state, Word* next, Visit visit) {
        const ActionIndex& index = search_data_->index();
        effort_ += index.effort();
        const std::span<const Word> usable = usable_;
        for (std::size_t group = 0; group < usable.size(); ++group) {
            for (Word left = index.passing(group, usable[group], state); left != 0; left &= left - 1) {
                Step step{.action = ActionId(group * word_bits + std::countr_zero(left))};
                if (Words == 0 && changes_nothing(state, step.action)) continue;
                if (take<Words, Packed>(state, next, step) && differ<Words>(state, next) && !visit(step)) return;
            }
        }
    }

    /// Applies an action that has passed the ActionIndex: writes `next` and the step's cost. False if it does not
    /// apply.
    template <std::size_t Words, bool Packed = false>
    PLOY_ALWAYS_INLINE bool take(const Word* state, Word* next, Step& step) {
        const PackedAction& packed = packed_actions_[step.action.index()];
        next[0] = ((state[0] & packed.keep) | packed.bits) & kept_bits_[0];
        if constexpr (Words != 1) {
            for (std::size_t i = 1; i < (Words > 0 ? Words : words()); ++i) next[i] = state[i];
            for (const WordWrite& write :
                 std::span(search_data_->word_writes() + packed.first_write, packed.write_count)) {
                next[write.word] = ((state[write.word] & write.keep) | write.bits) & kept_bits_[write.word];
            }
        }
        step.cost = packed.cost;
        if (Packed || (packed.complete && !has_query_rules_)) [[likely]]
            return true;
        return (packed.complete || evaluate_action(state, next, step)) &&
               (!has_query_rules_ || apply_query_rules(state, next, step));
    }

private:
    /// True for states of unknown length, which `changes_nothing` is for.
    template <std::size_t Words>
    [[nodiscard]] PLOY_ALWAYS_INLINE static bool differ(const Word* state, const Word* next) {
        Word changed = Words == 0 ? 1 : 0;
        if constexpr (Words > 0) {
            for (std::size_t i = 0; i < Words; ++i) changed |= state[i] ^ next[i];
        }
        return changed != 0;
    }
    /// Saves copying and hashing a long state only to find that it is the same.
    [[nodiscard]] bool changes_nothing(const Word* state, ActionId action) const {
        const PackedAction& packed = packed_actions_[action.index()];
        if (!packed.complete || has_query_rules_) return false;
        Word changed = (((state[0] & packed.keep) | packed.bits) & kept_bits_[0]) ^ state[0];
        for (const WordWrite& write : std::span(search_data_->word_writes() + packed.first_write, packed.write_count)) {
            changed |= (((state[write.word] & write.keep) | write.bits) & kept_bits_[write.word]) ^ state[write.word];
        }
        return changed == 0;
    }

    void adopt_start(StateView start);
    void adopt_rules(const Query& query);
    void adopt_overlay(const Overlay& overlay);
    void adopt_places(const Query& query);
    double evaluate(const Expression& expression, const Word* state);
    bool evaluate_action(const Word* state, Word* next, Step& step);
    bool apply_query_rules(const Word* state, Word* next, Step& step);
    [[nodiscard]] const Point& position_of(Word place) const {
        return place == 0 ? origin_ : places_[place - 1].position;
    }
    bool note_fault(ActionId action, const Word* state);

    std::optional<Domain> domain_;
    const SearchData* search_data_ = nullptr;
    const PackedAction* packed_actions_ = nullptr;
    const Task* task_ = nullptr;
    const Task* scope_ = nullptr;
    /// For a query with conditions in place of a goal.
    std::shared_ptr<const Task> own_task_;
    std::pmr::vector<Word> start_;
    std::pmr::vector<Word> kept_bits_;
    std::pmr::vector<Word> usable_;

    /// The query adds rules to the file's: held goals, places, changed costs, or an action that must be used.
    bool has_query_rules_ = false;
    std::pmr::vector<GoalId> held_;
    std::pmr::vector<Place> places_;
    Point origin_{};
    Distances distances_;
    Overlay overlay_;
    bool has_overlay_costs_ = false;
    double cost_floor_ = 1;
    double spent_ = 0;
    ActionId via_;
    GoalId goal_;
    std::optional<Fault> fault_;
    Effort effort_ = 0;
};

/// What a unit of cost takes off a wait. Just under 1, or a needless step would be free while there is a wait to fill.
inline constexpr double wait_credit = 1 - 0x1p-20;

// Each of these adds to the cost in `step`. `spent` is the cost of the steps before it. A failed Attempt has no
// `culprit` if the game, and not the file, forbade the step.

/// The overlay's costs, and waiting.
[[nodiscard]] Attempt add_overlay_costs(const DomainData& domain, const Overlay* overlay, StateView before,
                                        double spent, Step& step);
[[nodiscard]] Attempt add_travel(const DomainData& domain, double distance, StateView before, Step& step);
/// Both. It moves `position` to the action's target.
[[nodiscard]] Attempt add_query_costs(const DomainData& domain, const Overlay* overlay, std::span<const Place> places,
                                      const Distances& distances, StateView before, double spent, Point& position,
                                      Step& step);

[[nodiscard]] const Distances& distances_of(const Query& query);
/// What is wrong with the query, or null.
[[nodiscard]] const char* query_fault(const Domain& domain, const Query& query);
/// Whether the query can depend on facts or actions that its task has dropped.
[[nodiscard]] bool needs_whole_domain(const DomainData& domain, const Task& task, const Query& query, StateView start);

/// The place of an action's target, or null if it has none or it is unknown.
[[nodiscard]] const Place* place_of(const DomainData& domain, std::span<const Place> places, ActionId action);

}  // namespace ploy::detail
