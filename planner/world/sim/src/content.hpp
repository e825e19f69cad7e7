#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "ploy/body/scenery.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::sim::detail {

/// Makes each build of a document's agents once. Snapshots share it, from any thread.
class SharedSpeciesCache {
public:
    using Tables = body::SpeciesCache::Tables;

    SharedSpeciesCache(const model::Document& document, const std::shared_ptr<const body::Library>& library,
                       Tables tables)
        : cache_(document, library, tables) {}

    [[nodiscard]] const model::Document& document() const { return cache_.builds().document(); }
    [[nodiscard]] const body::Library& library() const { return cache_.library(); }

    /// The document's agent of this name, or its first if the name is empty.
    [[nodiscard]] Result<body::Species> species(std::string_view agent) {
        return species([&](BuildCache& builds) { return builds.get(agent); });
    }
    [[nodiscard]] Result<body::Species> species(body::FunctionRef<Result<Blueprint>(BuildCache&)> build) {
        const std::scoped_lock lock(mutex_);
        return cache_.get(build(cache_.builds()));
    }
    /// An estimate of what its builds hold.
    [[nodiscard]] std::size_t bytes() {
        const std::scoped_lock lock(mutex_);
        return cache_.builds().bytes();
    }

private:
    std::mutex mutex_;
    body::SpeciesCache cache_;
};

/// One of a scene's things, with a group written out.
struct DueThing {
    /// Its `written` is null, since Content is copied.
    PlacedThing placed;
    /// In the scene's `things`.
    std::size_t index = 0;
    std::int64_t tick = 0;
};

/// What stays the same while a World runs.
struct Content {
    std::shared_ptr<SharedSpeciesCache> species_cache;
    model::Scene scene;
    Path path;
    /// As the scene starts.
    std::shared_ptr<const body::Scenery> scenery = std::make_shared<body::Scenery>();
    /// By tick, and then in the scene's order.
    std::vector<DueThing> things;
    /// The game's own, or straight lines.
    Distances distances;
    /// The game's own, or null.
    std::shared_ptr<const body::PathFinder> path_finder;
    int dimensions = 2;
    double tick_rate = 60;
    std::uint64_t seed = 0;
    /// Indices of the scene's events and spawns, by tick and then in file order.
    std::vector<std::size_t> event_order;
    std::vector<std::size_t> spawn_order;
};

}  // namespace ploy::sim::detail
