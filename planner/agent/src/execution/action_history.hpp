#pragma once

#include <memory_resource>
#include <utility>
#include <vector>

#include "execution/back_off.hpp"
#include "execution/predictions.hpp"
#include "ploy/search/plan.hpp"
#include "things/setbacks.hpp"

namespace ploy::detail {

/// Why an agent's searches leave an action out.
enum class Exclusion : std::uint8_t {
    none,
    /// By the game.
    disabled,
    backing_off,
    /// Only from the thing that its target now stands for.
    backing_off_from_thing,
    /// A `while` condition cancelled it and is still false, so starting it again would be futile.
    unsustained,
};

/// An overlay's entry, without the code of its rule.
struct OverlayTerm {
    ActionId action;
    bool enabled = true;
    bool ruled = false;
    double scale = 1;
    double extra = 0;

    [[nodiscard]] static OverlayTerm of(const Overlay::Entry& entry) {
        return {entry.action, entry.enabled, entry.rule != nullptr, entry.scale, entry.extra};
    }
    void fields(Archive& archive);
    bool operator==(const OverlayTerm&) const = default;
};

/// What one agent remembers of its actions between their runs: cooldowns, back-offs and the game's changes. It keeps
/// the Overlay through which searches see these. A change of exclusion gets there with the next `update_overlay`.
class ActionHistory {
public:
    explicit ActionHistory(std::pmr::memory_resource* memory);
    void reserve_cooldowns(std::size_t count);

    /// Whether it says no more than having none would.
    [[nodiscard]] bool empty() const;
    [[nodiscard]] const Overlay& overlay() const { return overlay_; }
    [[nodiscard]] Exclusion exclusion(ActionId action) const;
    /// In seconds.
    [[nodiscard]] double cooldown_left(ActionId action) const { return overlay_.wait(action); }
    [[nodiscard]] bool has_rules() const { return !rules_.empty(); }
    [[nodiscard]] const Setbacks& setbacks() const { return setbacks_; }
    [[nodiscard]] Predictions& predictions() { return predictions_; }

    // The game's changes.
    void enable(ActionId action, bool enabled);
    Result<> reweight(ActionId action, double scale, double extra) { return overlay_.reweight(action, scale, extra); }
    void set_rule(const Domain& domain, ActionId action, ActionRule rule);
    /// Code is not saved, so after `fields` has read which actions had rules, this takes them from another agent.
    /// Gives an action for which that has none, or the invalid id.
    ActionId borrow_rules(const Domain& domain, const ActionHistory& lender, const Domain& lenders_domain);

    void start_cooldown(ActionId action, double ready_at, double now);
    /// Follows a step of the agent's clock, and calls `cooled` with each action that is ready again.
    template <class Cooled>
    void count_down(double now, Cooled cooled) {
        // Backwards, since a wait that runs out leaves the list.
        for (std::size_t index = overlay_.waits().size(); index-- > 0;) {
            const ActionId action = overlay_.waits()[index].action;
            start_cooldown(action, record_of(action).ready_at, now);
            if (cooldown_left(action) == 0) cooled(action);
        }
    }

    /// Backs off from the step's thing if it has one, and else from its action.
    void note_failure(const Domain& domain, const Targets& targets, const Failure& failure);
    void note_success(const PlanStep& step);
    /// Counts a finish without the predicted effects, and gives the number in a row.
    int note_fruitless(ActionId action) { return ++record_of(action).tries; }
    void note_unsustained(ActionId action);
    /// True the first time that a search has met a fault in the action.
    bool note_fault(ActionId action);
    /// Follows a change of the thing that a target stands for.
    void note_things(const Domain& domain, const Targets& targets);
    bool begin_new_turns(const Domain& domain, TargetId target) { return setbacks_.begin_new_turns(domain, target); }
    /// Allows again the actions whose back-off is over, or whose `while` conditions hold again. True if there were any.
    bool lift(const Domain& domain, const Targets& targets, StateView state, double now, GoalId working_goal);

    /// Calls `changed` with each action that searches now begin or cease to leave out.
    template <class Changed>
    void update_overlay(Changed changed) {
        if (!std::exchange(overlay_is_behind_, false)) return;
        for (const Record& record : records_) {
            if (!differs_from_overlay(record)) continue;
            overlay_.enable(record.action, record.exclusion() == Exclusion::none);
            changed(record.action);
        }
    }

    /// After reading, call `borrow_rules` and `note_things`. `now` is the agent's time.
    void fields(Archive& archive, double now);

private:
    /// Most actions have none.
    struct Record {
        ActionId action;
        /// 0 once it has cooled.
        double ready_at = 0;
        BackOff back_off;
        /// Finishes in a row without the predicted effects.
        int tries = 0;
        bool disabled = false;
        bool unsustained = false;
        /// A setback bars it.
        bool barred = false;
        bool fault_reported = false;

        [[nodiscard]] bool avoided() const { return back_off.active || unsustained || barred; }
        [[nodiscard]] Exclusion exclusion() const;
        [[nodiscard]] bool empty() const;
        void fields(Archive& archive);
    };
    /// A rule as the game gave it, with the Domain whose states it reads.
    struct Rule {
        ActionId action;
        ActionRule code;
        Domain home;
    };

    [[nodiscard]] const Record* find(ActionId action) const;
    /// Makes the record if there is none. The reference lasts until the next call.
    Record& record_of(ActionId action);
    [[nodiscard]] bool differs_from_overlay(const Record& record) const;

    /// In ascending order of action.
    std::pmr::vector<Record> records_;
    Overlay overlay_;
    bool overlay_is_behind_ = false;
    Setbacks setbacks_;
    Predictions predictions_;
    std::pmr::vector<Rule> rules_;
};

}  // namespace ploy::detail
