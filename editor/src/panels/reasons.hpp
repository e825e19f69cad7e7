#pragma once

#include "panels/line_list.hpp"
#include "ploy/explain/why.hpp"
#include "session/session.hpp"

/// Turns the library's explanations into list rows that link to the items that they mention.
namespace ploy::editor {

/// A line for each of a trace's, indented by its depth.
void add_reasons(ListLines& lines, Session& session, const Domain& domain, std::span<const explain::Reason> reasons);
/// Why each goal has no plan. If `offers_remedies`, a line under each tries the change of facts that gives it one.
void add_failures(ListLines& lines, Session& session, const Analysis& answer, std::span<const explain::NoPlan> failures,
                  bool offers_remedies);
/// What the snapshot's agent is doing, and what makes it act differently from a fresh search from its facts.
void add_agent_status(ListLines& lines, Session& session, const Analysis& answer);

/// Its cost, and for an approximate plan how far off that may be.
[[nodiscard]] QString cost_caption(const Plan& plan);
/// "advance → load ×2 → fire".
[[nodiscard]] QString step_names(const Analysis& answer, const Plan& plan);
/// The agent's own goals, and those of each thing, such as `grey.kill`.
[[nodiscard]] QStringList goal_names(const Analysis& answer);
[[nodiscard]] QString value_caption(const Domain& domain, FactId fact, double value);
/// "red at 2.4 s".
[[nodiscard]] QString caption_of(const AgentSnapshot& snapshot);
/// Chooses whether answers are about the file's initial state or the session's snapshot. Hidden while there is no
/// snapshot.
[[nodiscard]] QWidget* make_source_picker(Session& session);

}  // namespace ploy::editor
