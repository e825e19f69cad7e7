#include "scene_bench.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cmath>
#include <map>

#include "output.hpp"
#include "threads.hpp"

namespace ploy::cli {
namespace {

using Millis = std::chrono::duration<double, std::milli>;

struct TickTimes {
    double mean = 0;
    double slowest = 0;
    std::int64_t slowest_tick = 0;
};

/// Means over the ticks.
struct KindTimes {
    double agents = 0;
    /// In microseconds, by TickPhase.
    std::array<double, tick_phase_count> phases{};
    double total = 0;
};
/// The work that all share is under the empty name.
using Kinds = std::map<std::string, KindTimes, std::less<>>;

TickTimes time_ticks(World world, std::uint64_t ticks, const ParallelFor& parallel_for) {
    TickTimes times;
    bool has_faulted = false;
    for (std::uint64_t i = 0; i < ticks; ++i) {
        const auto began = std::chrono::steady_clock::now();
        const Result<> stepped = world.step(parallel_for);
        const double taken = Millis(std::chrono::steady_clock::now() - began).count();
        if (!stepped && !std::exchange(has_faulted, true)) report(stepped.error().diagnostics);
        times.mean += taken / static_cast<double>(ticks);
        if (taken > times.slowest) times = {times.mean, taken, world.ticks() - 1};
    }
    return times;
}

Kinds time_kinds(World world, std::uint64_t ticks, const ParallelFor& parallel_for) {
    Kinds kinds;
    Timings timings;
    for (std::uint64_t i = 0; i < ticks; ++i) {
        (void)world.step(parallel_for, &timings);
        for (const auto& [kind, count] : world.agents_by_kind()) kinds[kind].agents += static_cast<double>(count);
    }
    for (auto& [name, kind] : kinds) kind.agents /= static_cast<double>(ticks);
    for (const Timings::Row& row : timings.rows()) {
        KindTimes& kind = kinds[row.kind];
        kind.total += kind.phases[static_cast<std::size_t>(row.phase)] = row.seconds * 1e6 / static_cast<double>(ticks);
    }
    return kinds;
}

double to_thousandths(double value) { return std::round(value * 1000) / 1000; }

Value kinds_json(const Kinds& kinds) {
    Value::List list;
    for (const auto& [name, kind] : kinds) {
        Value::Object micros;
        for (std::size_t phase = 0; phase < tick_phase_count; ++phase)
            micros.push_back({std::string(to_string(TickPhase(phase))), to_thousandths(kind.phases[phase])});
        list.emplace_back(Value::Object{{"kind", name.empty() ? Value() : Value(name)},
                                        {"agents", to_thousandths(kind.agents)},
                                        {"micros", std::move(micros)}});
    }
    return list;
}

void print_kinds(const Kinds& kinds) {
    constexpr auto right = Table::Align::right;
    std::vector<Table::Column> columns{{"kind"}, {"agents", right}};
    for (std::size_t phase = 0; phase < tick_phase_count; ++phase)
        columns.push_back({std::string(to_string(TickPhase(phase))), right});
    columns.insert(columns.end(), {{"all", right}, {"each", right}});
    Table table(std::move(columns));
    for (const auto& [name, kind] : kinds) {
        std::vector<std::string> row{name.empty() ? "(shared)" : name,
                                     name.empty() ? "" : fmt::format("{:.0f}", kind.agents)};
        for (const double micros : kind.phases) row.push_back(micros > 0 ? fmt::format("{:.1f}", micros) : "");
        row.push_back(fmt::format("{:.1f}", kind.total));
        row.push_back(kind.agents > 0 ? fmt::format("{:.2f}", kind.total / kind.agents) : "");
        table.add(std::move(row));
    }
    table.print();
}

}  // namespace

Exit bench_scene(const World& start, const SceneBench& options) {
    const ParallelFor parallel_for = parallel_for_on(options.threads);
    const TickTimes ticks = time_ticks(start, options.ticks, parallel_for);
    const Kinds kinds = time_kinds(start, options.ticks, parallel_for);
    if (options.json) {
        print_json(Value::Object{{"scene", start.scene().name},
                                 {"ticks", static_cast<double>(options.ticks)},
                                 {"threads", static_cast<double>(options.threads)},
                                 {"mean_ms", to_thousandths(ticks.mean)},
                                 {"slowest_ms", to_thousandths(ticks.slowest)},
                                 {"slowest_tick", ticks.slowest_tick},
                                 {"kinds", kinds_json(kinds)}});
        return Exit::yes;
    }
    print_line(fmt::format("{} on {}: {:.3f} ms in the mean, and {:.3f} ms for the slowest, tick {}.",
                           counted(options.ticks, "tick"), counted(options.threads, "thread"), ticks.mean,
                           ticks.slowest, ticks.slowest_tick));
    print_line();
    print_line("Microseconds in a tick, summed over threads, from a second run that the counters slow:");
    print_kinds(kinds);
    return Exit::yes;
}

}  // namespace ploy::cli
