#include "ploy/agent/trace.hpp"

#include "event_words.hpp"
#include "ploy/core/text.hpp"

namespace ploy {
namespace {

void append_member(std::string& out, std::string_view key, std::string_view value) {
    out.append(", \"").append(key).append("\": ");
    text::append_json_string(out, value);
}

void append_steps(std::string& out, const Domain& domain, std::span<const ActionId> steps, std::span<const Thing> of,
                  const Things* things) {
    out += ", \"steps\": [";
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index > 0) out += ", ";
        text::append_json_string(
            out, name_of(domain, things, ThingAction{steps[index], index < of.size() ? of[index] : Thing::none}));
    }
    out += ']';
}

}  // namespace

void append_trace(std::string& trace, const Agent& agent, std::string_view name, std::int64_t tick,
                  const ThingNames& names) {
    for (const Event& event : agent.events()) {
        const Domain& domain = agent.domain_of(event);
        trace.append("{\"tick\": ").append(std::to_string(tick));
        append_member(trace, "agent", name);
        const EventInfo info = info_of(event.kind);
        append_member(trace, "event", info.name);
        for (const EventField field : all_values<EventField>) {
            if (!info.fields.has(field)) continue;
            if (field == EventField::steps)
                append_steps(trace, domain, agent.steps_of(event), agent.things_of(event), names.things);
            const std::string value = detail::full_name_in(domain, event, field, names.things);
            if (!value.empty()) append_member(trace, to_string(field), value);
        }
        if (const std::string thing = detail::subject_name(event, names); !thing.empty())
            append_member(trace, "thing", thing);
        if (names.things && names.things->contains(event.claimed))
            append_member(trace, "claimed", names.things->name(event.claimed));
        if (const std::string holder = detail::holder_name(event, names); !holder.empty())
            append_member(trace, "holder", holder);
        if (event.trigger != Trigger::none) append_member(trace, "trigger", to_string(event.trigger));
        if (info.level == EventLevel::warning) append_member(trace, "warning", describe(agent, event, names));
        trace += "}\n";
    }
}

}  // namespace ploy
