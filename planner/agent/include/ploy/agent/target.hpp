#pragma once

#include <cstdint>

#include "ploy/search/query.hpp"

namespace ploy {

namespace detail {
struct AgentCore;
struct ThingFilter;
}  // namespace detail

/// The game's own handle for a thing in its world. Ploy only compares them.
enum class Thing : std::uint64_t { none = UINT64_MAX };

/// What one of a Domain's targets stands for at present.
struct Target {
    Place place;
    /// Without a thing, a claim is on the position.
    Thing thing = Thing::none;
    /// It counts as missing only because the agent cannot get there.
    bool stranded = false;

    [[nodiscard]] static Target at(Point position, Thing what = Thing::none) {
        return {{Place::Status::at_position, position}, what};
    }
    [[nodiscard]] static Target missing() { return {{Place::Status::missing}}; }
    /// As `missing`, but events give the true cause: the agent's legs are broken, say.
    [[nodiscard]] static Target out_of_reach() { return {{Place::Status::missing}, Thing::none, true}; }
    bool operator==(const Target&) const = default;
};

/// An agent's question to its host about one target.
class TargetRequest {
public:
    explicit TargetRequest(const detail::ThingFilter& filter) : filter_(&filter) {}

    TargetId id;
    /// The last answer, or what the game or the file has set.
    Target last;
    /// The agent is acting on `last.thing` or has claimed it: answer with where that thing is now, or that it is
    /// missing. Choosing another cancels the action.
    bool keep = false;

    /// Whether the thing is to be passed over: another agent has claimed it, or `failed` is true.
    [[nodiscard]] bool taken(Thing thing) const;
    /// Whether the agent has lately failed at the thing, and would rather have another. If the answer to the request
    /// is then that there is none, it asks again without this wish.
    [[nodiscard]] bool failed(Thing thing) const;

private:
    const detail::ThingFilter* filter_;
};

}  // namespace ploy
