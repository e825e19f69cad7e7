#include "window/robot_template.hpp"

#include "ploy/json/load.hpp"

namespace ploy::editor {

model::Document robot_template() {
    constexpr const char* text = R"({
  "ploy": 1,
  "name": "My robot",
  "description": "A robot with a laser and a saw. Its laser breaks two seconds in, so press Play and see what it does.",
  "facts": [
    {"name": "enemy_alive", "type": "bool", "initial": true, "sense": {"kind": "exists"}},
    {"name": "range", "type": "enum", "values": ["near", "mid", "far"], "initial": "far",
     "sense": {"kind": "distance", "bands": [2.4, 9], "margin": 0.3}},
    {"name": "can_move", "type": "bool", "formula": "max_speed > 0"}
  ],
  "actions": [
    {"name": "get_in_range", "cost": 2, "preconditions": ["can_move", "range == far"], "while": ["can_move"],
     "effects": ["range = mid"], "do": {"strategy": "move_to", "within": 6.5}},
    {"name": "close_in", "cost": 2, "preconditions": ["can_move", "range == mid"], "while": ["can_move"],
     "effects": ["range = near"], "do": {"strategy": "move_to", "within": 0.5}}
  ],
  "goals": [{"name": "win", "conditions": ["not enemy_alive"]}],
  "parts": [
    {"name": "laser", "kind": "arm", "health": 40,
     "states": [{"name": "intact", "above": 0, "enables": ["fire"]}, {"name": "broken"}],
     "actions": [{"name": "fire", "cost": 2, "preconditions": ["range != far"], "effects": ["enemy_alive = false"],
                  "do": {"strategy": "beam", "damage": 10, "range": 11}}]},
    {"name": "saw", "kind": "arm", "health": 40,
     "states": [{"name": "intact", "above": 0, "enables": ["cut"]}, {"name": "broken"}],
     "actions": [{"name": "cut", "preconditions": ["range == near"], "effects": ["enemy_alive = false"],
                  "do": {"strategy": "strike", "damage": 15, "reach": 1.4}}]},
    {"name": "treads", "kind": "legs", "health": 60,
     "states": [{"name": "intact", "above": 0.5, "stats": {"max_speed": 4}},
                {"name": "damaged", "above": 0, "stats": {"max_speed": 2}}, {"name": "broken"}]}
  ],
  "agents": [
    {"name": "robot", "stats": {"radius": 0.6}, "slots": [
      {"name": "left_arm", "part": "saw", "accepts": ["arm"]}, {"name": "right_arm", "part": "laser", "accepts": ["arm"]},
      {"name": "legs", "part": "treads", "accepts": ["legs"]}]},
    {"name": "dummy", "actions": [], "goals": [], "body": [{"kind": "mortal", "health": 70}]}
  ],
  "scenes": [
    {"name": "practice", "duration": 10,
     "spawns": [{"name": "robot", "agent": "robot", "position": [-6, 0]}, {"name": "dummy", "agent": "dummy", "position": [6, 0]}],
     "events": [{"tick": 120, "agent": "robot", "set": {"right_arm": "broken"}}]}
  ],
  "checks": [
    {"name": "without the laser it uses the saw", "set": {"right_arm": "broken"},
     "expect": {"steps": ["get_in_range", "close_in", "left_arm.cut"]}}
  ]
})";
    return json::read_text(text).document;
}

}  // namespace ploy::editor
