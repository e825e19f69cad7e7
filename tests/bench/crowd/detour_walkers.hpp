#pragma once

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <stdexcept>

#include "steering/crowd/crowd_scenes.hpp"

namespace ploy::steering::scenes {

/// DetourCrowd's side of a Walk, on one open polygon. It is given velocities rather than goals, so that it does
/// no path finding and does Ploy's job only, with its default avoidance settings.
class DetourWalkers {
public:
    explicit DetourWalkers(const Walk& walk) : walk_(walk) {
        build_floor();
        if (!crowd_.init(static_cast<int>(walk.starts.size()), walk.radius, &floor_)) {
            throw std::runtime_error("Detour could not make its crowd");
        }
        dtCrowdAgentParams agent{};
        agent.radius = walk.radius;
        agent.height = 2;
        agent.maxAcceleration = 2 * walk.max_speed / walk.dt;
        agent.maxSpeed = walk.max_speed;
        agent.collisionQueryRange = walk.rules.neighbour_distance;
        agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        for (const Vec2 start : walk.starts) crowd_.addAgent(on_floor(start).data(), &agent);
    }

    void step() {
        for (std::size_t i = 0; i < walk_.starts.size(); ++i) {
            crowd_.requestMoveVelocity(static_cast<int>(i), on_floor(walk_.preferred(i, position(i))).data());
        }
        crowd_.update(walk_.dt, nullptr);
    }

    [[nodiscard]] Vec2 position(std::size_t agent) {
        const float* point = crowd_.getAgent(static_cast<int>(agent))->npos;
        return {point[0], point[2]};
    }

private:
    static std::array<float, 3> on_floor(Vec2 point) { return {point.x, 0, point.y}; }

    void build_floor() {
        constexpr unsigned short side = 1000;
        constexpr unsigned short no_neighbour = 0xFFFF;
        const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
        const std::array<unsigned short, 8> polygon{0, 1, 2, 3, no_neighbour, no_neighbour, no_neighbour, no_neighbour};
        const unsigned short walkable = 1;
        const unsigned char area = 0;
        dtNavMeshCreateParams mesh{.verts = corners.data(),
                                   .vertCount = 4,
                                   .polys = polygon.data(),
                                   .polyFlags = &walkable,
                                   .polyAreas = &area,
                                   .polyCount = 1,
                                   .nvp = 4,
                                   .bmin = {-side / 2.0F, 0, -side / 2.0F},
                                   .bmax = {side / 2.0F, 1, side / 2.0F},
                                   .walkableHeight = 2,
                                   .walkableRadius = walk_.radius,
                                   .walkableClimb = 1,
                                   .cs = 1,
                                   .ch = 1};
        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&mesh, &data, &size) || dtStatusFailed(floor_.init(data, size, DT_TILE_FREE_DATA))) {
            throw std::runtime_error("Detour could not make its floor");
        }
    }

    const Walk& walk_;
    dtNavMesh floor_;
    dtCrowd crowd_;
};

}  // namespace ploy::steering::scenes
