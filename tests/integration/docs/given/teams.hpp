#pragma once

#include <string_view>
#include <vector>

#include "game.hpp"
#include "ploy/agent/team.hpp"
#include "ploy/json/load.hpp"

struct Soldier {
    std::uint64_t id;
    std::uint64_t side;
};

extern std::vector<Soldier> soldiers;
double flanking_distance(ploy::Thing soldier);
void show_role(ploy::Thing soldier, std::string_view role);
