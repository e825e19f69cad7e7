#include "ploy/search/plan.hpp"

#include <algorithm>

#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

/// The Query for an agent as it stands, with what that borrows.
struct AgentQuery {
    AgentQuery(AgentRecord& record, const ploy_query* given) {
        const ploy_query asked = given ? sized(given, "query") : ploy_query{};
        const Agent& agent = record.agent;
        const AgentOptions& options = agent.blueprint().options();
        for (std::size_t target = 0; target < agent.domain().targets().size(); ++target) {
            places.push_back(agent.target(TargetId(target)).place);
        }
        for (std::size_t goal = 0; goal < agent.domain().goals().size(); ++goal) {
            if (!agent.enabled(GoalId(goal))) switched_off.emplace_back(goal);
        }
        query = {.start = agent.state(),
                 .goal = asked.goal.id == 0 ? GoalId() : record.goal(asked.goal),
                 .overlay = &agent.overlay(),
                 .origin = agent.position(),
                 .places = places,
                 .max_nodes = asked.max_nodes == 0 ? options.max_nodes : asked.max_nodes,
                 .weight = asked.weight == 0 ? options.weight : asked.weight,
                 .switched_off = switched_off,
                 .goal_weights = agent.goal_weights()};
    }

    std::vector<Place> places;
    std::vector<GoalId> switched_off;
    Query query;
};

struct Line {
    ploy_line about;
    std::string text;
};

struct Explanation {
    std::vector<Line> lines;
    std::string text;
};

using ExplanationRecord = Record<Kind::explanation, Explanation>;

/// Lays the explain layer's answers out as lines.
class LineWriter {
public:
    explicit LineWriter(const AgentRecord& record) : context_(record.context), domain_(record.agent.domain()) {}

    void add(ploy_line_kind kind, std::size_t depth, std::string text, Meaning about) {
        // A trace can be thousands of lines deep, and its indents must not grow with the square of that.
        constexpr std::size_t deepest_indent = 20;
        written_.text.append(2 * std::min(depth, deepest_indent), ' ').append(text) += '\n';
        written_.lines.push_back({{.size = sizeof(ploy_line),
                                   .kind = kind,
                                   .goal = context_.names.of(domain_, about.goal),
                                   .action = context_.names.of(domain_, about.action),
                                   .fact = context_.names.of(domain_, about.fact),
                                   .depth = static_cast<std::uint32_t>(depth)},
                                  std::move(text)});
    }

    void add_reasons(GoalId goal, std::span<const explain::Reason> reasons) {
        for (const explain::Reason& reason : reasons) {
            add(reason.root ? PLOY_LINE_BLOCKER : PLOY_LINE_REASON, reason.depth + 1, reason.message,
                {.fact = reason.fact, .action = reason.action, .goal = goal});
        }
    }

    void add_failure(const explain::NoPlan& failure) {
        add_reasons(failure.goal, failure.reasons);
        if (!failure.remedy) return;
        const char* lead = "there is a plan if ";
        for (const explain::Change& change : failure.remedy->changes) {
            add(PLOY_LINE_REMEDY, 1,
                std::exchange(lead, "and ") + text::quote(domain_[change.fact].name) + " is " +
                    text::quote(explain::value_text(domain_, change.fact, change.to)),
                {.fact = change.fact, .goal = failure.goal});
        }
    }

    ploy_explanation finish() { return {context_.create<ExplanationRecord>(std::move(written_)).id}; }

private:
    ploy_context& context_;
    const Domain& domain_;
    Explanation written_;
};

}  // namespace

ploy_result ploy_agent_find_plan(ploy_context* context, ploy_agent agent, const ploy_query* query, ploy_plan* plan) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        ploy_plan& answer = sized(plan, "plan");
        const Domain& domain = record.agent.domain();
        const Plan found = accept(find_plan(domain, AgentQuery(record, query).query));
        std::vector<ploy_step>& steps = context->lent_plan_steps;
        steps.clear();
        for (const Step& step : found.steps) {
            steps.push_back({context->names.of(domain, step.action), step.cost, step.travel, step.wait});
        }
        answer = {.size = sizeof(ploy_plan),
                  .status = static_cast<ploy_plan_status>(found.status),
                  .goal = context->names.of(domain, found.goal),
                  .cost = found.cost,
                  .expanded = found.expanded,
                  .steps = steps.data(),
                  .step_count = count_of(steps),
                  .lower_bound = found.lower_bound};
    });
}

ploy_result ploy_agent_explain(ploy_context* context, ploy_agent agent, const ploy_query* query,
                               ploy_explanation* created) {
    return ask_agent(context, __func__, agent, created, "created", [&](AgentRecord& record) {
        const Domain& domain = record.agent.domain();
        const auto choice = accept(explain::explain_choice(domain, AgentQuery(record, query).query));
        LineWriter writer(record);
        for (const explain::GoalFate& fate : choice.goals) {
            writer.add(PLOY_LINE_GOAL, 0, text::quote(domain[fate.goal].name) + ": " + fate.message,
                       {.fact = fate.fact, .goal = fate.goal});
            const auto failure = std::ranges::find(choice.failures, fate.goal, &explain::NoPlan::goal);
            if (failure != choice.failures.end()) writer.add_failure(*failure);
        }
        return writer.finish();
    });
}

ploy_result ploy_agent_why_not(ploy_context* context, ploy_agent agent, const ploy_query* query, ploy_name action,
                               ploy_explanation* created) {
    return ask_agent(context, __func__, agent, created, "created", [&](AgentRecord& record) {
        const ActionId id = record.action(action);
        const auto answer = accept(explain::why_not(record.agent.domain(), AgentQuery(record, query).query, id));
        LineWriter writer(record);
        writer.add(PLOY_LINE_ANSWER, 0, answer.message, {.action = id, .goal = answer.plan.goal});
        writer.add_reasons(answer.plan.goal, answer.reasons.empty() ? answer.unmet : answer.reasons);
        return writer.finish();
    });
}

ploy_result ploy_explanation_get_text(ploy_context* context, ploy_explanation explanation, const char** text) {
    return with<ExplanationRecord>(context, __func__, explanation,
                                   [&](const Explanation& own) { required(text, "text") = own.text.c_str(); });
}

ploy_result ploy_explanation_get_line_count(ploy_context* context, ploy_explanation explanation, uint32_t* count) {
    return with<ExplanationRecord>(context, __func__, explanation,
                                   [&](const Explanation& own) { required(count, "count") = count_of(own.lines); });
}

ploy_result ploy_explanation_get_line(ploy_context* context, ploy_explanation explanation, uint32_t index,
                                      ploy_line* line) {
    return with<ExplanationRecord>(context, __func__, explanation, [&](const Explanation& own) {
        ploy_line& answer = sized(line, "line");
        check_index(index, own.lines.size(), "lines");
        answer = own.lines[index].about;
        answer.text = own.lines[index].text.c_str();
    });
}

ploy_result ploy_explanation_destroy(ploy_context* context, ploy_explanation explanation) {
    return destroy_record<ExplanationRecord>(context, __func__, explanation);
}
