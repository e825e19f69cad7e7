#include "perception/sounds.hpp"

#include <algorithm>
#include <tuple>

#include "perception/perceiving.hpp"

namespace ploy::detail {

void Sounds::spread(std::span<AgentCore* const> agents, TargetSource& world) {
    earshot_.clear();
    words_.clear();
    told_.clear();
    for (AgentCore* agent : agents) {
        if (agent && agent->perceiver) earshot_.add(*agent, agent->targets->position());
    }
    // All speak before any listens or hears a noise, so that the agents' order does not decide what is passed on.
    calls_.clear();
    for (const AgentCore* agent : agents) {
        if (!agent || !agent->perceiver || !agent->perceiver->telling || agent->team == Team::none) continue;
        const std::span<const Memory> memories = agent->perceiver->memories.all();
        if (*agent->perceiver->telling != never) {
            calls_.push_back({agent, told_.size(), memories.size()});
            told_.insert(told_.end(), memories.begin(), memories.end());
            continue;
        }
        for (const Memory& memory : memories) words_.push_back({agent->team, memory, words_.size()});
    }
    for (const Call& call : calls_) call_out(*call.teller, std::span(told_).subspan(call.first, call.count), world);
    if (!words_.empty()) broadcast(agents);
    for (const AgentCore* agent : agents) {
        if (!agent || !agent->perceiver) continue;
        for (Noise& noise : agent->perceiver->noises) {
            world.identify(*agent->owner, noise.maker);
            earshot_.make(noise, &world);
        }
    }
}

void Sounds::call_out(const AgentCore& teller, std::span<const Memory> said, TargetSource& world) {
    const Noise call{teller.targets->position(), *teller.perceiver->telling};
    for (const Earshot::Hearer& hearer : earshot_.hearers(call, &world)) {
        if (hearer.agent != &teller && hearer.agent->team == teller.team) take_word(*hearer.agent, said);
    }
}

void Sounds::broadcast(std::span<AgentCore* const> agents) {
    std::ranges::sort(words_, {}, [](const Word& word) { return std::tuple(word.team, word.memory.age, word.order); });
    std::size_t kept = 0;
    std::size_t first_of_team = 0;
    for (const Word& word : words_) {
        if (kept > 0 && words_[kept - 1].team != word.team) first_of_team = kept;
        const auto message = std::span(words_).subspan(first_of_team, kept - first_of_team);
        const auto same = std::ranges::find_if(
            message, [&](const Word& one) { return is_same(one.memory.subject, word.memory.subject); });
        if (same != message.end()) {
            same->memory.noticed = same->memory.noticed || word.memory.noticed;
            same->memory.awareness = std::max(same->memory.awareness, word.memory.awareness);
        } else if (message.size() < most_memories) {
            words_[kept++] = word;
        }
    }
    words_.resize(kept);
    told_.resize(kept);
    std::ranges::transform(words_, told_.begin(), &Word::memory);
    for (AgentCore* agent : agents) {
        if (!agent || !agent->perceiver || !agent->analysis().perception.remembers) continue;
        const auto message = std::ranges::equal_range(words_, agent->team, {}, &Word::team);
        take_word(*agent,
                  std::span(told_).subspan(static_cast<std::size_t>(message.begin() - words_.begin()), message.size()));
    }
}

}  // namespace ploy::detail
