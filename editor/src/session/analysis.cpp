#include "session/analysis.hpp"

#include <QDeadlineTimer>
#include <algorithm>

#include "document/vocabulary.hpp"
#include "ploy/body/library.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/sim/world.hpp"
#include "session/agent_snapshot.hpp"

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

Diagnostics file_warnings(const Analysis& analysis, std::span<const Domain> domains) {
    if (analysis.breakpoints.is_null()) return explain::warnings(*analysis.document, domains);
    model::Document whole = *analysis.document;
    whole.editor = Value::Object{{"breakpoints", analysis.breakpoints}};
    return explain::warnings(whole, domains);
}

void set_scene(Analysis& analysis, const Domain& domain) {
    explain::Situation& situation = analysis.situation.emplace(domain);
    if (const AgentSnapshot* moment = analysis.moment.get()) {
        situation.start = moment->facts;
        if (!moment->places.empty()) situation.places = moment->places;
    }
    // The question outlives edits, so it can name what is no longer there.
    for (const model::Assignment& one : analysis.moment ? analysis.question.set_at_moment : analysis.question.set)
        domain.set(situation.start, one);
    if (const auto goal = domain.find_goal(analysis.question.goal); goal && !analysis.question.goal.empty()) {
        situation.goal = *goal;
    }
}

/// The running step has already had its effects on the agent's own facts, and only its predictions are still to come.
std::vector<explain::WalkedStep> walk_after_commit(const AgentSnapshot& moment, Query query,
                                                   explain::WalkedStep running) {
    const Domain& domain = moment.domain;
    for (const EffectInfo& effect : domain[running.step.action].effects) {
        if (domain[effect.fact].source == model::FactSource::agent && !domain[effect.fact].sense)
            domain.set(running.after, effect.fact, domain.get(running.before, effect.fact));
    }
    query.start = running.after;
    query.origin = running.position;
    std::vector<explain::WalkedStep> stages = explain::walk(domain, query, std::span(moment.plan).subspan(1));
    for (explain::WalkedStep& stage : stages) stage.total += running.total;
    stages.insert(stages.begin(), running);
    return stages;
}

/// Of two plans that cost the same, or between two replans, the one to show is the one that the agent follows.
void take_agents_plan(Analysis& analysis, const Query& query) {
    const AgentSnapshot* moment = analysis.moment.get();
    if (moment == nullptr || moment->plan.empty() || !moment->goal.valid()) return;
    if (query.goal.valid() || !analysis.question.set_at_moment.empty()) return;
    const Domain& domain = moment->domain;
    const bool runs_on = moment->action == moment->plan.front() && domain[moment->action].enabled.holds(query.start);
    const auto works = [&](const std::vector<explain::WalkedStep>& stages) {
        return std::all_of(stages.begin() + (runs_on ? 1 : 0), stages.end(),
                           std::mem_fn(&explain::WalkedStep::applies)) &&
               (domain[moment->goal].endless || domain.met(moment->goal, stages.back().after));
    };
    std::vector<explain::WalkedStep> stages = explain::walk(domain, query, moment->plan);
    // A recording does not say whether the action has committed, but its plan may work only if it has.
    if (runs_on && (moment->committed || !works(stages))) stages = walk_after_commit(*moment, query, stages.front());
    // Facts changed in a paused fight can spoil the plan. The agent will drop it in its next tick.
    if (!works(stages)) return;
    analysis.followed = true;
    analysis.stages = std::move(stages);
    analysis.plan = {.status = PlanStatus::found, .goal = moment->goal, .cost = analysis.stages.back().total};
    for (const explain::WalkedStep& stage : analysis.stages) analysis.plan.steps.push_back(stage.step);
}

void plan_for(Analysis& analysis, const std::function<bool()>& cancelled) {
    const Domain& domain = analysis.situation->domain;
    Query query = analysis.query();
    query.cancelled = &cancelled;
    if (auto choice = explain::why_this_goal(domain, query)) {
        analysis.plan = std::move(choice->plan);
        analysis.goals = std::move(choice->goals);
    }
    analysis.stages = explain::walk(domain, query, analysis.plan);
    take_agents_plan(analysis, query);
    for (const auto warn : {explain::arithmetic_faults, explain::doomed_steps})
        std::ranges::move(warn(domain, query, analysis.plan), std::back_inserter(analysis.diagnostics));
}

