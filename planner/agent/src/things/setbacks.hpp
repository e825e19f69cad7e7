#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "execution/back_off.hpp"
#include "things/targets.hpp"

namespace ploy::detail {

enum class Blame : std::uint8_t {
    thing,
    /// It has failed on so many things in a row that the action may be at fault as well.
    action_too,
};

/// Failures that count against one thing, so that a locked door does not keep an agent from the others.
class Setbacks {
public:
    /// An action's failures in a row at one thing.
    struct Entry {
        PlanStep step;
        BackOff back_off;
        /// The action has not worked on anything since, and other things may not have had their turn.
        bool had_turn = false;

        /// Whether it keeps its action from being planned: that action's target now stands for its thing.
        [[nodiscard]] bool bars(const Domain& domain, const Targets& targets) const {
            return back_off.active && !step.chosen && targets.given(domain[step.action].target).thing == step.thing;
        }
        void fields(Archive& archive);
    };

    explicit Setbacks(std::pmr::memory_resource* memory) : entries_(memory) {}

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// Whether the agent would rather have another thing for the target.
    [[nodiscard]] bool passes_over(const Domain& domain, TargetId target, Thing thing) const;
    [[nodiscard]] bool passes_over_any(const Domain& domain, TargetId target) const;

    /// Adds the steps on chosen things that it is backing off from.
    template <class Steps>
    void list_avoided(Steps& steps) const {
        for (const Entry& entry : entries_) {
            if (entry.back_off.active && entry.step.chosen) steps.push_back(entry.step.planned());
        }
    }
    [[nodiscard]] std::ptrdiff_t avoided_count() const {
        return std::ranges::count_if(entries_,
                                     [](const Entry& entry) { return entry.back_off.active && entry.step.chosen; });
    }

    [[nodiscard]] Blame note_failure(const Failure& failure);
    void note_success(const PlanStep& step);
    /// Ends the back-offs that are over, and is true if there were any.
    bool lift(double now, GoalId working_goal);
    /// For when every thing has had its turn. False if that changes nothing.
    bool begin_new_turns(const Domain& domain, TargetId target);

    void fields(Archive& archive);

private:
    Entry& entry_for(const PlanStep& step);

    /// In ascending order of thing.
    std::pmr::vector<Entry> entries_;
};

}  // namespace ploy::detail
