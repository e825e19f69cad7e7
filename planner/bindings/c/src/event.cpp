#include "ploy/agent/trace.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

const Event& event_at(const Agent& agent, std::uint32_t index) {
    check_index(index, agent.events().size(), "events");
    return agent.events()[index];
}

}  // namespace

ploy_result ploy_agent_get_event_count(ploy_context* context, ploy_agent agent, uint32_t* count) {
    return with_agent(context, __func__, agent,
                      [&](const AgentRecord& record) { required(count, "count") = count_of(record.agent.events()); });
}

ploy_result ploy_agent_get_event(ploy_context* context, ploy_agent agent, uint32_t index, ploy_event* event) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        ploy_event& answer = sized(event, "event");
        const Event& own = event_at(record.agent, index);
        const Domain& domain = record.agent.domain_of(own);
        Names& names = context->names;
        std::vector<ploy_name>& steps = context->lent_event_steps;
        steps.clear();
        for (const ActionId step : record.agent.steps_of(own)) steps.push_back(names.of(domain, step));
        std::vector<std::uint64_t>& things = context->lent_event_things;
        things.assign(steps.size(), PLOY_NO_THING);
        write_what_fits(record.agent.things_of(own), std::span(things), number_of);
        const std::string_view state = name_in(domain, own, EventField::state);
        answer = {.size = sizeof(ploy_event),
                  .kind = static_cast<ploy_event_kind>(own.kind),
                  .cause = static_cast<ploy_cause>(own.cause),
                  .step_count = count_of(steps),
                  .action = names.of(domain, own.action),
                  .goal = names.of(domain, own.goal),
                  .other_goal = names.of(domain, own.other_goal),
                  .slot = names.of(domain, own.slot),
                  .state = state.empty() ? ploy_name{} : names.intern(state),
                  .steps = steps.data(),
                  .step_things = things.data(),
                  .thing = number_of(own.thing),
                  .claimed = number_of(own.claimed),
                  .holder = number_of(own.holder),
                  .trigger = static_cast<ploy_trigger>(own.trigger)};
    });
}

ploy_result ploy_agent_describe_event(ploy_context* context, ploy_agent agent, uint32_t index, const char** text) {
    return ask_agent(context, __func__, agent, text, "text", [&](const AgentRecord& record) {
        return context->lend(describe(record.agent, event_at(record.agent, index), record.things()));
    });
}
