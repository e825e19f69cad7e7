#include "checks/saving.hpp"

#include <cmath>

#include "checks/plan_checks.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "look/wording.hpp"
#include "ploy/body/library.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/sim/world.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/scene_start.hpp"
#include "session/session.hpp"

namespace ploy::editor {
namespace {

/// A check to add, if one could be made, and what to tell the user.
struct CheckDraft {
    std::optional<model::Check> check;
    QString note;
};

model::Expectation expectation_of(const Domain& domain, const Things* things, const Plan& plan) {
    if (!plan.reaches_goal()) return {.status = plan.status};
    std::vector<std::string> steps;
    steps.reserve(plan.steps.size());
    for (const Step& step : plan.steps) steps.push_back(name_of(domain, things, ThingAction{step.action, step.thing}));
    return {.cost = plan.cost,
            .goal = name_of(domain, things, ThingGoal{plan.goal, plan.goal_thing}),
            .steps = std::move(steps)};
}

/// Puts the check in the answer's scene, and sets each fact of a thing that differs from the start of that scene.
void place_among_things(model::Check& check, const Analysis& answer, const model::Document& file) {
    const Things* things = answer.things();
    const model::Scene* scene =
        answer.snapshot ? find_named(file.scenes, answer.snapshot->scene) : scene_planned_in(file, answer.request);
    if (things == nullptr || scene == nullptr || file.thing_types.empty()) return;
    const Domain& domain = answer.situation->domain;
    const Point& position = answer.situation->position;
    check.in = scene->name;
    if (position != Point{}) check.position.emplace(position.begin(), position.begin() + (position[2] != 0 ? 3 : 2));
    const Result<Things> first = Things::in_scene(domain, *scene);
    if (!first) return;
    for (const Thing thing : first->all()) {
        if (!things->contains(thing) || things->name(thing) != first->name(thing)) continue;
        for (const FactId fact : domain[first->type_of(thing)].facts) {
            const double value = things->get(thing, fact);
            if (domain[fact].writable() && std::isfinite(value) && value != first->get(thing, fact))
                check.set.push_back({explain::fact_name(domain, things, fact, thing), domain.literal(fact, value)});
        }
    }
}

/// A check that expects this answer's plan. It sets every fact that differs from the initial state.
model::Check plan_check_of(const Analysis& answer, const model::Document& file) {
    const explain::Situation& situation = *answer.situation;
    const Domain& domain = situation.domain;
    model::Check check{.expect = expectation_of(domain, answer.things(), answer.plan)};
    check.name = check.expect->goal.value_or("no plan");
    if (!file.agents.empty()) check.agent = domain.agent().name;
    if (situation.goal.valid()) check.goal = answer.name_of(ThingGoal{situation.goal, situation.goal_thing});
    for (std::size_t i = 0; i < domain.facts().size(); ++i) {
        const FactId fact(i);
        if (domain[fact].thing_type.valid()) continue;
        const double value = domain.get(situation.start, fact);
        const std::string& name = domain[fact].name;
        const bool supposed = std::ranges::count(answer.request.what_if_facts(), name, &model::Assignment::fact) > 0;
        if (domain[fact].writable() && (supposed || value != domain.get(domain.initial_state(), fact))) {
            check.set.push_back({name, domain.literal(fact, value)});
        }
    }
    place_among_things(check, answer, file);
    return check;
}

/// A fight leaves numbers such as 0.10000011324882507, which nobody wants to read in a file.
model::Check with_short_numbers(model::Check check) {
    for (model::Assignment& one : check.set) {
        auto* number = std::get_if<double>(&one.value);
        if (number != nullptr && *number != std::round(*number)) *number = std::round(*number * 1e3) / 1e3;
    }
    if (check.position) {
        for (double& coordinate : *check.position) coordinate = std::round(coordinate * 1e3) / 1e3;
    }
    return check;
}

/// A check that the agent has the same plan at the same time of the same fight.
model::Check scene_check_of(const AgentSnapshot& snapshot, const model::Check& about_plan) {
    // Rounded for the file's readers, but finely enough to name one tick.
    model::Assertion assertion{.agent = snapshot.name,
                               .when = model::Assertion::When::at_end,
                               .before = std::round(snapshot.time * 1e4) / 1e4};
    assertion.plans = about_plan.expect->steps.value_or(std::vector<std::string>());
    return {.name = about_plan.name,
            .scene = snapshot.scene,
            .seed = static_cast<std::int64_t>(snapshot.seed),
            .asserts = {assertion}};
}

bool passes_in_scene(const model::Check& check, model::Document file,
                     const std::shared_ptr<const body::Library>& library, const std::function<bool()>& wanted) {
    file.checks = {check};
    const auto checks = SceneChecks::load(file, library);
    const auto result = checks ? checks->run(0, wanted) : checks.error();
    return result && result->passed();
}

/// A check on a plan can set facts, but not places, back-offs or swapped parts. Where the plan depends on those, this
/// makes a check on the scene instead.
CheckDraft draft_for_snapshot(const Analysis& answer, const model::Document& file,
                              const std::shared_ptr<const body::Library>& library,
                              const std::function<bool()>& wanted) {
    const AgentSnapshot& snapshot = *answer.snapshot;
    model::Check check = plan_check_of(answer, file);
    check.name = snapshot.name + " at " + text::number(std::round(snapshot.time * 10) / 10) + " s: " + check.name;
    // Travel from where the agent stood is in the cost.
    check.expect->cost.reset();
    const Validation validation = validate(file, {.registry = &library->registry()});
    if (validation.domains.empty()) return {{}, "A check can be saved once the errors under Problems are mended"};
    const std::function<bool()> cancelled = [&] { return !wanted(); };
    PlanChecks plans(file, validation.domains, library);
    const model::Check brief = with_short_numbers(check);
    if (brief != check) {
        const auto rounded = plans.run(brief, cancelled);
        if (rounded && rounded->passed()) return {brief};
    }
    const auto tried = plans.run(check, cancelled);
    if (tried && tried->passed()) return {check};
    if (!snapshot.scene.empty()) {
        if (model::Check replayed = scene_check_of(snapshot, check); passes_in_scene(replayed, file, library, wanted)) {
            return {std::move(replayed),
                    "This plan depends on more than facts, so the check replays the fight up to here"};
        }
    }
    const auto situation = plans.situation_of(check);
    if (!tried || !situation)
        return {{}, "This moment does not fit the open file: " + plain_message(qt(tried.error().message()).trimmed())};
    check.expect = expectation_of(situation->domain, situation->things ? &*situation->things : nullptr, tried->plan);
    return {check, "A check holds facts, not places or timers: it expects the plan that these facts alone give"};
}

/// A check is about no spawn, so to it the agent that the answer left out is one more thing.
CheckDraft draft_for_spawn(const Analysis& answer, const model::Document& file,
                           const std::shared_ptr<const body::Library>& library, const std::function<bool()>& wanted) {
    model::Check check = plan_check_of(answer, file);
    const Validation validation = validate(file, {.registry = &library->registry()});
    if (validation.domains.empty()) return {check};
    const auto tried = PlanChecks(file, validation.domains, library).run(check, [&] { return !wanted(); });
    if (!tried || tried->passed()) return {check};
    check.expect = expectation_of(answer.situation->domain, answer.things(), tried->plan);
    return {check, "A check plans as a newcomer to the scene, to whom this spawn is a thing too: it expects that plan"};
}

void add_draft(Session& session, const CheckDraft& draft) {
    if (draft.check) {
        const Value check = json::to_value({.checks = {*draft.check}})["checks"].items().front();
        session.document().edit("Save as check", [&](Edit& edit) { add_item(edit, ItemKind::check, {}, check); });
        session.reveal(session.document().current() / "name");
    }
    if (!draft.note.isEmpty()) Q_EMIT session.status_message(draft.note);
}

/// Lives until its check is added, or its file is closed.
class CheckSaver : public QObject {
public:
    explicit CheckSaver(Session& session) : QObject(&session) {
        connect(&session.document(), &EditorDocument::replaced, this, [this] {
            job_.cancel();
            deleteLater();
        });
        job_.start([this, &session, answer = session.answer(), file = session.document().shared_model(),
                    library = session.library(), busy = session.busy_token()](const LatestJob::Ticket& ticket) {
            ticket.deliver([this, &session, busy,
                            draft = (answer->snapshot ? draft_for_snapshot : draft_for_spawn)(
                                *answer, *file, library, [&] { return ticket.wanted(); })] {
                add_draft(session, draft);
                deleteLater();
            });
        });
    }

private:
    LatestJob job_;
};

}  // namespace

void save_as_check(Session& session) {
    const Analysis& answer = *session.answer();
    if (!answer.situation || !answer.planned) return;
    if (answer.snapshot || (answer.self != Thing::none && session.is_analysis_current())) {
        new CheckSaver(session);
    } else if (session.is_analysis_current()) {
        add_draft(session, {plan_check_of(answer, session.document().model())});
    }
}

}  // namespace ploy::editor
