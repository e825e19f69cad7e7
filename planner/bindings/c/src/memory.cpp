#include "ploy/agent/memory.hpp"

#include <algorithm>

#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

Subject subject_from(const ploy_context& context, std::uint64_t thing_plus_one, ploy_name tag, Side side) {
    return {Thing{thing_plus_one - 1}, {tag.id == 0 ? Label::none : label_of(context.names.text(tag, "tag"))}, side};
}

const Memory& memory_at(const AgentRecord& record, std::uint32_t index) {
    const std::span<const Memory> memories = memories_of(record.agent);
    check_index(index, memories.size(), "memories");
    return memories[index];
}

}  // namespace

double CallbackHost::walls_between(const Point& noise, const Point& listener) {
    if (!context_.count_walls) return 0;
    const Scoped lock(context_.locked, true);
    const ploy_vec3 start = from_point(noise);
    const ploy_vec3 end = from_point(listener);
    return context_.count_walls(&start, &end, context_.count_walls_data);
}

ploy_result ploy_context_set_walls(ploy_context* context, ploy_distance_fn walls, void* user_data) {
    return guarded(context, __func__, [&] {
        context->count_walls = walls;
        context->count_walls_data = user_data;
    });
}

ploy_result ploy_agent_stimulate(ploy_context* context, ploy_agent agent, const ploy_stimulus* stimulus) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const ploy_stimulus& given = sized(stimulus, "stimulus");
        check_constant(given.how, PLOY_SIGN_TOLD, "stimulus.how");
        check_constant(given.side, PLOY_SIDE_ALLY, "stimulus.side");
        const Subject subject = subject_from(*context, given.thing_plus_one, given.tag, static_cast<Side>(given.side));
        accept(stimulate(record.agent, {subject, to_point(given.position), static_cast<Sign>(given.how), given.strength,
                                        given.sudden}));
    });
}

ploy_result ploy_make_noise(ploy_context* context, const ploy_agent* agents, uint32_t count, const ploy_noise* noise) {
    return guarded(context, __func__, [&] {
        const ploy_noise& given = sized(noise, "noise");
        const std::span<const ploy_agent> handles = elements(agents, count, "agents");
        const std::span<Agent*> listeners = context->scratch<Agent*>(count);
        std::ranges::transform(handles, listeners.begin(), [&](ploy_agent one) -> Agent* {
            return one.id == 0 ? nullptr : &context->get<AgentRecord>(one, "agents").agent;
        });
        const Side side = given.team_plus_one == 0 ? Side::neither : Side::enemy;
        const Noise made{to_point(given.position), given.loudness,
                         subject_from(*context, given.thing_plus_one, given.tag, side), Team{given.team_plus_one - 1},
                         !given.lasting};
        CallbackHost host(*context);
        accept(make_noises(std::span<Agent* const>(listeners), {&made, 1}, &host));
    });
}

ploy_result ploy_agent_get_noise_count(ploy_context* context, ploy_agent agent, uint32_t* count) {
    return ask_agent(context, __func__, agent, count, "count",
                     [](const AgentRecord& record) { return count_of(noises_of(record.agent)); });
}

ploy_result ploy_agent_get_noise(ploy_context* context, ploy_agent agent, uint32_t index, ploy_noise* noise) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        sized(noise, "noise");
        check_index(index, noises_of(record.agent).size(), "noises");
        const Noise& made = noises_of(record.agent)[index];
        fill(noise, "noise",
             {.position = from_point(made.position),
              .thing_plus_one = number_of(made.maker.thing) + 1,
              .loudness = made.loudness,
              .team_plus_one = static_cast<std::uint64_t>(made.team) + 1,
              .lasting = !made.sudden});
    });
}

ploy_result ploy_agent_tell(ploy_context* context, ploy_agent agent, ploy_agent listener) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        accept(tell(record.agent, context->get<AgentRecord>(listener, "listener").agent));
    });
}

ploy_result ploy_agent_get_memory_count(ploy_context* context, ploy_agent agent, uint32_t* count) {
    return ask_agent(context, __func__, agent, count, "count",
                     [](const AgentRecord& record) { return count_of(memories_of(record.agent)); });
}

ploy_result ploy_agent_get_memory(ploy_context* context, ploy_agent agent, uint32_t index, ploy_memory* memory) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        sized(memory, "memory");
        const Memory& kept = memory_at(record, index);
        fill(memory, "memory",
             {.position = from_point(kept.position),
              .thing = number_of(kept.subject.thing),
              .age = kept.age,
              .awareness = kept.awareness,
              .confidence = kept.confidence,
              .how = static_cast<ploy_sign>(kept.how),
              .side = static_cast<ploy_side>(kept.subject.side),
              .noticed = kept.noticed});
    });
}

ploy_result ploy_agent_memory_has_tag(ploy_context* context, ploy_agent agent, uint32_t index, ploy_name tag,
                                      bool* tagged) {
    return ask_agent(context, __func__, agent, tagged, "tagged", [&](const AgentRecord& record) {
        const Label label = label_of(context->names.text(tag, "tag"));
        return MemoryFilter{.tag = label}.passes(memory_at(record, index));
    });
}

ploy_result ploy_agent_forget(ploy_context* context, ploy_agent agent, uint64_t thing) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) { forget(record.agent, Thing{thing}); });
}

ploy_result ploy_agent_forget_all(ploy_context* context, ploy_agent agent) {
    return with_agent(context, __func__, agent, [](AgentRecord& record) { forget_all(record.agent); });
}
