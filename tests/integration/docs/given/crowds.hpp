#pragma once

#include <tbb/parallel_for.h>

#include <string_view>
#include <vector>

#include "game.hpp"
#include "ploy/steering/crowd.hpp"
#include "ploy/steering/flock.hpp"
#include "ploy/steering/neighbours.hpp"

using namespace ploy::steering;

extern Flock<3> school;
extern FlockRules rules;
extern std::vector<Boid<3>> boids;
extern std::vector<Vec3> accelerations;
extern std::vector<Vec2> positions;
extern Vec3 away_from_shark;
extern Vec2 toward_next_waypoint, stick, ear, eye;

void log(std::string_view message);
void hear(std::uint32_t index);
void consider(std::uint32_t index);
bool is_enemy(std::uint32_t index);
