#pragma once

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <utility>
#include <vector>

#include "ploy/agent/strategy.hpp"

namespace ploy::detail {

class Targets;

/// Who holds which thing, for one tick of a Scheduler. It is built afresh from the agents each tick, so no claim can
/// outlive its plan or its agent.
class Reservations {
public:
    using Holder = const Targets*;

    explicit Reservations(std::pmr::memory_resource* memory) : entries_(memory) {}

    void clear() { entries_.clear(); }
    /// Adds a claim that an agent brings into the tick. Of two on one thing, the first stands.
    void add(Thing thing, Holder holder) { entries_.push_back({thing, entries_.size(), holder}); }
    /// Follows the last `add`.
    void sort() {
        std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.thing, entry.order); });
    }
    /// False if another holds the thing.
    bool take(Thing thing, Holder holder) {
        const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
        if (found != entries_.end() && found->thing == thing) return found->holder == holder;
        entries_.insert(found, {thing, 0, holder});
        return true;
    }
    [[nodiscard]] bool taken(Thing thing, Holder asker) const {
        const auto found = std::ranges::lower_bound(entries_, thing, {}, &Entry::thing);
        return found != entries_.end() && found->thing == thing && found->holder != asker;
    }

private:
    struct Entry {
        Thing thing = Thing::none;
        std::size_t order = 0;
        Holder holder = nullptr;
    };
    std::pmr::vector<Entry> entries_;
};

}  // namespace ploy::detail
