// Searches among more and more things at one density. An iteration plans once from each of the same number of places.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "ploy/json/load.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/search.hpp"

namespace ploy::test {
namespace {

constexpr std::string_view bakery_file = R"({"ploy": 1,
    "facts": [{"name": "grain", "type": "int", "min": 0, "max": 2}, {"name": "flour", "type": "int", "min": 0, "max": 2},
              {"name": "water", "type": "int", "min": 0, "max": 2}, {"name": "loaves", "type": "int", "min": 0, "max": 2},
              {"name": "sold", "type": "int", "min": 0, "max": 2}],
    "goals": [{"name": "2_steps", "conditions": ["flour >= 1"]}, {"name": "5_steps", "conditions": ["sold >= 1"]},
              {"name": "10_steps", "conditions": ["sold >= 2"]}],
    "thing_types": [
        {"name": "field", "facts": [{"name": "level", "type": "int", "min": 0, "max": 4}],
         "actions": [{"name": "reap", "cost": 3, "effects": ["self.level -= 1", "grain += 1"]}]},
        {"name": "well", "facts": [{"name": "level", "type": "int", "min": 0, "max": 4}],
         "actions": [{"name": "draw", "effects": ["self.level -= 1", "water += 1"]}]},
        {"name": "mill", "facts": [{"name": "level", "type": "int", "min": 0, "max": 4}],
         "actions": [{"name": "grind", "cost": "6 - self.level", "effects": ["grain -= 1", "flour += 1"]}]},
        {"name": "oven", "facts": [{"name": "level", "type": "int", "min": 0, "max": 4}],
         "actions": [{"name": "bake", "cost": "8 - self.level", "effects": ["flour -= 1", "water -= 1", "loaves += 1"]}]},
        {"name": "stall", "facts": [{"name": "level", "type": "int", "min": 0, "max": 4}],
         "actions": [{"name": "sell", "effects": ["self.level -= 1", "loaves -= 1", "sold += 1"]}]}]})";

void time_among_things(benchmark::State& timer, const char* goal) {
    constexpr double area_for_each = 40;
    const Domain domain = compile(json::read_text(std::string(bakery_file)).document).value();
    const auto count = static_cast<std::uint64_t>(timer.range(0));
    const double side = std::sqrt(area_for_each * static_cast<double>(count));
    std::mt19937_64 random(count);
    const auto anywhere = [&] {
        const double x = side * static_cast<double>(random() >> 11U) * 0x1p-53;
        return Point{x, side * static_cast<double>(random() >> 11U) * 0x1p-53, 0};
    };
    Things things(domain);
    for (std::uint64_t i = 0; i < count; ++i) {
        things.add(Thing{i}, domain.thing_types()[i % domain.thing_types().size()].name, anywhere());
        things.set(Thing{i}, {"level", static_cast<double>(random() % 5)});
    }
    std::array<Point, 50> origins{};
    std::ranges::generate(origins, anywhere);

    Search search;
    Query query{.goal = domain.find_goal(goal).value(), .max_nodes = agent_max_nodes, .among = {.things = &things}};
    double proved = 0;
    for ([[maybe_unused]] auto iteration : timer) {
        for (const Point& origin : origins) {
            query.origin = origin;
            search.start(domain, query);
            search.run();
            proved += search.plan().status == PlanStatus::found ? 1 : 0;
        }
    }
    const double searches = static_cast<double>(timer.iterations()) * origins.size();
    timer.counters["each"] = {searches, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
    timer.counters["proved_%"] = 100 * proved / searches;
}

const bool are_things_cases_added = [] {
    for (const char* goal : {"2_steps", "5_steps", "10_steps"}) {
        benchmark::RegisterBenchmark(std::string("things/").append(goal).c_str(), time_among_things, goal)
            ->Arg(50)
            ->Arg(500)
            ->Arg(5'000)
            ->Arg(50'000)
            ->Unit(benchmark::kMillisecond);
    }
    return true;
}();

}  // namespace
}  // namespace ploy::test
