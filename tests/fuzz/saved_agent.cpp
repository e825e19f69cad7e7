// Restores the input as a plain agent and as an actor, and runs whatever is accepted.
#include <cstdlib>

#include "ploy/agent/trace.hpp"
#include "ploy/body/save.hpp"
#include "support/pond.hpp"
#include "support/saved_bytes.hpp"

namespace {

using namespace ploy;

constexpr int saved_ticks = 12;

void insist(bool promise) {
    if (!promise) std::abort();
}

/// Loaded once, since that takes far longer than an input does.
body::SpeciesCache& saved_species() {
    static body::SpeciesCache species(test::saved_agents_document());
    return species;
}

void restore_agent(const test::SavedBytes& bytes) {
    BuildCache& builds = saved_species().builds();
    Agent agent(saved_species().get("robot")->blueprint());
    agent.set_options({.nodes_per_tick = 4, .max_nodes = 500});
    const std::uint64_t before = agent.hash();
    if (!restore(agent, bytes, builds)) return insist(agent.hash() == before);
    for (int tick = 0; tick < saved_ticks; ++tick) {
        insist(bool(agent.tick(0.5)));
        for (const Event& event : agent.events()) insist(!describe(agent, event).empty());
    }
    Agent again = agent;
    insist(restore(again, *save(agent)) && again.hash() == agent.hash());
}

void restore_actor(const test::SavedBytes& bytes) {
    test::Pond pond(saved_species(), 2);
    const std::uint64_t before = pond.digest();
    if (!restore(pond.actors[0], bytes, saved_species())) return insist(pond.digest() == before);
    // A step makes an array as long as the greatest index, which would only slow the fuzzer down.
    if (pond.actors[0].physique().handle.index > 1000) return;
    for (int tick = 0; tick < saved_ticks; ++tick) pond.step();
    insist(bool(save(pond.actors[1])) && bool(save(pond.actors[2])));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto input = std::as_bytes(std::span(data, size));
    test::SavedBytes bytes(input.begin(), input.end());
    test::reseal(bytes);
    restore_agent(bytes);
    restore_actor(bytes);
    return 0;
}
