// Runs a few ticks of a scene of any file that loads.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "fuzz/require.hpp"
#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::fuzz {
namespace {

bool is_finite(sim::Vec vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

/// A large crowd is slow and shows no more.
void thin_out(model::Scene& scene) {
    for (model::Spawn& spawn : scene.spawns) {
        if (spawn.count) spawn.count = std::min(*spawn.count, 4);
    }
}

}  // namespace
}  // namespace ploy::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ploy;
    json::File file = json::read_text(std::string(data, data + size));
    if (!file.diagnostics.empty() || file.document.scenes.empty()) return 0;
    model::Scene& scene = file.document.scenes[size % file.document.scenes.size()];
    fuzz::thin_out(scene);
    auto world = World::load(file.document, {.scene = scene.name});
    if (!world) return 0;
    for (int tick = 0; tick < 40; ++tick) world->step();
    World snapshot = *world;
    for (int tick = 0; tick < 5; ++tick) {
        world->step();
        snapshot.step();
    }
    fuzz::require(snapshot.hash() == world->hash(), "a snapshot goes on as the original does");
    for (std::size_t i = 0; i < world->agent_count(); ++i) {
        const sim::AgentView agent = world->agent_at(i);
        fuzz::require(fuzz::is_finite(agent.position) && fuzz::is_finite(agent.velocity), "no agent's place is NaN");
    }
    return 0;
}
