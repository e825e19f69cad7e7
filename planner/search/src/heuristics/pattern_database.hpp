#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "domain/bit_field.hpp"
#include "engine/effort.hpp"
#include "engine/inlining.hpp"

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
        Word stride = 0;
    };

    std::vector<ByteTerm> byte_terms;
    std::vector<WideTerm> wide_terms;
    std::vector<Distance> distances;
    /// Where the entries start, after padding.
    std::size_t origin = 0;
};

/// Additive pattern databases. Each action's cost is partitioned among them, so their sum is admissible.
class PdbSum {
public:
    /// `unit` is the cost of one unit of distance.
    explicit PdbSum(double unit = 1) : unit_(unit) {}

    /// Adds the table, unless the sum would then take more than `most_bytes`.
    [[nodiscard]] bool add(PatternDatabase table, std::size_t most_bytes);

    [[nodiscard]] PLOY_ALWAYS_INLINE double estimate(const Word* state) const {
        if (!is_simple_) return estimate_in_full(state);
        int total = 0;
        return add_distances(bundles_.front(), byte_offsets(bundles_.front(), state), total) ? total * unit_ : dead_end;
    }

    [[nodiscard]] std::size_t table_count() const { return table_count_; }
    /// What `estimate` takes.
    [[nodiscard]] Effort effort() const { return effort_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct ByteTerm {
        std::size_t byte = 0;
        std::array<Word, byte_values> offsets{};
    };
    struct Table {
        std::vector<Distance> distances;
        /// Where its index lies among those of its bundle.
        Word mask = 0;
        unsigned shift = 0;
    };
    /// Tables whose indices fit side by side in one word, so that one lookup for each byte of a state gives them all.
    struct Bundle {
        Word origins = 0;
        std::vector<ByteTerm> byte_terms;
        std::vector<PatternDatabase::WideTerm> wide_terms;
        std::vector<Table> tables;
        unsigned bits = 0;
    };

    [[nodiscard]] PLOY_ALWAYS_INLINE static Word byte_offsets(const Bundle& bundle, const Word* state) {
        Word indices = bundle.origins;
        for (const ByteTerm& term : bundle.byte_terms) indices += term.offsets[byte_of(state, term.byte)];
        return indices;
    }
    /// False at a dead end.
    [[nodiscard]] PLOY_ALWAYS_INLINE static bool add_distances(const Bundle& bundle, Word indices, int& total) {
        for (const Table& table : bundle.tables) {
            const Distance distance = table.distances[indices >> table.shift & table.mask];
            if (distance == unreachable) return false;
            total += distance;
        }
        return true;
    }
    [[nodiscard]] double estimate_in_full(const Word* state) const;

    std::vector<Bundle> bundles_;
    double unit_;
    std::size_t table_count_ = 0;
    std::size_t bytes_ = 0;
    Effort effort_ = 0;
    /// It has one bundle and no wide fact, as most have.
    bool is_simple_ = false;
};

}  // namespace ploy::detail
