#pragma once

#include <optional>

#include "counting/count_bounds.hpp"
#include "counting/prefix_cuts.hpp"
#include "counting/pseudocosts.hpp"
#include "counting/simplex.hpp"
#include "counting/supply.hpp"

namespace ploy::detail {

/// A column is used at least `least` times, or else fewer.
struct Branch {
    ColumnId column;
    double least = 0;
    /// How many times the solution uses it.
    double count = 0;
};

/// The operator-counting bound: the cheapest numbers of uses that could make a plan from a state, in fractions and with
/// no regard to order. It is admissible, since the counts of every plan meet its rows. There are four kinds, and each
/// row is added only once a solution breaks it:
/// - balance: what is gained of a quantity covers what is used and what the goal asks;
/// - visits: see VisitRow;
/// - landmarks: of a set of thresholds, one is reached first, by columns that need none of them;
/// - prefixes: see PrefixCuts.
class CountProgram {
public:
    explicit CountProgram(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// Drops all rows. With `travels` false it leaves travel out, and is much smaller.
    void reset(const CountTask& task, bool travels);
    /// Rows hold for every state that the search can reach, so they are kept. Prefixes do not, and are looked for only
    /// if this state is worth it.
    void set_state(const CountTask& task, const Word* state, bool with_prefixes);
    /// Starts to solve. It may stop early with any bound from `cutoff` up.
    void begin(const CountTask& task, std::span<const Limit> limits, double cutoff);
    /// Works a little, and says whether it has finished.
    bool advance(const CountTask& task);

    /// Infinite if there is no plan.
    [[nodiscard]] double bound() const { return bound_; }
    /// A bound on plans that use the column.
    [[nodiscard]] double bound_with(ColumnId column) const;
    /// Whether there are `uses`, which there are not after an early stop or a failure.
    [[nodiscard]] bool solved() const { return solved_; }
    [[nodiscard]] std::span<const Use> uses() const { return uses_; }
    /// Nothing if the uses are whole and no limit would add a landmark.
    [[nodiscard]] std::optional<Branch> branch(const CountTask& task, const Pseudocosts& pseudocosts) const;
    [[nodiscard]] const CountBounds& bounds() const { return bounds_; }
    [[nodiscard]] bool travels() const { return travels_; }

    [[nodiscard]] std::size_t bytes() const { return simplex_.bytes() + 32 * (member_of_.size() + counts_.size()); }
    [[nodiscard]] Effort take_effort() {
        return std::exchange(effort_, 0) + simplex_.take_effort() + bounds_.take_effort();
    }

private:
    struct Member {
        ThresholdId threshold;
        /// Its deficit when the row was made, in units of which the weights are given.
        double unit = 0;
    };
    /// Only one of its three sources is set.
    struct Row {
        QuantityId balance;
        VisitRowId visits;
        std::uint32_t first_member = 0;
        std::uint32_t last_member = 0;
        /// For a prefix, whose members are its gates.
        std::optional<double> amount;
    };

    [[nodiscard]] double floor_of(const LinearTask& task, const Row& row) const;
    [[nodiscard]] double visit_floor(const LinearTask& task, const VisitRow& row) const;
    void add_row(const LinearTask& task, const Row& row, std::span<const Weight> weights);
    void read_uses();
    void add_broken_sums(const LinearTask& task);
    void add_prefixes(const CountTask& task);
    void add_broken_landmarks(const CountTask& task);
    /// Adds the row for the members from `first` on, if the uses break it.
    bool try_landmark(const CountTask& task, std::uint32_t first);
    /// Adds to those members what the stuck uses that would reach them need, and says whether there was any.
    bool grow_landmark(const LinearTask& task, std::uint32_t first);
    [[nodiscard]] bool needs_member(const LinearTask& task, ColumnId column) const;
    [[nodiscard]] bool is_supplied(const LinearTask& task, ThresholdId threshold) const {
        return supply_.covers(task, threshold, bounds_.deficit(threshold));
    }

    std::pmr::memory_resource* memory_;
    CountBounds bounds_{memory_};
    Simplex simplex_{memory_};
    Supply supply_{memory_};
    PrefixCuts prefixes_{memory_};
    IdArray<RowId, Row> rows_{memory_};
    Array<Member> members_{memory_};
    IdArray<QuantityId, std::uint8_t> has_balance_row_{memory_};
    IdArray<VisitRowId, std::uint8_t> has_visit_row_{memory_};
    Array<Use> uses_{memory_};

    // Scratch.
    IdArray<ColumnId, double> counts_{memory_};
    IdArray<ColumnId, double> shares_{memory_};
    IdArray<QuantityId, double> nets_{memory_};
    IdArray<VisitRowId, double> visit_sums_{memory_};
    /// By quantity: the member of the landmark being made, and whether one of this round has had a member there.
    IdArray<QuantityId, ThresholdId> member_of_{memory_};
    IdArray<QuantityId, std::uint8_t> was_member_{memory_};
    Array<Weight> weights_{memory_};

    bool travels_ = true;
    bool with_prefixes_ = false;
    bool finished_ = true;
    bool solved_ = false;
    double cutoff_ = infinity;
    double bound_ = 0;
    std::size_t rounds_ = 0;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
