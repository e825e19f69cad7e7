#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "counting/linear_task.hpp"

namespace ploy::detail {
namespace {

/// A row is left out if one visit allows more uses than this. It would seldom bind.
constexpr double most_uses_a_visit = 256;
constexpr std::size_t most_visit_weights = 100'000;

enum class Timing { during_visits, outside_visits, at_any_time };

Timing timing_of(const LinearTask& task, const Column& column, const Quantity& flag) {
    for (const ThresholdId need : column.needs) {
        const Quantity& other = task.quantity_of(need);
        if (other.kind != flag.kind) continue;
        if (flag.kind == Quantity::Kind::place)
            return other.place == flag.place ? Timing::during_visits : Timing::outside_visits;
        if (other.test.fact != flag.test.fact) continue;
        if ((other.test.allowed & ~flag.test.allowed).none()) return Timing::during_visits;
        if ((other.test.allowed & flag.test.allowed).none()) return Timing::outside_visits;
    }
    return Timing::at_any_time;
}

/// Fills in the weights and the step, or is false if a gain has no bound.
bool weigh(const LinearTask& task, std::span<const Change> changes, VisitRow& row) {
    const Quantity& flag = task.quantities[row.flag];
    const Timing counted = row.kind == VisitRow::Kind::drain ? Timing::during_visits : Timing::outside_visits;
    std::map<ColumnId, double> weights;
    CommonStep common;
    for (const Change& change : changes) {
        const Timing timing = timing_of(task, task.columns[change.column], flag);
        if (timing != counted && !(timing == Timing::at_any_time && change.gain > 0)) continue;
        if (std::isinf(change.gain)) return false;
        if (change.gain != 0) weights[change.column] = change.gain;
        common.add(change.gain);
    }
    double span = row.range.high - row.range.low;
    const auto only_uses = [](const auto& weight) { return weight.second < 0; };
    if (row.kind == VisitRow::Kind::drain && std::ranges::all_of(weights, only_uses)) {
        row.step = common.step();
        span = -round_up(shortfall(0, span), row.step);
    }
    for (const Change& entry : flag.raisers) weights[entry.column] += span;
    for (const auto& [column, weight] : weights) row.weights.push_back({column, weight});
    return true;
}

Interval range_from(const Quantity& quantity, const Word* start) {
    Interval range{std::min(quantity.floor, quantity.value(start)), quantity.value(start)};
    for (const Change& change : quantity.raisers) range.high = std::max(range.high, change.most_after);
    return range;
}

}  // namespace

void add_visit_rows(LinearTask& task, const Word* start) {
    IdArray<QuantityId, std::vector<Change>> changes(task.quantities.size(), {});
    IdArray<QuantityId, Interval> ranges;
    for (const Quantity& quantity : task.quantities) ranges.push_back(range_from(quantity, start));

    std::set<std::tuple<VisitRow::Kind, QuantityId, QuantityId>> wanted;
    for (const Column& column : task.columns) {
        for (const Change& change : column.changes) {
            if (task.quantities[change.quantity].kind != Quantity::Kind::sum) continue;
            changes[change.quantity].push_back(change);
            const double span = ranges[change.quantity].high - ranges[change.quantity].low;
            const bool refills = change.gain > 0 && change.least < change.gain;
            if (!(change.gain < 0 || refills) || std::isinf(span) || span > most_uses_a_visit * std::abs(change.gain))
                continue;
            const VisitRow::Kind kind = refills ? VisitRow::Kind::refill : VisitRow::Kind::drain;
            for (const ThresholdId need : column.needs) {
                if (task.quantity_of(need).is_flag())
                    wanted.emplace(kind, task.thresholds[need].quantity, change.quantity);
            }
        }
    }

    std::size_t weighed = 0;
    for (const auto& [kind, flag, quantity] : wanted) {
        weighed += changes[quantity].size() + task.quantities[flag].raisers.size();
        if (weighed > most_visit_weights) break;
        VisitRow row{.kind = kind, .flag = flag, .quantity = quantity, .range = ranges[quantity]};
        if (!weigh(task, changes[quantity], row)) continue;
        const VisitRowId id = task.visit_rows.add(std::move(row));
        for (const Weight& weight : task.visit_rows[id].weights)
            task.columns[weight.column].visit_weights.emplace_back(id, weight.weight);
    }
}

}  // namespace ploy::detail
