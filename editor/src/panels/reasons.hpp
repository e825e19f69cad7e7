#pragma once

#include "panels/line_list.hpp"
#include "ploy/explain/why.hpp"
#include "session/session.hpp"

/// The libraries' answers as lines that lead to what they speak of.
namespace ploy::editor {

/// A line for each of a trace's, indented by its depth.
void add_reasons(Lines& lines, Session& session, const Domain& domain, std::span<const explain::Reason> reasons);
/// Why each goal has no plan. If `offers_remedies`, a line under each tries the change of facts that gives it one.
void add_failures(Lines& lines, Session& session, const Domain& domain, std::span<const explain::NoPlan> failures,
                  bool offers_remedies);
/// What the moment's agent is doing, and whatever a fresh search from its facts would not show.
void add_remarks(Lines& lines, Session& session, const Analysis& answer);

/// "advance → fire".
[[nodiscard]] QString step_names(const Domain& domain, const Plan& plan);
[[nodiscard]] QString value_words(const Domain& domain, FactId fact, double value);
/// "red at 2.4 s".
[[nodiscard]] QString caption_of(const AgentSnapshot& moment);
/// Chooses between the file's start and the session's moment. It is hidden while there is no moment.
[[nodiscard]] QWidget* make_subject_picker(Session& session);

}  // namespace ploy::editor
