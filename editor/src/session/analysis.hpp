#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ploy/explain/checks.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/steps.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/json/source_map.hpp"
#include "ploy/model/document.hpp"
namespace ploy::body {
class Library;
}

namespace ploy::editor {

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
    bool operator==(const Question&) const = default;
};

/// All that the libraries say about one version of the document.
struct Analysis {
    std::shared_ptr<const model::Document> document;
    /// Tells which of its items are included.
    json::SourceMap sources;
    Question question;
    /// Errors first.
    Diagnostics diagnostics;
    /// Nothing while the agent has errors.
    std::optional<explain::Situation> situation;
    Plan plan;
    std::vector<std::vector<explain::Change>> changes;
    std::vector<explain::GoalFate> goals;

    // Slower findings.
    /// Where there is no plan, why not.
    std::vector<explain::NoPlan> failures;
    std::optional<explain::WhyNot> why_not;
    std::optional<explain::DamageReport> damage;
    /// One for each of the file's checks, once they have run.
    std::optional<std::vector<Result<explain::CheckResult>>> checks;
    /// False while slower findings are still to come.
    bool complete = false;

    [[nodiscard]] std::size_t count(Severity severity) const;
};

/// Begins from the document, the question and any mistakes in includes. Works in stages, quickest first, and shows the
/// findings so far to `report` after each. It stops early once it is no longer `wanted`.
void analyse(Analysis analysis, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(const Analysis&)>& report);

}  // namespace ploy::editor
