#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ploy/sim/world.hpp"

namespace ploy {

namespace sim {

namespace detail {
class SharedSpeciesCache;
}

/// An assertion that did not come true, with both sides in words.
struct Breach {
    /// Its place in the check's `asserts`.
    std::size_t assertion = 0;
    /// What `World::ticks` was when that became certain.
    std::int64_t ticks = 0;
    /// The name of an agent to look at.
    std::string agent;
    std::string expected;
    std::string actual;
};

struct SceneCheckResult {
    /// Of the last run, which is the first to have failed if any did.
    std::uint64_t seed = 0;
    std::vector<Breach> breaches;

    [[nodiscard]] bool passed() const { return breaches.empty(); }
    /// "on seed 3, expected that ..., but ...", and so on for each breach.
    [[nodiscard]] std::string message() const;
};

/// "`red` starts `fire` in the first 5 s".
[[nodiscard]] std::string describe(const model::Assertion& assertion);

}  // namespace sim

/// Runs the checks of a document that name a scene. They share its compiled agents, from any thread.
class SceneChecks {
public:
    /// Errors have paths. `library` is as in `WorldOptions`.
    [[nodiscard]] static Result<SceneChecks> load(const model::Document& document,
                                                  std::shared_ptr<const body::Library> library = {});

    /// `check` is a place in the document's `checks`. `go_on` is asked before each tick; if it gives false, the
    /// result is an error.
    [[nodiscard]] Result<sim::SceneCheckResult> run(std::size_t check, const std::function<bool()>& go_on = {}) const;
    /// The check's scene with the check's own events, at its first tick.
    [[nodiscard]] Result<World> world(std::size_t check, std::uint64_t seed) const;

private:
    SceneChecks() = default;

    std::shared_ptr<sim::detail::SharedSpeciesCache> species_cache_;
};

}  // namespace ploy
