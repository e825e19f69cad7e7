#include "goals/refinement.hpp"

#include <algorithm>

#include "goals/plan_choice.hpp"

namespace ploy::detail {
namespace {

bool remove_first(std::pmr::vector<ThingAction>& steps, const ThingAction& action) {
    const auto found = std::ranges::find(steps, action);
    if (found == steps.end()) return false;
    steps.erase(found);
    return true;
}

}  // namespace

void Refinement::begin(const Situation& agent, Workspace& workspace, Query present, bool after_run) {
    if (after_run) agent.project_run(present, workspace.before);
    search_ = workspace.pool().take();
    search_->search().start(agent.domain(), present);
    search_->pause(present, {}, 0);
    if (after_run) search_->progress().first = agent.channel.planned();
}

bool Refinement::has_news() const {
    const Plan& plan = search_->search().plan();
    return search_->search().finished() || (plan.reaches_goal() && plan.cost < search_->progress().offered);
}

Refinement::Outcome Refinement::offer(const Situation& agent, Workspace& workspace, const Query& present,
                                      std::span<const ThingAction> current, bool must_follow_run) {
    const Plan& plan = search_->search().plan();
    PendingSearch::Progress& progress = search_->progress();
    const bool finished = search_->search().finished();
    auto& steps = workspace.steps;
    steps.clear();
    if (!plan.reaches_goal()) return finished ? Outcome::exhausted : Outcome::searching;
    progress.offered = plan.cost;

    if (progress.first.action.valid()) steps.push_back(progress.first);
    for (const Step& step : plan.steps) steps.push_back({step.action, step.thing});
    bool fits = true;
    for (const ThingAction& taken : progress.taken) fits = remove_first(steps, taken) && fits;
    const ThingAction run = agent.channel.planned();
    const bool starts_with_run = !run.action.valid() || (!steps.empty() && steps.front() == run);
    std::optional<double> cost =
        starts_with_run || !must_follow_run ? agent.price(workspace, present, steps) : std::nullopt;
    if (!starts_with_run) {
        // The running action is dropped only if that is cheaper than finishing it first.
        auto& finishing = workspace.rival;
        finishing.assign(steps.begin(), steps.end());
        remove_first(finishing, run);
        finishing.insert(finishing.begin(), run);
        const std::optional<double> other = agent.price(workspace, present, finishing);
        if (other && !(cost && is_cheaper(*cost, *other))) {
            steps.assign(finishing.begin(), finishing.end());
            cost = other;
        }
    }
    const std::optional<double> now = agent.price(workspace, present, current);
    if (!cost || (now && !is_cheaper(*cost, *now))) steps.clear();
    if (!finished) return Outcome::searching;
    if (!progress.taken.empty() && !(fits && cost)) return Outcome::overtaken;
    return plan.status == PlanStatus::found && cost ? Outcome::proved : Outcome::exhausted;
}

void Refinement::fields(Archive& archive, std::pmr::memory_resource* memory) {
    if (archive.reading() || search_) archive.field("refinement", [&] { search_.ensure(memory).fields(archive); });
}

void Refinement::repeat(const Situation& agent) {
    if (search_) search_->repeat(agent.domain(), agent.history.or_empty().overlay(), agent.shared.options.max_nodes);
}

}  // namespace ploy::detail
