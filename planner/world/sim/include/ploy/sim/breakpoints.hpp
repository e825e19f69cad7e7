#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {
class Things;
class World;
}  // namespace ploy

namespace ploy::sim {

/// Something to stop at. In a World, `subject` may name things, as `north.dig` and `north.ore == 0` do.
struct Breakpoint {
    enum class On : std::uint8_t {
        /// The action `subject` starts.
        start,
        /// The action `subject` finishes, fails or is cancelled.
        end,
        fail,
        /// The agent takes up or leaves the goal `subject`.
        goal,
        /// The agent finds no plan, where `subject` is the highest goal that it wants.
        no_plan,
        /// The part in the slot `subject` enters `state`.
        part,
        /// The condition `subject` becomes true.
        condition,
    };
    On on = On::start;
    /// A spawn, or one agent of a group. Here and below, empty text stands for any.
    std::string agent;
    std::string subject;
    std::string state;

    /// Says why it can never stop an agent with this Domain, if so.
    [[nodiscard]] Result<> suits(const Domain& domain) const;
    bool operator==(const Breakpoint&) const = default;
};

/// Tests breakpoints tick by tick. It remembers each agent's goal and conditions, so after a jump in time make a
/// new one, test the present once, and ignore the answer.
class Breakpoints {
public:
    struct Hit {
        /// Into the list that was given.
        std::size_t index = 0;
        std::string agent;
    };

    explicit Breakpoints(std::vector<Breakpoint> list = {});
    Breakpoints(const Breakpoints& other);
    Breakpoints(Breakpoints&& other) noexcept;
    Breakpoints& operator=(const Breakpoints& other);
    Breakpoints& operator=(Breakpoints&& other) noexcept;
    ~Breakpoints();

    /// The first hit of the world's last tick.
    std::optional<Hit> test(const World& world);
    // Without a World, call these for each agent after a tick. Without `things`, only their types' names match.
    [[nodiscard]] std::optional<Hit> test(std::string_view agent, const Domain& domain, const Event& event,
                                          const Things* things = nullptr) const;
    std::optional<Hit> test(std::string_view agent, const Domain& domain, StateView facts, GoalId goal,
                            const Things* things = nullptr, Thing goal_thing = Thing::none);

private:
    struct Seen {
        std::string goal;
        Thing goal_thing = Thing::none;
        /// By breakpoint: whether its condition held, or its goal was pursued.
        std::vector<bool> held;
    };
    struct Conditions;

    Conditions& conditions_for(const Domain& domain, const Things* things);
    void forget_things();
    std::optional<Hit> test_state(std::string_view agent, const Domain& domain, StateView facts, GoalId goal,
                                  const Things* things, Thing goal_thing);

    std::vector<Breakpoint> list_;
    std::vector<Conditions> conditions_;
    std::map<std::string, Seen, std::less<>> seen_;
};

}  // namespace ploy::sim
