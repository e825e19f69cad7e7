#pragma once

namespace ploy::editor {

class Session;

/// Adds a check that expects the plan that the session now shows. For a snapshot of a fight, candidate checks are run
/// first in the background, so the check appears a little later.
void save_as_check(Session& session);

}  // namespace ploy::editor
