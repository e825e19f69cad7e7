#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "ploy/agent/controller.hpp"
#include "ploy/agent/strategy.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {

namespace detail {
struct BlueprintData;
}

/// How much an agent thinks.
struct AgentOptions {
    /// The most that `Agent::tick` searches in one tick; from 1 up. A Scheduler has its own budget instead.
    NodeCount nodes_per_tick = 10'000;
    /// After this many nodes a goal is reported as out of budget and passed over; from 1 up.
    NodeCount max_nodes = 100'000;
    /// As `Query::weight`; from 1 up.
    double weight = 1;
    /// The least time in seconds between searches caused only by drift: a target that moves, or a float that a cost
    /// or an effect reads. Infinite for no such searches.
    double drift_interval = 1;
    /// The least time in seconds before a goal that ran out of budget is tried again.
    double out_of_budget_interval = 5;
    /// Seconds, for an action without a `backoff`. It doubles with each failure in a row, up to 64 times.
    double backoff = 1;
};

/// All that agents of one kind share: a Domain, the game's strategies for it, and options. Make one and build
/// many agents from it. A copy is cheap, and changing it changes no other Blueprint or agent.
class Blueprint {
public:
    Blueprint(Domain domain);

    [[nodiscard]] const Domain& domain() const;

    /// Binds the action of this name, or if there is none, every `do` and `idle` that names this strategy.
    /// An action's own binding wins over its strategy's. An unknown name is an error.
    Result<> on(std::string_view name, Strategy strategy);
    Result<> on(std::string_view name, std::function<Progress(ActionContext&)> run);
    /// Binds a strategy's name, even one that only a part fitted later will use.
    void on_strategy(std::string_view name, Strategy strategy);
    /// Drops the binding of this name, an action's before a strategy's, so that a reload may do away with it.
    Result<> off(std::string_view name);
    /// Binds the game's own controller.
    void on_control(Controller controller);

    [[nodiscard]] const AgentOptions& options() const;
    Result<> set_options(const AgentOptions& options);

    /// Lists the calls that this Blueprint has refused, bindings of actions that its file lacks, and mistakes in
    /// `controller`. Also each strategy or controller that has no binding, which is no mistake if a Host runs it.
    [[nodiscard]] Result<> check() const;

    [[nodiscard]] const detail::BlueprintData& data() const { return *data_; }
    /// This Blueprint with the bindings of `other` wherever it has none, and the options of `other` unless it has set
    /// its own.
    [[nodiscard]] Blueprint inheriting(const Blueprint& other) const;

private:
    detail::BlueprintData& edit();

    std::shared_ptr<detail::BlueprintData> data_;
};

}  // namespace ploy
