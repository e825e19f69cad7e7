#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/body/patrol_route.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/model/result.hpp"

namespace ploy::body {

/// One point is a disc, or a ball in 3D. More are a wall through them, or if `closed` a solid polygon.
struct Outline {
    std::vector<Vec> points;
    /// Of the disc, or half a wall's thickness.
    float radius = 0;
    bool closed = false;
    /// Its object's, which may be empty.
    std::string name;
};

/// One or more like things to go to, scattered within `spread` of `position`.
struct Heap {
    std::string tag;
    Vec position{0.0F};
    float radius = 0;
    int count = 1;
    float spread = 0;
    bool pickup = false;
    /// Seconds after which a pickup that was taken is back.
    std::optional<float> respawn;
    /// Its object's, which may be empty.
    std::string name;
    bool absent = false;
};

/// A scene's `objects`, read.
struct Scenery {
    std::vector<Outline> outlines;
    /// The same shapes, as steering takes them.
    std::vector<Obstacle> obstacles;
    /// Those that are absent too.
    std::vector<Heap> heaps;
    /// The obstacles that are out of the scene, such as an open door.
    std::vector<Outline> absent_outlines;
    std::vector<std::shared_ptr<const PatrolRoute>> routes;

    /// For `Actor::set_route`. Refuses a name that none has.
    [[nodiscard]] Result<std::shared_ptr<const PatrolRoute>> route(std::string_view name) const;
    /// Puts the objects of that name in the scene or takes them out. Refuses a name that none has.
    Result<> set_present(std::string_view name, bool present);
    /// Adds the other's objects after its own.
    void append(const Scenery& other);
};

/// `path` leads to the list. Kinds that are not built in are passed over, for a game to read.
[[nodiscard]] Result<Scenery> load_scenery(std::span<const model::Component> objects, const Registry& registry,
                                           const Path& path, int dimensions);

}  // namespace ploy::body
