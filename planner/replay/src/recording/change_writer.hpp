#pragma once

#include <utility>
#include <vector>

#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "recording/format.hpp"

namespace ploy::detail::recording {

/// Knows what a reader will know of one agent, and writes the difference. It lasts while the agent keeps its Domain.
class ChangeWriter {
public:
    explicit ChangeWriter(const Domain& domain);

    [[nodiscard]] const Domain& domain() const { return domain_; }
    /// Writes the body of a change. False if nothing has changed, and what it wrote should be dropped.
    bool write(Output& out, const Agent& agent, const Point& position);
    /// The same for the body of a `waits` record. A reader counts them down, so only their starts and ends count.
    bool write_waits(Output& out, const Agent& agent);

private:
    struct Adjustment {
        ActionId action;
        unsigned flags = 0;
        double scale = 1;
        double extra = 0;
        bool operator==(const Adjustment&) const = default;
    };

    struct Decision {
        unsigned flags = 0;
        GoalId goal;
        ActionId action;
        double cooling = 0;
        NodeCount max_nodes = usual_budget;
        bool operator==(const Decision&) const = default;
    };

    // Each writes its section if that has changed.
    void write_facts(Output& out, StateView state);
    void write_places(Output& out, const Mind& mind);
    void write_decision(Output& out, const Agent& agent);
    void write_goals(Output& out, const Agent& agent);
    void write_health(Output& out, const Mind& mind);
    void write_overlay(Output& out, const Overlay& overlay);

    Domain domain_;
    State state_;
    Point origin_{};
    Point position_{};
    Decision decision_;
    std::vector<ActionId> plan_;
    std::vector<Place> places_;
    std::vector<Recording::Goal> goals_;
    std::vector<double> health_;
    std::vector<Adjustment> overlay_;
    /// Each with the agent's time at which it ends.
    std::vector<std::pair<ActionId, double>> cooldowns_;
};

void write_steps(Output& out, std::span<const ActionId> steps);

}  // namespace ploy::detail::recording
