#pragma once

#include <array>

#include "game.hpp"
#include "ploy/steering/avoidance.hpp"
#include "ploy/steering/combine.hpp"
#include "ploy/steering/motion.hpp"
#include "ploy/steering/spring_chain.hpp"

using namespace ploy::steering;

extern Body<2> body;
extern ChainSettings<2> settings;
extern float radius;
