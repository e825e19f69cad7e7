// An agent's life and ticks, and what it is doing. Facts and parts are in facts.cpp.
#include "ploy/agent/scheduler.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

struct Scheduling {
    NodeCount budget = 0;
    std::size_t search_bytes = SchedulerOptions().search_bytes;
    Scheduler scheduler = Scheduler();
    std::vector<AgentRecord*> members;
    std::vector<Agent*> agents;
    ploy_things things{};
    bool ticking = false;
};

using SchedulerRecord = Record<Kind::scheduler, Scheduling>;

NodeCount checked_budget(NodeCount nodes) {
    if (nodes == 0) refuse_argument(PLOY_ERROR_INVALID, "nodes_per_tick", "must be at least 1");
    return nodes;
}

AgentRecord& add_agent(ploy_context& context, const std::shared_ptr<Contents>& contents, Agent agent, void* data) {
    return context.create<AgentRecord>(context, contents, std::move(agent), data);
}

/// The scheduler's own, or else those that its agents have.
ploy_things things_for_tick(const ploy_context& context, const Scheduling& record) {
    if (live_things(context, record.things)) return record.things;
    ploy_things found{};
    for (const AgentRecord* member : record.members) {
        if (member->among.id == found.id || !live_things(context, member->among)) continue;
        if (found.id != 0)
            refuse_argument(PLOY_ERROR_INVALID, "agents", "have different things; give each world its own scheduler");
        found = member->among;
    }
    return found;
}

}  // namespace

ploy_result ploy_agent_create(ploy_context* context, ploy_blueprint blueprint, void* agent_data, ploy_agent* created) {
    return with<BlueprintRecord>(context, __func__, blueprint, [&](const FileBlueprint& from) {
        ploy_agent& agent = required(created, "created");
        agent = add_agent(*context, from.contents, Agent(from.blueprint), agent_data).handle();
    });
}

ploy_result ploy_agent_copy(ploy_context* context, ploy_agent agent, void* agent_data, ploy_agent* created) {
    return ask_agent(context, __func__, agent, created, "created", [&](const AgentRecord& original) {
        AgentRecord& copy = add_agent(*context, original.contents, original.agent, agent_data);
        copy.callbacks = original.callbacks;
        copy.among = original.among;
        return copy.handle();
    });
}

ploy_result ploy_agent_destroy(ploy_context* context, ploy_agent agent) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        context->handles.destroy(record);
        CallbackHost host(record);
        record.agent.set_active(false);
        record.agent.halt(&host);
    });
}

ploy_result ploy_agent_tick(ploy_context* context, ploy_agent agent, double dt) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        CallbackHost host(record);
        record.count_tick(dt);
        record.round = 0;
        const Result<> ticked = record.agent.tick(dt, &host);
        if (!ticked) throw Refusal{.message = ticked.error().message(), .noted = true};
    });
}

ploy_result ploy_agent_halt(ploy_context* context, ploy_agent agent) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        CallbackHost host(record);
        record.count_tick(0);
        record.agent.halt(&host);
    });
}

ploy_result ploy_agent_set_active(ploy_context* context, ploy_agent agent, bool active) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) { record.agent.set_active(active); });
}

ploy_result ploy_agent_set_think_interval(ploy_context* context, ploy_agent agent, int32_t ticks, uint32_t offset) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.set_think_interval(ticks, offset)); });
}

ploy_result ploy_agent_is_resting(ploy_context* context, ploy_agent agent, bool* resting) {
    return ask_agent(context, __func__, agent, resting, "resting",
                     [](const AgentRecord& record) { return record.agent.resting(); });
}

ploy_result ploy_agent_get_info(ploy_context* context, ploy_agent agent, ploy_agent_info* info) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        const Agent& own = record.agent;
        fill(info, "info",
             {.controller = static_cast<ploy_controller_kind>(own.controller()),
              .goal = context->names.of(own.domain(), own.goal()),
              .action = context->names.of(own.domain(), own.action()),
              .elapsed = own.elapsed(),
              .time = own.time(),
              .searches = own.counters().searches,
              .nodes = own.counters().nodes,
              .active = own.active(),
              .thinking = own.thinking(),
              .plan_is_approximate = own.plan_is_approximate(),
              .refining = own.refining(),
              .thing = number_of(own.thing()),
              .goal_thing = number_of(own.goal_thing()),
              .action_thing = number_of(own.action_target().thing)});
    });
}

ploy_result ploy_agent_get_hash(ploy_context* context, ploy_agent agent, uint64_t* hash) {
    return with_agent(context, __func__, agent,
                      [&](const AgentRecord& record) { required(hash, "hash") = record.agent.hash(); });
}

ploy_result ploy_agent_list(ploy_context* context, ploy_agent agent, ploy_list list, ploy_name* names,
                            uint32_t capacity, uint32_t* count) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        const auto room = elements(names, capacity, "names");
        std::uint32_t& total = required(count, "count");
        check_constant(list, PLOY_LIST_THING_TYPES, "list");
        const Domain& domain = record.agent.domain();
        const auto write = [&](auto items, auto name) { total = write_what_fits(items, room, name); };
        const auto own_name = [&](const auto& item) { return context->names.intern(item.name); };
        switch (list) {
            case PLOY_LIST_FACTS: return write(domain.facts(), own_name);
            case PLOY_LIST_ACTIONS: return write(domain.actions(), own_name);
            case PLOY_LIST_GOALS: return write(domain.goals(), own_name);
            case PLOY_LIST_SLOTS: return write(domain.slots(), own_name);
            case PLOY_LIST_THING_TYPES: return write(domain.thing_types(), own_name);
            default: return write(record.agent.plan(), [&](ActionId step) { return own_name(domain[step]); });
        }
    });
}

