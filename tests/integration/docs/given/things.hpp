#pragma once

#include <vector>

#include "game.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/json/load.hpp"

struct Entity {
    std::uint64_t id;
    ploy::Point position;
    int ore;
};
struct Bodies {
    bool walk(ploy::Thing walker, const ploy::Point& to);
    ploy::Point position_of(ploy::Thing walker);
};
struct Navmesh {
    double path_length(const ploy::Point& from, const ploy::Point& to);
};

extern std::vector<Entity> mines;
extern std::vector<Entity> forges;
extern std::vector<Entity> smiths;
extern Bodies bodies;
extern Navmesh navmesh;
extern ploy::Things things;
