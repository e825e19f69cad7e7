#include <benchmark/benchmark.h>

#include <cstdlib>
#include <iostream>
#include <memory>

#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/search.hpp"
#include "support/oracle.hpp"
#include "support/puzzles.hpp"
#include "support/random_domain.hpp"

namespace ploy::test {
namespace {

struct PlanningCase {
    Domain domain;
    State start;
    GoalId goal;

    [[nodiscard]] Query query() const { return {.start = start, .goal = goal}; }
};

using PlanningCases = std::vector<PlanningCase>;

void time_planner(benchmark::State& timer, const PlanningCases& cases) {
    for (const PlanningCase& one : cases) one.domain.prepare();
    Search search;
    for ([[maybe_unused]] auto iteration : timer) {
        for (const PlanningCase& one : cases) {
            search.start(one.domain, one.query());
            search.run();
            benchmark::DoNotOptimize(search.plan().cost);
        }
    }
}

void time_oracle(benchmark::State& timer, const PlanningCases& cases) {
    for ([[maybe_unused]] auto iteration : timer) {
        for (const PlanningCase& one : cases) benchmark::DoNotOptimize(Oracle(one.domain, one.query()).cheapest());
    }
}

/// One iteration answers every case, on each side.
template <class MakeCases>
void add_planning_pair(const std::string& name, const MakeCases& make_cases) {
    for (const auto& [side, time] : {std::pair("plan/ploy/", &time_planner), std::pair("plan/oracle/", &time_oracle)}) {
        benchmark::RegisterBenchmark((side + name).c_str(), [time = time, make_cases](benchmark::State& timer) {
            time(timer, make_cases());
        })->Unit(benchmark::kMicrosecond);
    }
}

PlanningCases delivery_cases() {
    const Domain domain = compile(deliveries(5, 2, 4, 0)).value();
    return {{domain, domain.initial_state(), GoalId(0)}};
}

PlanningCases mixed_cases() {
    PlanningCases cases;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        RandomDomain random(seed);
        const Domain domain = compile(random.document()).value();
        for (std::size_t goal = 0; goal < 3; ++goal) cases.push_back({domain, random.state(domain), GoalId(goal)});
    }
    return cases;
}

/// Four tanks, with every amount a whole number of `unit`s: the same search in ints and in decimals.
void time_tanks(benchmark::State& timer, model::FactType type, const std::string& unit) {
    const auto amount = [&](int units) { return std::to_string(units) + unit; };
    model::Document document;
    const auto name = [](int tank) { return "tank" + std::to_string(tank % 4); };
    for (int i = 0; i < 4; ++i) {
        document.facts.push_back({.name = name(i), .type = type, .min = 0});
        document.actions.push_back({.name = "fill " + name(i), .effects = {name(i) + " += " + amount(3 + 2 * i)}});
        document.actions.push_back(
            {.name = "pour " + name(i), .effects = {name(i) + " -= " + amount(2), name(i + 1) + " += " + amount(2)}});
    }
    document.goals.push_back(
        {.name = "mix", .conditions = {"tank0 + tank1 == " + amount(23), "tank2 * 2 - tank3 == " + amount(31)}});
    const Domain domain = compile(document).value();
    Search search;
    for ([[maybe_unused]] auto iteration : timer) {
        search.start(domain, {.goal = GoalId(0)});
        search.run();
    }
    timer.counters["expanded"] = static_cast<double>(search.plan().expanded);
}

/// A pair for each check that names or expects a goal.
void add_checks_of(const char* path) {
    const json::File file = json::read_file(path);
    const Validation valid = validate(file.document);
    if (has_errors(file.diagnostics) || valid.domains.empty()) {
        std::cerr << path << " has mistakes; run `ploy check` on it\n";
        return;
    }
    for (const model::Check& check : file.document.checks) {
        const auto goal = check.goal || !check.expect ? check.goal : check.expect->goal;
        const Domain& domain = *std::ranges::find_if(
            valid.domains, [&](const Domain& one) { return !check.agent || one.agent().name == check.agent; });
        if (!goal || !domain.find_goal(*goal)) continue;
        PlanningCase one{domain, domain.initial_state(), domain.find_goal(*goal).value()};
        for (const model::Assignment& assignment : check.set) domain.set(one.start, assignment);
        add_planning_pair("file/" + check.name, [one] { return PlanningCases{one}; });
    }
}

void time_loading(benchmark::State& timer) {
    const model::Document document = deliveries(static_cast<int>(timer.range(0)), 2, 5, 0);
    for ([[maybe_unused]] auto iteration : timer) benchmark::DoNotOptimize(compile(document));
    timer.counters["actions"] = static_cast<double>(document.actions.size());
}

[[maybe_unused]] const bool planning_registered = [] {
    add_planning_pair("deliveries", &delivery_cases);
    add_planning_pair("mixed", &mixed_cases);
    if (const char* path = std::getenv("PLOY_PLAN_FILE")) add_checks_of(path);
    benchmark::RegisterBenchmark("tanks/ints", time_tanks, model::FactType::integer, "")->Unit(benchmark::kMicrosecond);
    benchmark::RegisterBenchmark("tanks/decimals", time_tanks, model::FactType::real, "e-1")
        ->Unit(benchmark::kMicrosecond);
    benchmark::RegisterBenchmark("compile", time_loading)->Arg(10)->Arg(100)->Unit(benchmark::kMicrosecond);
    return true;
}();

}  // namespace
}  // namespace ploy::test
