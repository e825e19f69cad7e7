#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "bench/flock/swarm_bench.hpp"
#include "bench/heap.hpp"
#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"
#include "steering/flock/flock_scene.hpp"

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
    constexpr int largest_heap = 100'000;
    for (int crates = agent == "gather" ? 2 * count : 0; crates > 0; crates -= largest_heap) {
        scene.objects.push_back(
            {"pickup",
             Value::Object{
                 {"tag", "crate"}, {"count", std::min(crates, largest_heap)}, {"spread", 2 * spread}, {"respawn", 1}}});
    }
    return World::load(document).value();
}

void count_agents(benchmark::State& state, const char* counter, int ticks) {
    state.counters[counter] = {static_cast<double>(state.range(0) * ticks),
                               benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void time_ticks(benchmark::State& state, const World& start, int ticks, const ParallelFor& parallel_for = {}) {
    World world = start;
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        world = start;
        state.ResumeTiming();
        for (int i = 0; i < ticks; ++i) world.step(parallel_for);
    }
    count_agents(state, "agent_tick", ticks);
}

void time_world(benchmark::State& state, const char* agent) {
    time_ticks(state, world_of(agent, static_cast<int>(state.range(0))), 60);
}

void time_parallel(benchmark::State& state, const char* agent) {
    time_ticks(state, world_of(agent, static_cast<int>(state.range(0))), 60, steering::scenes::on_all_cores);
}

/// With the rules and at the density of `flock/ploy`.
void time_boids(benchmark::State& state) {
    model::Document document = json::read_text(R"({"ploy": 1, "agents": [
        {"name": "boid", "stats": {"max_speed": 9, "max_acceleration": 27},
         "idle": {"strategy": "flock", "speed": 2.7, "close_radius": 1.5,
                  "separation": 12, "separation_radius": 5, "separation_view": 270,
                  "alignment": 8, "alignment_radius": 7.5, "alignment_view": 91,
                  "cohesion": 8, "cohesion_radius": 9, "cohesion_view": 197}}]})")
                                   .document;
    const auto count = static_cast<int>(state.range(0));
    document.scenes.push_back(
        {.name = "bench",
         .spawns = {{.name = "all",
                     .agent = "boid",
                     .position = {{0, 0, 0}},
                     .count = count,
                     .spread = steering::scenes::flock_radius<3>(static_cast<std::size_t>(count))}}});
    time_ticks(state, World::load(document).value(), 60);
}

/// Wanderers who count their neighbours. With level of detail, only those near the middle do so in every tick.
void time_watch(benchmark::State& state, bool has_detail) {
    model::Document document = json::read_text(R"({"ploy": 1,
        "facts": [{"name": "others", "type": "int", "sense": {"kind": "count", "range": 8}}],
        "agents": [{"name": "watcher", "idle": {"strategy": "wander"}}]})")
                                   .document;
    const auto count = static_cast<int>(state.range(0));
    document.scenes.push_back(
        {.name = "bench", .spawns = {{.name = "all", .count = count, .spread = std::sqrt(2 * count)}}});
    World world = World::load(document).value();
    if (has_detail) world.set_level_of_detail({.foci = {sim::Vec(0.0F)}, .bands = {{30, 4}, {60, 16}}});
    time_ticks(state, world, 60);
}

