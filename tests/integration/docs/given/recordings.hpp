#pragma once

#include <cstdio>

#include "game.hpp"
#include "ploy/agent/agent.hpp"

extern ploy::Agent sentry;
