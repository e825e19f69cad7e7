#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "ploy/agent/event.hpp"

namespace ploy::detail {

class Archive;

/// The plan that an agent follows, and how far it has got. Each action gets its thing as it starts: see PlanStep.
class PlanExecution {
public:
    explicit PlanExecution(std::pmr::memory_resource* memory);

    [[nodiscard]] bool empty() const { return steps_.empty(); }
    /// Those that remain, beginning with the one that is running or waiting.
    [[nodiscard]] std::span<const ActionId> steps() const { return steps_; }
    [[nodiscard]] std::span<const ActionId> steps_to_come() const { return steps().subspan(started() ? 1 : 0); }
    /// Whether the running action is the first step.
    [[nodiscard]] bool started() const { return started_; }
    /// That action heads the plan only because it was locked when the goal changed.
    [[nodiscard]] bool borrowed() const { return borrowed_; }
    /// Whether it reached its goal when it was last checked.
    [[nodiscard]] bool works() const { return works_; }
    /// An action that could serve the goal was cooling when it was chosen, so the choice ages.
    [[nodiscard]] bool weighed_waits() const { return weighed_waits_; }
    /// Whether it is new, and has had no `plan` event.
    [[nodiscard]] bool unannounced() const { return unannounced_; }

    /// `running` is the running action, if any.
    void adopt(std::span<const ActionId> steps, ActionId running);
    /// A search has found none better.
    void confirm(bool weighed_waits);
    void set_works(bool works) { works_ = works; }
    void set_borrowed(bool borrowed) { borrowed_ = borrowed; }
    void note_announced() { unannounced_ = false; }
    /// Another action has started, which is the first step or has nothing to do with the plan.
    void note_run_started(bool is_first_step);
    void note_step_finished();
    void keep_only_first_step() { steps_.resize(1); }
    void clear();

    /// The goal was given up, and this is the cause for cancelling its action.
    void set_cancel_cause(Cause cause) { cancel_cause_ = cause; }
    /// That cause, once, and otherwise `replaced`.
    Cause take_cancel_cause();

    /// What is left of a plan that has lost a step keeps the running action going until a search has answered.
    void fields(Archive& archive);

private:
    bool works_ = false;
    bool started_ = false;
    bool borrowed_ = false;
    bool weighed_waits_ = false;
    bool unannounced_ = false;
    Cause cancel_cause_ = Cause::replaced;
    std::pmr::vector<ActionId> steps_;
};

}  // namespace ploy::detail
