#pragma once

#include <iostream>

#include "game.hpp"
#include "ploy/body/stage.hpp"
#include "ploy/sim/world.hpp"

extern ploy::World world;
extern ploy::ParallelFor parallel_for;
extern ploy::body::Stage stage;
extern ploy::body::Vec position;

std::uint64_t open_zone(std::string_view phase, std::string_view kind);
void close_zone(std::uint64_t token);
