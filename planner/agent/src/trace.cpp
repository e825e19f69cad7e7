#include "ploy/agent/trace.hpp"

#include "ploy/core/text.hpp"

namespace ploy {
namespace {

void append_member(std::string& out, std::string_view key, std::string_view value) {
    out.append(", \"").append(key).append("\": ");
    text::append_json_string(out, value);
}

void append_steps(std::string& out, const Domain& domain, std::span<const ActionId> steps) {
    out += ", \"steps\": [";
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index > 0) out += ", ";
        text::append_json_string(out, domain[steps[index]].name);
    }
    out += ']';
}

}  // namespace

void append_trace(std::string& trace, const Agent& agent, std::string_view name, std::int64_t tick) {
    for (const Event& event : agent.events()) {
        const Domain& domain = agent.domain_of(event);
        trace.append("{\"tick\": ").append(std::to_string(tick));
        append_member(trace, "agent", name);
        const EventInfo info = info_of(event.kind);
        append_member(trace, "event", info.name);
        for (const EventField field : all_values<EventField>) {
            if (!info.fields.has(field)) continue;
            if (field == EventField::steps) append_steps(trace, domain, agent.steps_of(event));
            const std::string_view value = name_in(domain, event, field);
            if (!value.empty()) append_member(trace, to_string(field), value);
        }
        if (info.level == EventLevel::warning) append_member(trace, "warning", describe(agent, event));
        trace += "}\n";
    }
}

}  // namespace ploy
