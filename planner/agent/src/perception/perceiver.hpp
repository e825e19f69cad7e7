#pragma once

#include "perception/memories.hpp"

namespace ploy::detail {

/// The state of an agent that has `perception`, or actions that others can hear.
struct Perceiver {
    /// Where a `last_known` target with a `spread` is at present.
    struct Spot {
        TargetId target;
        Point centre{};
        Point position{};
        /// An action has been run there, so the next needs another.
        bool is_used = false;
    };

    explicit Perceiver(std::pmr::memory_resource* memory)
        : memories(memory), spots(memory), beliefs(memory), belief_words(memory), noises(memory) {}

    [[nodiscard]] bool empty() const {
        return memories.all().empty() && spots.empty() && spots_chosen == 0 && beliefs_seen == 0 && places_seen == 0;
    }
    void fields(Archive& archive);

    Memories memories;
    std::pmr::vector<Spot> spots;
    std::uint64_t spots_chosen = 0;
    /// Hashes of the beliefs that its goals last heard of: which things with what sensed facts, and where.
    std::uint64_t beliefs_seen = 0;
    std::uint64_t places_seen = 0;

    // Worked out afresh in each tick.
    std::pmr::vector<Belief> beliefs;
    std::pmr::vector<std::uint64_t> belief_words;
    /// How many changes the world's things had had by then, and how many had ever been added.
    std::uint64_t beliefs_as_of = 0;
    std::uint64_t things_added = 0;
    bool has_taken_in = false;
    /// By which its memories are behind its clock.
    double seconds_rested = 0;
    std::pmr::vector<Noise> noises;
    /// How far it has told its team what it remembers. Infinite without a noise.
    std::optional<double> telling;
};

}  // namespace ploy::detail
