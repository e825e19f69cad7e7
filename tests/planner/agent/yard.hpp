#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <string_view>
#include <thread>
#include <vector>

#include "ploy/agent/scheduler.hpp"

namespace ploy::agent_test {

/// Crates along a line. Every target means the nearest that is free.
struct Yard : Host {
    Target resolve(const Agent& agent, const TargetRequest& request) override {
        Target best = Target::missing();
        double nearest = INFINITY;
        for (const auto& [crate, x] : crates) {
            if (request.keep ? crate != request.last.thing : request.taken(crate)) continue;
            const double distance = std::abs(x - agent.position()[0]);
            if (distance < nearest) best = Target::at({x, 0, 0}, crate);
            nearest = std::min(nearest, distance);
        }
        return best;
    }
    void stop(ActionContext& context, Ending ending) override {
        if (ending == Ending::finished) crates.erase(context.target().thing);
    }

    std::map<Thing, double> crates;
};

/// Real threads, each working backwards through its share.
inline ParallelFor on_threads(std::size_t threads) {
    return [threads](std::size_t count, const std::function<void(std::size_t)>& job) {
        std::vector<std::jthread> workers;
        workers.reserve(threads);
        for (std::size_t first = 0; first < threads; ++first) {
            workers.emplace_back([&, first] {
                for (std::size_t index = first; index < count; index += threads) job(count - 1 - index);
            });
        }
    };
}

}  // namespace ploy::agent_test
