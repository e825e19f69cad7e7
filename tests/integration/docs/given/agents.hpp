#pragma once

#include <vector>

#include "game.hpp"
#include "ploy/agent/build_cache.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/json/load.hpp"

struct Entity {
    std::uint64_t id;
};
struct GameWorld {
    ploy::Progress shoot(ploy::Thing shooter);
};
struct Jobs {
    void run(std::size_t count, const std::function<void(std::size_t)>& job);
};

extern ploy::Result<ploy::Domain> domain;
extern std::vector<ploy::Agent> agents;
extern std::vector<Entity> entities;
extern GameWorld world;
extern Jobs jobs;
extern ploy::Host host;
