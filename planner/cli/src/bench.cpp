#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>

#include "input.hpp"
#include "output.hpp"
#include "plan_output.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/search.hpp"
#include "scene_bench.hpp"
#include "simulate.hpp"

namespace ploy::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Micros = std::chrono::duration<double, std::micro>;

/// Long enough for reading the clock to be under a thousandth of it.
constexpr Micros shortest_batch{100};
constexpr Micros time_per_check{200'000};
constexpr std::size_t fewest_samples = 3;
constexpr std::size_t most_samples = 31;

struct BenchArguments {
    std::string file;
    std::optional<NodeCount> max_nodes;
    std::optional<std::string> scene;
    std::optional<std::uint64_t> ticks;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint64_t> threads;
    bool json = false;
    Loader loader;
};

template <class Work>
Micros median_time(Work work) {
    std::size_t batch = 1;
    std::vector<Micros> samples;
    Micros spent{};
    while (samples.size() < fewest_samples || (samples.size() < most_samples && spent < time_per_check)) {
        const auto began = Clock::now();
        for (std::size_t i = 0; i < batch; ++i) work();
        const Micros taken = Clock::now() - began;
        spent += taken;
        if (taken < shortest_batch) {
            batch *= 2;
        } else {
            samples.push_back(taken / batch);
        }
    }
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

struct Timing {
    Plan plan;
    Micros median{};
};

Result<Timing> time_query(const Domain& domain, const Query& query, Search& search) {
    auto plan = find_plan(domain, query);
    if (!plan) return plan.error();
    if (!query.goal.valid()) return Timing{*plan, median_time([&] { plan = find_plan(domain, query); })};
    const Micros median = median_time([&] {
        search.start(domain, query);
        search.run();
    });
    return Timing{search.plan(), median};
}

double to_places(double value, int places) { return std::round(value * std::pow(10, places)) / std::pow(10, places); }

void print_timings(const Value::List& checks) {
    constexpr auto right = Table::Align::right;
    Table table({{"check"}, {"status"}, {"cost", right}, {"expanded", right}, {"microseconds", right}});
    double log_sum = 0;
    for (const Value& check : checks) {
        const double micros = check["micros"].number();
        log_sum += std::log(micros);
        table.add({std::string(check["name"].text()), std::string(check["status"].text()),
                   check["cost"].is_null() ? "" : text::rounded(check["cost"].number()),
                   text::number(check["expanded"].number()), text::number(to_places(micros, 2))});
    }
    print_line();
    table.print();
    print_line();
    print_line("Geometric mean of the medians: " +
               text::number(to_places(std::exp(log_sum / static_cast<double>(checks.size())), 2)) + " microseconds.");
}

Exit run_scene_bench(BenchArguments& arguments) {
    constexpr std::uint64_t usual_ticks = 600;
    if (arguments.max_nodes) return refuse("`--max-nodes` is for the searches of checks; leave it out to time a scene");
    const auto file = arguments.loader.load_one(arguments.file);
    if (!file) return refuse(file.error());
    const auto world = World::load(file->document, {arguments.scene.value_or(""), arguments.seed.value_or(0),
                                                    library_for(arguments.loader.registry())});
    if (!world) return refuse_in(*file, world.error());
    return bench_scene(*world, {arguments.ticks.value_or(usual_ticks), arguments.threads.value_or(1), arguments.json});
}

Exit run_bench(BenchArguments& arguments) {
    if (arguments.scene || arguments.ticks || arguments.seed || arguments.threads) return run_scene_bench(arguments);
    const auto began = Clock::now();
    const auto file = arguments.loader.load_one(arguments.file);
    if (!file) return refuse(file.error());
    for (const Domain& domain : file->domains) domain.prepare();
    const double load_ms = to_places(Micros(Clock::now() - began).count() / 1000, 3);

    Search search;
    SceneThings scenes(*file, &arguments.loader.registry());
    Value::List checks;
    for (const model::Check& check : file->document.checks) {
        if (check.scene) continue;
        const auto things = scenes.in(check.in, check.agent, check.set);
        if (!things) return refuse(things.error());
        const auto situation = explain::situation_of(file->domains, check, *things);
        if (!situation) return refuse(situation.error());
        Query query = situation->query();
        query.max_nodes = arguments.max_nodes.value_or(query.max_nodes);
        const auto timing = time_query(situation->domain, query, search);
        if (!timing) return refuse(timing.error());

        const Value plan = plan_json(situation->domain, timing->plan);
        checks.emplace_back(Value::Object{{"name", check.name},
                                          {"status", plan["status"]},
                                          {"cost", plan["cost"]},
                                          {"expanded", plan["expanded"]},
                                          {"micros", to_places(timing->median.count(), 4)}});
    }
    if (arguments.json) {
        print_json(Value::Object{{"load_ms", load_ms}, {"checks", std::move(checks)}});
        return Exit::yes;
    }
    print_line("Loaded in " + text::number(load_ms) + " ms, with every table built.");
    if (checks.empty()) {
        print_line("There is no search to time: add a check about a plan to the file, or time a scene with --scene.");
    } else {
        print_timings(checks);
    }
    return Exit::yes;
}

}  // namespace

Command bench_command() {
    const auto arguments = std::make_shared<BenchArguments>();
    return {"bench",
            "Time loading a file, and the search of each of its checks, or the ticks of a scene",
            "Each time is the median of many whole searches, with no answer remembered. A check without a\n"
            "`goal` times the whole choice of one. Checks about scenes are left out.\n\n"
            "With --scene, --ticks, --seed or --threads it times a scene instead, by phase and by kind of agent.\n\n"
            "Examples:\n  ploy bench robot.ploy.json\n  ploy bench samples/crowd.ploy.json --ticks 600 --threads 2",
            {file_argument(arguments->file), max_nodes_option(arguments->max_nodes),
             text_option("--scene", "NAME", arguments->scene, "The scene to time (default: the first)"),
             count_option("--ticks", arguments->ticks, "Time N ticks of it (default 600)", 1, INT32_MAX),
             count_option("--seed", arguments->seed, "Seed all chance with N (default 0)"),
             count_option("--threads", arguments->threads, "Use N threads (default 1)", 1, most_threads),
             arguments->loader.manifest_option(), json_flag(arguments->json)},
            [arguments] { return run_bench(*arguments); }};
}

}  // namespace ploy::cli
