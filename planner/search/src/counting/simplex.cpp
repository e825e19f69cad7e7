#include "counting/simplex.hpp"

#include <algorithm>
#include <cmath>

namespace ploy::detail {
namespace {

constexpr double feasibility_tolerance = 1e-8;
constexpr double smallest_pivot = 1e-9;
/// A cell this small is rounding error.
constexpr double negligible_cell = 1e-13;
/// After this many pivots the tableau is made afresh.
constexpr std::size_t longest_warm_run = 4000;

void add_multiple(double* to, const double* from, double factor, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) to[i] += factor * from[i];
}

}  // namespace

void Simplex::reset(std::span<const double> costs) {
    columns_ = costs.size();
    costs_.assign(costs.begin(), costs.end());
    cost_tolerance_ = costs.empty() ? 0 : 1e-13 * std::ranges::max(costs);
    variables_.assign(columns_, {});
    checked_.assign(columns_, {});
    entries_.clear();
    row_ends_.clear();
    scales_.clear();
    present_.clear();
    tableau_.clear();
    stride_ = 16;
    basic_.clear();
    nonbasic_.clear();
    reduced_.clear();
    pivots_since_cold_ = 0;
    effort_ += 4 * columns_;
}

std::size_t Simplex::bytes() const { return 12 * tableau_.size() + 80 * variables_.size() + 36 * entries_.size(); }

void Simplex::admit(ColumnId column) {
    Variable& variable = variables_[column.index()];
    if (variable.position != nowhere) return;
    const std::size_t at = nonbasic_.size();
    if (at == stride_) {
        const std::size_t wider = stride_ + stride_ / 2;
        tableau_.resize(basic_.size() * wider);
        for (std::size_t row = basic_.size(); row-- > 1;) {
            std::copy_backward(tableau_row(row), tableau_row(row) + stride_, tableau_.data() + row * wider + stride_);
        }
        stride_ = wider;
        effort_ += tableau_.size() / 2;
    }
    variable.position = static_cast<std::uint32_t>(at);
    nonbasic_.push_back(static_cast<VariableIndex>(column.index()));
    present_.push_back(column);
    reduced_.push_back(costs_[column]);
    for (std::size_t row = 0; row < basic_.size(); ++row) tableau_row(row)[at] = 0;
    // Its weights so far are all negative, so its reduced cost stays positive and the basis stays dual feasible.
    for (std::uint32_t i = variable.first_entry; i != nowhere; i = entries_[i].next_of_column) {
        const Variable& sum = variables_[columns_ + entries_[i].row.index()];
        const double weight = entries_[i].weight;
        if (sum.basic) {
            tableau_row(sum.position)[at] += weight;
            continue;
        }
        for (std::size_t row = 0; row < basic_.size(); ++row)
            tableau_row(row)[at] -= weight * tableau_row(row)[sum.position];
        reduced_[at] -= weight * reduced_[sum.position];
        effort_ += 2 * basic_.size();
    }
    effort_ += 20 + basic_.size();
}

RowId Simplex::add_row(std::span<const Weight> weights) {
    double largest = 0;
    for (const auto& [column, weight] : weights) {
        largest = std::max(largest, std::abs(weight));
        if (weight > 0) admit(column);
    }
    const RowId row = scales_.add(largest > 0 ? 1 / largest : 1);
    const auto position = static_cast<std::uint32_t>(basic_.size());
    basic_.push_back(static_cast<VariableIndex>(variables_.size()));
    variables_.push_back({.low = -infinity, .position = position, .basic = true});
    tableau_.resize(basic_.size() * stride_);
    double* const cells = tableau_row(position);
    for (const Weight& given : weights) {
        Variable& variable = variables_[given.column.index()];
        const double weight = given.weight * scales_[row];
        entries_.push_back({row, given.column, weight,
                            std::exchange(variable.first_entry, static_cast<std::uint32_t>(entries_.size()))});
        if (variable.basic) {
            add_multiple(cells, tableau_row(variable.position), weight, nonbasic_.size());
            effort_ += nonbasic_.size() / 2;
        } else if (variable.position != nowhere) {
            cells[variable.position] += weight;
        }
    }
    row_ends_.push_back(static_cast<std::uint32_t>(entries_.size()));
    effort_ += 60 + 10 * weights.size() + stride_ / 4;
    return row;
}

