#pragma once

#include <vector>

#include "counting/rounding.hpp"
#include "engine/arrays.hpp"
#include "engine/operator.hpp"

namespace ploy::detail {

class SearchData;

using QuantityId = Id<struct QuantityTag>;
/// Those of one quantity are side by side, and a later one asks for more.
using ThresholdId = Id<struct ThresholdTag>;
using ColumnId = Id<struct ColumnTag>;
using VisitRowId = Id<struct VisitRowTag>;

/// What one use of a column does to one quantity.
struct Change {
    ColumnId column;
    QuantityId quantity;
    /// Bounds on what it adds. Either may be infinite.
    double least = 0;
    double gain = 0;
    /// The most that the quantity can be afterwards.
    double most_after = infinity;
    /// What the column itself needs of the same quantity, if anything.
    ThresholdId own_need;

    /// Whether it can happen before the quantity has ever reached the threshold.
    [[nodiscard]] bool can_precede(ThresholdId threshold) const { return !own_need.valid() || own_need < threshold; }
};

/// A number that conditions want to be large. `x <= 3` wants the quantity `-x`.
struct Quantity {
    enum class Kind {
        /// A weighted sum of numbers.
        sum,
        /// 1 while a narrow fact has one of a set of values, else 0.
        membership,
        /// 1 while the agent is at a target, else 0.
        place,
        /// Any other expression. Nothing is known of how actions change it.
        formula,
        /// 1 while an `or` holds. Each of its alternatives is a column that costs nothing.
        alternatives,
    };
    struct Summand {
        FactId fact;
        BitField field;
        double weight = 0;
    };

    Kind kind = Kind::sum;
    std::vector<Summand> terms;
    /// The sum may have a fraction.
    bool decimal = false;
    FactTest test;
    /// For a place: the field that says where the agent is, and its value there.
    BitField place_field;
    Word place = 0;
    std::vector<Instruction> code;

    /// If it says where the agent is, the values of `LinearTask::position` at which it is 1, as bits.
    Word positions = 0;

    /// Its changes with a gain above 0.
    std::vector<Change> raisers;
    /// The least that it can be after a step that may lower it.
    double floor = infinity;
    /// Every finite gain is a multiple of this, unless it is 0.
    double step = 0;
    /// What the goal asks of it, if anything.
    ThresholdId goal;
    /// All its thresholds.
    std::size_t first_threshold = 0;
    std::size_t last_threshold = 0;
    /// Its changes with a gain other than 0, or none if a gain is infinite.
    std::vector<Change> balance;

    [[nodiscard]] double value(const Word* state) const {
        const bool is_one_fact = kind == Kind::sum && terms.size() == 1;
        return is_one_fact ? terms[0].weight * terms[0].field.read(state) : compute(state);
    }
    [[nodiscard]] bool is_flag() const { return kind == Kind::membership || kind == Kind::place; }

private:
    [[nodiscard]] double compute(const Word* state) const;
};

/// A condition: the quantity is at least the value, or above it.
struct Threshold {
    QuantityId quantity;
    double value = 0;
    bool strict = false;

    [[nodiscard]] double deficit(double now) const { return shortfall(value, now, strict); }
    auto operator<=>(const Threshold&) const = default;
};

/// Something that a plan does a number of times: an action, a trip between two targets, or an alternative of an `or`.
struct Column {
    ActionId action;
    /// For a trip, the places as `Quantity::place` gives them. Among many places a trip has no `from`.
    std::optional<Word> from;
    std::optional<Word> to;
    /// Set if it is a move: the value that it gives `LinearTask::position`.
    std::optional<Word> destination;
    /// The least that an action costs, and for a trip each unit of distance.
    double cost = 0;
    /// At most one for each quantity.
    std::vector<ThresholdId> needs;
    /// Those that may be other than 0.
    std::vector<Change> changes;
    /// Its part in visit rows.
    std::vector<std::pair<VisitRowId, double>> visit_weights;
    /// It changes no number, and gives nothing that the goal asks for. Going to another room is one.
    bool connects = false;
};

struct Weight {
    ColumnId column;
    double weight = 0;
};

/// A bound on counts that follows from a quantity's range: it can rise or fall only so far during each visit, which is
/// a time in which a flag stays true. So carrying ten logs three at a time takes four trips.
struct VisitRow {
    enum class Kind {
        /// What is used during visits is at most the range for each.
        drain,
        /// What is used outside them must be regained, at most the range for each.
        refill,
    };
    Kind kind = Kind::drain;
    QuantityId flag;
    QuantityId quantity;
    /// The row holds only from states in which the quantity is within this.
    Interval range;
    /// What is used is a multiple of this, unless it is 0.
    double step = 0;
    std::vector<Weight> weights;
};

/// A task as quantities, thresholds on them, and bounds on how each action changes them. Whatever does not fit that
/// form is left out or loosened, so every real plan is also a plan here, at no more cost.
struct LinearTask {
    IdArray<QuantityId, Quantity> quantities;
    IdArray<ThresholdId, Threshold> thresholds;
    /// The columns that need each threshold.
    IdArray<ThresholdId, std::vector<ColumnId>> users;
    /// Nearest to the goal first. An action whose yield depends on an int has several, side by side.
    IdArray<ColumnId, Column> columns;
    IdArray<VisitRowId, VisitRow> visit_rows;
    std::vector<ThresholdId> goal;
    /// Where the agent is: the last target that it went to, or else an enum that serves the same purpose.
    BitField position;
    /// There is a position, and few enough values of it for a TourBound.
    bool has_tours = false;
    /// It holds for searches that start with these facts in these ranges.
    std::vector<std::pair<FactId, Interval>> assumptions;
    /// All needs and changes together.
    std::size_t size = 0;
    /// It would have had too many changes, and must not be used.
    bool too_large = false;

    [[nodiscard]] double deficit(ThresholdId threshold, const Word* state) const {
        return thresholds[threshold].deficit(quantities[thresholds[threshold].quantity].value(state));
    }
    [[nodiscard]] const Quantity& quantity_of(ThresholdId threshold) const {
        return quantities[thresholds[threshold].quantity];
    }
};

/// What to make a LinearTask of.
struct LinearTaskSource {
    std::span<const ActionId> actions;
    /// The plan must end with all of these met.
    std::span<const Condition* const> goals;
    StateView start;
    /// By target id, whether going there costs travel.
    std::vector<bool> located;
};

[[nodiscard]] LinearTask make_linear_task(const SearchData& search_data, const LinearTaskSource& source);
// Its last stages.
void find_positions(LinearTask& task, const SearchData& search_data);
void add_visit_rows(LinearTask& task, const Word* start);

}  // namespace ploy::detail
