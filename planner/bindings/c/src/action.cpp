// The game's callbacks, what they may ask for, and places.
#include <algorithm>
#include <array>

#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

static_assert(ActionContext::state_bytes == PLOY_STATE_BYTES);
static_assert(Thing::none == Thing{PLOY_NO_THING});

ploy_target from_target(const Target& target) {
    return {.thing_plus_one = static_cast<std::uint64_t>(target.thing) + 1,
            .position = from_point(target.place.position),
            .status = target.stranded ? ploy_target_status{PLOY_TARGET_OUT_OF_REACH}
                                      : static_cast<ploy_target_status>(target.place.status)};
}

/// A status that is none of the constants counts as missing.
Target to_target(const ploy_target& target) {
    switch (target.status) {
        case PLOY_TARGET_UNKNOWN: return {.thing = Thing{ploy_target_thing(target)}};
        case PLOY_TARGET_AT_POSITION: return Target::at(to_point(target.position), Thing{ploy_target_thing(target)});
        case PLOY_TARGET_OUT_OF_REACH: return Target::out_of_reach();
        default: return Target::missing();
    }
}

ploy_action_call call_for(AgentRecord& record, ActionContext& action, void* user_data) {
    ploy_action_call call{.size = sizeof(ploy_action_call),
                          .committed = action.committed(),
                          .agent = record.handle(),
                          .dt = action.dt(),
                          .elapsed = action.elapsed(),
                          .target = from_target(action.target()),
                          .context = &record.context,
                          .user_data = user_data,
                          .agent_data = record.data,
                          .state = &action.state<std::array<std::byte, PLOY_STATE_BYTES>>(),
                          .thing = number_of(action.thing())};
    if (action.action().valid()) {
        call.action = record.glossary().actions[action.action().index()];
        call.strategy = record.glossary().strategies[action.action().index()];
    } else if (const model::Component* idle = action.strategy()) {
        call.strategy = record.context.names.intern(idle->kind);
    }
    return call;
}

/// What a strategy's callback needs while it runs.
struct StrategyCall {
    StrategyCall(ActionContext& action, void* user_data)
        : record(AgentRecord::of(action.agent())),
          loan(record.loan, {.action = &action}),
          call(call_for(record, action, user_data)) {}

    AgentRecord& record;
    Scoped<Loan> loan;
    ploy_action_call call;
};

Strategy to_strategy(const ploy_strategy* pointer) {
    const ploy_strategy given = sized(pointer, "strategy");
    Strategy strategy;
    if (given.start) {
        strategy.start = [=](ActionContext& action) {
            const StrategyCall frame(action, given.user_data);
            given.start(&frame.call);
        };
    }
    if (given.run) {
        strategy.run = [=](ActionContext& action) {
            const StrategyCall frame(action, given.user_data);
            const ploy_progress progress = given.run(&frame.call);
            return progress >= PLOY_RUNNING && progress <= PLOY_FAILED ? static_cast<Progress>(progress) : failed;
        };
    }
    if (given.stop) {
        strategy.stop = [=](ActionContext& action, Ending ending) {
            const StrategyCall frame(action, given.user_data);
            // A destroyed agent's handle works once more, so that one `stop` serves for every ending.
            std::optional<Scoped<bool>> revived;
            if (frame.record.destroyed) revived.emplace(frame.record.destroyed, false);
            given.stop(&frame.call, static_cast<ploy_ending>(ending));
        };
    }
    return strategy;
}

template <class T>
T& lent(T* loan, const char* callback) {
    if (!loan) refuse(PLOY_ERROR_INVALID, std::string("it can only be called inside this agent's ") + callback);
    return *loan;
}

const model::Component* component_of(AgentRecord& record, ploy_role role, ploy_name owner) {
    check_constant(role, PLOY_ROLE_SENSE, "role");
    const Domain& domain = record.agent.domain();
    const auto address = [](const auto& component) { return component ? &*component : nullptr; };
    if (role == PLOY_ROLE_SENSE) return address(domain[record.fact(owner)].sense);
    if (role == PLOY_ROLE_STRATEGY && owner.id == 0) return address(domain.agent().idle);
    const ActionInfo& action = domain[record.action(owner)];
    if (role == PLOY_ROLE_STRATEGY) return address(action.strategy);
    return action.target.valid() ? &domain[action.target].component : nullptr;
}

/// Null where there is no such component, or it has no such key.
const Value* parameter_of(AgentRecord& record, ploy_role role, ploy_name owner, const char* key) {
    const std::string_view name = required_text(key, "key");
    const model::Component* component = component_of(record, role, owner);
    return component && !component->parameters[name].is_null() ? &component->parameters[name] : nullptr;
}

