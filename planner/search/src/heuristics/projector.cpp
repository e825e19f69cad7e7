#include "heuristics/projector.hpp"

#include <cmath>

#include "engine/inlining.hpp"

namespace ploy::detail {
namespace {

constexpr double most_combinations = 4096;

}  // namespace

Distance CostScaling::units(double cost) const {
    // The tolerance lets 1/3 * 12 count as 4. It is far below the precision at which plans are compared.
    const double whole = std::floor(std::min(cost * scale * (1 + 1e-14), double{max_step_cost}));
    const int left = std::max(static_cast<int>(whole) - spent, 0);
    return static_cast<Distance>(multiplier > 0 ? std::clamp(left * multiplier, 1, int{max_step_cost}) : left);
}

Effort Projector::begin(Abstraction& abstraction, const Condition& goal) {
    known_offsets_.clear();
    overflowed_ = false;
    const Expression free;
    const Effort effort =
        goal.never ? 0 : project(abstraction, {}, {.condition = goal, .cost = &free, .fixed_cost = 0}, {});
    abstraction.mark_goal();
    return effort + abstraction.pattern.entries() / 2;
}

PLOY_ALWAYS_INLINE Projector::AxisCursor* Projector::cursor_for(const Pattern& pattern, FactId fact) {
    const Pattern::Axis* axis = pattern.axis_of(fact);
    if (!axis) return nullptr;
    const auto known = std::ranges::find(cursors_, axis, &AxisCursor::axis);
    return known != cursors_.end() ? &*known
                                   : &cursors_.emplace_back(AxisCursor{.axis = axis, .choices = axis->variable.size});
}

void Projector::set_up_cursors(const Pattern& pattern, const Operator& op) {
    cursors_.clear();
    const auto read = [&](const Expression& expression) {
        for (const FactId fact : expression.reads()) cursor_for(pattern, fact);
    };
    for (const auto& [fact, code] : op.constants) {
        AxisCursor* cursor = cursor_for(pattern, fact);
        if (!cursor) continue;
        cursor->written = true;
        cursor->lowest_after = cursor->highest_after =
            cursor->axis->variable.digit_of(cursor->axis->variable.field.decode(code));
    }
    for (const ComputedEffect& update : op.updates) {
        AxisCursor* cursor = cursor_for(pattern, update.fact);
        if (cursor) cursor->written = true;
        if (cursor || update.risk == EffectRisk::may_fail) read(*update.value);
    }
    for (const FactTest& test : op.condition.tests) {
        AxisCursor* cursor = cursor_for(pattern, test.fact);
        if (!cursor) continue;
        cursor->test = &test;
        cursor->choices = 0;
        for (std::uint32_t digit = cursor->axis->variable.size; digit-- > 0;) {
            if (!test.allowed[digit]) continue;
            ++cursor->choices;
            cursor->first = cursor->digit = digit;
        }
    }
    for (const Expression& guard : op.condition.guards) read(guard);
    if (!op.fixed_cost) read(*op.cost);

    // Ignoring an axis can only lower distances, so axes that are only read are dropped if there are too many.
    double combinations = 1;
    for (const AxisCursor& cursor : cursors_) combinations *= cursor.choices;
    for (std::size_t i = cursors_.size(); i-- > 0 && combinations > most_combinations;) {
        if (cursors_[i].written || cursors_[i].choices == 1) continue;
        combinations /= cursors_[i].choices;
        cursors_.erase(cursors_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (combinations > 4 * most_combinations) overflowed_ = true;
    std::ranges::sort(cursors_, {}, &AxisCursor::axis);
}

/// Every sum of digits times strides over the lane axes, or the block axes, that have no cursor.
Projector::OffsetRange Projector::free_offsets(Abstraction& abstraction, bool lanes) {
    const auto& axes = abstraction.pattern.axes();
    Word free = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) free |= axes[i].picks_lane == lanes ? bit_in_word(i) : 0;
    for (const AxisCursor& cursor : cursors_) free &= ~bit_in_word(cursor.axis - axes.data());
    const auto [known, is_new] = known_offsets_.try_emplace(free);
    if (!is_new) return known->second;

    std::vector<std::uint32_t>& offsets = abstraction.offsets;
    const std::size_t first = offsets.size();
    offsets.push_back(0);
    for (; free != 0; free &= free - 1) {
        const Pattern::Axis& axis = axes[std::countr_zero(free)];
        const std::size_t count = offsets.size() - first;
        offsets.resize(first + count * axis.variable.size);
        for (std::size_t i = first + count; i < offsets.size(); ++i) offsets[i] = offsets[i - count] + axis.stride;
    }
    return known->second = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(offsets.size() - first)};
}

std::optional<double> Projector::bound_operator(const Operator& op) {
    for (const AxisCursor& cursor : cursors_)
        ranges_[cursor.axis->variable.fact.index()] = cursor.axis->variable.values_of(cursor.digit);
    for (const Expression& guard : op.condition.guards) {
        if (!bound(guard.program().code, ranges_).may_hold()) return std::nullopt;
    }
    for (const ComputedEffect& update : op.updates) {
        const auto cursor =
            std::ranges::find(cursors_, update.fact, [](const AxisCursor& one) { return one.axis->variable.fact; });
        if (cursor == cursors_.end() && update.risk != EffectRisk::may_fail) continue;
        const Interval range = domain_->ranges[update.fact.index()];
        const Interval values = bound(update.value->program().code, ranges_);
        if (values.empty() || values.high < range.low || values.low > range.high) return std::nullopt;
        if (cursor == cursors_.end()) continue;
        cursor->lowest_after = cursor->axis->variable.digit_of(std::max(values.low, range.low));
        cursor->highest_after = cursor->axis->variable.digit_of(std::min(values.high, range.high));
    }
    if (op.fixed_cost) return op.fixed_cost;
    const Interval cost = bound(op.cost->program().code, ranges_);
    if (cost.empty() || cost.high < 0) return std::nullopt;
    return std::max(cost.low, 0.0);
}

void Projector::emit(Abstraction& abstraction, Transition transition) {
    const std::uint32_t block_size = abstraction.pattern.block_size();
    std::uint32_t lane = 0;
    for (const AxisCursor& cursor : cursors_) {
        const Pattern::Axis& axis = *cursor.axis;
        const auto change = static_cast<std::int32_t>(cursor.written ? (cursor.after - cursor.digit) * axis.stride : 0);
        (axis.picks_lane ? transition.entry_change : transition.block_change) += change;
        (axis.picks_lane ? lane : transition.first_block) += cursor.digit * axis.stride;
        if (!axis.picks_lane) transition.signature |= Word{cursor.digit} << axis.signature_shift;
    }
    transition.entry_change += transition.block_change * static_cast<std::int32_t>(block_size);
    if (transition.entry_change == 0 && transition.action.valid()) return;
    auto& transitions = abstraction.transitions;
    if (!free_lanes_) {
        transitions.push_back(transition);
        return;
    }
    const Distance cost = std::exchange(transition.cost, 0);
    auto mergeable = std::ranges::find(transitions.begin() + static_cast<std::ptrdiff_t>(first_mergeable_),
                                       transitions.end(), transition.entry_change, &Transition::entry_change);
    // Two changes of block and lane can add up to one change of entry.
    while (mergeable != transitions.end() &&
           (mergeable->entry_change != transition.entry_change || mergeable->block_change != transition.block_change)) {
        ++mergeable;
    }
    if (mergeable == transitions.end()) {
        transition.lanes = static_cast<std::uint32_t>(abstraction.lane_costs.size());
        abstraction.lane_costs.resize(transition.lanes + block_size, unreachable);
        mergeable = transitions.insert(mergeable, transition);
    }
    for (const std::uint32_t offset : std::span(abstraction.offsets).subspan(free_lanes_->first, free_lanes_->count)) {
        abstraction.lane_costs[mergeable->lanes + lane + offset] = cost;
    }
}

Effort Projector::emit_outcomes(Abstraction& abstraction, Transition transition) {
    Effort effort = 0;
    for (AxisCursor& cursor : cursors_) cursor.after = cursor.lowest_after;
    for (bool more = true; more && !overflowed_;) {
        emit(abstraction, transition);
        overflowed_ = 64 * abstraction.transitions.size() + 2 * abstraction.lane_costs.size() > most_bytes_;
        more = false;
        for (auto cursor = cursors_.begin(); cursor != cursors_.end() && !more; ++cursor) {
            more = cursor->after < cursor->highest_after;
            cursor->after = more ? cursor->after + 1 : cursor->lowest_after;
        }
        if (more) effort += 40 + (free_lanes_ ? abstraction.transitions.size() - first_mergeable_ : 0);
    }
    return effort;
}

/// Steps to the next combination of digits, lanes fastest, and says whether there was one.
bool Projector::advance_cursors(const Abstraction& abstraction) {
    for (AxisCursor& cursor : cursors_) {
        if (cursor.choices == 1) continue;
        if (!cursor.axis->picks_lane) first_mergeable_ = abstraction.transitions.size();
        while (++cursor.digit < cursor.axis->variable.size) {
            if (!cursor.test || cursor.test->allowed[cursor.digit]) return true;
        }
        cursor.digit = cursor.first;
    }
    return false;
}

Effort Projector::enumerate(Abstraction& abstraction, ActionId action, const Operator& op, CostScaling scaling) {
    const OffsetRange blocks = free_offsets(abstraction, false);
    const bool picks_lanes = !cursors_.empty() && cursors_.front().axis->picks_lane;
    free_lanes_ = picks_lanes ? std::optional(free_offsets(abstraction, true)) : std::nullopt;
    first_mergeable_ = abstraction.transitions.size();
    Transition transition{.action = action, .first_offset = blocks.first, .offset_count = blocks.count};
    for (const AxisCursor& cursor : cursors_) transition.signature_mask |= cursor.axis->signature_mask;

    Effort effort = 0;
    const bool plain = op.plain();
    // Bounding an expression takes about three times as long as evaluating it.
    Effort effort_each = plain ? 60 : 100;
    for (const Expression& guard : op.condition.guards) effort_each += 3 * guard.program().effort;
    for (const ComputedEffect& update : op.updates) effort_each += 3 * update.value->program().effort;
    if (!op.fixed_cost) effort_each += 3 * op.cost->program().effort;
    do {
        effort += effort_each;
        const std::optional<double> cost = plain ? op.fixed_cost : bound_operator(op);
        if (!cost) continue;
        transition.cost = scaling.units(*cost);
        effort += emit_outcomes(abstraction, transition);
    } while (!overflowed_ && advance_cursors(abstraction));

    for (const AxisCursor& cursor : cursors_) {
        const std::size_t fact = cursor.axis->variable.fact.index();
        ranges_[fact] = free_ranges_[fact];
    }
    return effort;
}

Effort Projector::project(Abstraction& abstraction, ActionId action, const Operator& op, CostScaling scaling) {
    const std::size_t offsets_before = abstraction.offsets.size();
    set_up_cursors(abstraction.pattern, op);
    const Effort effort = overflowed_ ? 0 : enumerate(abstraction, action, op, scaling);
    return 200 + effort + abstraction.offsets.size() - offsets_before;
}

}  // namespace ploy::detail
