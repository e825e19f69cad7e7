#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "ploy/agent/agent.hpp"
#include "ploy/model/document.hpp"

namespace ploy::agent_test {

using Lines = std::vector<std::string>;

/// Seconds in a tick of these tests.
inline constexpr double step = 0.1;

/// Reads the members of a file, in which single quotes stand for double ones.
[[nodiscard]] model::Document document_of(std::string_view members);
[[nodiscard]] Domain domain_of(std::string_view members);

/// All that is said of such a file.
[[nodiscard]] std::string mistakes_in(std::string_view members);

/// Such as "plan win: aim fire", "start aim" or "cancel aim part_disabled".
[[nodiscard]] std::string line_for(const Agent& agent, const Event& event);

inline std::string refusal(const Result<>& result) { return result ? "accepted" : result.error().message(); }

/// One agent and all that has happened to it, addressed by name.
struct Rig {
    explicit Rig(const Blueprint& blueprint) : agent(blueprint) {}
    explicit Rig(std::string_view members) : agent(domain_of(members)) {}

    /// Ticks, and returns the events of those ticks, each after its tick's number.
    Lines run(int count = 1);
    /// How many events so far begin with these words.
    [[nodiscard]] int count(std::string_view words) const;

    void set(std::string_view fact, const model::Literal& value);
    void set(std::string_view fact, const char* value) { set(fact, std::string(value)); }
    [[nodiscard]] double get(std::string_view fact) const;
    [[nodiscard]] std::string value(std::string_view enum_fact) const;
    [[nodiscard]] ActionId action(std::string_view name) const { return *agent.domain().find_action(name); }
    [[nodiscard]] GoalId goal(std::string_view name) const { return *agent.domain().find_goal(name); }
    [[nodiscard]] SlotId slot(std::string_view name) const { return *agent.domain().find_slot(name); }
    /// The running action's name, or nothing.
    [[nodiscard]] std::string doing() const;
    [[nodiscard]] std::uint64_t searches() const { return agent.counters().searches; }

    Agent agent;
    Host* host = nullptr;
    int tick = 0;
    Lines history;
};

/// Counts a strategy's calls.
struct Tally {
    int starts = 0;
    int stops = 0;
    Ending last = Ending::finished;

    [[nodiscard]] Strategy strategy(Progress progress = running) {
        return {[this](ActionContext&) { ++starts; }, [progress](ActionContext&) { return progress; },
                [this](ActionContext&, Ending ending) {
                    ++stops;
                    last = ending;
                }};
    }
};

}  // namespace ploy::agent_test
