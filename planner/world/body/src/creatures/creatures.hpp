#pragma once

#include "ploy/body/library.hpp"

namespace ploy::body {

void add_flocking(Library& library);
void add_hunting(Library& library);
void add_roaming(Library& library);
void add_phases(Library& library);
void add_chains(Library& library);

}  // namespace ploy::body
