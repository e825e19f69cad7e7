#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/scene.hpp"

namespace ploy {

enum class PlanStatus { found, no_plan, out_of_budget };

/// The name that files and the command use.
[[nodiscard]] std::string_view to_string(PlanStatus status);

namespace model {

struct Expectation {
    std::optional<PlanStatus> status;
    std::optional<double> cost;
    std::optional<std::string> goal;
    std::optional<std::vector<std::string>> steps;
    Notes notes;
    bool operator==(const Expectation&) const = default;
};

/// Something that one spawn's agents must do in a scene, or must not.
struct Assertion {
    enum class When { sometime, always, never, at_end };
    enum class Status { without_plan, destroyed, winner };

    /// The name of a spawn.
    std::string agent;
    /// Defaults to `sometime`.
    std::optional<When> when;

    // What is asserted: exactly one of these.
    std::optional<std::string> starts;
    std::optional<std::string> finishes;
    std::optional<std::string> fails;
    /// A goal.
    std::optional<std::string> pursues;
    /// The steps that remain of its plan.
    std::optional<std::vector<std::string>> plans;
    /// A condition on its facts.
    std::optional<std::string> holds;
    std::optional<Status> is;
    /// The name of a spawn.
    std::optional<std::string> near_to;
    std::optional<Coordinates> at;

    /// For `near_to` and `at`, between centres. Defaults to 1.
    std::optional<double> distance;
    /// Seconds from the scene's start. Only the time between the two counts.
    std::optional<double> after;
    std::optional<double> before;
    /// How many of a group it must be true of. Left out, all.
    std::optional<int> at_least;
    Notes notes;
    bool operator==(const Assertion&) const = default;
};

/// About a plan or, where it names a `scene`, about what happens there.
struct Check {
    std::string name;
    std::optional<std::string> agent;
    std::optional<std::string> goal;
    std::vector<Assignment> set;
    std::optional<Expectation> expect;

    std::optional<std::string> scene;
    /// Defaults to 0.
    std::optional<std::int64_t> seed;
    /// How many seeds are tried, from `seed` up. Defaults to 1.
    std::optional<int> runs;
    /// Added to the scene's own.
    std::vector<SceneEvent> events;
    std::vector<Assertion> asserts;
    Notes notes;
    bool operator==(const Check&) const = default;
};

}  // namespace model
}  // namespace ploy
