#include "document/strings.hpp"
#include "panels/finding_lists.hpp"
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

QString activity_of(const AgentSnapshot& moment) {
    const Domain& domain = moment.domain;
    const QString purpose = moment.goal.valid() ? " for " + quoted_name(domain, moment.goal) : "";
    if (!moment.active) return "is inactive, so it starts nothing";
    if (moment.action.valid()) return "is running " + quoted_name(domain, moment.action) + purpose;
    if (!moment.plan.empty() && moment.cooling > 0) {
        return "waits " + brief_number(moment.cooling) + " s more for " + quoted_name(domain, moment.plan.front()) +
               " to cool";
    }
    if (!moment.plan.empty()) return "is about to start " + quoted_name(domain, moment.plan.front()) + purpose;
    return moment.thinking ? "is still searching for a plan" : "is idle";
}

/// Why the agent has not turned to the goal that a fresh choice gives.
QString excuse_of(const Analysis& answer, const explain::GoalFate& fresh) {
    const AgentSnapshot& moment = *answer.moment;
    const Domain& domain = moment.domain;
    const double commitment = domain.agent().commitment.value_or(0);
    const auto kept = std::ranges::find(answer.goals, moment.goal, &explain::GoalFate::goal);
    if (kept != answer.goals.end() && kept->fate == explain::Fate::outranked && commitment > 0 &&
        fresh.priority <= kept->priority + commitment) {
        return "its `commitment` adds " + brief_number(commitment) + " to the goal that it has";
    }
    if (moment.locked) return quoted_name(domain, moment.action) + " cannot be interrupted";
    if (moment.thinking) return "its search is not over yet";
    return "it has not decided again since its facts changed, or the game has changed its priorities";
}

void add_set_aside(Lines& lines, Session& session, const AgentSnapshot& moment) {
    for (const Overlay::Entry& entry : moment.overlay.entries()) {
        if (lines.size() >= most_rows) return;
        const ActionInfo& action = moment.domain[entry.action];
        Path place = action.path;
        QString words = " has its cost changed by the game.";
        if (!entry.enabled) {
            words = " is set aside: it failed lately, or the game has switched it off.";
            const auto broken =
                std::ranges::find_if(action.sustain, [&](const Expression& one) { return !one.holds(moment.facts); });
            if (broken != action.sustain.end()) {
                words = " is set aside, and its `while` condition " + qt(text::quote(broken->text())) + " is false.";
                place = place / "while" / static_cast<std::size_t>(broken - action.sustain.begin());
            }
        }
        lines.push_back({Icon::warning,
                         {quoted_name(moment.domain, entry.action) + words},
                         link_to_field(session, moment.domain, place)});
    }
}

void add_cooling(Lines& lines, Session& session, const AgentSnapshot& moment) {
    for (const Overlay::Wait& wait : moment.overlay.waits()) {
        if (lines.size() >= most_rows) return;
        lines.push_back(
            {Icon::help,
             {quoted_name(moment.domain, wait.action) + " is cooling for " + brief_number(wait.seconds) +
              " s more. Waiting for it costs " + brief_number(wait.seconds * moment.domain.wait_cost()) + '.'},
             link_to_field(session, moment.domain, moment.domain[wait.action].path / "cooldown")});
    }
}

}  // namespace

void add_remarks(Lines& lines, Session& session, const Analysis& answer) {
    if (!answer.moment) return;
    const AgentSnapshot& moment = *answer.moment;
    const Domain& domain = moment.domain;
    lines.push_back({Icon::agent,
                     {caption_of(moment) + ' ' + activity_of(moment) + '.'},
                     link_to_item(session, domain, moment.action.valid() ? domain[moment.action].path : Path())});
    const auto fresh = std::ranges::find(answer.goals, explain::Fate::chosen, &explain::GoalFate::fate);
    if (moment.controller != ControllerKind::planner) {
        lines.push_back(
            {Icon::help, {"Its controller is not the planner. These answers are what a planner would do."}});
    } else if (!answer.question.set_at_moment.empty() || answer.situation->goal.valid()) {
        lines.push_back({Icon::help, {"These answers are for the goal and the facts that the Plan panel supposes."}});
    } else if (moment.active && fresh != answer.goals.end() && fresh->goal != moment.goal) {
        lines.push_back({Icon::help,
                         {"Choosing afresh it would take " + quoted_name(domain, fresh->goal) + ", but " +
                          excuse_of(answer, *fresh) + '.'},
                         link_to_item(session, domain, domain[fresh->goal].path)});
    }
    add_set_aside(lines, session, moment);
    add_cooling(lines, session, moment);
}

}  // namespace ploy::editor
