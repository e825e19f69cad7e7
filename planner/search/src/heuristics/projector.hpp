#pragma once

#include <map>
#include <vector>

#include "heuristics/abstraction.hpp"

namespace ploy::detail {

/// Converts an action's cost to a table's units: `scale` for each 1 of cost, rounded down, less those that earlier
/// tables have taken.
struct CostScaling {
    double scale = 1;
    int spent = 0;
    /// If above 0, multiplies the units, and a free action costs 1. The table is then not admissible, and serves only
    /// to find flaws.
    int multiplier = 0;

    [[nodiscard]] Distance units(double cost) const;
};

/// Turns operators into an abstraction's transitions. It tries each combination of the digits that an operator
/// mentions, and bounds its expressions with every other fact free within `ranges`. It keeps every transition that may
/// apply, at the least that it may cost, so the distances are admissible.
class Projector {
public:
    Projector() = default;
    Projector(const DomainData& domain, std::vector<Interval> ranges, std::size_t most_bytes)
        : domain_(&domain), most_bytes_(most_bytes), free_ranges_(ranges), ranges_(std::move(ranges)) {}

    /// Starts an empty abstraction with the entries where the goal may hold.
    Effort begin(Abstraction& abstraction, const Condition& goal);
    Effort project(Abstraction& abstraction, ActionId action, const Operator& op, CostScaling scaling);
    /// The abstraction would have had too many transitions, and must be thrown away.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

private:
    /// An axis that the operator mentions, and the digit now being tried.
    struct AxisCursor {
        const Pattern::Axis* axis = nullptr;
        const FactTest* test = nullptr;
        std::uint32_t first = 0;
        std::uint32_t digit = 0;
        std::uint32_t choices = 0;
        bool written = false;
        /// The digits that it can have afterwards, and the one now being tried.
        std::uint32_t lowest_after = 0;
        std::uint32_t highest_after = 0;
        std::uint32_t after = 0;
    };
    struct OffsetRange {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    AxisCursor* cursor_for(const Pattern& pattern, FactId fact);
    void set_up_cursors(const Pattern& pattern, const Operator& op);
    OffsetRange free_offsets(Abstraction& abstraction, bool lanes);
    Effort enumerate(Abstraction& abstraction, ActionId action, const Operator& op, CostScaling scaling);
    /// Bounds the operator at the present digits: its least cost, or nothing if it cannot apply.
    std::optional<double> bound_operator(const Operator& op);
    Effort emit_outcomes(Abstraction& abstraction, Transition transition);
    void emit(Abstraction& abstraction, Transition transition);
    bool advance_cursors(const Abstraction& abstraction);

    const DomainData* domain_ = nullptr;
    std::size_t most_bytes_ = 0;
    std::vector<Interval> free_ranges_;
    std::vector<Interval> ranges_;
    std::vector<AxisCursor> cursors_;
    /// By the set of free axes.
    std::map<Word, OffsetRange> known_offsets_;
    std::optional<OffsetRange> free_lanes_;
    /// Transitions from here on start in the same blocks, and can share lanes.
    std::size_t first_mergeable_ = 0;
    bool overflowed_ = false;
};

}  // namespace ploy::detail
