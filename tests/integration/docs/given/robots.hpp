#pragma once

#include "game.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/model/document.hpp"

extern ploy::model::Document document;
extern ploy::ParallelFor parallel_for;
