#pragma once

#include <string_view>

namespace ploy::json {

/// Uses every key but `include`, in the canonical form.
inline constexpr std::string_view full_file = R"({
  "$schema": "ploy.schema.json",
  "ploy": 1,
  "name": "Porte 门 🚪",
  "description": "Two lines,\nwith a \"quote\" and a \\.",
  "lists": [
    {"name": "loot", "values": ["coin", "gem"]}
  ],
  "curves": [
    {"name": "dread", "points": [[0, 0], [0.5, 2]], "smooth": true}
  ],
  "facts": [
    {"name": "clé", "description": "In hand.", "type": "bool", "initial": false, "source": "agent", "extras": null},
    {"name": "room", "type": "enum", "values": ["hall", "vault"], "initial": "hall", "shared": true},
    {"name": "noise", "type": "float", "min": -0.1, "max": 1e+300, "initial": 0, "sense": {"kind": "ears", "range": 3}},
    {"name": "quiet", "type": "bool", "formula": "noise < 1"},
    {"name": "swap", "type": "enum", "of": "loot", "each": "loot"}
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
      "uses": ["legs"],
      "noise": "noise * 2",
      "tell": true,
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
    {"name": "content", "until_met": false, "max_agents": 2, "conditions": []},
    {"name": "fidget", "priority": "dread(noise) + 1", "perform": ["pocket"]},
    {"name": "hoard", "each": "loot", "priority": 0, "conditions": ["swap[loot] == loot"]}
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
  "thing_types": [
    {
      "name": "chest",
      "capacity": 1,
      "within": 0.5,
      "facts": [
        {"name": "has", "type": "bool", "each": "loot"}
      ],
      "actions": [
        {"name": "rob", "each": "loot", "effects": ["self.has[loot] = false"], "travel": false}
      ],
      "goals": [
        {"name": "empty", "conditions": ["not self.has[gem]"]}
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
      "knows": ["chest"],
      "awareness": 20,
      "perception": {"of": ["chest"], "sight": 3, "hearing": 0.5, "decay": 0.2, "memory": 9},
      "is": "chest",
      "idle": {"strategy": "wait"},
      "controller": {"kind": "planner"},
      "body": [
        {"kind": "chain", "segments": 3}
      ],
      "commitment": 0.5,
      "ties": "cheapest",
      "travel_cost": 2,
      "wait_cost": 0.5
    },
    {"name": "statue", "actions": [], "goals": [], "knows": []}
  ],
  "scenes": [
    {
      "name": "night",
      "tick_rate": 30,
      "duration": 5,
      "dimensions": 2,
      "spawns": [
        {"name": "one", "agent": "thief", "team": "a", "position": [0, 0], "velocity": [1, 0], "heading": 90},
        {"name": "many", "route": "beat", "count": 3, "spread": 2, "tick": 4, "set": {"clé": true, "room": "vault"}}
      ],
      "things": [
        {"name": "box", "type": "chest", "position": [3, 3], "count": 2, "spread": 1, "tick": 2},
        {"name": "safe", "type": "chest", "opens": ["door"], "set": {"has[gem]": true}}
      ],
      "objects": [
        {"kind": "wall", "name": "door", "from": [0, 1], "to": [4, 1]},
        {"kind": "route", "name": "beat"}
      ],
      "events": [
        {"tick": 0, "agent": "one", "set": {"noise": 0.25}, "damage": {"left": 4}},
        {"tick": 1, "agent": "one", "repair": {"left": 2}, "enable": ["creep"], "disable": ["pocket"]},
        {"tick": 2, "agent": "one", "detach": ["left"], "add": ["pocket"], "remove": ["creep"]},
        {"tick": 3, "agent": "one", "fit": {"left": "hand"}, "reweight": {"pocket": 2}, "request": "pocket"},
        {"tick": 4, "thing": "box#1", "teleport": [5, 5], "leave": false},
        {"tick": 5, "add_objects": ["door"], "remove_objects": ["door"]},
        {"tick": 6, "noise": {"position": [1, 1], "loudness": 9, "tag": "stone"}}
      ]
    }
  ],
  "checks": [
    {"name": "met", "agent": "thief", "goal": "content", "expect": {"status": "found", "cost": 0, "steps": []}},
    {"name": "chooses", "set": {"clé": true}, "expect": {"goal": "inside"}},
    {"name": "robs", "in": "night", "position": [1, 1], "goal": "safe.empty"},
    {
      "name": "runs",
      "scene": "night",
      "seed": 7,
      "runs": 2,
      "events": [
        {"tick": 9, "agent": "many", "leave": true}
      ],
      "asserts": [
        {"agent": "one", "when": "never", "starts": "creep", "after": 1, "before": 2},
        {"agent": "one", "finishes": "pocket"},
        {"agent": "one", "fails": "creep"},
        {"agent": "one", "pursues": "inside"},
        {"agent": "one", "plans": ["creep"]},
        {"agent": "one", "holds": "quiet"},
        {"agent": "one", "is": "winner"},
        {"agent": "one", "near_to": "many", "distance": 2},
        {"agent": "many", "at": [0, 0], "at_least": 2}
      ]
    }
  ],
  "editor": {"zoom": 1.25},
  "extras": {"id": 18446744073709551615, "low": -9223372036854775808, "b": [], "a": {}, "real": 2.0}
}
)";

}  // namespace ploy::json
