#pragma once

#include <functional>
#include <optional>
#include <set>

#include "ploy/search/plan.hpp"
#include "session/session.hpp"

/// From a Domain to the open file. A fight's Domain may be older than the file, and a recording's may be of another
/// file altogether, so items are found by name and not by their position.
namespace ploy::editor {

[[nodiscard]] std::optional<Path> place_in_file(const EditorDocument& document, const Domain& domain,
                                                const ActionInfo& item);
[[nodiscard]] std::optional<Path> place_in_file(const EditorDocument& document, const Domain& domain,
                                                const GoalInfo& item);
/// For the path of one of the Domain's items, or of anything inside one.
[[nodiscard]] std::optional<Path> place_in_file(const EditorDocument& document, const Domain& domain, const Path& path);

/// Selects the item, and leaves the keyboard where it is.
[[nodiscard]] std::function<void()> link_to_item(Session& session, const Domain& domain, const Path& path);
/// Puts the cursor in the field.
[[nodiscard]] std::function<void()> link_to_field(Session& session, const Domain& domain, const Path& path);

/// The actions of the plan that is on show, and then its goal. Empty where there is no plan.
[[nodiscard]] std::vector<Path> shown_plan(Session& session);
/// An item that the file lacks is given as the file itself.
[[nodiscard]] std::vector<Path> plan_in_file(const EditorDocument& document, const Domain& domain, const Plan& plan);

/// The items that the agent has only through parts whose state does not enable them.
[[nodiscard]] std::set<Path> disabled_in_file(const EditorDocument& document, const Domain& domain, StateView state);
/// Those of the step, or else of the answer, that is on show.
[[nodiscard]] std::set<Path> shown_as_disabled(Session& session);

}  // namespace ploy::editor
