#pragma once

#include <vector>

#include "game.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/body/library.hpp"
#include "ploy/body/species_cache.hpp"
#include "ploy/body/stage.hpp"

extern ploy::model::Document document;
extern ploy::ParallelFor parallel_for;
extern ploy::body::Stage stage;
extern ploy::body::Surroundings& surroundings;
extern ploy::body::Handle handle;
extern ploy::body::Vec position;
extern ploy::body::Tag team;
