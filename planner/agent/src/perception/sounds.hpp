#pragma once

#include "agent_core.hpp"
#include "ploy/agent/detail/perception.hpp"

namespace ploy::detail {

/// Carries the noises and the words of one tick's actions to the other agents. It is scratch memory.
class Sounds {
public:
    explicit Sounds(std::pmr::memory_resource* memory)
        : earshot_(memory), words_(memory), calls_(memory), told_(memory) {}

    /// Null entries are skipped.
    void spread(std::span<AgentCore* const> agents, TargetSource& world);

private:
    struct Word {
        Team team = Team::none;
        Memory memory;
        /// In which it was said, which makes the order total.
        std::size_t order = 0;
    };

    /// Words for those in earshot, as a stretch of `told_`.
    struct Call {
        const AgentCore* teller = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void call_out(const AgentCore& teller, std::span<const Memory> said, TargetSource& world);
    /// Makes one message for each team from all that its members have said to the whole of it, and delivers those.
    void broadcast(std::span<AgentCore* const> agents);

    Earshot earshot_;
    std::pmr::vector<Word> words_;
    std::pmr::vector<Call> calls_;
    std::pmr::vector<Memory> told_;
};

}  // namespace ploy::detail
