#include "checks/plan_checks.hpp"

namespace ploy::editor {

Result<const Things*> PlanChecks::things_for(const model::Check& check) {
    if (!check.in) return static_cast<const Things*>(nullptr);
    const std::tuple key(*check.in, check.agent.value_or(""), sim::door_states(check.set));
    if (!by_scene_.contains(key)) {
        Result<Things> things = sim::things_at_start(file_, *check.in, library_, std::get<1>(key), std::get<2>(key));
        if (!things) return things.error();
        by_scene_.emplace(key, *std::move(things));
    }
    return &std::as_const(by_scene_).at(key);
}

Result<explain::CheckResult> PlanChecks::run(const model::Check& check, const std::function<bool()>& cancelled) {
    const auto things = things_for(check);
    if (!things) return things.error();
    return explain::run_check(domains_, check, agent_max_nodes, &cancelled, *things);
}

Result<explain::Situation> PlanChecks::situation_of(const model::Check& check) {
    const auto things = things_for(check);
    if (!things) return things.error();
    return explain::situation_of(domains_, check, *things);
}

}  // namespace ploy::editor