/// Calls `visit` with the target of the action of this name, or else with each target of this kind.
template <class Visit>
void each_target(AgentRecord& record, ploy_name name, Visit visit) {
    const Glossary& glossary = record.glossary();
    const Domain& domain = glossary.domain;
    const ActionId action = record.context.names.meaning(glossary, name, "name").action;
    if (action.valid() && domain[action].target.valid()) return visit(domain[action].target);
    bool found = false;
    for (std::size_t index = 0; index < glossary.target_kinds.size(); ++index) {
        if (glossary.target_kinds[index].id != name.id) continue;
        found = true;
        visit(TargetId(index));
    }
    if (found) return;
    std::vector<std::string_view> known;
    for (const ActionInfo& info : domain.actions()) {
        if (!info.target.valid()) continue;
        known.emplace_back(info.name);
        const std::string_view kind = domain[info.target].component.kind;
        if (std::ranges::find(known, kind) == known.end()) known.push_back(kind);
    }
    const std::string& asked = record.context.names.text(name, "name");
    refuse(PLOY_ERROR_UNKNOWN_NAME, text::quote(asked) + " is neither an action with a target nor a kind of target" +
                                        text::suggest(asked, known));
}

}  // namespace

Target CallbackHost::resolve(const Agent& agent, const TargetRequest& request) {
    AgentRecord& record = AgentRecord::of(agent);
    if (!record.callbacks.resolve || record.destroyed) return request.last;
    const ploy_target_request question{.size = sizeof(ploy_target_request),
                                       .keep = request.keep,
                                       .agent = record.handle(),
                                       .kind = record.glossary().target_kinds[request.id.index()],
                                       .action = record.glossary().target_actions[request.id.index()],
                                       .context = &context_,
                                       .agent_data = record.data};
    ploy_target answer = from_target(request.last);
    const Target unchanged = to_target(answer);
    const Scoped loan(record.loan, {.request = &request});
    record.callbacks.resolve(&question, &answer);
    // A position from the file is a double, which the way through a float would move.
    return to_target(answer) == unchanged ? request.last : to_target(answer);
}

void CallbackHost::control(Hub& hub) {
    AgentRecord& record = AgentRecord::of(hub.agent());
    if (!record.callbacks.control) return;
    const Scoped loan(record.loan, {.hub = &hub});
    record.callbacks.control(&context_, record.handle(), record.data);
}

ploy_result ploy_blueprint_on(ploy_context* context, ploy_blueprint blueprint, ploy_name name,
                              const ploy_strategy* strategy) {
    return with_blueprint(context, __func__, blueprint, [&](Blueprint& own) {
        accept(own.on(context->names.text(name, "name"), to_strategy(strategy)), PLOY_ERROR_UNKNOWN_NAME);
    });
}

ploy_result ploy_blueprint_on_strategy(ploy_context* context, ploy_blueprint blueprint, ploy_name name,
                                       const ploy_strategy* strategy) {
    return with_blueprint(context, __func__, blueprint, [&](Blueprint& own) {
        own.on_strategy(context->names.text(name, "name"), to_strategy(strategy));
    });
}

ploy_result ploy_blueprint_off(ploy_context* context, ploy_blueprint blueprint, ploy_name name) {
    return with_blueprint(context, __func__, blueprint, [&](Blueprint& own) {
        accept(own.off(context->names.text(name, "name")), PLOY_ERROR_UNKNOWN_NAME);
    });
}

ploy_result ploy_blueprint_check(ploy_context* context, ploy_blueprint blueprint) {
    return with_blueprint(context, __func__, blueprint, [](const Blueprint& own) {
        Blueprint checked = own;
        // Here a controller is given to each agent, so a blueprint cannot lack one.
        checked.on_control([](Hub& /*hub*/) {});
        accept(checked.check());
    });
}

ploy_result ploy_agent_on(ploy_context* context, ploy_agent agent, ploy_name name, const ploy_strategy* strategy) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        accept(record.agent.on(context->names.text(name, "name"), to_strategy(strategy)), PLOY_ERROR_UNKNOWN_NAME);
    });
}

ploy_result ploy_agent_off(ploy_context* context, ploy_agent agent, ploy_name name) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        accept(record.agent.off(context->names.text(name, "name")), PLOY_ERROR_UNKNOWN_NAME);
    });
}

ploy_result ploy_agent_set_callbacks(ploy_context* context, ploy_agent agent, const ploy_agent_callbacks* callbacks) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { record.callbacks = sized(callbacks, "callbacks"); });
}

ploy_result ploy_agent_commit(ploy_context* context, ploy_agent agent, bool* committed) {
    return ask_agent(context, __func__, agent, committed, "committed",
                     [&](AgentRecord& record) { return lent(record.loan.action, "strategy").commit(); });
}

ploy_result ploy_agent_set_failure(ploy_context* context, ploy_agent agent, ploy_cause cause) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        check_constant(cause, PLOY_CAUSE_NO_PATH, "cause");
        accept(detail::check_failure(static_cast<Cause>(cause)));
        (void)lent(record.loan.action, "strategy").fail(static_cast<Cause>(cause));
    });
}

