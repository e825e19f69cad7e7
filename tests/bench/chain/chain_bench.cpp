#include <benchmark/benchmark.h>

#include <array>
#include <vector>

#include "ploy/steering/anchor_tail.hpp"
#include "ploy/steering/spring_chain.hpp"

// One iteration is one frame of 1/60 s for N creatures of 14 links, whose heads circle at 3 units/s.
namespace ploy::steering {
namespace {

constexpr std::size_t chain_links = 14;
constexpr float chain_frame = 1.0F / 60;

template <int D, class Creature, class Update>
void lead_in_circles(benchmark::State& state, const Creature& prototype, Update update) {
    std::vector<Creature> creatures(static_cast<std::size_t>(state.range(0)), prototype);
    float heading = 0;
    for ([[maybe_unused]] auto _ : state) {
        heading += 1.5F * chain_frame - (heading > 2 * pi ? 2 * pi : 0);
        const Vec<D> forward = from_heading<D>(heading);
        const Vec<D> head = (axis<D>(1) - left_of(forward)) * 2.0F;
        for (Creature& creature : creatures) update(creature, head, forward);
        benchmark::DoNotOptimize(creatures.data());
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

template <int D>
void spring_chains(benchmark::State& state) {
    lead_in_circles<D>(state, SpringChain<D>(Vec<D>(0.0F), axis<D>(0), chain_links),
                       [](auto& chain, Vec<D> head, Vec<D> forward) { chain.update(head, forward, {}, chain_frame); });
}

template <TailMode mode>
void anchor_tails(benchmark::State& state) {
    const TailSettings settings{.mode = mode};
    std::array<TailPiece<2>, chain_links + 1> tail;
    place_tail(tail, Vec2(0.0F), axis<2>(0), settings);
    lead_in_circles<2>(state, tail, [&](auto& pieces, Vec2 base, Vec2 forward) {
        update_tail(pieces, base, forward, settings, chain_frame);
    });
}

BENCHMARK(spring_chains<2>)->Name("chain/spring")->Arg(1000)->Arg(10000);
BENCHMARK(spring_chains<3>)->Name("chain/spring_3d")->Arg(1000);
BENCHMARK(anchor_tails<TailMode::physical>)->Name("chain/tail_physical")->Arg(1000);
BENCHMARK(anchor_tails<TailMode::light>)->Name("chain/tail_light")->Arg(1000);

}  // namespace
}  // namespace ploy::steering
