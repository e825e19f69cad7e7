#include "execution/plan_execution.hpp"

#include <algorithm>
#include <utility>

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

PlanExecution::PlanExecution(std::pmr::memory_resource* memory) : steps_(memory) {
    // Room for a long plan, so that few agents ever grow it.
    steps_.reserve(12);
}

void PlanExecution::adopt(std::span<const ActionId> steps, ActionId running) {
    steps_.assign(steps.begin(), steps.end());
    started_ = steps.front() == running;
    unannounced_ = true;
}

void PlanExecution::confirm(bool weighed_waits) {
    set_works(true);
    weighed_waits_ = weighed_waits;
}

void PlanExecution::note_run_started(bool is_first_step) {
    started_ = is_first_step;
    borrowed_ = false;
}

void PlanExecution::note_step_finished() {
    started_ = false;
    steps_.erase(steps_.begin());
}

void PlanExecution::clear() {
    steps_.clear();
    set_works(false);
    started_ = false;
    weighed_waits_ = false;
    unannounced_ = false;
}

Cause PlanExecution::take_cancel_cause() { return std::exchange(cancel_cause_, Cause::replaced); }

void PlanExecution::fields(Archive& archive) {
    archive("steps", steps_);
    archive("works", works_);
    archive("started", started_);
    archive("borrowed", borrowed_);
    archive("weighed_waits", weighed_waits_);
    archive("unannounced", unannounced_);
    archive.choice("cancel_cause", cancel_cause_, {Cause::replaced, Cause::goal_met, Cause::goal_dropped});
    if (!archive.reading()) return;
    steps_.erase(std::ranges::find(steps_, ActionId()), steps_.end());
    started_ = started_ && !empty();
}

}  // namespace ploy::detail
