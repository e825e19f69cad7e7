#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/behaviour.hpp"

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

struct Check {
    std::string name;
    std::optional<std::string> agent;
    std::optional<std::string> goal;
    std::vector<Assignment> set;
    std::optional<Expectation> expect;
    Notes notes;
    bool operator==(const Check&) const = default;
};

}  // namespace model
}  // namespace ploy
