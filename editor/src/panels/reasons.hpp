#pragma once

#include "look/widgets.hpp"
#include "ploy/explain/why.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Adds a row for each line of a trace, indented by its depth, that leads to the field it speaks of.
void add_reasons(RowList& list, Session& session, std::span<const explain::Reason> reasons);
/// "advance → fire".
[[nodiscard]] QString step_names(const Domain& domain, const Plan& plan);

}  // namespace ploy::editor