ploy_result ploy_agent_set_locked(ploy_context* context, ploy_agent agent, bool locked) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        ActionContext& action = lent(record.loan.action, "strategy");
        return locked ? action.lock() : action.unlock();
    });
}

ploy_result ploy_agent_start_action(ploy_context* context, ploy_agent agent, ploy_name action, bool* started) {
    return ask_agent(context, __func__, agent, started, "started", [&](AgentRecord& record) {
        const ActionId id = record.action(action);
        return lent(record.loan.hub, "`control`").start(id);
    });
}

ploy_result ploy_agent_start_action_on(ploy_context* context, ploy_agent agent, ploy_name action, uint64_t thing,
                                       bool* started) {
    return ask_agent(context, __func__, agent, started, "started", [&](AgentRecord& record) {
        const ActionId id = record.action(action);
        return lent(record.loan.hub, "`control`").start(id, record.known_thing(thing));
    });
}

ploy_result ploy_agent_cancel_action(ploy_context* context, ploy_agent agent, bool* cancelled) {
    return ask_agent(context, __func__, agent, cancelled, "cancelled",
                     [&](AgentRecord& record) { return lent(record.loan.hub, "`control`").cancel(); });
}

ploy_result ploy_agent_cancel_run(ploy_context* context, ploy_agent agent, ploy_name action, bool* cancelled) {
    return ask_agent(context, __func__, agent, cancelled, "cancelled", [&](AgentRecord& record) {
        const ActionId id = record.action(action);
        return lent(record.loan.hub, "`control`").cancel(id);
    });
}

ploy_result ploy_agent_get_run_count(ploy_context* context, ploy_agent agent, uint32_t* count) {
    return ask_agent(context, __func__, agent, count, "count", [](const AgentRecord& record) {
        return static_cast<std::uint32_t>(record.agent.running_count());
    });
}

ploy_result ploy_agent_get_run(ploy_context* context, ploy_agent agent, uint32_t index, ploy_run_info* info) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        sized(info, "info");
        check_index(index, record.agent.running_count(), "running actions");
        const RunningAction run = record.agent.running(index);
        fill(info, "info",
             {.committed = run.committed(),
              .action = context->names.of(record.agent.domain(), run.action()),
              .goal = context->names.of(record.agent.domain(), run.goal().goal),
              .thing = number_of(run.target().thing),
              .goal_thing = number_of(run.goal().thing),
              .elapsed = run.elapsed()});
    });
}

ploy_result ploy_agent_is_taken(ploy_context* context, ploy_agent agent, uint64_t thing, bool* taken) {
    return ask_agent(context, __func__, agent, taken, "taken",
                     [&](AgentRecord& record) { return lent(record.loan.request, "`resolve`").taken(Thing{thing}); });
}

ploy_result ploy_agent_get_number_parameter(ploy_context* context, ploy_agent agent, ploy_role role, ploy_name owner,
                                            const char* key, double fallback, double* value) {
    return ask_agent(context, __func__, agent, value, "value", [&](AgentRecord& record) {
        const Value* parameter = parameter_of(record, role, owner, key);
        if (parameter && !parameter->is_number()) refuse(PLOY_ERROR_INVALID, text::quote(key) + " is not a number");
        return parameter ? parameter->number() : fallback;
    });
}

ploy_result ploy_agent_get_text_parameter(ploy_context* context, ploy_agent agent, ploy_role role, ploy_name owner,
                                          const char* key, const char** text) {
    return ask_agent(context, __func__, agent, text, "text", [&](AgentRecord& record) {
        const Value* parameter = parameter_of(record, role, owner, key);
        if (!parameter) return context->lend("");
        return context->lend(parameter->is_text() ? std::string(parameter->text())
                                                  : json::write_value(*parameter, json::Layout::one_line));
    });
}

ploy_result ploy_agent_set_position(ploy_context* context, ploy_agent agent, ploy_vec3 position) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.set_position(to_point(position))); });
}

ploy_result ploy_agent_get_position(ploy_context* context, ploy_agent agent, ploy_vec3* position) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        required(position, "position") = from_point(record.agent.position());
    });
}

ploy_result ploy_agent_set_target(ploy_context* context, ploy_agent agent, ploy_name name, const ploy_target* target) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        check_constant(required(target, "target").status, PLOY_TARGET_OUT_OF_REACH, "target.status");
        each_target(record, name, [&](TargetId id) { accept(record.agent.set_target(id, to_target(*target))); });
    });
}

ploy_result ploy_agent_get_target(ploy_context* context, ploy_agent agent, ploy_name name, ploy_target* target) {
    return ask_agent(context, __func__, agent, target, "target", [&](AgentRecord& record) {
        TargetId first;
        each_target(record, name, [&](TargetId id) { first = std::min(first, id); });
        return from_target(record.agent.target(first));
    });
}
