#pragma once

#include <memory_resource>
#include <vector>

#include "ploy/agent/memory.hpp"

namespace ploy::detail {

class Archive;
class EventQueue;

/// Whether two subjects share a memory.
[[nodiscard]] bool is_same(const Subject& one, const Subject& other);

/// What one agent remembers. Signs come at any time, and take effect in `advance`.
class Memories {
public:
    /// How far the agent's events have followed a memory.
    enum class Reported : std::uint8_t { nothing, suspected, noticed };

    /// What is kept beside each Memory.
    struct Trace {
        /// Since the last `advance`: awareness a second, by Sign, and awareness at once.
        std::array<double, 3> rates{};
        double jolt = 0;
        /// Of the latest sign, which decides what gives way when there is no room.
        double strength = 0;
        bool is_fresh = false;
        Reported reported = Reported::nothing;
        /// The agent has gone to the place, and the thing was not there.
        bool is_missed = false;
    };

    /// What is lent for a change, which may be reported.
    struct Reporter {
        const Domain& domain;
        EventQueue& events;
    };

    explicit Memories(std::pmr::memory_resource* memory) : memories_(memory), traces_(memory) {}

    [[nodiscard]] std::span<const Memory> all() const { return memories_; }
    [[nodiscard]] const Memory* find(Thing thing) const;
    [[nodiscard]] const Memory* latest(const MemoryFilter& filter) const;
    [[nodiscard]] bool is_missed(const Memory& memory) const { return traces_[index_of(memory)].is_missed; }

    void sense(const Stimulus& stimulus, const Reporter& reporter);
    /// `span` is how many seconds this agent remembers for.
    void learn(const Memory& told, double span, const Reporter& reporter);
    void advance(double dt, double decay, double span, const Reporter& reporter);
    void add_tag(const Memory& memory, Label tag);
    void miss(const Memory& memory) { traces_[index_of(memory)].is_missed = true; }

    template <class Test>
    void forget_if(const Test& test, const Reporter& reporter) {
        for (std::size_t index = 0; index < memories_.size();) {
            if (test(memories_[index])) {
                erase(index, reporter);
            } else {
                ++index;
            }
        }
    }

    void fields(Archive& archive);

private:
    [[nodiscard]] std::size_t index_of(const Memory& memory) const {
        return static_cast<std::size_t>(&memory - memories_.data());
    }
    /// The place of the subject's memory, which is made if it is worth more than the faintest.
    std::optional<std::size_t> place_for(const Memory& newcomer, double strength, const Reporter& reporter);
    void erase(std::size_t index, const Reporter& reporter);

    std::pmr::vector<Memory> memories_;
    /// In the same order.
    std::pmr::vector<Trace> traces_;
};

}  // namespace ploy::detail
