#pragma once

#include <cstdint>
#include <vector>

#include "ploy/explain/why.hpp"

namespace ploy::explain::detail {

/// One step of a full trace, in which every way to each need is followed.
struct Line {
    enum class Kind {
        /// The lines below it say why.
        branch,
        root,
        /// The same need as `same_as`, which has been explained.
        repeat,
        /// The same need as `same_as`, which this line is part of explaining.
        circle,
    };

    Reason reason;
    Kind kind = Kind::root;
    std::size_t same_as = SIZE_MAX;
    std::vector<FactId> facts;
    /// What a remedy would make true.
    std::vector<Expression> lacking;
};

struct Trace {
    std::vector<Reason> reasons;
    std::vector<Blocker> blockers;
    /// The conditions at the roots.
    std::vector<Expression> lacking;
};

/// Cuts a full trace, given depth first, down to the root causes and one reason for each action that it names.
[[nodiscard]] Trace summarise(const Domain& domain, StateView start, std::vector<Line> lines);

}  // namespace ploy::explain::detail
