#pragma once

#include <memory_resource>
#include <vector>

#include "ploy/agent/memory.hpp"

// What the layer that gives agents bodies needs of their memories.
namespace ploy::detail {

/// From the parameters of a sense or a target.
[[nodiscard]] MemoryFilter read_memory_filter(const Value& parameters);
/// Takes in the signs so far, ahead of the agent's tick of that length, which then does not. It touches only the agent.
void take_in_signs(Agent& agent, double dt);
[[nodiscard]] Result<> check_noise(const Noise& noise);

/// Listeners by position, so that a noise costs only as much as there are in earshot. It is scratch memory.
class Earshot {
public:
    struct Listener {
        AgentCore* agent = nullptr;
        Point position{};
        double hearing = 0;
        /// Of the part of the tree that it splits: the best hearing there, and the axis.
        double keenest = 0;
        std::size_t axis = 0;
    };
    struct Hearer {
        AgentCore* agent = nullptr;
        /// Above 0, and at most 1.
        double strength = 0;
    };

    explicit Earshot(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : listeners_(memory), hearers_(memory) {}

    void clear();
    /// Passes over one that cannot hear.
    void add(AgentCore& agent, const Point& position);
    /// Lets all in earshot hear it, but for its maker and its team. `world` may be null.
    void make(const Noise& noise, TargetSource* world);
    /// All in earshot. Valid until the next call.
    [[nodiscard]] std::span<const Hearer> hearers(const Noise& noise, TargetSource* world);

private:
    void find(std::span<const Listener> part, const Noise& noise, TargetSource* world);
    void try_one(const Listener& listener, const Noise& noise, TargetSource* world);

    /// Once it is built, a k-d tree in which the middle of each part splits it.
    std::pmr::vector<Listener> listeners_;
    std::pmr::vector<Hearer> hearers_;
    std::size_t noises_ = 0;
};

}  // namespace ploy::detail
