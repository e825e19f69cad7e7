#pragma once

#include <optional>

#include "ploy/agent/agent.hpp"

// Finds one of the actions that a mind runs at once.
namespace ploy::body {

template <class Test>
[[nodiscard]] std::optional<RunningAction> find_running(const Agent& mind, Test test) {
    for (std::size_t index = 0, count = mind.running_count(); index < count; ++index) {
        if (const RunningAction run = mind.running(index); test(run)) return run;
    }
    return std::nullopt;
}

[[nodiscard]] inline std::optional<RunningAction> run_with_serial(const Agent& mind, std::uint32_t serial) {
    return find_running(mind, [&](const RunningAction& run) { return run.serial() == serial; });
}

[[nodiscard]] inline std::optional<RunningAction> run_with_legs(const Agent& mind) {
    return find_running(
        mind, [&](const RunningAction& run) { return overlap(mind.domain()[run.action()].uses, Channels::legs); });
}

}  // namespace ploy::body
