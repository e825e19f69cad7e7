#include "common_mistakes.hpp"

#include <algorithm>

#include "ploy/core/text.hpp"

namespace ploy::explain::detail {
namespace {

void warn_of_early_timeouts(const std::vector<model::Action>& actions, const Path& list, Diagnostics& warnings) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
        const model::Action& action = actions[i];
        if (!action.timeout || !action.duration || *action.timeout >= *action.duration) continue;
        warnings.push_back({.message = text::quote(action.name) + " times out before its `duration` of " +
                                       text::number(*action.duration) + " s is over; make `timeout` the longer",
                            .path = list / i / "timeout",
                            .severity = Severity::warning});
    }
}

/// A part with no health is left alone, since its states may be set only by effects and events.
void warn_of_brittle(const model::Part& part, const Path& path, Diagnostics& warnings) {
    if (part.states.size() < 2 || part.states.front().above) return;
    const auto has_band = [](const model::PartState& state) { return state.above.has_value(); };
    if (!part.health && std::ranges::none_of(part.states, has_band)) return;
    warnings.push_back({.message = "the least damage takes " + text::quote(part.name) + " out of " +
                                   text::quote(part.states.front().name) +
                                   "; give that state an `above`, the share of health over which it lasts",
                        .path = path / "states" / 0 / "name",
                        .severity = Severity::warning});
}

}  // namespace

void warn_of_common_mistakes(const model::Document& document, Diagnostics& warnings) {
    warn_of_early_timeouts(document.actions, Path() / "actions", warnings);
    for (std::size_t p = 0; p < document.parts.size(); ++p) {
        const Path path = Path() / "parts" / p;
        warn_of_brittle(document.parts[p], path, warnings);
        warn_of_early_timeouts(document.parts[p].actions, path / "actions", warnings);
    }
}

}  // namespace ploy::explain::detail
