#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>

#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"

// Whole ticks of a World, through the public API, at the same density for any number of agents.
namespace ploy {
namespace {

constexpr std::string_view world_file = R"({"ploy": 1,
    "facts": [{"name": "crates", "type": "int", "min": 0, "max": 3}],
    "actions": [{"name": "fire", "do": {"strategy": "shoot"}},
                {"name": "go", "do": {"strategy": "move_to", "position": [0, 0]}},
                {"name": "fetch", "target": {"kind": "nearest", "tag": "crate"}, "claim": true, "effects": ["crates += 1"],
                 "do": {"strategy": "pick_up"}}],
    "goals": [{"name": "fight", "perform": ["fire"]}, {"name": "visit", "perform": ["go"]},
              {"name": "stock", "conditions": ["crates == 3"]}],
    "agents": [
        {"name": "wander", "actions": [], "goals": [], "idle": {"strategy": "wander"}},
        {"name": "avoid", "actions": [], "goals": [], "idle": {"strategy": "wander"}, "body": [{"kind": "avoidance"}]},
        {"name": "solid", "actions": [], "goals": [], "body": [{"kind": "solid"}]},
        {"name": "separate", "actions": [], "goals": [], "idle": {"strategy": "separation"}},
        {"name": "visit", "actions": ["go"], "goals": ["visit"]},
        {"name": "fight", "actions": ["fire"], "goals": ["fight"], "body": [{"kind": "mortal", "health": 30}]},
        {"name": "gather", "actions": ["fetch"], "goals": ["stock"]}]})";

/// Two teams side by side, among twice as many crates if they gather.
World world_of(const std::string& agent, int count) {
    model::Document document = json::read_text(std::string(world_file)).document;
    const double spread = std::sqrt(count);
    model::Scene& scene = document.scenes.emplace_back(model::Scene{.name = "bench"});
    for (const double side : {-1.0, 1.0}) {
        scene.spawns.push_back({.name = side < 0 ? "west" : "east",
                                .agent = agent,
                                .position = {{side * spread, 0}},
                                .count = count / 2,
                                .spread = spread});
    }
    if (agent == "gather") {
        scene.objects.push_back(
            {"pickup", Value::Object{{"tag", "crate"}, {"count", 2 * count}, {"spread", 2 * spread}, {"respawn", 1}}});
    }
    return World::load(document).value();
}

void count_agents(benchmark::State& state, const char* counter, int ticks) {
    state.counters[counter] = {static_cast<double>(state.range(0) * ticks),
                               benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void time_ticks(benchmark::State& state, const World& start, int ticks) {
    World world = start;
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        world = start;
        state.ResumeTiming();
        for (int i = 0; i < ticks; ++i) world.step();
    }
    count_agents(state, "agent_tick", ticks);
}

void time_world(benchmark::State& state, const char* agent) {
    time_ticks(state, world_of(agent, static_cast<int>(state.range(0))), 60);
}

void time_snapshot(benchmark::State& state) {
    World world = world_of("fight", static_cast<int>(state.range(0)));
    world.step();
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(World(world));
    count_agents(state, "agent_copy", 1);
}

/// The first five ticks of agents that all stand on one point.
void time_heap(benchmark::State& state, const char* agent) {
    constexpr int ticks = 5;
    model::Document document = json::read_text(std::string(world_file)).document;
    document.scenes.push_back(
        {.name = "bench",
         .spawns = {{.name = "all", .agent = agent, .count = static_cast<int>(state.range(0)), .spread = 0}}});
    time_ticks(state, World::load(document).value(), ticks);
}

/// One agent among rocks, until it learns that its goal is walled in.
void time_unreachable(benchmark::State& state) {
    model::Document document = json::read_text(std::string(world_file)).document;
    const double half = 2 * std::sqrt(state.range(0));
    model::Scene& scene = document.scenes.emplace_back(model::Scene{.name = "bench"});
    scene.spawns.push_back({.name = "one", .agent = "visit", .position = {{-half - 2, 0}}});
    scene.objects.push_back({"room", Value::Object{{"size", Value::List{4, 4}}}});
    steering::Random random(1);
    const auto anywhere = [&] { return half * random.uniform(-1, 1); };
    for (int i = 0; i < state.range(0); ++i) {
        scene.objects.push_back(
            {"rock", Value::Object{{"position", Value::List{anywhere(), anywhere()}}, {"radius", 0.6}}});
    }
    const World start = World::load(document).value();
    for ([[maybe_unused]] auto iteration : state) {
        World world = start;
        const auto failed = [](const Event& event) { return event.kind == EventKind::fail; };
        while (world.ticks() < 600 && std::ranges::none_of(world.agent_at(0).mind->events(), failed)) world.step();
        state.counters["ticks"] = static_cast<double>(world.ticks());
    }
}

void at_heap_sizes(benchmark::internal::Benchmark* one) { one->Arg(5000)->Arg(20'000)->Unit(benchmark::kMillisecond); }
void at_two_sizes(benchmark::internal::Benchmark* one) { one->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond); }

BENCHMARK_CAPTURE(time_world, wander, "wander")->Name("world/wander")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(time_world, avoid, "avoid")->Name("world/avoid")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(time_world, fight, "fight")->Name("world/fight")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(time_world, gather, "gather")->Name("world/gather")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(time_heap, solid, "solid")->Name("heap/solid")->Apply(at_heap_sizes);
BENCHMARK_CAPTURE(time_heap, avoid, "avoid")->Name("heap/avoid")->Apply(at_heap_sizes);
BENCHMARK_CAPTURE(time_heap, separate, "separate")->Name("heap/separate")->Apply(at_heap_sizes);
BENCHMARK(time_unreachable)
    ->Name("paths/unreachable")
    ->Arg(1000)
    ->Arg(4000)
    ->Arg(16'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(time_snapshot)->Name("world/snapshot")->Apply(at_two_sizes);

}  // namespace
}  // namespace ploy
