#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ploy/explain/checks.hpp"
#include "ploy/explain/damage.hpp"
#include "ploy/explain/steps.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/json/load.hpp"
#include "ploy/model/document.hpp"
namespace ploy::body {
class Library;
}

namespace ploy::editor {

struct AgentSnapshot;

/// What the user wants planned and explained.
struct AnalysisRequest {
    /// Empty for the first agent.
    std::string agent;
    /// Empty for the agent's own choice.
    std::string goal;
    /// Facts and part states that differ from the usual start.
    std::vector<model::Assignment> set;
    /// The action to explain the absence of, if any.
    std::string why_not;
    /// The name of the thing to explain the absence of, alone or with that action.
    std::string why_not_thing;
    /// In a file with thing types, the index of the scene to plan in, and that of the spawn to start as. Either may be
    /// left out, as a check may.
    std::optional<std::size_t> scene = 0;
    std::optional<std::size_t> spawn = 0;
    /// Where to start, in place of that spawn's position.
    std::optional<model::Coordinates> position;
    bool damage_report = false;
    /// Plan, Why and Search are about the session's snapshot, and not about the file.
    bool at_snapshot = false;
    /// What-if facts, applied over the snapshot's.
    std::vector<model::Assignment> set_at_snapshot;

    /// Whichever of the two lists is in force.
    [[nodiscard]] std::vector<model::Assignment>& what_if_facts() { return at_snapshot ? set_at_snapshot : set; }
    [[nodiscard]] const std::vector<model::Assignment>& what_if_facts() const {
        return at_snapshot ? set_at_snapshot : set;
    }
    bool operator==(const AnalysisRequest&) const = default;
};

/// Gives the fact this value in the list, or with no value takes it out.
void assign(std::vector<model::Assignment>& set, const std::string& fact, const std::optional<model::Literal>& value);

/// All that the libraries say about one version of the document, or about one snapshot.
struct Analysis {
    std::shared_ptr<const model::Document> document;
    /// Tells which of its items are included.
    json::SourceMap sources;
    /// The file's breakpoints, which `document` lacks. A fact that one of them watches does not count as unused.
    Value breakpoints;
    AnalysisRequest request;
    /// Null for findings about the file.
    std::shared_ptr<const AgentSnapshot> snapshot;
    /// Errors first.
    Diagnostics diagnostics;
    /// Nothing while the agent has errors.
    std::optional<explain::Situation> situation;
    /// The thing that the spawn which it starts as is to others. Its plans leave that out.
    Thing self = Thing::none;
    /// False while a slow search is still at work on what follows.
    bool planned = false;
    Plan plan;
    std::vector<explain::WalkedStep> walked_steps;
    /// The plan is the one that the snapshot's agent was following, and not a search's answer.
    bool followed = false;
    std::vector<explain::GoalFate> goals;

    // Slower findings.
    /// Where there is no plan, why not.
    std::vector<explain::NoPlan> failures;
    /// Where the search ran out of budget, what to change.
    std::string advice;
    std::optional<explain::WhyNot> why_not;
    /// Why the request's `why_not_thing` has no answer, if it has none.
    std::string why_not_refusal;
    std::optional<explain::DamageReport> damage;
    /// False while slower findings are still to come.
    bool complete = false;

    [[nodiscard]] std::size_t count(Severity severity) const;
    /// Needs a situation, and borrows from it and from the snapshot.
    [[nodiscard]] Query query() const;
    /// What it plans among, or null.
    [[nodiscard]] const Things* things() const {
        return situation && situation->things ? &*situation->things : nullptr;
    }
    /// Borrows from the snapshot.
    [[nodiscard]] explain::HolderNames holders() const;
    /// Such as `north.dig`, `grey.kill` and `north.ore`. These need a situation.
    [[nodiscard]] std::string name_of(const ThingAction& step) const;
    [[nodiscard]] std::string name_of(const ThingGoal& goal) const;
    [[nodiscard]] std::string name_of(const explain::Change& change) const;
};

/// If a plan takes longer than this, the problems are reported without waiting for it.
inline constexpr std::chrono::milliseconds slow_plan_time{40};

/// Begins from the document, the request and any mistakes in includes. Works in stages, quickest first, and shows the
/// findings so far to `report` after each. It stops early once it is no longer `wanted`.
void analyse(Analysis analysis, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(const Analysis&)>& report,
             std::chrono::milliseconds slow_after = slow_plan_time);
/// The same, beginning from the request and a snapshot.
void analyse_snapshot(Analysis analysis, const std::function<bool()>& wanted,
                      const std::function<void(const Analysis&)>& report);

}  // namespace ploy::editor
