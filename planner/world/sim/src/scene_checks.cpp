#include "ploy/sim/world.hpp"

#include <algorithm>

#include "assertions.hpp"
#include "state.hpp"

namespace ploy {

Result<SceneChecks> SceneChecks::load(const model::Document& document,
                                      const std::shared_ptr<const body::Library>& library) {
    const auto species_cache = sim::detail::validated_cache(document, library);
    if (!species_cache) return species_cache.error();
    SceneChecks checks;
    checks.species_cache_ = *species_cache;
    return checks;
}

Result<World> SceneChecks::world(std::size_t check, std::uint64_t seed) const {
    const std::vector<model::Check>& checks = species_cache_->document().checks;
    if (check >= checks.size() || !checks[check].scene) return Error("there is no check about a scene at that place");
    auto state = sim::detail::load_state(species_cache_, {.scene = *checks[check].scene, .seed = seed},
                                         {checks[check].events, Path() / "checks" / check / "events"});
    if (!state) return state.error();
    return World(*std::move(state));
}

Result<sim::SceneCheckResult> SceneChecks::run(std::size_t check, const std::function<bool()>& go_on) const {
    using sim::detail::Watch;
    const std::vector<model::Check>& checks = species_cache_->document().checks;
    if (check >= checks.size()) return world(check, 0).error();
    const model::Check& saved = checks[check];
    sim::SceneCheckResult result;
    for (int run = 0; run < saved.runs.value_or(1) && result.passed(); ++run) {
        result.seed = static_cast<std::uint64_t>(saved.seed.value_or(0) + run);
        auto staged = world(check, result.seed);
        if (!staged) return staged.error();
        std::vector<Watch> watches;
        watches.reserve(saved.asserts.size());
        for (const model::Assertion& assertion : saved.asserts)
            watches.emplace_back(assertion, watches.size(), *staged);
        while (!std::ranges::all_of(watches, &Watch::settled)) {
            if (go_on && !go_on()) return Error("the check was stopped before its end");
            if (const Result<> stepped = staged->step(); !stepped) return stepped.error();
            for (Watch& watch : watches) watch.observe(*staged);
        }
        for (const Watch& watch : watches) {
            if (watch.breach()) result.breaches.push_back(*watch.breach());
        }
    }
    return result;
}

}  // namespace ploy