/// Ten seconds of fighting. Each tick counts with its least time in any run, which leaves out the machine's own pauses.
void time_battle(benchmark::State& state) {
    constexpr std::size_t ticks = 600;
    const auto count = static_cast<double>(state.range(0));
    const World start = world_of("fight", static_cast<int>(state.range(0)));
    std::vector<double> least(ticks, std::numeric_limits<double>::infinity());
    for ([[maybe_unused]] auto iteration : state) {
        const double before = bench::heap_megabytes();
        World world = start;
        for (double& seconds : least) {
            const auto began = std::chrono::steady_clock::now();
            world.step();
            seconds =
                std::min(seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
        }
        const double running = bench::heap_megabytes();
        const World snapshot = world;
        state.counters["agent_bytes"] = (bench::heap_megabytes() - running) * 1e6 / count;
        state.counters["with_scratch"] = (running - before) * 1e6 / count;
    }
    const double mean = std::reduce(least.begin(), least.end()) / ticks;
    state.counters["first_to_mean"] = least[0] / mean;
    state.counters["slowest_other_to_mean"] = std::ranges::max(std::span(least).subspan(1)) / mean;
    count_agents(state, "agent_tick", ticks);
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

/// A crowd that sets out for one place through a field of rocks, until every agent has its way.
void time_rally(benchmark::State& state) {
    model::Document document = json::read_text(std::string(world_file)).document;
    const auto count = static_cast<int>(state.range(0));
    const double spread = std::sqrt(count);
    model::Scene& scene = document.scenes.emplace_back(model::Scene{.name = "bench"});
    scene.spawns.push_back(
        {.name = "all", .agent = "visit", .position = {{-210 - spread, 0}}, .count = count, .spread = spread});
    steering::Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Value::List position{random.uniform(-200, -10), random.uniform(-100, 100)};
        scene.objects.push_back({"rock", Value::Object{{"position", position}, {"radius", 1.5}}});
    }
    const World start = World::load(document).value();
    for ([[maybe_unused]] auto iteration : state) {
        World world = start;
        for (std::size_t served = 0; served < world.agent_count() && world.ticks() < 3600;) {
            world.step();
            while (served < world.agent_count() && !world.agent_at(served).path.empty()) ++served;
        }
        state.counters["ticks"] = static_cast<double>(world.ticks());
    }
}

void at_heap_sizes(benchmark::internal::Benchmark* one) { one->Arg(5000)->Arg(20'000)->Unit(benchmark::kMillisecond); }
void at_two_sizes(benchmark::internal::Benchmark* one) { one->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond); }
void at_three_sizes(benchmark::internal::Benchmark* one) {
    at_two_sizes(one);
    one->Arg(100'000);
}

BENCHMARK_CAPTURE(time_world, wander, "wander")->Name("world/wander")->Apply(at_three_sizes);
BENCHMARK_CAPTURE(time_world, avoid, "avoid")->Name("world/avoid")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(time_world, fight, "fight")->Name("world/fight")->Apply(at_three_sizes);
BENCHMARK_CAPTURE(time_world, gather, "gather")->Name("world/gather")->Apply(at_three_sizes);
BENCHMARK(time_boids)->Name("world/boids")->Apply(at_three_sizes);
BENCHMARK_CAPTURE(time_parallel, wander, "wander")->Name("world/wander_parallel")->Apply(at_three_sizes)->UseRealTime();
BENCHMARK_CAPTURE(time_parallel, fight, "fight")->Name("world/fight_parallel")->Apply(at_three_sizes)->UseRealTime();
BENCHMARK_CAPTURE(time_parallel, gather, "gather")->Name("world/gather_parallel")->Apply(at_two_sizes)->UseRealTime();
BENCHMARK_CAPTURE(time_watch, whole, false)->Name("world/watch")->Apply(at_two_sizes);
BENCHMARK_CAPTURE(time_watch, detail, true)->Name("world/watch_detail")->Apply(at_two_sizes);
BENCHMARK(time_battle)->Name("world/battle")->Arg(10'000)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(time_heap, solid, "solid")->Name("heap/solid")->Apply(at_heap_sizes);
BENCHMARK_CAPTURE(time_heap, avoid, "avoid")->Name("heap/avoid")->Apply(at_heap_sizes);
BENCHMARK_CAPTURE(time_heap, separate, "separate")->Name("heap/separate")->Apply(at_heap_sizes);
BENCHMARK(time_unreachable)
    ->Name("paths/unreachable")
    ->Arg(1000)
    ->Arg(4000)
    ->Arg(16'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(time_rally)->Name("paths/rally")->Apply(at_two_sizes);
BENCHMARK(time_snapshot)->Name("world/snapshot")->Apply(at_two_sizes);

}  // namespace
}  // namespace ploy
