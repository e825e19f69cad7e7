#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "domain/bit_field.hpp"
#include "engine/effort.hpp"

namespace ploy::detail {

/// A cost in a PdbSum's units, rounded down so that it stays admissible. Sixteen bits let a sweep work on many entries
/// at once.
using Distance = std::int16_t;
/// Small enough for two to be added without overflow.
inline constexpr Distance unreachable = 16'383;
/// A step's cost is capped at this, so that a distance that is merely long can be told from `unreachable`.
inline constexpr Distance max_step_cost = 4'000;

inline constexpr double dead_end = std::numeric_limits<double>::infinity();

/// A pattern database (PDB): the cheapest cost to the goal for each combination of values of a few facts, ignoring all
/// other facts. It is admissible, since ignoring facts can only make plans cheaper.
struct PatternDatabase {
    /// What one byte of a state adds to the index.
    struct ByteTerm {
        std::size_t byte = 0;
        std::array<std::uint32_t, byte_values> offsets{};
    };
    /// What a wide fact adds: `stride` for each cut at or below its value.
    struct WideTerm {
        BitField field;
        std::vector<double> cuts;
        std::uint32_t stride = 0;
    };

    std::vector<ByteTerm> byte_terms;
    std::vector<WideTerm> wide_terms;
    std::vector<Distance> distances;
    /// Where the entries start, after padding.
    std::size_t origin = 0;

    [[nodiscard]] Distance at(const Word* state) const {
        std::size_t index = origin;
        for (const ByteTerm& term : byte_terms) index += term.offsets[byte_of(state, term.byte)];
        for (const WideTerm& term : wide_terms) {
            index += term.stride * (std::ranges::upper_bound(term.cuts, term.field.read(state)) - term.cuts.begin());
        }
        return distances[index];
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = distances.size() * sizeof(Distance) + byte_terms.size() * sizeof(ByteTerm);
        for (const WideTerm& term : wide_terms) total += term.cuts.size() * sizeof(double);
        return total;
    }
};

/// Additive pattern databases. Each action's cost is partitioned among them, so their sum is admissible.
struct PdbSum {
    std::vector<PatternDatabase> tables;
    /// The cost of one unit of distance.
    double unit = 1;

    [[nodiscard]] double estimate(const Word* state) const {
        int total = 0;
        for (const PatternDatabase& table : tables) {
            const Distance distance = table.at(state);
            if (distance == unreachable) return dead_end;
            total += distance;
        }
        return total * unit;
    }

    /// What `estimate` takes.
    [[nodiscard]] Effort effort() const {
        Effort total = 0;
        for (const PatternDatabase& table : tables)
            total += 3 * (1 + table.byte_terms.size()) + 12 * table.wide_terms.size();
        return total;
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for (const PatternDatabase& table : tables) total += table.bytes();
        return total;
    }
};

}  // namespace ploy::detail
