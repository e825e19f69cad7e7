#pragma once

#include "ploy/json/load.hpp"
#include "ploy/model/value.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::cli {

/// `status`, `goal`, `cost`, `steps` and `expanded`, with null where there is no goal or no cost. An approximate plan
/// adds `lower_bound`.
[[nodiscard]] Value plan_json(const Domain& domain, const Plan& plan, const Things* things = nullptr);
/// A plan that was found: a line about it, then each run of like steps with its cost and what it changes.
void print_plan(const Domain& domain, const Query& query, const Plan& plan, const std::string& title = "Plan for");
/// Says what is left out of the planning: all things for want of `--in`, or the types that the agent does not know.
void print_notes_on_things(const model::Document& document, const Domain& domain, const Query& query, const Plan& plan);
void print_budget_advice(const Domain& domain, const Query& query, GoalId goal);

/// Warns of each action whose arithmetic went wrong.
void report_faults(const json::SourceMap& source, const Domain& domain, const Query& query, const Plan& plan);

}  // namespace ploy::cli
