#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "ploy/agent/detail/archive.hpp"
#include "ploy/agent/event.hpp"

namespace ploy::detail {

/// The plan that an agent follows, and how far it has got. Each action gets its thing as it starts: see PlanStep.
class PlanExecution {
public:
    explicit PlanExecution(std::pmr::memory_resource* memory) : steps_(memory) {
        // Room for a long plan, so that few agents ever grow it.
        steps_.reserve(12);
    }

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
    [[nodiscard]] bool approximate() const { return approximate_; }
    /// Whether it is new, and has had no `plan` event.
    [[nodiscard]] bool unannounced() const { return unannounced_; }

    /// `running` is the running action, if any.
    void adopt(std::span<const ActionId> steps, ActionId running) {
        steps_.assign(steps.begin(), steps.end());
        started_ = steps.front() == running;
        unannounced_ = true;
    }
    /// A search has found none better.
    void confirm(bool weighed_waits, bool approximate) {
        approximate_ = approximate;
        set_works(true);
        weighed_waits_ = weighed_waits;
    }
    void set_works(bool works) { works_ = works; }
    void set_borrowed(bool borrowed) { borrowed_ = borrowed; }
    void note_announced() { unannounced_ = false; }
    /// Another action has started, which is the first step or has nothing to do with the plan.
    void note_run_started(bool is_first_step) {
        started_ = is_first_step;
        borrowed_ = false;
    }
    void note_step_finished() {
        started_ = false;
        steps_.erase(steps_.begin());
    }
    void keep_only_first_step() { steps_.resize(1); }
    void clear() {
        steps_.clear();
        set_works(false);
        started_ = false;
        weighed_waits_ = false;
        approximate_ = false;
        unannounced_ = false;
    }

    /// The goal was given up, and this is the cause for cancelling its action.
    void set_cancel_cause(Cause cause) { cancel_cause_ = cause; }
    /// That cause, once, and otherwise `replaced`.
    Cause take_cancel_cause() { return std::exchange(cancel_cause_, Cause::replaced); }

    /// What is left of a plan that has lost a step keeps the running action going until a search has answered.
    void fields(Archive& archive) {
        archive("steps", steps_);
        archive("works", works_);
        archive("started", started_);
        archive("borrowed", borrowed_);
        archive("weighed_waits", weighed_waits_);
        if (archive.reading() || approximate_) archive("approximate", approximate_);
        archive("unannounced", unannounced_);
        archive.choice("cancel_cause", cancel_cause_, {Cause::replaced, Cause::goal_met, Cause::goal_dropped});
        if (!archive.reading()) return;
        steps_.erase(std::ranges::find(steps_, ActionId()), steps_.end());
        started_ = started_ && !empty();
    }

private:
    bool works_ = false;
    bool started_ = false;
    bool borrowed_ = false;
    bool weighed_waits_ = false;
    bool approximate_ = false;
    bool unannounced_ = false;
    Cause cancel_cause_ = Cause::replaced;
    std::pmr::vector<ActionId> steps_;
};

}  // namespace ploy::detail
