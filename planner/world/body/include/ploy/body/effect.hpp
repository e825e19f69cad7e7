#pragma once

#include <bitset>
#include <string>

#include "ploy/body/stats.hpp"
#include "ploy/body/types.hpp"

namespace ploy::body {

/// A change to some of a body's stats that wears off. One of the same name replaces it.
struct Effect {
    /// A copy, since an effect can outlast the Species that caused it.
    std::string name;
    Tag tag;
    /// The time that is left. At 0 there is no effect.
    float seconds = 0;
    /// By `Stat`: those that become `scale` times their value, plus `add`.
    std::bitset<stat_count> stats;
    float scale = 1;
    float add = 0;
    /// The agent stops, cancels what it runs and starts nothing.
    bool stun = false;
    /// Its whole length in seconds, until the world has noticed it and set this to 0.
    float begun = 0;
};

}  // namespace ploy::body