void Simplex::set_bounds(ColumnId column, double low, double high) {
    variables_[column.index()].low = low;
    variables_[column.index()].high = high;
    if (low > 0) admit(column);
}

void Simplex::start_cold() {
    std::ranges::fill(tableau_, 0);
    for (std::uint32_t at = 0; at < present_.size(); ++at) {
        nonbasic_[at] = static_cast<VariableIndex>(present_[at].index());
        variables_[nonbasic_[at]].position = at;
        variables_[nonbasic_[at]].basic = false;
        reduced_[at] = costs_[present_[at]];
    }
    for (std::uint32_t row = 0; row < basic_.size(); ++row) {
        basic_[row] = static_cast<VariableIndex>(columns_ + row);
        variables_[basic_[row]].position = row;
        variables_[basic_[row]].basic = true;
    }
    for (const Entry& entry : entries_) {
        const std::uint32_t at = variables_[entry.column.index()].position;
        if (at != nowhere) tableau_row(entry.row.index())[at] += entry.weight;
    }
    pivots_since_cold_ = 0;
    effort_ += tableau_.size() / 4 + 3 * entries_.size();
}

void Simplex::begin() {
    if (pivots_since_cold_ > longest_warm_run) start_cold();
    may_retry_ = pivots_since_cold_ > 0;
    pivots_left_ = 100 + 20 * basic_.size();
    for (const VariableIndex index : basic_) variables_[index].value = 0;
    for (std::size_t at = 0; at < nonbasic_.size(); ++at) {
        Variable& variable = variables_[nonbasic_[at]];
        variable.at_high = reduced_[at] < -cost_tolerance_;
        const double limit = variable.at_high ? variable.high : variable.low;
        // A bound that it rested on has gone. A distant one stands in, which the next pivots will almost always leave.
        constexpr double distant = 4096;
        variable.value = std::isfinite(limit) ? limit : variable.at_high ? variable.low + distant : -distant;
        if (variable.value == 0) continue;
        for (std::size_t row = 0; row < basic_.size(); ++row)
            variables_[basic_[row]].value += tableau_row(row)[at] * variable.value;
        effort_ += basic_.size();
    }
    effort_ += 20 + 3 * nonbasic_.size();
}

std::uint32_t Simplex::choose_leaving() const {
    std::uint32_t leaving = nowhere;
    double worst = 0;
    for (std::uint32_t row = 0; row < basic_.size(); ++row) {
        const Variable& variable = variables_[basic_[row]];
        const double excess = std::max(variable.low - variable.value, variable.value - variable.high);
        if (excess <= worst || excess <= feasibility_tolerance + 1e-11 * std::abs(variable.value)) continue;
        worst = excess;
        leaving = row;
    }
    return leaving;
}

std::uint32_t Simplex::choose_entering(std::uint32_t row, double direction) {
    const double* const cells = tableau_row(row);
    std::uint32_t entering = nowhere;
    double best_ratio = infinity;
    double best_size = 0;
    for (std::uint32_t at = 0; at < nonbasic_.size(); ++at) {
        if (std::abs(cells[at]) < smallest_pivot) continue;
        const Variable& variable = variables_[nonbasic_[at]];
        const double side = variable.at_high ? -1 : 1;
        const double size = cells[at] * direction * side;
        if (size < 0 || variable.low == variable.high) continue;
        const double ratio = std::max(reduced_[at] * side, 0.0) / size;
        // Of equal ratios, the largest pivot adds least rounding error.
        if (ratio > best_ratio + cost_tolerance_ || (ratio >= best_ratio - cost_tolerance_ && size <= best_size))
            continue;
        best_ratio = ratio;
        best_size = size;
        entering = at;
    }
    return entering;
}

