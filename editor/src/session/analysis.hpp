#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ploy/explain/checks.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/detail/walk.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/json/source_map.hpp"
#include "ploy/model/document.hpp"
namespace ploy::body {
class Library;
}

namespace ploy::editor {

struct AgentSnapshot;

/// What the designer is asking of the planner.
struct Question {
    /// Empty for the first agent.
    std::string agent;
    /// Empty for the agent's own choice.
    std::string goal;
    /// Facts and part states that differ from the usual start.
    std::vector<model::Assignment> set;
    /// The action to explain the absence of, if any.
    std::string why_not;
    bool damage_report = false;
    /// Plan, Why and Search are about the session's moment, and not about the file.
    bool at_moment = false;
    /// Facts supposed to differ from the moment's.
    std::vector<model::Assignment> set_at_moment;

    /// Whichever of the two lists is in force.
    [[nodiscard]] std::vector<model::Assignment>& suppositions() { return at_moment ? set_at_moment : set; }
    [[nodiscard]] const std::vector<model::Assignment>& suppositions() const { return at_moment ? set_at_moment : set; }
    bool operator==(const Question&) const = default;
};

/// Gives the fact this value in the list, or with no value takes it out.
void assign(std::vector<model::Assignment>& set, const std::string& fact, const std::optional<model::Literal>& value);

/// All that the libraries say about one version of the document, or about one moment.
struct Analysis {
    std::shared_ptr<const model::Document> document;
    /// Tells which of its items are included.
    json::SourceMap sources;
    /// The document lacks them, and a fact that one of them watches is in use.
    Value breakpoints;
    Question question;
    /// Null for findings about the file.
    std::shared_ptr<const AgentSnapshot> moment;
    /// Errors first.
    Diagnostics diagnostics;
    /// Nothing while the agent has errors.
    std::optional<explain::Situation> situation;
    /// False while a slow search is still at work on what follows.
    bool planned = false;
    Plan plan;
    std::vector<explain::WalkedStep> stages;
    /// The plan is the one that the moment's agent was following, and not a search's answer.
    bool followed = false;
    std::vector<explain::GoalFate> goals;

    // Slower findings.
    /// Where there is no plan, why not.
    std::vector<explain::NoPlan> failures;
    std::optional<explain::WhyNot> why_not;
    std::optional<explain::DamageReport> damage;
    /// False while slower findings are still to come.
    bool complete = false;

    [[nodiscard]] std::size_t count(Severity severity) const;
    /// Needs a situation, and borrows from it and from the moment.
    [[nodiscard]] Query query() const;
};

/// Begins from the document, the question and any mistakes in includes. Works in stages, quickest first, and shows the
/// findings so far to `report` after each. It stops early once it is no longer `wanted`.
void analyse(Analysis analysis, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(const Analysis&)>& report);
/// The same, beginning from the question and a moment.
void analyse_moment(Analysis analysis, const std::function<bool()>& wanted,
                    const std::function<void(const Analysis&)>& report);

}  // namespace ploy::editor
