#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ploy/sim/world.hpp"

namespace ploy::sim::detail {

/// The tick on which an action ends is not a lack of a plan, nor is a search that is under way.
[[nodiscard]] bool lacks_plan(const AgentView& agent);

/// The agents that a name stands for: all those of a spawn, or one of a group (`fish#3`).
class Cast {
public:
    Cast(const model::Scene& scene, std::string name);

    [[nodiscard]] bool has(std::string_view agent) const;
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::string name_;
    std::size_t size_ = 1;
};

/// Tells whether what an assertion says is true of an agent now, whatever the time.
class Probe {
public:
    Probe(const model::Assertion& assertion, const model::Scene& scene);

    /// Call it once a tick, before the rest.
    void look_round(const World& world);
    [[nodiscard]] bool is_true(const World& world, const AgentView& agent);
    /// What is so, as the agent's name would go on: "pursues `flee`".
    [[nodiscard]] std::string actual(const World& world, const AgentView& agent);
    /// What has been seen so far, for something that should have come true and has not. Empty if that says nothing.
    [[nodiscard]] std::string shortfall() const;
    /// Why the assertion meant nothing to any build that was seen, if that is so.
    [[nodiscard]] std::optional<std::string> nonsense() const;

private:
    /// What the assertion's names come to for one build.
    struct Reading {
        Domain domain;
        Result<Expression> condition;
    };

    const Reading& reading_for(const Domain& domain);
    [[nodiscard]] bool has_event(const AgentView& agent, EventKind kind, const std::string& action);
    [[nodiscard]] float gap(const AgentView& agent) const;
    void note(const std::string& name);

    const model::Assertion& assertion_;
    std::optional<Cast> others_;
    std::vector<std::pair<Handle, Vec>> landmarks_;
    std::vector<Reading> readings_;
    /// The actions or goals that were seen in place of the one that is asserted.
    std::vector<std::string> seen_;
    float least_gap_ = body::unbounded;
};

/// "`a`, `b`", in order.
[[nodiscard]] std::string steps_in_words(std::span<const std::string> steps);

}  // namespace ploy::sim::detail
