#pragma once

#include <mutex>
#include <vector>

#include "ploy/body/physique.hpp"

namespace ploy::body {

/// Lists of attacks that no actor is using. Any thread may take and give.
class SpareAttacks {
public:
    /// Gives `attacks` memory, if it has none and there is some.
    void lend(LazyVector<Attack>& attacks) {
        if (attacks.has_memory()) return;
        const std::scoped_lock lock(mutex_);
        if (spare_.empty()) return;
        attacks = std::move(spare_.back());
        spare_.pop_back();
    }
    /// `most` keeps it from hoarding the lists of actors that are copied in again and again.
    void take_back(LazyVector<Attack>& attacks, std::size_t most) {
        LazyVector<Attack> given = std::move(attacks);
        given.clear();
        const std::scoped_lock lock(mutex_);
        if (spare_.size() < most) spare_.push_back(std::move(given));
    }

private:
    std::mutex mutex_;
    std::vector<LazyVector<Attack>> spare_;
};

/// What one run of a strategy that acts may do to the world.
struct Deeds {
    struct Shared {
        /// The things that have been picked up in this tick, in ascending order.
        std::vector<Handle> taken;
        SpareAttacks attacks;
    };
    /// Each includes those before it. Side by side with others a strategy cannot take, since the earlier gets a thing.
    enum class Leave : std::uint8_t { none, to_commit, to_take };

    Shared& shared;
    Leave leave = Leave::to_take;
    /// It has asked for more, and so must run again when it has its turn.
    bool wants_turn = false;

    [[nodiscard]] bool permits(Leave needed) {
        wants_turn = wants_turn || leave < needed;
        return leave >= needed;
    }
};

}  // namespace ploy::body
