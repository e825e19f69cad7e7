#pragma once

#include <string_view>

namespace ploy::json {

/// Uses every key, in the canonical form.
inline constexpr std::string_view full_file = R"({
  "$schema": "ploy.schema.json",
  "ploy": 1,
  "name": "Porte 门 🚪",
  "description": "Two lines,\nwith a \"quote\" and a \\.",
  "facts": [
    {"name": "clé", "description": "In hand.", "type": "bool", "initial": false, "source": "agent", "extras": null},
    {"name": "room", "type": "enum", "values": ["hall", "vault"], "initial": "hall"},
    {"name": "noise", "type": "float", "min": -0.1, "max": 1e+300, "initial": 0, "sense": {"kind": "ears", "range": 3}},
    {"name": "quiet", "type": "bool", "formula": "noise < 1"}
  ],
  "actions": [
    {
      "name": "creep",
      "cost": "2 + noise",
      "preconditions": ["clé", "room == hall"],
      "while": ["quiet"],
      "effects": ["room = vault"],
      "target": {"kind": "point", "position": [1, 2.5]},
      "claim": false,
      "do": {"strategy": "tiptoe", "description": "Slowly.", "lean": 1, "speed": 0.5, "extras": {"z": 1.0, "a": 2}},
      "duration": 0,
      "cooldown": 1.5,
      "timeout": 9,
      "backoff": 2,
      "max_tries": 3,
      "interruptible": true
    },
    {"name": "pocket", "cost": 1, "effects": ["clé = true"]}
  ],
  "goals": [
    {"name": "inside", "priority": 1, "when": ["quiet"], "conditions": ["room == vault"], "hold": false},
    {"name": "content", "conditions": []},
    {"name": "fidget", "priority": "noise", "perform": ["pocket"]}
  ],
  "parts": [
    {
      "name": "hand",
      "kind": "arm",
      "health": 10,
      "states": [
        {"name": "whole", "above": 0, "enables": ["flex", "rest"], "stats": {"grip": 2, "reach": 0.5}},
        {"name": "lost"}
      ],
      "facts": [
        {"name": "warm", "type": "bool"}
      ],
      "actions": [
        {"name": "flex", "effects": ["self.warm = true"]}
      ],
      "goals": [
        {"name": "rest", "conditions": ["self.warm"]}
      ]
    }
  ],
  "agents": [
    {
      "name": "thief",
      "slots": [
        {"name": "left", "part": "hand", "accepts": ["arm"]}
      ],
      "stats": {"grip": 1},
      "idle": {"strategy": "wait"},
      "controller": {"kind": "planner"},
      "body": [
        {"kind": "chain", "segments": 3}
      ],
      "commitment": 0.5,
      "travel_cost": 2,
      "wait_cost": 0.5
    },
    {"name": "statue", "actions": [], "goals": []}
  ],
  "scenes": [
    {
      "name": "night",
      "tick_rate": 30,
      "duration": 5,
      "dimensions": 2,
      "spawns": [
        {"name": "one", "agent": "thief", "team": "a", "position": [0, 0], "velocity": [1, 0], "heading": 90},
        {"name": "many", "count": 3, "spread": 2, "set": {"clé": true, "room": "vault"}}
      ],
      "objects": [
        {"kind": "wall", "from": [0, 1], "to": [4, 1]}
      ],
      "events": [
        {"tick": 0, "agent": "one", "set": {"noise": 0.25}, "damage": {"left": 4}}
      ]
    }
  ],
  "checks": [
    {"name": "met", "agent": "thief", "goal": "content", "expect": {"status": "found", "cost": 0, "steps": []}},
    {"name": "chooses", "set": {"clé": true}, "expect": {"goal": "inside"}}
  ],
  "editor": {"zoom": 1.25},
  "extras": {"id": 18446744073709551615, "low": -9223372036854775808, "b": [], "a": {}, "real": 2.0}
}
)";

}  // namespace ploy::json
