#pragma once

#include <map>
#include <string>
#include <string_view>

#include "ploy/sim/world.hpp"

namespace ploy::cli {

/// Tells a run as it goes, for people. It leaves out what only repeats, and sums up groups and large casts.
class Story {
public:
    /// Introduces the cast.
    Story(const World& world, std::string_view title, std::uint64_t seed);

    /// Tells the tick that has just run.
    void tell(const World& world);
    /// The outcome, and how each agent ends up.
    void conclude(const World& world) const;

private:
    /// What has been said of one agent.
    struct Thread {
        std::string goal;
        std::string side_goal;
        std::string action;
        /// Something has gone wrong, so its next plan is news.
        bool upset = false;
    };

    [[nodiscard]] bool follows(std::string_view name) const { return threads_.contains(name); }
    void tell_incidents(const World& world, bool early);
    void tell_of_met_goal(const World& world, const sim::AgentView& agent, Thread& thread);
    void tell_agent(const World& world, const sim::AgentView& agent);
    void say(const World& world, std::string_view who, std::string_view what);

    std::map<std::string, Thread, std::less<>> threads_;
    /// Counts of the events of those that it does not follow.
    std::map<std::string, std::uint64_t> tally_;
    std::size_t name_width_ = 0;
    std::int64_t last_tick_ = -1;
    std::size_t lines_ = 0;
};

}  // namespace ploy::cli