void Simplex::pivot(std::uint32_t row, std::uint32_t column, bool to_high) {
    const std::size_t width = nonbasic_.size();
    double* const cells = tableau_row(row);
    Variable& leaving = variables_[basic_[row]];
    Variable& entering = variables_[nonbasic_[column]];
    const double inverse = 1 / cells[column];
    const double target = to_high ? leaving.high : leaving.low;
    const double move = (target - leaving.value) * inverse;
    for (std::size_t at = 0; at < width; ++at) cells[at] *= -inverse;
    cells[column] = inverse;
    for (std::size_t other = 0; other < basic_.size(); ++other) {
        if (other == row) continue;
        const double factor = std::exchange(tableau_row(other)[column], 0);
        if (std::abs(factor) < negligible_cell) continue;
        variables_[basic_[other]].value += factor * move;
        add_multiple(tableau_row(other), cells, factor, width);
        effort_ += 6 + width / 3;
    }
    add_multiple(reduced_.data(), cells, std::exchange(reduced_[column], 0), width);
    entering.value += move;
    leaving.value = target;
    leaving.at_high = to_high;
    std::swap(leaving.basic, entering.basic);
    std::swap(leaving.position, entering.position);
    std::swap(basic_[row], nonbasic_[column]);
    ++pivots_since_cold_;
    effort_ += 40 + 3 * width + 4 * basic_.size();
}

double Simplex::certify(const double* multipliers, double sign, bool with_costs) {
    for (const ColumnId column : checked_.ids()) {
        const double cost = with_costs ? costs_[column] : 0;
        checked_[column] = {cost, cost};
    }
    double total = 0;
    double size = 0;
    const auto add_row_times = [&](RowId row, double multiplier) {
        const double floor = variables_[columns_ + row.index()].low;
        if (!(multiplier > (with_costs ? cost_tolerance_ : negligible_cell)) || std::isinf(floor)) return;
        total += multiplier * floor;
        size += std::abs(multiplier * floor);
        const std::uint32_t first = row.index() == 0 ? 0 : row_ends_[RowId(row.index() - 1)];
        for (const Entry& entry : std::span(entries_).subspan(first, row_ends_[row] - first)) {
            checked_[entry.column].reduced -= multiplier * entry.weight;
            checked_[entry.column].size += std::abs(multiplier * entry.weight);
        }
        effort_ += 3 * (row_ends_[row] - first);
    };
    for (std::size_t at = 0; at < nonbasic_.size(); ++at) {
        if (nonbasic_[at] >= columns_) add_row_times(RowId(nonbasic_[at] - columns_), sign * multipliers[at]);
    }
    // For a row of the tableau, its own basic variable takes part too.
    const VariableIndex own =
        with_costs ? 0 : basic_[static_cast<std::size_t>(multipliers - tableau_.data()) / stride_];
    if (!with_costs && own >= columns_) add_row_times(RowId(own - columns_), 1);
    for (const ColumnId column : present_) {
        const auto [reduced, terms] = checked_[column];
        const Variable& variable = variables_[column.index()];
        const double limit = reduced < -1e-10 * terms ? variable.high : variable.low;
        total += reduced * limit;
        size += terms * std::min(limit, 1e18);
    }
    effort_ += 30 + columns_ + 4 * present_.size();
    return total - size * (with_costs ? 1e-14 : 1e-9);
}

Simplex::Outcome Simplex::conclude(bool optimal) {
    double least = 0;
    double cost = 0;
    for (const ColumnId column : present_) {
        least += costs_[column] * variables_[column.index()].low;
        cost += costs_[column] * value(column);
    }
    bound_ = certify(reduced_.data(), 1, true);
    if (optimal && bound_ >= cost - 1e-7 * std::abs(cost) - 1e4 * cost_tolerance_) return Outcome::optimal;
    if (may_retry_) {
        start_cold();
        begin();
        return Outcome::working;
    }
    if (!(bound_ > least)) {
        bound_ = least;
        for (const ColumnId column : checked_.ids()) checked_[column].reduced = costs_[column];
    }
    return Outcome::failed;
}

Simplex::Outcome Simplex::advance() {
    const std::uint32_t row = choose_leaving();
    if (row == nowhere || pivots_left_-- == 0) return conclude(row == nowhere);
    const Variable& leaving = variables_[basic_[row]];
    const bool to_high = leaving.value > leaving.high;
    const double direction = to_high ? -1 : 1;
    const std::uint32_t column = choose_entering(row, direction);
    if (column != nowhere) {
        pivot(row, column, to_high);
        return Outcome::working;
    }
    if (!(certify(tableau_row(row), -direction, false) > 0)) return conclude(false);
    bound_ = infinity;
    return Outcome::infeasible;
}

}  // namespace ploy::detail
