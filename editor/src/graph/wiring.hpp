#pragma once

#include "graph/graph.hpp"
#include "session/session.hpp"

/// The edits that dragging between ports makes. An effect is given by its path.
namespace ploy::editor {

/// Gives an action or a goal the condition that this effect brings about.
Result<> require_effect(Session& session, const Path& effect, const Path& item);
/// Gives an action the effect that meets this condition.
Result<> serve_condition(Session& session, const Port& need, const Path& action);
/// Adds an action that meets this condition. `place` is called in the same edit, with the new action.
Result<> add_action_meeting(Session& session, const Port& need, const std::function<void(Edit&, const Path&)>& place);

}  // namespace ploy::editor
