#pragma once

#include <vector>

#include "ploy/body/context.hpp"

namespace ploy::body {

/// The ways that have been found in one tick. Others who make for the same place can join one without a search, where
/// that is sure to be at most a tenth longer than their own best way.
class SharedWays {
public:
    void clear() {
        ways_.clear();
        corners_.clear();
    }
    /// Takes note of the route if it has just been found, and goes round no blockers.
    void add(const Journey& journey);
    /// Answers the route that the agent has asked for. False if there is no way that it can join.
    bool join(const Context& context) const;

private:
    struct Corner {
        Vec position;
        /// The length of the way from here on.
        float rest;
    };
    struct Way {
        steering::PathQuery query;
        /// In `corners_`, beginning with where it starts.
        std::size_t first;
        std::size_t count;
    };

    [[nodiscard]] bool join(const Context& context, const Way& way) const;

    std::vector<Way> ways_;
    std::vector<Corner> corners_;
};

}  // namespace ploy::body