ploy_result ploy_agent_enable_action(ploy_context* context, ploy_agent agent, ploy_name action, bool enabled) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.enable(record.action(action), enabled)); });
}

ploy_result ploy_agent_enable_goal(ploy_context* context, ploy_agent agent, ploy_name goal, bool enabled) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.enable(record.goal(goal), enabled)); });
}

ploy_result ploy_agent_reweight_action(ploy_context* context, ploy_agent agent, ploy_name action, double scale,
                                       double extra) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.reweight(record.action(action), scale, extra)); });
}

ploy_result ploy_agent_reweight_goal(ploy_context* context, ploy_agent agent, ploy_name goal, double scale,
                                     double extra) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.reweight(record.goal(goal), scale, extra)); });
}

ploy_result ploy_agent_reconsider(ploy_context* context, ploy_agent agent) {
    return with_agent(context, __func__, agent, [](AgentRecord& record) { record.agent.reconsider(); });
}

ploy_result ploy_agent_get_goal_status(ploy_context* context, ploy_agent agent, ploy_name goal,
                                       ploy_goal_status* status) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        required(status, "status") = static_cast<ploy_goal_status>(record.agent.status(record.goal(goal)));
    });
}

ploy_result ploy_agent_get_cooldown(ploy_context* context, ploy_agent agent, ploy_name action, double* seconds) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        required(seconds, "seconds") = record.agent.cooldown(record.action(action));
    });
}

ploy_result ploy_agent_set_controller(ploy_context* context, ploy_agent agent, ploy_controller_kind controller) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        check_constant(controller, PLOY_CONTROLLER_GAME, "controller");
        record.agent.set_controller(static_cast<ControllerKind>(controller));
    });
}

ploy_result ploy_agent_request(ploy_context* context, ploy_agent agent, ploy_name action) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.request(record.action(action))); });
}

ploy_result ploy_agent_request_cancel(ploy_context* context, ploy_agent agent) {
    return with_agent(context, __func__, agent, [](AgentRecord& record) { record.agent.request_cancel(); });
}

ploy_result ploy_scheduler_create(ploy_context* context, uint64_t nodes_per_tick, ploy_scheduler* created) {
    return create_record<SchedulerRecord>(context, __func__, created,
                                          [&] { return Scheduling{checked_budget(nodes_per_tick)}; });
}

ploy_result ploy_scheduler_destroy(ploy_context* context, ploy_scheduler scheduler) {
    return destroy_record<SchedulerRecord>(context, __func__, scheduler);
}

ploy_result ploy_scheduler_set_nodes_per_tick(ploy_context* context, ploy_scheduler scheduler,
                                              uint64_t nodes_per_tick) {
    return guarded(context, __func__,
                   [&] { context->get<SchedulerRecord>(scheduler).value.budget = checked_budget(nodes_per_tick); });
}

ploy_result ploy_scheduler_set_search_bytes(ploy_context* context, ploy_scheduler scheduler, uint64_t bytes) {
    return guarded(context, __func__, [&] {
        Scheduling& record = context->get<SchedulerRecord>(scheduler).value;
        if (bytes < least_search_bytes) refuse_argument(PLOY_ERROR_INVALID, "bytes", "must be at least 1 MiB");
        record.search_bytes = static_cast<std::size_t>(std::min<std::uint64_t>(bytes, SIZE_MAX));
    });
}

ploy_result ploy_scheduler_set_things(ploy_context* context, ploy_scheduler scheduler, ploy_things things) {
    return with<SchedulerRecord>(context, __func__, scheduler,
                                 [&](Scheduling& record) { record.things = checked_things(*context, things); });
}

ploy_result ploy_scheduler_tick(ploy_context* context, ploy_scheduler scheduler, const ploy_agent* agents,
                                uint32_t count, double dt) {
    return with<SchedulerRecord>(context, __func__, scheduler, [&](Scheduling& record) {
        if (record.ticking) refuse(PLOY_ERROR_INVALID, "a scheduler cannot tick from inside its own tick");
        const Scoped ticking(record.ticking, true);
        record.agents.clear();
        record.members.clear();
        for (const ploy_agent& agent : elements(agents, count, "agents")) {
            try {
                if (agent.id != 0) record.members.push_back(&context->get<AgentRecord>(agent, "agents"));
            } catch (const Refusal& refusal) {
                refuse(refusal.code, "at index " + std::to_string(&agent - agents) + ", " + refusal.message);
            }
        }
        const ploy_things things = things_for_tick(*context, record);
        ++context->rounds;
        for (AgentRecord* member : record.members) {
            member->count_tick(dt);
            member->among = things;
            member->round = context->rounds;
            record.agents.push_back(&member->agent);
        }
        record.scheduler.options().nodes_per_tick = record.budget;
        record.scheduler.options().search_bytes = record.search_bytes;
        record.scheduler.options().parallel_for = context->parallel_for();
        CallbackHost host(*context, things);
        accept(record.scheduler.tick(std::span<Agent* const>(record.agents), dt, &host));
    });
}

ploy_result ploy_scheduler_get_info(ploy_context* context, ploy_scheduler scheduler, ploy_scheduler_info* info) {
    return with<SchedulerRecord>(context, __func__, scheduler, [&](const Scheduling& record) {
        const SchedulerReport report = record.scheduler.report();
        fill(info, "info",
             {.waiting = static_cast<std::uint32_t>(report.waiting),
              .nodes = report.nodes,
              .search_bytes = report.search_bytes});
    });
}
