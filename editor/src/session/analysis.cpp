#include "session/analysis.hpp"

#include <QDeadlineTimer>
#include <algorithm>

#include "document/names_in_scope.hpp"
#include "ploy/body/library.hpp"
#include "ploy/explain/warnings.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/sim/world.hpp"
#include "session/agent_snapshot.hpp"
#include "session/scene_start.hpp"

namespace ploy::editor {
namespace {

/// An agent with no errors can be planned for while another has some.
std::optional<Domain> asked_domain(const Analysis& analysis, const Validation& validation, const Registry& registry) {
    const auto& agents = analysis.document->agents;
    const model::Agent* agent = find_named(agents, analysis.request.agent);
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

void start_in_scene(Analysis& analysis, explain::Situation& situation,
                    const std::shared_ptr<const body::Library>& library) {
    const model::Document& file = *analysis.document;
    const model::Scene* scene = scene_planned_in(file, analysis.request);
    if (scene == nullptr) return;
    // While the file has errors elsewhere its obstacles cannot be loaded, and straight lines have to do.
    const std::string agent = file.agents.empty() ? "" : situation.domain.agent().name;
    Result<Things> things =
        has_errors(analysis.diagnostics)
            ? Things::in_scene(situation.domain, *scene)
            : sim::things_at_start(file, scene->name, library, agent, sim::door_states(analysis.request.set));
    if (!things) return;
    situation.things = *std::move(things);
    const model::Coordinates position = position_planned_from(file, analysis.request);
    std::copy_n(position.begin(), std::min(position.size(), situation.position.size()), situation.position.begin());
    if (const model::Spawn* spawn = spawn_planned_from(file, analysis.request)) {
        for (const model::Assignment& one : spawn->set) situation.set(one);
        if (!situation.domain.agent().thing_type) return;
        const auto self = situation.things->find(spawn->count > 1 ? spawn->name + "#1" : spawn->name);
        if (self) analysis.self = *self;
    }
}

void set_situation(Analysis& analysis, const Domain& domain, const std::shared_ptr<const body::Library>& library = {}) {
    explain::Situation& situation = analysis.situation.emplace(domain);
    if (const AgentSnapshot* snapshot = analysis.snapshot.get()) {
        situation.start = snapshot->facts;
        if (!snapshot->places.empty()) situation.places = snapshot->places;
        if (snapshot->around) situation.things = snapshot->around->things;
        situation.position = snapshot->position;
    } else {
        start_in_scene(analysis, situation, library);
    }
    // The request outlives edits, so it can name facts that no longer exist.
    for (const model::Assignment& one : analysis.snapshot ? analysis.request.set_at_snapshot : analysis.request.set)
        situation.set(one);
    if (!analysis.request.goal.empty()) situation.choose_goal(analysis.request.goal);
}

/// The running step has already had its effects on the agent's own facts, and only its predictions are still to come.
std::vector<explain::WalkedStep> walk_after_commit(const AgentSnapshot& snapshot, Query query,
                                                   explain::WalkedStep running) {
    const Domain& domain = snapshot.domain;
    for (const EffectInfo& effect : domain[running.step.action].effects) {
        if (domain[effect.fact].source == model::FactSource::agent && !domain[effect.fact].sense)
            domain.set(running.after, effect.fact, domain.get(running.before, effect.fact));
    }
    query.start = running.after;
    query.origin = running.position;
    query.among.bound = running.step.thing;
    const std::vector<ThingAction> steps = snapshot.steps();
    std::vector<explain::WalkedStep> walked_steps = explain::walk(domain, query, std::span(steps).subspan(1));
    for (explain::WalkedStep& walked : walked_steps) walked.total += running.total;
    walked_steps.insert(walked_steps.begin(), running);
    return walked_steps;
}

/// Of two plans that cost the same, or between two replans, the one to show is the one that the agent follows.
void take_agents_plan(Analysis& analysis, const Query& query) {
    const AgentSnapshot* snapshot = analysis.snapshot.get();
    if (snapshot == nullptr || snapshot->plan.empty() || !snapshot->goal.valid()) return;
    if (query.goal.valid() || !analysis.request.set_at_snapshot.empty()) return;
    const Domain& domain = snapshot->domain;
    const bool runs_on =
        snapshot->action == snapshot->plan.front() && domain[snapshot->action].enabled.holds(query.start);
    const auto works = [&](const std::vector<explain::WalkedStep>& walked_steps) {
        return std::all_of(walked_steps.begin() + (runs_on ? 1 : 0), walked_steps.end(),
                           std::mem_fn(&explain::WalkedStep::applies)) &&
               (domain[snapshot->goal].endless ||
                domain.met(snapshot->goal, explain::state_after(domain, query, walked_steps, snapshot->goal_thing)));
    };
    std::vector<explain::WalkedStep> walked_steps = explain::walk(domain, query, snapshot->steps());
    // A recording does not say whether the action has committed, but its plan may work only if it has.
    if (runs_on && (snapshot->committed || !works(walked_steps)))
        walked_steps = walk_after_commit(*snapshot, query, walked_steps.front());
    // Facts changed in a paused fight can spoil the plan. The agent will drop it in its next tick.
    if (!works(walked_steps)) return;
    analysis.followed = true;
    analysis.walked_steps = std::move(walked_steps);
    const double cost = analysis.walked_steps.back().total;
    const double bound = analysis.plan.goal == snapshot->goal && analysis.plan.goal_thing == snapshot->goal_thing
                             ? std::min(analysis.plan.lower_bound, cost)
                             : 0;
    const bool proved = !snapshot->approximate || bound >= cost * (1 - 1e-9);
    analysis.plan = {.status = proved ? PlanStatus::found : PlanStatus::approximate,
                     .goal = snapshot->goal,
                     .cost = cost,
                     .lower_bound = proved ? cost : bound,
                     .goal_thing = snapshot->goal_thing};
    for (const explain::WalkedStep& walked : analysis.walked_steps) analysis.plan.steps.push_back(walked.step);
}

void plan_for(Analysis& analysis, const std::function<bool()>& cancelled) {
    const Domain& domain = analysis.situation->domain;
    Query query = analysis.query();
    query.cancelled = &cancelled;
    if (auto choice = explain::why_this_goal(domain, query, analysis.holders())) {
        analysis.plan = std::move(choice->plan);
        analysis.goals = std::move(choice->goals);
    }
    analysis.walked_steps = explain::walk(domain, query, analysis.plan);
    take_agents_plan(analysis, query);
    for (const auto warn : {explain::arithmetic_faults, explain::doomed_steps})
        std::ranges::move(warn(domain, query, analysis.plan), std::back_inserter(analysis.diagnostics));
}

void answer_why_not(Analysis& analysis, const Query& query) {
    const AnalysisRequest& request = analysis.request;
    const Domain& domain = analysis.situation->domain;
    ThingAction step;
    if (const auto action = domain.find_action(request.why_not); action && !request.why_not.empty())
        step.action = *action;
    if (!request.why_not_thing.empty() && analysis.things() != nullptr) {
        const Result<Thing> thing = analysis.things()->find(request.why_not_thing);
        if (!thing) {
            analysis.why_not_refusal = thing.error().diagnostics.front().message;
            return;
        }
        step.thing = *thing;
    }
    if (step == ThingAction()) return;
    if (auto answer = explain::why_not(domain, query, step, analysis.holders())) {
        analysis.why_not = *std::move(answer);
    } else if (step.thing != Thing::none) {
        analysis.why_not_refusal = answer.error().diagnostics.front().message;
    }
}

void add_explanations(Analysis& analysis, const std::function<bool()>& cancelled) {
    const Domain& domain = analysis.situation->domain;
    Query query = analysis.query();
    query.cancelled = &cancelled;
    if (analysis.plan.status == PlanStatus::no_plan ||
        std::ranges::count(analysis.goals, explain::Fate::no_plan, &explain::GoalFate::fate) > 0) {
        if (auto found = explain::explain_choice(domain, query, analysis.holders()))
            analysis.failures = std::move(found->failures);
    }
    if (analysis.plan.status == PlanStatus::out_of_budget) {
        analysis.advice = explain::budget_advice(domain, query, analysis.plan.goal);
    }
    answer_why_not(analysis, query);
    if (!analysis.request.damage_report || analysis.snapshot) return;
    if (auto report = explain::damage_report(domain, query)) analysis.damage = *std::move(report);
}

/// Reports what is known if the plan is slow to come. A quick plan comes with the rest, so that nothing blinks.
void plan_and_report(Analysis& analysis, const std::function<bool()>& wanted,
                     const std::function<void(const Analysis&)>& report, std::chrono::milliseconds slow_after) {
    QDeadlineTimer deadline(slow_after);
    if (analysis.situation) {
        plan_for(analysis, [&] {
            if (deadline.hasExpired()) {
                deadline = QDeadlineTimer::Forever;
                report(analysis);
            }
            return !wanted();
        });
    }
    analysis.planned = true;
    report(analysis);
    if (analysis.situation && wanted()) add_explanations(analysis, [&] { return !wanted(); });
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
    query.among.awareness.self = self;
    if (!snapshot) return query;
    query.overlay = &snapshot->overlay;
    if (snapshot->around) query.among = snapshot->around->limits();
    query.among.things = things();
    query.switched_off = snapshot->switched_off;
    query.goal_weights = snapshot->goal_weights;
    snapshot->goal_memory.apply_to(query);
    query.max_nodes = snapshot->max_nodes;
    // As the agent does, so that of two equal plans it finds the same one.
    query.tables = TableUse::build_first;
    return query;
}

explain::HolderNames Analysis::holders() const {
    if (!snapshot) return {};
    return [of = snapshot.get()](Thing holder) { return of->agent_name(holder); };
}

std::string Analysis::name_of(const ThingAction& step) const {
    return describe(situation->domain, StepRun{step.action, 0, 1, step.thing}, things());
}

std::string Analysis::name_of(const ThingGoal& goal) const { return ploy::name_of(situation->domain, things(), goal); }

std::string Analysis::name_of(const explain::Change& change) const {
    return explain::fact_name(situation->domain, things(), change.fact, change.thing);
}

std::size_t Analysis::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

void analyse(Analysis analysis, const std::shared_ptr<const body::Library>& library,
             const std::function<bool()>& wanted, const std::function<void(const Analysis&)>& report,
             std::chrono::milliseconds slow_after) {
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
    if (const auto domain = asked_domain(analysis, validation, registry)) set_situation(analysis, *domain, library);
    plan_and_report(analysis, wanted, report, slow_after);
    analysis.complete = true;
    if (wanted()) report(analysis);
}

void analyse_snapshot(Analysis analysis, const std::function<bool()>& wanted,
                      const std::function<void(const Analysis&)>& report) {
    set_situation(analysis, analysis.snapshot->domain);
    // While a fight plays, the last answer is a better thing to look at than a wait.
    const auto once_planned = [&](const Analysis& findings) {
        if (findings.planned) report(findings);
    };
    plan_and_report(analysis, wanted, once_planned, slow_plan_time);
    analysis.complete = true;
    report(analysis);
}

}  // namespace ploy::editor
