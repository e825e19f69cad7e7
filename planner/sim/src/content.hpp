#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "ploy/agent/build_cache.hpp"
#include "ploy/body/library.hpp"
#include "ploy/body/scenery.hpp"
#include "ploy/body/species.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::sim::detail {

/// Makes each build of a document's agents once. Snapshots share it, from any thread.
class Nursery {
public:
    /// A World that is only checked needs no tables.
    enum class Tables { prepared, left };

    Nursery(const model::Document& document, std::shared_ptr<const body::Library> library, Tables tables);

    [[nodiscard]] const model::Document& document() const { return builds_.document(); }
    [[nodiscard]] const body::Library& library() const { return *library_; }

    /// The document's agent of this name, or its first if the name is empty.
    [[nodiscard]] Result<body::Species> species(std::string_view agent);
    [[nodiscard]] Result<body::Species> species(body::FunctionRef<Result<Blueprint>(BuildCache&)> build);

private:
    std::shared_ptr<const body::Library> library_;
    Tables tables_;
    std::mutex mutex_;
    BuildCache builds_;
    std::vector<body::Species> species_;
};

/// What stays the same while a World runs.
struct Content {
    std::shared_ptr<Nursery> nursery;
    model::Scene scene;
    Path path;
    body::Scenery scenery;
    std::shared_ptr<const body::PathFinder> path_finder;
    int dimensions = 2;
    double tick_rate = 60;
    std::uint64_t seed = 0;
    /// Indices of the scene's events and spawns, by tick and then in file order.
    std::vector<std::size_t> event_order;
    std::vector<std::size_t> spawn_order;
};

/// Finds ways over a visibility graph of these obstacles. Null if there are none.
[[nodiscard]] std::shared_ptr<const body::PathFinder> obstacle_paths(std::span<const body::Obstacle> obstacles,
                                                                     int dimensions);

}  // namespace ploy::sim::detail
