#pragma once

#include "game.hpp"
#include "ploy/search/search.hpp"

extern ploy::Result<ploy::Domain> domain;
extern ploy::State start;
extern ploy::GoalId goal;

void show(const std::string& name, double cost);
void wait_for_next_tick();
