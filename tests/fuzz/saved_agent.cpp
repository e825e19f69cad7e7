// Restores the input as a plain agent and as an actor, and runs whatever is accepted.
#include "fuzz/require.hpp"
#include "ploy/agent/trace.hpp"
#include "ploy/body/save.hpp"
#include "support/pond.hpp"
#include "support/saved_bytes.hpp"

namespace {

using namespace ploy;
using fuzz::require;

constexpr int saved_ticks = 12;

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
    if (!restore(agent, bytes, builds)) return require(agent.hash() == before, "a refusal changes nothing");
    for (int tick = 0; tick < saved_ticks; ++tick) {
        require(bool(agent.tick(0.5)), "a restored agent ticks");
        for (const Event& event : agent.events()) require(!describe(agent, event).empty(), "an event has words");
    }
    Agent again = agent;
    require(restore(again, *save(agent)) && again.hash() == agent.hash(), "what is saved restores");
}

void restore_actor(const test::SavedBytes& bytes) {
    test::Pond pond(saved_species(), 2);
    const std::uint64_t before = pond.digest();
    if (!restore(pond.actors[0], bytes, saved_species()))
        return require(pond.digest() == before, "a refusal changes nothing");
    // A step makes an array as long as the greatest index, which would only slow the fuzzer down.
    if (pond.actors[0].physique().handle.index > 1000) return;
    for (int tick = 0; tick < saved_ticks; ++tick) pond.step();
    require(save(pond.actors[1]) && save(pond.actors[2]), "no bad number reaches another actor");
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
