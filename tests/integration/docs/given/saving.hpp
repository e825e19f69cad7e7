#pragma once

#include <vector>

#include "game.hpp"
#include "ploy/agent/save.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/body/species_cache.hpp"

extern ploy::Agent robot;
extern std::vector<std::byte> game_save;
extern ploy::Blueprint blueprint;
extern ploy::BuildCache builds;
extern std::vector<ploy::Agent> agents;
extern ploy::body::Actor snake;
extern ploy::body::SpeciesCache species;
