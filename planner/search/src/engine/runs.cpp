#include "ploy/search/runs.hpp"

namespace ploy {
namespace {

void extend_runs(std::vector<StepRun>& runs, ActionId action) {
    if (runs.empty() || runs.back().action != action) {
        runs.push_back({action, runs.empty() ? 0 : runs.back().first + runs.back().count});
    }
    ++runs.back().count;
}

}  // namespace

std::vector<StepRun> runs_of(std::span<const ActionId> steps) {
    std::vector<StepRun> runs;
    for (const ActionId action : steps) extend_runs(runs, action);
    return runs;
}

std::vector<StepRun> runs_of(std::span<const Step> steps) {
    std::vector<StepRun> runs;
    for (const Step& step : steps) extend_runs(runs, step.action);
    return runs;
}

std::string describe(const Domain& domain, const StepRun& run) {
    return run.count == 1 ? domain[run.action].name : domain[run.action].name + " ×" + std::to_string(run.count);
}

}  // namespace ploy
