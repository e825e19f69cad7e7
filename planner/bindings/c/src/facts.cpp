// An agent's facts and parts.
#include "ploy/core/text.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

using model::FactType;

const char* family_of(FactType type) {
    if (type == FactType::boolean) return "a bool";
    return type == FactType::enumeration ? "an enum" : "a number";
}

FactId typed_fact(AgentRecord& record, ploy_name name, FactType wanted) {
    const FactId fact = record.fact(name);
    const FactInfo& info = record.agent.domain()[fact];
    if (info.thing_type.valid())
        refuse(PLOY_ERROR_INVALID, text::quote(info.name) + " is a fact of each such thing; ask the `ploy_things`");
    check_fact_type(info, wanted);
    return fact;
}

ploy_name value_name(AgentRecord& record, FactId fact) {
    const auto position = static_cast<std::size_t>(record.agent.get(fact));
    return record.context.names.intern(record.agent.domain()[fact].values[position]);
}

}  // namespace

void capi::check_fact_type(const FactInfo& fact, FactType wanted) {
    if (fact.type == wanted || (fact.type == FactType::integer && wanted == FactType::real)) return;
    refuse(PLOY_ERROR_INVALID, text::quote(fact.name) + " is " + family_of(fact.type) + ", not " + family_of(wanted));
}

ploy_result ploy_agent_get_fact_info(ploy_context* context, ploy_agent agent, ploy_name fact, ploy_fact_info* info) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const FactInfo& own = record.agent.domain()[record.fact(fact)];
        fill(info, "info",
             {.type = static_cast<ploy_fact_type>(own.type),
              .min = own.min,
              .max = own.max,
              .writable = own.writable()});
    });
}

ploy_result ploy_agent_get_bool(ploy_context* context, ploy_agent agent, ploy_name fact, bool* value) {
    return ask_agent(context, __func__, agent, value, "value", [&](AgentRecord& record) {
        return record.agent.get(typed_fact(record, fact, FactType::boolean)) > 0;
    });
}

ploy_result ploy_agent_set_bool(ploy_context* context, ploy_agent agent, ploy_name fact, bool value) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        accept(record.agent.set(typed_fact(record, fact, FactType::boolean), value ? 1 : 0));
    });
}

ploy_result ploy_agent_get_number(ploy_context* context, ploy_agent agent, ploy_name fact, double* value) {
    return ask_agent(context, __func__, agent, value, "value",
                     [&](AgentRecord& record) { return record.agent.get(typed_fact(record, fact, FactType::real)); });
}

ploy_result ploy_agent_set_number(ploy_context* context, ploy_agent agent, ploy_name fact, double value) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        accept(record.agent.set(typed_fact(record, fact, FactType::real), value));
    });
}

ploy_result ploy_agent_get_enum(ploy_context* context, ploy_agent agent, ploy_name fact, ploy_name* value) {
    return ask_agent(context, __func__, agent, value, "value", [&](AgentRecord& record) {
        return value_name(record, typed_fact(record, fact, FactType::enumeration));
    });
}

ploy_result ploy_agent_set_enum(ploy_context* context, ploy_agent agent, ploy_name fact, ploy_name value) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const FactId id = typed_fact(record, fact, FactType::enumeration);
        const EnumValue position =
            accept(record.agent.domain().find_value(id, context->names.text(value, "value")), PLOY_ERROR_UNKNOWN_NAME);
        accept(record.agent.set(Fact<EnumValue>{id}, position));
    });
}

ploy_result ploy_agent_get_slot_info(ploy_context* context, ploy_agent agent, ploy_name slot, ploy_slot_info* info) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const SlotId id = record.slot(slot);
        const SlotInfo& own = record.agent.domain()[id];
        fill(info, "info",
             {.part = own.part ? context->names.intern(*own.part) : ploy_name{},
              .state = value_name(record, own.fact),
              .health = record.agent.health(id),
              .max_health = own.health});
    });
}

ploy_result ploy_agent_damage(ploy_context* context, ploy_agent agent, ploy_name slot, double amount) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.damage(record.slot(slot), amount)); });
}

ploy_result ploy_agent_repair(ploy_context* context, ploy_agent agent, ploy_name slot, double amount) {
    return with_agent(context, __func__, agent,
                      [&](AgentRecord& record) { accept(record.agent.repair(record.slot(slot), amount)); });
}

ploy_result ploy_agent_fit_part(ploy_context* context, ploy_agent agent, ploy_name slot, ploy_name part) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const Domain& domain = record.agent.domain();
        const std::string& slot_name = domain[record.slot(slot)].name;
        std::optional<std::string_view> part_name;
        if (part.id != 0) part_name = context->names.text(part, "part");
        const bool pending = record.ordered && record.ordered->first == context->serial;
        const Blueprint fitted =
            accept(record.contents->builds.with_part(pending ? record.ordered->second : domain, slot_name, part_name));
        record.ordered.emplace(context->serial, fitted.domain());
        CallbackHost host(record);
        record.agent.adopt(fitted, &host);
    });
}
