#pragma once

namespace ploy::editor {

class Session;

/// Adds a check that the session's present answer stays as it is. For a moment of a fight that takes some trials,
/// so the check appears a little later.
void save_as_check(Session& session);

}  // namespace ploy::editor
