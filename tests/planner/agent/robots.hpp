#pragma once

#include <string>
#include <string_view>

namespace ploy::agent_test {

/// A robot that walks up and hammers, or shoots from where it stands at a higher cost.
inline constexpr std::string_view robot_file = R"(
    'facts': [{'name': 'near', 'type': 'bool'}, {'name': 'won', 'type': 'bool'}, {'name': 'scrap', 'type': 'int', 'min': 0, 'max': 3}],
    'actions': [{'name': 'taunt', 'duration': 9}],
    'goals': [{'name': 'win', 'priority': 5, 'conditions': ['won']}, {'name': 'gloat', 'perform': ['taunt']}],
    'parts': [
      {'name': 'treads', 'health': 100,
       'states': [{'name': 'intact', 'above': 0.57, 'enables': ['roll'], 'stats': {'max_speed': 4}},
                  {'name': 'worn', 'above': 0, 'enables': ['roll'], 'stats': {'max_speed': 2}},
                  {'name': 'jammed'}, {'name': 'broken', 'enables': ['mend']}],
       'actions': [{'name': 'roll', 'cost': '8 / max_speed', 'duration': 2, 'interruptible': false, 'effects': ['near = true']},
                   {'name': 'mend', 'effects': ['self = worn', 'scrap -= 1']}]},
      {'name': 'wheels', 'states': [{'name': 'intact', 'above': 0, 'stats': {'max_speed': 4}}, {'name': 'broken'}]},
      {'name': 'hammer', 'health': 20, 'states': [{'name': 'intact', 'above': 0, 'enables': ['hit']}, {'name': 'broken'}],
       'actions': [{'name': 'hit', 'duration': 1, 'preconditions': ['near'], 'effects': ['won = true']}]},
      {'name': 'laser', 'health': 20, 'states': [{'name': 'intact', 'above': 0, 'enables': ['charge', 'hit']}, {'name': 'broken'}],
       'facts': [{'name': 'cells', 'type': 'int', 'min': 0, 'max': 2}],
       'actions': [{'name': 'charge', 'cooldown': 5, 'effects': ['self.cells += 1']},
                   {'name': 'hit', 'cost': 9, 'duration': 1, 'effects': ['self.cells -= 1', 'won = true']}]},
      {'name': 'flag', 'states': [{'name': 'intact', 'above': 0, 'enables': ['wave', 'cheer']}, {'name': 'broken'}],
       'actions': [{'name': 'wave', 'duration': 9}], 'goals': [{'name': 'cheer', 'priority': 2, 'perform': ['wave']}]}],
    'agents': [{'name': 'robot', 'slots': [{'name': 'legs', 'part': 'treads'}, {'name': 'left', 'part': 'hammer'},
                                           {'name': 'right', 'part': 'laser'}, {'name': 'back'}]}])";

inline std::string robots_with(std::string_view from, std::string_view to) {
    std::string text(robot_file);
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace ploy::agent_test
