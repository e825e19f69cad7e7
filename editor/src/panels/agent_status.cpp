#include "document/strings.hpp"
#include "panels/problem_list.hpp"
#include "panels/reasons.hpp"
#include "ploy/core/text.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/links.hpp"

namespace ploy::editor {
namespace {

template <class Id>
QString quoted_name(const Domain& domain, Id id) {
    return qt(text::quote(domain[id].name));
}

template <class Item>
QString quoted_with_thing(const AgentSnapshot& snapshot, const Item& item) {
    return qt(text::quote(name_of(snapshot.domain, snapshot.things(), item)));
}

QString activity_of(const AgentSnapshot& snapshot) {
    const Domain& domain = snapshot.domain;
    const QString purpose = snapshot.goal.valid()
                                ? " for " + quoted_with_thing(snapshot, ThingGoal{snapshot.goal, snapshot.goal_thing})
                                : "";
    const Thing thing = snapshot.plan_things.empty() ? Thing::none : snapshot.plan_things.front();
    if (!snapshot.active) return "is inactive, so it starts nothing";
    if (snapshot.action.valid())
        return "is running " + quoted_with_thing(snapshot, ThingAction{snapshot.action, thing}) + purpose;
    if (!snapshot.plan.empty() && snapshot.cooling > 0) {
        return "waits " + brief_number(snapshot.cooling) + " s more for " + quoted_name(domain, snapshot.plan.front()) +
               " to cool";
    }
    if (!snapshot.plan.empty())
        return "is about to start " + quoted_with_thing(snapshot, ThingAction{snapshot.plan.front(), thing}) + purpose;
    return snapshot.thinking ? "is still searching for a plan" : "is idle";
}

/// Why the agent has not turned to the goal that a fresh choice gives.
QString why_goal_is_kept(const Analysis& answer, const explain::GoalFate& fresh) {
    const AgentSnapshot& snapshot = *answer.snapshot;
    const Domain& domain = snapshot.domain;
    const double commitment = domain.agent().commitment.value_or(0);
    const auto kept = std::ranges::find(answer.goals, ThingGoal{snapshot.goal, snapshot.goal_thing},
                                        [](const explain::GoalFate& one) { return ThingGoal{one.goal, one.thing}; });
    if (kept != answer.goals.end() && kept->fate == explain::Fate::outranked && commitment > 0 &&
        fresh.priority <= kept->priority + commitment) {
        return "its `commitment` adds " + brief_number(commitment) + " to the goal that it has";
    }
    if (snapshot.locked) return quoted_name(domain, snapshot.action) + " cannot be interrupted";
    if (snapshot.thinking) return "its search is not over yet";
    return "it has not decided again since its facts changed, or the game has changed its priorities";
}

void add_changed_actions(ListLines& lines, Session& session, const AgentSnapshot& snapshot) {
    for (const Overlay::Entry& entry : snapshot.overlay.entries()) {
        if (lines.size() >= most_rows) return;
        const ActionInfo& action = snapshot.domain[entry.action];
        Path place = action.path;
        QString words = " has its cost changed by the game.";
        if (!entry.enabled) {
            words = " is set aside: it failed lately, or the game has switched it off.";
            const auto broken =
                std::ranges::find_if(action.sustain, [&](const Expression& one) { return !one.holds(snapshot.facts); });
            if (broken != action.sustain.end()) {
                words = " is set aside, and its `while` condition " + qt(text::quote(broken->text())) + " is false.";
                place = place / "while" / static_cast<std::size_t>(broken - action.sustain.begin());
            }
        }
        lines.push_back({Icon::warning,
                         {quoted_name(snapshot.domain, entry.action) + words},
                         link_to_field(session, snapshot.domain, place)});
    }
}

void add_avoided_steps(ListLines& lines, Session& session, const AgentSnapshot& snapshot) {
    if (!snapshot.around) return;
    for (const ThingAction& step : snapshot.around->avoided) {
        if (lines.size() >= most_rows) return;
        lines.push_back({Icon::warning,
                         {quoted_with_thing(snapshot, step) + " is set aside: it failed there lately."},
                         link_to_item(session, snapshot.domain, snapshot.domain[step.action].path)});
    }
}

void add_side_runs(ListLines& lines, Session& session, const AgentSnapshot& snapshot) {
    for (const auto& [step, goal] : snapshot.beside) {
        const bool is_early = goal == ThingGoal{snapshot.goal, snapshot.goal_thing};
        const QString purpose = !goal.goal.valid() ? ""
                                : is_early         ? ", a later step that has started early"
                                                   : " for " + quoted_with_thing(snapshot, goal) + ", on free channels";
        lines.push_back({Icon::action,
                         {"It is also running " + quoted_with_thing(snapshot, step) + purpose + '.'},
                         link_to_item(session, snapshot.domain, snapshot.domain[step.action].path)});
    }
}

QString subject_of(const AgentSnapshot& snapshot, Thing thing) {
    std::string name = snapshot.agent_name(thing);
    if (name.empty() && snapshot.things() != nullptr && snapshot.things()->contains(thing))
        name = snapshot.things()->name(thing);
    return name.empty() ? "something" : qt(text::quote(name));
}

void add_memories(ListLines& lines, const AgentSnapshot& snapshot) {
    for (const Recording::Recollection& memory : snapshot.memories) {
        if (lines.size() >= most_rows) return;
        const char* how = memory.how == Sign::seen ? "saw " : memory.how == Sign::heard ? "heard " : "was told of ";
        const QString certainty = memory.noticed ? "noticed" : "awareness " + brief_number(memory.awareness);
        lines.push_back({Icon::help,
                         {QString("It last ") + how + subject_of(snapshot, memory.thing) + " at " +
                          brief_number(memory.position[0]) + ", " + brief_number(memory.position[1]) + ": " +
                          certainty + ", confidence " + brief_number(memory.confidence) + '.'}});
    }
}

void add_cooldowns(ListLines& lines, Session& session, const AgentSnapshot& snapshot) {
    for (const Overlay::Wait& wait : snapshot.overlay.waits()) {
        if (lines.size() >= most_rows) return;
        lines.push_back(
            {Icon::help,
             {quoted_name(snapshot.domain, wait.action) + " is cooling for " + brief_number(wait.seconds) +
              " s more. Waiting for it costs " + brief_number(wait.seconds * snapshot.domain.wait_cost()) + '.'},
             link_to_field(session, snapshot.domain, snapshot.domain[wait.action].path / "cooldown")});
    }
}

}  // namespace

void add_agent_status(ListLines& lines, Session& session, const Analysis& answer) {
    if (!answer.snapshot) return;
    const AgentSnapshot& snapshot = *answer.snapshot;
    const Domain& domain = snapshot.domain;
    lines.push_back({Icon::agent,
                     {caption_of(snapshot) + ' ' + activity_of(snapshot) + '.'},
                     link_to_item(session, domain, snapshot.action.valid() ? domain[snapshot.action].path : Path())});
    add_side_runs(lines, session, snapshot);
    const auto fresh = std::ranges::find(answer.goals, explain::Fate::chosen, &explain::GoalFate::fate);
    if (snapshot.controller != ControllerKind::planner) {
        lines.push_back(
            {Icon::help, {"Its controller is not the planner. These answers are what a planner would do."}});
    } else if (!answer.request.set_at_snapshot.empty() || answer.situation->goal.valid()) {
        lines.push_back({Icon::help, {"These answers are for the goal and the facts that the Plan panel supposes."}});
    } else if (snapshot.active && fresh != answer.goals.end() &&
               (fresh->goal != snapshot.goal || fresh->thing != snapshot.goal_thing)) {
        lines.push_back(
            {Icon::help,
             {"Choosing afresh it would take " + quoted_with_thing(snapshot, ThingGoal{fresh->goal, fresh->thing}) +
              ", but " + why_goal_is_kept(answer, *fresh) + '.'},
             link_to_item(session, domain, domain[fresh->goal].path)});
    }
    add_changed_actions(lines, session, snapshot);
    add_avoided_steps(lines, session, snapshot);
    add_cooldowns(lines, session, snapshot);
    add_memories(lines, snapshot);
}

}  // namespace ploy::editor
