#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "channels/channel_use.hpp"
#include "goals/sensitivity.hpp"
#include "perception/perception_setup.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/search/detail/goal_weigher.hpp"
#include "ploy/search/detail/thing_interest.hpp"
#include "saving/signature.hpp"
#include "teams/team_terms.hpp"

namespace ploy::detail {

/// The file's `controller`, with its names resolved.
struct ControllerSetup {
    ControllerKind kind = ControllerKind::planner;
    std::vector<ActionId> priorities;
    double buffer = 0;
    Diagnostics problems;
};

[[nodiscard]] ControllerSetup read_controller(const Domain& domain);

/// A fact that an agent and the thing that it is both have.
struct MirroredFact {
    FactId own;
    FactId of_thing;
};

/// What agents need to know of a Domain, worked out once.
struct Analysis {
    explicit Analysis(const Domain& domain);

    /// The Domain's, for a running action, which is looked up in every tick.
    std::span<const ActionInfo> actions;
    std::span<const TargetInfo> targets;
    ThingInterest things;
    ChannelUse channels;
    GoalWeigher weigher;
    TeamTerms teams;
    /// The type of thing that the agent is, if any.
    ThingTypeId own_type;
    std::vector<MirroredFact> mirrored;
    Sensitivities sensitivities;
    ControllerSetup controller;
    /// By target: whether any action claims it.
    std::vector<bool> claimable;
    /// By action: whether any of its effects is only a prediction.
    std::vector<bool> predicts;
    std::size_t actions_with_cooldown = 0;
    std::vector<GoalId> holds;
    bool has_until_met = false;
    bool has_idle = false;
    bool has_awareness = false;
    /// Some action claims what a `nearest` target chooses among things.
    bool claims_nearest = false;
    /// The cost of a unit of distance, if no fact changes it.
    std::optional<double> travel_rate;
    /// Things can make a difference to it. A file may have thing types that only its other agents use.
    bool uses_things = false;
    /// Some effect is on a part, whose health others can sense.
    bool changes_parts = false;
    Signature signature;
    PerceptionSetup perception;
};

using Binding = std::shared_ptr<const Strategy>;
using BindingsByName = std::map<std::string, Binding, std::less<>>;

struct BlueprintData {
    Domain domain;
    std::shared_ptr<const Analysis> analysis;
    AgentOptions options;
    bool own_options = false;
    /// By action; empty where the host runs it.
    std::vector<Binding> bindings;
    Binding idle;
    std::shared_ptr<const Controller> controller;
    // Kept by name for the move to another Domain.
    BindingsByName by_action;
    BindingsByName by_strategy;
    /// Those of `by_strategy` that came from `on_strategy`, and so need not be in use.
    std::set<std::string, std::less<>> bound_ahead;
    /// Why calls were refused.
    std::vector<std::string> refusals;
};

/// The most reasons for refusals that a Blueprint or an agent keeps.
inline constexpr std::size_t most_refusals = 16;

[[nodiscard]] inline Diagnostic refused_call(const std::string& reason) {
    return {.message = "a call was refused: " + reason};
}

// Why a Blueprint would refuse `on`, `off` and `set_options`.
[[nodiscard]] Result<> check_bindable(const Domain& domain, std::string_view name);
[[nodiscard]] Result<> check_bound(const BlueprintData& data, std::string_view name);
[[nodiscard]] Result<> check_options(const AgentOptions& options);

[[nodiscard]] inline bool is_prediction(const Domain& domain, const EffectInfo& effect) {
    return domain[effect.fact].source != model::FactSource::agent;
}

// Whether the game's code and the file's names still meet.

/// Of every `do` and the `idle`, sorted, each once.
[[nodiscard]] std::vector<std::string_view> strategy_names(const Domain& domain);
/// Each `do` that has no binding.
[[nodiscard]] Diagnostics unbound_actions(const BlueprintData& data);
[[nodiscard]] Diagnostic unbound(const BlueprintData& data, const std::string& user, const model::Component& strategy,
                                 const Path& path);
/// Each binding of an action that no build of the file has.
[[nodiscard]] Diagnostics stray_bindings(const BlueprintData& data);

}  // namespace ploy::detail
