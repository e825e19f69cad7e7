#pragma once

#include <vector>

#include "game.hpp"
#include "ploy/agent/memory.hpp"

struct Player {
    std::uint64_t id;
    ploy::Point position;
    ploy::Point aim;
    bool has_thrown;
};
struct Physics {
    int count_walls(const ploy::Point& from, const ploy::Point& to);
    double visibility(ploy::Thing looker, std::uint64_t other);
    ploy::Point position_of(ploy::Thing walker);
};

extern Player player;
extern Physics physics;
extern std::vector<ploy::Agent> guards;