void look_deeper(Analysis& analysis, const std::function<bool()>& cancelled) {
    const Domain& domain = analysis.situation->domain;
    Query query = analysis.query();
    query.cancelled = &cancelled;
    if (analysis.plan.status == PlanStatus::no_plan ||
        std::ranges::count(analysis.goals, explain::Fate::no_plan, &explain::GoalFate::fate) > 0) {
        if (auto found = explain::explain_choice(domain, query)) analysis.failures = std::move(found->failures);
    }
    if (const auto action = domain.find_action(analysis.question.why_not);
        action && !analysis.question.why_not.empty()) {
        if (auto answer = explain::why_not(domain, query, *action)) analysis.why_not = *std::move(answer);
    }
    if (!analysis.question.damage_report || analysis.moment) return;
    // The report runs a search for every goal under every kind of damage.
    query.max_nodes = 100'000;
    if (auto report = explain::damage_report(domain, query)) analysis.damage = *std::move(report);
}

/// Reports what is known if the plan is slow to come. A quick plan comes with the rest, so that nothing blinks.
void plan_and_report(Analysis& analysis, const std::function<bool()>& wanted,
                     const std::function<void(const Analysis&)>& report) {
    QDeadlineTimer patience(40);
    if (analysis.situation) {
        plan_for(analysis, [&] {
            if (patience.hasExpired()) {
                patience = QDeadlineTimer::Forever;
                report(analysis);
            }
            return !wanted();
        });
    }
    analysis.planned = true;
    report(analysis);
    if (analysis.situation && wanted()) look_deeper(analysis, [&] { return !wanted(); });
}

}  // namespace

void assign(std::vector<model::Assignment>& set, const std::string& fact, const std::optional<model::Literal>& value) {
    const auto known = std::ranges::find(set, fact, &model::Assignment::fact);
    if (known == set.end()) {
        if (value) set.push_back({fact, *value});
    } else if (value) {
        known->value = *value;
    } else {
        set.erase(known);
    }
}

Query Analysis::query() const {
    Query query = situation->query();
    if (!moment) return query;
    query.overlay = &moment->overlay;
    query.origin = moment->position;
    query.switched_off = moment->switched_off;
    query.goal_weights = moment->goal_weights;
    query.max_nodes = moment->max_nodes;
    // The Domain is the fight's own, and tables can change which of two equal plans its agents find.
    query.build_tables = false;
    return query;
}

std::size_t Analysis::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

void analyse(Analysis analysis, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(const Analysis&)>& report) {
    // Without the missing items, every use of them would be an error too.
    if (has_errors(analysis.diagnostics)) {
        analysis.planned = analysis.complete = true;
        return report(analysis);
    }
    const Registry& registry = library->registry();
    const Validation validation = validate(*analysis.document, {.registry = &registry});
    if (!wanted()) return;
    analysis.diagnostics = validation.diagnostics;
    if (!validation.domains.empty()) {
        std::ranges::move(check_simulation(*analysis.document, library), std::back_inserter(analysis.diagnostics));
        std::ranges::move(file_warnings(analysis, validation.domains), std::back_inserter(analysis.diagnostics));
    }
    std::erase_if(analysis.diagnostics, [&](const Diagnostic& one) {
        return one.severity == Severity::warning && analysis.sources.origin(one.path);
    });
    std::ranges::stable_sort(analysis.diagnostics, {}, &Diagnostic::severity);
    if (!wanted()) return;
    if (const auto domain = asked_domain(analysis, validation, registry)) set_scene(analysis, *domain);
    plan_and_report(analysis, wanted, report);
    analysis.complete = true;
    if (wanted()) report(analysis);
}

void analyse_moment(Analysis analysis, const std::function<bool()>& wanted,
                    const std::function<void(const Analysis&)>& report) {
    set_scene(analysis, analysis.moment->domain);
    // While a fight plays, the last answer is a better thing to look at than a wait.
    plan_and_report(analysis, wanted, [&](const Analysis& findings) {
        if (findings.planned) report(findings);
    });
    analysis.complete = true;
    report(analysis);
}

}  // namespace ploy::editor
