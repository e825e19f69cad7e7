#include "session/analysis.hpp"

#include <algorithm>

#include "document/vocabulary.hpp"
#include "ploy/body/library.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::editor {
namespace {

/// An agent that is right can be planned for while another has errors.
std::optional<Domain> asked_domain(const Analysis& analysis, const Validation& validation, const Registry& registry) {
    const auto& agents = analysis.document->agents;
    const model::Agent* agent = find_named(agents, analysis.question.agent);
    if (!validation.domains.empty()) return validation.domains[agent != nullptr ? index_in(agents, *agent) : 0];
    auto compiled = compile(*analysis.document, agent != nullptr ? agent->name : "", {.registry = &registry});
    return compiled ? std::optional(*std::move(compiled)) : std::nullopt;
}

void plan_for(Analysis& analysis, const Domain& domain) {
    explain::Situation& situation = analysis.situation.emplace(domain);
    // The question outlives edits, so it can name what is no longer there.
    for (const model::Assignment& assignment : analysis.question.set) domain.set(situation.start, assignment);
    if (const auto goal = domain.find_goal(analysis.question.goal); goal && !analysis.question.goal.empty()) {
        situation.goal = *goal;
    }
    const Query query = situation.query();
    if (auto choice = explain::why_this_goal(domain, query)) {
        analysis.plan = std::move(choice->plan);
        analysis.goals = std::move(choice->goals);
    }
    if (analysis.plan.status == PlanStatus::found)
        analysis.changes = explain::changes_by_step(domain, query, analysis.plan);
    for (Diagnostic& fault : explain::arithmetic_faults(domain, query, analysis.plan)) {
        analysis.diagnostics.push_back(std::move(fault));
    }
}

void look_deeper(Analysis& analysis) {
    const Domain& domain = analysis.situation->domain;
    Query query = analysis.situation->query();
    if (analysis.plan.status == PlanStatus::no_plan) {
        if (auto found = explain::explain_choice(domain, query)) analysis.failures = std::move(found->failures);
    }
    if (const auto action = domain.find_action(analysis.question.why_not);
        action && !analysis.question.why_not.empty()) {
        if (auto answer = explain::why_not(domain, query, *action)) analysis.why_not = *std::move(answer);
    }
    if (!analysis.question.damage_report) return;
    // The report runs a search for every goal under every kind of damage.
    query.max_nodes = 100'000;
    if (auto report = explain::damage_report(domain, query)) analysis.damage = *std::move(report);
}

}  // namespace

std::size_t Analysis::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

void analyse(Analysis analysis, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(const Analysis&)>& report) {
    // Without the missing items, every use of them would be an error too.
    if (has_errors(analysis.diagnostics)) {
        analysis.complete = true;
        return report(analysis);
    }
    const Registry& registry = library->registry();
    const Validation validation = validate(*analysis.document, {.registry = &registry});
    if (!wanted()) return;
    analysis.diagnostics = validation.diagnostics;
    if (!validation.domains.empty()) {
        std::ranges::move(check_simulation(*analysis.document, library), std::back_inserter(analysis.diagnostics));
        std::ranges::move(explain::warnings(*analysis.document, validation.domains),
                          std::back_inserter(analysis.diagnostics));
    }
    std::erase_if(analysis.diagnostics, [&](const Diagnostic& one) {
        return one.severity == Severity::warning && analysis.sources.origin(one.path);
    });
    std::ranges::stable_sort(analysis.diagnostics, {}, &Diagnostic::severity);
    if (!wanted()) return;
    if (const auto domain = asked_domain(analysis, validation, registry)) plan_for(analysis, *domain);
    report(analysis);

    if (analysis.situation && wanted()) look_deeper(analysis);
    if (!validation.domains.empty()) {
        analysis.checks.emplace();
        for (const model::Check& check : analysis.document->checks) {
            if (wanted()) analysis.checks->push_back(explain::run_check(validation.domains, check));
        }
    }
    analysis.complete = true;
    if (wanted()) report(analysis);
}

}  // namespace ploy::editor
