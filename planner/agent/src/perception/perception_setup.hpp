#pragma once

#include <optional>
#include <vector>

#include "ploy/agent/memory.hpp"

namespace ploy::detail {

/// A number, or an expression over the agent's facts.
struct Amount {
    double constant = 0;
    std::optional<Expression> expression;

    /// An undefined value counts as 0.
    [[nodiscard]] double in(StateView state) const;
    /// The same, held to what is finite and not negative.
    [[nodiscard]] double size_in(StateView state) const;
};

/// A fact that reads the memory.
struct MemorySense {
    enum class Kind : std::uint8_t { awareness, confidence, since_noticed };

    FactId fact;
    Kind kind = Kind::awareness;
    MemoryFilter filter;
    Amount above;
    Amount below;
    std::vector<double> bands;
    double step = 0;
    double margin = 0;

    [[nodiscard]] double measure(std::span<const Memory> memories) const;
    /// The value that a measurement gives the fact.
    [[nodiscard]] double round(const FactInfo& info, double measured, StateView state) const;
};

/// A `last_known` target.
struct MemoryTarget {
    MemoryFilter filter;
    Amount spread;
};

/// What a Domain says about perceiving and being heard, worked out once.
struct PerceptionSetup {
    explicit PerceptionSetup(const Domain& domain);

    /// The agent has `perception`.
    bool remembers = false;
    /// Some action has `noise` or `tell`.
    bool sounds = false;
    Amount sight;
    Amount hearing;
    Amount decay;
    Amount memory;
    /// Those of `of`.
    std::vector<ThingTypeId> types;
    std::vector<MemorySense> senses;
    /// Of the facts of `types`.
    std::vector<MemorySense> thing_senses;
    /// The bits of a State that hold those facts.
    std::vector<std::uint64_t> sensed_bits;
    /// By target, if it remembers.
    std::vector<std::optional<MemoryTarget>> targets;
    /// By thing type, if it remembers.
    std::vector<Label> type_labels;
    /// What others hear it as.
    Subject self;
};

}  // namespace ploy::detail
