#include "counting/prefix_cuts.hpp"

#include <array>

#include "engine/frontier.hpp"

namespace ploy::detail {
namespace {

constexpr std::size_t most_prefixes_tried = 64;

}  // namespace

void PrefixCuts::list_gates(const LinearTask& task, const CountBounds& bounds, const IdArray<ColumnId, double>& counts,
                            QuantityId quantity) {
    gates_.clear();
    for (const Change& change : task.quantities[quantity].raisers) {
        effort_ += 2;
        if (counts[change.column] == 0) continue;
        const Column& column = task.columns[change.column];
        for (const ThresholdId need : column.needs) {
            // An ingredient is no tool: the balance rows see to those.
            const bool is_used_up = std::ranges::count(column.changes, need, &Change::own_need) > 0;
            if (is_used_up || task.quantity_of(need).positions != 0 || bounds.deficit(need) <= 0) continue;
            if (bounds.is_landmark(task, need) && std::ranges::count(gates_, need) == 0) gates_.push_back(need);
        }
        effort_ += 10 * column.needs.size();
    }
}

double PrefixCuts::amount_before(const CountTask& task, const CountBounds& bounds, QuantityId quantity,
                                 std::span<const ThresholdId> gates) {
    Word key = quantity.index() + 1;
    for (const ThresholdId gate : gates) key = NodeStore::mix(key, std::array<Word, 1>{gate.index() << 16U});
    if (tried_.size() == most_prefixes_tried || std::ranges::count(tried_, key) > 0) return 0;
    if (tried_.empty()) prefix_ = bounds;
    tried_.push_back(key);

    barred_.clear();
    for (const ThresholdId gate : gates) {
        for (std::size_t i = gate.index(); i < task->quantity_of(gate).last_threshold; ++i) {
            for (const ColumnId user : task->users[ThresholdId(i)]) barred_.push_back({user, 0, true});
        }
    }
    double amount = infinity;
    for (const ThresholdId gate : gates) {
        if (prefix_.propagate_to(task, gate, barred_)) amount = std::min(amount, prefix_.least_gain(quantity));
    }
    weights_.clear();
    for (const Change& change : task->quantities[quantity].raisers) {
        if (prefix_.high(change.column) > 0) weights_.push_back({change.column, std::min(change.gain, amount)});
    }
    return std::isfinite(amount) ? amount : 0;
}

}  // namespace ploy::detail
