#pragma once

#include <span>

#include "agent_core.hpp"

namespace ploy::detail {

/// Settles which of a crowd's new plans gets which `nearest` thing, for those that go nowhere else. The nearer agent
/// wins, and a loser turns to the nearest that is free: a whole crowd that searched again would again choose one.
class Matching {
public:
    explicit Matching(std::pmr::memory_resource* memory) : wishes_(memory) {}

    /// Follows the searches, and claims for the winners in this tick's Reservations. A plan that it leaves with
    /// another's thing is dropped as usual.
    void run(std::span<AgentCore* const> searchers, Reservations& reservations);

private:
    struct Wish {
        AgentCore* agent;
        Id<ThingTypeTag> type;
        Thing thing;
        double distance;
        /// To the thing that its search chose.
        double first_distance;
    };

    void list_wishes(std::span<AgentCore* const> searchers, const FreeThings& free);
    /// False if there is none for it.
    bool choose_again(Wish& wish, Reservations& reservations) const;

    std::pmr::vector<Wish> wishes_;
    /// Some who may be nearer to the things have yet to search.
    bool are_others_waiting_ = false;
};

}  // namespace ploy::detail
