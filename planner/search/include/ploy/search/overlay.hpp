#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ploy/core/result.hpp"
#include "ploy/search/ids.hpp"
#include "ploy/search/state.hpp"

namespace ploy {

/// A game's own condition and cost for an action, given the planned state before it. It returns nothing to
/// forbid the action there, or a cost to add, which must be finite and not negative. It must give the same answer
/// throughout a search, and may be called on any thread that searches.
using ActionRule = std::function<std::optional<double>(StateView before)>;

/// One agent's changes to the actions of a shared Domain. Plans stay cheapest under any of them.
class Overlay {
public:
    struct Entry {
        ActionId action;
        bool enabled = true;
        double scale = 1;
        double extra = 0;
        ActionRule rule;
    };
    /// An action that is on cooldown.
    struct Wait {
        ActionId action;
        double seconds = 0;
    };

    void enable(ActionId action, bool enabled);
    /// The action then costs `scale` times what the file says, plus `extra`. Both must be finite and not negative.
    Result<> reweight(ActionId action, double scale, double extra = 0);
    /// A rule can read any fact, so searches then skip none. Where the answer does not depend on the planned
    /// state, `enable` and `reweight` are faster. An empty rule removes the last one.
    void set_rule(ActionId action, ActionRule rule);
    /// The action cannot start for this long, which must be finite and not negative. Plans pay for the wait.
    Result<> set_wait(ActionId action, double seconds);
    /// Reserves memory, so that this many cooldowns can start without an allocation.
    void reserve_waits(std::size_t count) { waits_.reserve(count); }

    /// Null for an action that the overlay does not change.
    [[nodiscard]] const Entry* find(ActionId action) const;
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// In seconds, and 0 for an action that is ready.
    [[nodiscard]] double wait(ActionId action) const;
    /// In ascending order of action.
    [[nodiscard]] std::span<const Wait> waits() const { return waits_; }

private:
    template <class Change>
    void edit(ActionId action, Change change);

    std::vector<Entry> entries_;
    std::vector<Wait> waits_;
};

}  // namespace ploy
