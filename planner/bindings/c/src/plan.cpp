#include "ploy/search/plan.hpp"

#include <algorithm>

#include "ploy/agent/team.hpp"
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
                 .goal_thing = record.known_thing(asked.goal_thing_plus_one - 1),
                 .overlay = &agent.overlay(),
                 .origin = agent.position(),
                 .places = places,
                 .max_nodes = asked.max_nodes == 0 ? options.max_nodes : asked.max_nodes,
                 .weight = asked.weight == 0 ? options.weight : asked.weight,
                 .switched_off = switched_off,
                 .goal_weights = agent.goal_weights()};
        memory = goal_memory(agent);
        memory.apply_to(query);
        if (const Things* things = record.things()) surround(record, *things);
    }

    void surround(const AgentRecord& record, const Things& things) {
        record.context.each<AgentRecord>([&](const AgentRecord& other) {
            if (record.round == 0 || other.round != record.round) return;
            for (ThingClaim claim : other.agent.thing_claims()) {
                claim.claimant = Claimant(Handles::index_of(other.id));
                claim.holder = other.agent.thing();
                claims.push_back(claim);
            }
        });
        std::ranges::stable_sort(claims, {},
                                 [](const ThingClaim& claim) { return std::pair(claim.thing, claim.from); });
        avoided = record.agent.avoided();
        query.among = {.things = &things,
                       .awareness = record.agent.awareness(),
                       .claims = claims,
                       .asker = Claimant(Handles::index_of(record.id)),
                       .avoided = avoided};
    }

    std::vector<Place> places;
    std::vector<GoalId> switched_off;
    GoalMemory memory;
    std::vector<ThingClaim> claims;
    std::vector<ThingAction> avoided;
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
    explicit LineWriter(const AgentRecord& record)
        : context_(record.context), domain_(record.agent.domain()), things_(record.things()) {}

    void add(ploy_line_kind kind, std::size_t depth, std::string text, Meaning about, Thing thing) {
        // A trace can be thousands of lines deep, and its indents must not grow with the square of that.
        constexpr std::size_t deepest_indent = 20;
        written_.text.append(2 * std::min(depth, deepest_indent), ' ').append(text) += '\n';
        written_.lines.push_back({{.size = sizeof(ploy_line),
                                   .kind = kind,
                                   .goal = context_.names.of(domain_, about.goal),
                                   .action = context_.names.of(domain_, about.action),
                                   .fact = context_.names.of(domain_, about.fact),
                                   .depth = static_cast<std::uint32_t>(depth),
                                   .thing = number_of(thing)},
                                  std::move(text)});
    }

    void add_reasons(GoalId goal, std::span<const explain::Reason> reasons) {
        for (const explain::Reason& reason : reasons) {
            add(reason.root ? PLOY_LINE_BLOCKER : PLOY_LINE_REASON, reason.depth + 1, reason.message,
                {.fact = reason.fact, .action = reason.action, .goal = goal}, reason.thing);
        }
    }

    void add_failure(const explain::NoPlan& failure) {
        add_reasons(failure.goal, failure.reasons);
        if (!failure.remedy) return;
        const char* lead = "there is a plan if ";
        for (const explain::Change& change : failure.remedy->changes) {
            add(PLOY_LINE_REMEDY, 1,
                std::exchange(lead, "and ") + text::quote(name_of(change)) + " is " +
                    text::quote(explain::value_text(domain_, change.fact, change.to)),
                {.fact = change.fact, .goal = failure.goal}, change.thing);
        }
    }

    ploy_explanation finish() { return {context_.create<ExplanationRecord>(std::move(written_)).id}; }

private:
    [[nodiscard]] std::string name_of(const explain::Change& change) const {
        const FactInfo& fact = domain_[change.fact];
        if (!things_ || !things_->contains(change.thing)) return fact.name;
        return things_->name(change.thing) + fact.name.substr(domain_[fact.thing_type].name.size());
    }

    ploy_context& context_;
    const Domain& domain_;
    const Things* things_;
    Explanation written_;
};

ploy_explanation explain_absence(AgentRecord& record, const Query& query, const ThingAction& step) {
    const auto answer = accept(explain::why_not(record.agent.domain(), query, step));
    LineWriter writer(record);
    writer.add(PLOY_LINE_ANSWER, 0, answer.message,
               {.action = step.action.valid() ? step.action : answer.step.action, .goal = answer.plan.goal},
               answer.step.thing);
    writer.add_reasons(answer.plan.goal, answer.reasons.empty() ? answer.unmet : answer.reasons);
    return writer.finish();
}

}  // namespace

ploy_result ploy_agent_find_plan(ploy_context* context, ploy_agent agent, const ploy_query* query, ploy_plan* plan) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        ploy_plan& answer = sized(plan, "plan");
        const Domain& domain = record.agent.domain();
        const Plan found = accept(find_plan(domain, AgentQuery(record, query).query));
        std::vector<ploy_step>& steps = context->lent_plan_steps;
        steps.clear();
        for (const Step& step : found.steps) {
            steps.push_back(
                {context->names.of(domain, step.action), step.cost, step.travel, step.wait, number_of(step.thing)});
        }
        answer = {.size = sizeof(ploy_plan),
                  .status = static_cast<ploy_plan_status>(found.status),
                  .goal = context->names.of(domain, found.goal),
                  .cost = found.cost,
                  .expanded = found.expanded,
                  .steps = steps.data(),
                  .step_count = count_of(steps),
                  .lower_bound = found.lower_bound,
                  .goal_thing = number_of(found.goal_thing)};
    });
}

ploy_result ploy_agent_explain(ploy_context* context, ploy_agent agent, const ploy_query* query,
                               ploy_explanation* created) {
    return ask_agent(context, __func__, agent, created, "created", [&](AgentRecord& record) {
        const Domain& domain = record.agent.domain();
        const auto choice = accept(explain::explain_choice(domain, AgentQuery(record, query).query));
        LineWriter writer(record);
        for (const explain::GoalFate& fate : choice.goals) {
            const ThingGoal goal{fate.goal, fate.thing};
            writer.add(PLOY_LINE_GOAL, 0, text::quote(name_of(domain, record.things(), goal)) + ": " + fate.message,
                       {.fact = fate.fact, .goal = fate.goal}, fate.thing);
            const auto failure = std::ranges::find(choice.failures, goal, [](const explain::NoPlan& failed) {
                return ThingGoal{failed.goal, failed.thing};
            });
            if (failure != choice.failures.end()) writer.add_failure(*failure);
        }
        return writer.finish();
    });
}

ploy_result ploy_agent_why_not(ploy_context* context, ploy_agent agent, const ploy_query* query, ploy_name action,
                               ploy_explanation* created) {
    return ask_agent(context, __func__, agent, created, "created", [&](AgentRecord& record) {
        const ActionId id = record.action(action);
        return explain_absence(record, AgentQuery(record, query).query, {id});
    });
}

ploy_result ploy_agent_why_not_on(ploy_context* context, ploy_agent agent, const ploy_query* query, ploy_name action,
                                  uint64_t thing, ploy_explanation* created) {
    return ask_agent(context, __func__, agent, created, "created", [&](AgentRecord& record) {
        const ActionId id = action.id == 0 ? ActionId() : record.action(action);
        const AgentQuery asked(record, query);
        return explain_absence(record, asked.query, {id, record.known_thing(thing)});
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
