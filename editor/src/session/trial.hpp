#pragma once

#include <algorithm>

#include "session/agent_snapshot.hpp"

namespace ploy::editor {

/// Whether these facts can be changed in the moment's own fight. A sense would write its fact back in the next tick.
[[nodiscard]] inline bool can_change(const AgentSnapshot& moment, std::span<const model::Assignment> set) {
    return moment.changeable && std::ranges::none_of(set, [&](const model::Assignment& one) {
               const auto fact = moment.domain.find_fact(one.fact);
               return !fact || moment.domain[*fact].sense.has_value();
           });
}

}  // namespace ploy::editor
