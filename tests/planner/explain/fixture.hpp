#pragma once

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "ploy/explain/checks.hpp"
#include "ploy/json/load.hpp"

namespace ploy::explain {

/// `members` is the inside of a file, without its version.
inline json::LoadedFile load(const std::string& members) {
    json::LoadedFile file = json::load_text("{\"ploy\": 1, " + members + "}");
    if (file.domains.empty()) throw std::invalid_argument(to_string(file.diagnostics));
    return file;
}

inline Situation situation(const std::string& members, std::vector<model::Assignment> set = {},
                           std::optional<std::string> goal = {}) {
    return situation_of(load(members).domains, {.goal = std::move(goal), .set = std::move(set)}).value();
}

inline testing::AssertionResult says(const std::string& message, std::string_view words) {
    if (message.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << words << "\" is not in: " << message;
}

/// Two guns that nothing mends, and legs that scrap does.
inline const std::string robot = R"(
    "facts": [{"name": "enemy_alive", "type": "bool", "initial": true}, {"name": "near", "type": "bool"},
              {"name": "scrap", "type": "int", "min": 0, "max": 3}, {"name": "waved", "type": "bool"},
              {"name": "can_move", "type": "bool", "formula": "speed > 0"}],
    "actions": [{"name": "advance", "cost": "8 / speed", "preconditions": ["can_move"], "effects": ["near = true"]},
                {"name": "crawl", "cost": 9, "preconditions": ["can_move"], "effects": ["near = true"]},
                {"name": "wave", "effects": ["waved = true"]}],
    "goals": [{"name": "win", "conditions": ["not enemy_alive"]}],
    "parts": [
        {"name": "gun", "states": [{"name": "intact", "above": 0, "enables": ["fire"]}, {"name": "broken"}],
         "actions": [{"name": "fire", "preconditions": ["near"], "effects": ["enemy_alive = false"]}]},
        {"name": "treads", "states": [{"name": "intact", "above": 0.5, "stats": {"speed": 4}},
                                      {"name": "worn", "above": 0, "stats": {"speed": 2}},
                                      {"name": "broken", "enables": ["mend"]}],
         "actions": [{"name": "mend", "effects": ["scrap -= 2", "self = intact"]}]}],
    "agents": [{"name": "bot", "slots": [{"name": "left", "part": "gun"}, {"name": "right", "part": "gun"},
                                         {"name": "legs", "part": "treads"}]}])";

}  // namespace ploy::explain
