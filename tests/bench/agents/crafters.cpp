// Crafters who all get their first order in the same tick, and another as soon as each is met. An iteration is one
// tick, and the first is measured too.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <random>
#include <vector>

#include "bench/heap.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/search/compile.hpp"
#include "support/workshop.hpp"

namespace {

using ploy::bench::heap_megabytes;

class Guild {
public:
    Guild(const ploy::Domain& domain, std::size_t size)
        : crafters_(size, ploy::Agent(domain)), idle_for_(size), order_(domain.find_fact("order").value()) {
        const std::vector<ploy::Place> places = ploy::fixed_places(domain);
        for (ploy::Agent& crafter : crafters_) {
            for (int item = 0; item < ploy::test::workshop_items - ploy::test::workshop_products; ++item) {
                if (below(4) == 0) crafter.set(ploy::FactId(item), below(4));
            }
            crafter.set(order_, below(ploy::test::workshop_products));
            for (std::size_t i = 0; i < places.size(); ++i) crafter.set_target(ploy::TargetId(i), {.place = places[i]});
            if (!places.empty()) crafter.set_position({below(20) - 10, below(20) - 10, 0});
        }
    }

    void tick() { scheduler_.tick(crafters_, 1.0 / 60); }

    /// Takes what has been made, and counts ticks in which a crafter did nothing.
    void manage() {
        for (std::size_t index = 0; index < crafters_.size(); ++index) {
            ploy::Agent& crafter = crafters_[index];
            const auto finished = std::ranges::count(crafter.events(), ploy::EventKind::finish, &ploy::Event::kind);
            idle_for_[index] = crafter.action().valid() || finished > 0 ? 0 : idle_for_[index] + 1;
            longest_idle = std::max(longest_idle, idle_for_[index]);
            if (crafter.action().valid()) {
                const ploy::TargetId target = crafter.domain()[crafter.action()].target;
                if (target.valid()) crafter.set_position(crafter.target(target).place.position);
                approximate_ticks += crafter.plan_is_approximate() ? 1 : 0;
            }
            const auto order = static_cast<std::size_t>(crafter.get(order_));
            if (!crafter.domain().met(ploy::GoalId(order), crafter.state())) continue;
            ++orders_met;
            for (int product = 1; product <= ploy::test::workshop_products; ++product) {
                crafter.set(ploy::FactId(ploy::test::workshop_items - product), 0);
            }
            crafter.set(order_, below(ploy::test::workshop_products));
        }
    }

    int longest_idle = 0;
    double orders_met = 0;
    double approximate_ticks = 0;

private:
    double below(int count) { return static_cast<double>(dice_() % static_cast<unsigned>(count)); }

    ploy::Scheduler scheduler_;
    std::vector<ploy::Agent> crafters_;
    std::vector<int> idle_for_;
    ploy::FactId order_;
    std::mt19937 dice_{1};
};

void tick_crafters(benchmark::State& state, ploy::test::WorkshopOptions options) {
    const double heap_before = heap_megabytes();
    const auto domain = ploy::compile(ploy::test::workshop(options));
    if (!domain) return state.SkipWithError(domain.error().message().c_str());
    Guild guild(*domain, static_cast<std::size_t>(state.range(0)));
    double worst_seconds = 0;
    double most_heap = 0;
    while (state.KeepRunning()) {
        const std::clock_t start = std::clock();
        guild.tick();
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        state.SetIterationTime(seconds);
        worst_seconds = std::max(worst_seconds, seconds);
        most_heap = std::max(most_heap, heap_megabytes() - heap_before);
        guild.manage();
    }
    state.counters["worst_ms"] = 1e3 * worst_seconds;
    state.counters["heap_MB"] = most_heap;
    state.counters["longest_idle_ticks"] = guild.longest_idle;
    state.counters["orders_met"] = guild.orders_met;
    state.counters["approximate_%"] =
        100 * guild.approximate_ticks / static_cast<double>(state.iterations() * state.range(0));
}

void a_minute_of_200(benchmark::internal::Benchmark* cases) {
    cases->Arg(200)->Iterations(3600)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(tick_crafters, plain, ploy::test::WorkshopOptions{})->Name("agents/crafters")->Apply(a_minute_of_200);
BENCHMARK_CAPTURE(tick_crafters, travel, ploy::test::WorkshopOptions{.travel = true})
    ->Name("agents/crafters_travel")
    ->Apply(a_minute_of_200);
BENCHMARK_CAPTURE(tick_crafters, tools, ploy::test::WorkshopOptions{.travel = true, .faster_tools = true})
    ->Name("agents/crafters_travel_tools")
    ->Apply(a_minute_of_200);

}  // namespace
