#pragma once

#include <span>

#include "counting/linear_task.hpp"
#include "engine/effort.hpp"

namespace ploy::detail {

using RowId = Id<struct RowTag>;

/// A linear programme: the cheapest values for the columns, within their bounds, at which each row's weighted sum is at
/// least its floor. Costs are not negative. It is solved by the dual simplex method on a dense tableau, which goes on
/// from the last solution when rows are added or floors and bounds change.
///
/// A column enters the tableau only once it has a positive weight in some row, so the work depends on the part of a
/// task that matters. Every answer is checked against the rows as they were given, so rounding error in the tableau
/// can weaken a bound but never make it false.
class Simplex {
public:
    enum class Outcome {
        working,
        optimal,
        infeasible,
        /// Rounding error or cycling stopped it. `bound` still holds.
        failed,
    };

    explicit Simplex(std::pmr::memory_resource* memory) : memory_(memory) {}

    /// Drops all rows. Each column starts from 0 to infinity.
    void reset(std::span<const double> costs);
    RowId add_row(std::span<const Weight> weights);
    /// Minus infinity switches a row off.
    void set_floor(RowId row, double floor) { variables_[columns_ + row.index()].low = floor * scales_[row]; }
    void set_bounds(ColumnId column, double low, double high);
    /// Call it after any of the above, and then `advance` until that stops working.
    void begin();
    Outcome advance();

    [[nodiscard]] double value(ColumnId column) const { return variables_[column.index()].value; }
    /// The columns that may be above 0.
    [[nodiscard]] std::span<const ColumnId> present() const { return present_; }
    /// No values cost less. Infinite if there are none.
    [[nodiscard]] double bound() const { return bound_; }
    /// At least what each unit of the column above its lower bound adds to that.
    [[nodiscard]] double reduced_cost(ColumnId column) const { return std::max(checked_[column].reduced, 0.0); }

    [[nodiscard]] std::size_t cells() const { return basic_.size() * nonbasic_.size(); }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }

private:
    /// A position in `variables_`: the columns, and then each row's sum.
    using VariableIndex = std::uint32_t;
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    struct Variable {
        double low = 0;
        double high = infinity;
        double value = 0;
        /// Its row of the tableau if it is basic, and else its column.
        std::uint32_t position = nowhere;
        /// For a column, the head of its list in `entries_`.
        std::uint32_t first_entry = nowhere;
        bool basic = false;
        bool at_high = false;
    };
    struct Entry {
        RowId row;
        ColumnId column;
        double weight = 0;
        std::uint32_t next_of_column = nowhere;
    };
    struct Checked {
        double reduced = 0;
        /// The sum of the sizes of its terms, to tell rounding error by.
        double size = 0;
    };

    [[nodiscard]] double* tableau_row(std::size_t row) { return tableau_.data() + row * stride_; }
    void admit(ColumnId column);
    void start_cold();
    [[nodiscard]] std::uint32_t choose_leaving() const;
    [[nodiscard]] std::uint32_t choose_entering(std::uint32_t row, double direction);
    void pivot(std::uint32_t row, std::uint32_t column, bool to_high);
    /// The bound that multipliers for the rows prove, by weak duality. They are given by the tableau's columns. Without
    /// costs, a result above 0 proves that there is no solution.
    [[nodiscard]] double certify(const double* multipliers, double sign, bool with_costs);
    Outcome conclude(bool optimal);

    std::pmr::memory_resource* memory_;
    std::size_t columns_ = 0;
    IdArray<ColumnId, double> costs_{memory_};
    Array<Variable> variables_{memory_};
    Array<Entry> entries_{memory_};
    /// By row: where its entries end, and the factor that brought its largest weight to 1.
    IdArray<RowId, std::uint32_t> row_ends_{memory_};
    IdArray<RowId, double> scales_{memory_};
    Array<ColumnId> present_{memory_};

    /// Each basic variable is its row's weighted sum of the nonbasic ones.
    Array<double> tableau_{memory_};
    std::size_t stride_ = 0;
    Array<VariableIndex> basic_{memory_};
    Array<VariableIndex> nonbasic_{memory_};
    Array<double> reduced_{memory_};
    IdArray<ColumnId, Checked> checked_{memory_};

    double cost_tolerance_ = 0;
    double bound_ = 0;
    std::size_t pivots_left_ = 0;
    std::size_t pivots_since_cold_ = 0;
    bool may_retry_ = false;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
