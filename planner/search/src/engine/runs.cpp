#include "ploy/search/runs.hpp"

namespace ploy {
namespace {

void extend_runs(std::vector<StepRun>& runs, ActionId action, Thing thing) {
    if (runs.empty() || runs.back().action != action || runs.back().thing != thing) {
        runs.push_back({action, runs.empty() ? 0 : runs.back().first + runs.back().count, 0, thing});
    }
    ++runs.back().count;
}

}  // namespace

std::vector<StepRun> runs_of(std::span<const ActionId> steps, std::span<const Thing> things) {
    std::vector<StepRun> runs;
    for (std::size_t i = 0; i < steps.size(); ++i)
        extend_runs(runs, steps[i], i < things.size() ? things[i] : Thing::none);
    return runs;
}

std::vector<StepRun> runs_of(std::span<const Step> steps) {
    std::vector<StepRun> runs;
    for (const Step& step : steps) extend_runs(runs, step.action, step.thing);
    return runs;
}

std::string describe(const Domain& domain, const StepRun& run, const Things* things) {
    std::string words = name_of(domain, things, ThingAction{run.action, run.thing});
    if (things && things->contains(run.thing) && !domain[run.action].thing_type.valid())
        words += " at " + things->name(run.thing);
    return run.count == 1 ? words : words + " ×" + std::to_string(run.count);
}

}  // namespace ploy
