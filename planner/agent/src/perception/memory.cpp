#include "ploy/agent/memory.hpp"

#include <algorithm>
#include <cmath>

#include "perception/perceiving.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/memory_kinds.hpp"

// A game's calls on an agent's memory. Each checks what it is given.
namespace ploy {
namespace {

Result<> check_remembers(const Agent& agent) {
    if (agent.domain().agent().perception) return {};
    return Error(text::quote(agent.domain().agent().name) + " has no memory; give it `perception` in the file");
}

Result<> check_sign(const Subject& subject, const Point& position, std::string_view name, double size) {
    if (subject.side > Side::ally) return Error("that `side` does not exist");
    if (std::isfinite(size) && size >= 0) return detail::check_position(position);
    return Error(std::string(name) + " must be finite and not negative, not " + text::rounded(size));
}

Agent* address_of(Agent& agent) { return &agent; }
Agent* address_of(Agent* agent) { return agent; }

template <class Agents>
Result<> make_noises_among(Agents agents, std::span<const Noise> noises, TargetSource* world) {
    for (const Noise& noise : noises) {
        if (Result<> checked = detail::check_noise(noise); !checked) return checked;
    }
    if (noises.empty()) return {};
    std::array<std::byte, 4096> buffer;
    std::pmr::monotonic_buffer_resource arena(buffer.data(), buffer.size());
    detail::Earshot earshot(&arena);
    for (auto& entry : agents) {
        const Agent* agent = address_of(entry);
        if (agent && agent->core() && agent->core()->perceiver)
            earshot.add(*agent->core(), world ? world->position(*agent) : agent->position());
    }
    for (const Noise& noise : noises) earshot.make(noise, world);
    return {};
}

template <class Test>
void forget_those(Agent& agent, const Test& test) {
    detail::AgentCore& core = *agent.core();
    if (core.perceiver) core.perceiver->memories.forget_if(test, reporter_of(core));
}

}  // namespace

bool MemoryFilter::passes(const Memory& memory) const {
    return (tag == Label::none || std::ranges::count(memory.subject.tags, tag) > 0) &&
           (!side || side == memory.subject.side) && (!how || how == memory.how) && (!noticed || memory.noticed);
}

Result<> detail::check_noise(const Noise& noise) {
    return check_sign(noise.maker, noise.position, "a noise's loudness", noise.loudness);
}

Result<> stimulate(Agent& agent, const Stimulus& stimulus) {
    Result<> checked = check_remembers(agent);
    if (checked && stimulus.how > Sign::told) checked = Error("that `how` does not exist");
    if (checked) checked = check_sign(stimulus.subject, stimulus.position, "a stimulus's strength", stimulus.strength);
    if (checked) take_sign(*agent.core(), stimulus);
    return agent.core()->noted(std::move(checked));
}

Result<> make_noises(std::span<Agent> agents, std::span<const Noise> noises, TargetSource* world) {
    return make_noises_among(agents, noises, world);
}

Result<> make_noises(std::span<Agent* const> agents, std::span<const Noise> noises, TargetSource* world) {
    return make_noises_among(agents, noises, world);
}

std::span<const Noise> noises_of(const Agent& agent) { return agent.core()->perceiver.or_empty().noises; }

Result<> tell(const Agent& teller, Agent& listener) {
    Result<> checked = check_remembers(teller);
    if (checked) checked = check_remembers(listener);
    if (checked && &teller != &listener) take_word(*listener.core(), memories_of(teller));
    return listener.core()->noted(std::move(checked));
}

std::span<const Memory> memories_of(const Agent& agent) { return agent.core()->perceiver.or_empty().memories.all(); }

const Memory* memory_of(const Agent& agent, Thing thing) {
    return agent.core()->perceiver.or_empty().memories.find(thing);
}

const Memory* latest_memory(const Agent& agent, const MemoryFilter& filter) {
    return agent.core()->perceiver.or_empty().memories.latest(filter);
}

void forget(Agent& agent, Thing thing) {
    forget_those(agent, [thing](const Memory& memory) { return memory.subject.thing == thing; });
}

void forget_all(Agent& agent) {
    forget_those(agent, [](const Memory&) { return true; });
}

std::vector<ComponentSpec> perception_specs() { return {model::memory_kinds().begin(), model::memory_kinds().end()}; }

}  // namespace ploy
