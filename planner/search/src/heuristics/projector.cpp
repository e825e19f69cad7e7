#include "heuristics/projector.hpp"

#include <cmath>

namespace ploy::detail {
namespace {

constexpr double most_combinations = 4096;
constexpr std::size_t most_transitions = std::size_t{1} << 17U;
constexpr std::size_t most_lane_costs = std::size_t{1} << 22U;

}  // namespace

Distance Price::units(double cost) const {
    // The slack lets a third of 12 count as 4. It is far below the precision at which plans are compared.
    const double whole = std::floor(std::min(cost * scale * (1 + 1e-14), double{dearest_step}));
    const int left = std::max(static_cast<int>(whole) - spent, 0);
    return static_cast<Distance>(stretch > 0 ? std::clamp(left * stretch, 1, int{dearest_step}) : left);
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

Projector::Dial* Projector::dial_for(const Pattern& pattern, FactId fact) {
    const Pattern::Axis* axis = pattern.axis_of(fact);
    if (!axis) return nullptr;
    const auto known = std::ranges::find(dials_, axis, &Dial::axis);
    return known != dials_.end() ? &*known : &dials_.emplace_back(Dial{.axis = axis, .choices = axis->variable.size});
}

void Projector::set_up_dials(const Pattern& pattern, const Operator& op) {
    dials_.clear();
    const auto read = [&](const Expression& expression) {
        for (const FactId fact : expression.reads()) dial_for(pattern, fact);
    };
    for (const auto& [fact, code] : op.constants) {
        Dial* dial = dial_for(pattern, fact);
        if (!dial) continue;
        dial->written = true;
        dial->lowest_after = dial->highest_after =
            dial->axis->variable.digit_of(dial->axis->variable.field.decode(code));
    }
    for (const Update& update : op.updates) {
        Dial* dial = dial_for(pattern, update.fact);
        if (dial) dial->written = true;
        if (dial || update.risk == Risk::may_fail) read(*update.value);
    }
    for (const Test& test : op.condition.tests) {
        Dial* dial = dial_for(pattern, test.fact);
        if (!dial) continue;
        dial->test = &test;
        dial->choices = 0;
        for (std::uint32_t digit = dial->axis->variable.size; digit-- > 0;) {
            if (!test.allowed[digit]) continue;
            ++dial->choices;
            dial->first = dial->digit = digit;
        }
    }
    for (const Expression& guard : op.condition.guards) read(guard);
    if (!op.fixed_cost) read(*op.cost);

    // Leaving an axis free only makes the table more hopeful, so those that are merely read give way when needed.
    double combinations = 1;
    for (const Dial& dial : dials_) combinations *= dial.choices;
    for (std::size_t i = dials_.size(); i-- > 0 && combinations > most_combinations;) {
        if (dials_[i].written || dials_[i].choices == 1) continue;
        combinations /= dials_[i].choices;
        dials_.erase(dials_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (combinations > 4 * most_combinations) overflowed_ = true;
    std::ranges::sort(dials_, {}, &Dial::axis);
}

/// Every sum of digits times strides over the lane axes, or the block axes, that have no dial.
Projector::OffsetRange Projector::free_offsets(Abstraction& abstraction, bool lanes) {
    const auto& axes = abstraction.pattern.axes();
    Word free = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) free |= axes[i].picks_lane == lanes ? bit_in_word(i) : 0;
    for (const Dial& dial : dials_) free &= ~bit_in_word(dial.axis - axes.data());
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
    for (const Dial& dial : dials_)
        ranges_[dial.axis->variable.fact.index()] = dial.axis->variable.values_of(dial.digit);
    for (const Expression& guard : op.condition.guards) {
        if (!bound(guard.program().code, ranges_).may_hold()) return std::nullopt;
    }
    for (const Update& update : op.updates) {
        const auto dial =
            std::ranges::find(dials_, update.fact, [](const Dial& one) { return one.axis->variable.fact; });
        if (dial == dials_.end() && update.risk != Risk::may_fail) continue;
        const Interval range = domain_->ranges[update.fact.index()];
        const Interval values = bound(update.value->program().code, ranges_);
        if (values.empty() || values.high < range.low || values.low > range.high) return std::nullopt;
        if (dial == dials_.end()) continue;
        dial->lowest_after = dial->axis->variable.digit_of(std::max(values.low, range.low));
        dial->highest_after = dial->axis->variable.digit_of(std::min(values.high, range.high));
    }
    if (op.fixed_cost) return op.fixed_cost;
    const Interval cost = bound(op.cost->program().code, ranges_);
    if (cost.empty() || cost.high < 0) return std::nullopt;
    return std::max(cost.low, 0.0);
}

void Projector::emit(Abstraction& abstraction, Transition transition) {
    const std::uint32_t block_size = abstraction.pattern.block_size();
    std::uint32_t lane = 0;
    for (const Dial& dial : dials_) {
        const Pattern::Axis& axis = *dial.axis;
        const auto change = static_cast<std::int32_t>(dial.written ? (dial.after - dial.digit) * axis.stride : 0);
        (axis.picks_lane ? transition.entry_change : transition.block_change) += change;
        (axis.picks_lane ? lane : transition.first_block) += dial.digit * axis.stride;
        if (!axis.picks_lane) transition.signature |= Word{dial.digit} << axis.signature_shift;
    }
    transition.entry_change += transition.block_change * static_cast<std::int32_t>(block_size);
    if (transition.entry_change == 0 && transition.action.valid()) return;
    auto& transitions = abstraction.transitions;
    if (!free_lanes_) {
        transitions.push_back(transition);
        return;
    }
    const Distance cost = std::exchange(transition.cost, 0);
    auto twin = std::ranges::find(transitions.begin() + static_cast<std::ptrdiff_t>(first_mergeable_),
                                  transitions.end(), transition.entry_change, &Transition::entry_change);
    // Two changes of block and lane can add up to one change of entry.
    while (twin != transitions.end() &&
           (twin->entry_change != transition.entry_change || twin->block_change != transition.block_change)) {
        ++twin;
    }
    if (twin == transitions.end()) {
        transition.lanes = static_cast<std::uint32_t>(abstraction.lane_costs.size());
        abstraction.lane_costs.resize(transition.lanes + block_size, unreachable);
        twin = transitions.insert(twin, transition);
    }
    for (const std::uint32_t offset : std::span(abstraction.offsets).subspan(free_lanes_->first, free_lanes_->count)) {
        abstraction.lane_costs[twin->lanes + lane + offset] = cost;
    }
}

void Projector::emit_outcomes(Abstraction& abstraction, Transition transition) {
    for (Dial& dial : dials_) dial.after = dial.lowest_after;
    for (bool more = true; more && !overflowed_;) {
        emit(abstraction, transition);
        overflowed_ =
            abstraction.transitions.size() > most_transitions || abstraction.lane_costs.size() > most_lane_costs;
        more = false;
        for (auto dial = dials_.begin(); dial != dials_.end() && !more; ++dial) {
            more = dial->after < dial->highest_after;
            dial->after = more ? dial->after + 1 : dial->lowest_after;
        }
    }
}

/// Steps to the next combination of digits, lanes fastest, and says whether there was one.
bool Projector::turn_dials(const Abstraction& abstraction) {
    for (Dial& dial : dials_) {
        if (dial.choices == 1) continue;
        if (!dial.axis->picks_lane) first_mergeable_ = abstraction.transitions.size();
        while (++dial.digit < dial.axis->variable.size) {
            if (!dial.test || dial.test->allowed[dial.digit]) return true;
        }
        dial.digit = dial.first;
    }
    return false;
}

Effort Projector::enumerate(Abstraction& abstraction, ActionId action, const Operator& op, Price price) {
    const OffsetRange blocks = free_offsets(abstraction, false);
    const bool picks_lanes = !dials_.empty() && dials_.front().axis->picks_lane;
    free_lanes_ = picks_lanes ? std::optional(free_offsets(abstraction, true)) : std::nullopt;
    first_mergeable_ = abstraction.transitions.size();
    Transition transition{.action = action, .first_offset = blocks.first, .offset_count = blocks.count};
    for (const Dial& dial : dials_) transition.signature_mask |= dial.axis->signature_mask;

    Effort effort = 0;
    const bool plain = op.plain();
    do {
        effort += plain ? 60 : 200;
        const std::optional<double> cost = plain ? op.fixed_cost : bound_operator(op);
        if (!cost) continue;
        transition.cost = price.units(*cost);
        emit_outcomes(abstraction, transition);
    } while (!overflowed_ && turn_dials(abstraction));

    for (const Dial& dial : dials_) {
        const std::size_t fact = dial.axis->variable.fact.index();
        ranges_[fact] = free_ranges_[fact];
    }
    return effort;
}

Effort Projector::project(Abstraction& abstraction, ActionId action, const Operator& op, Price price) {
    const std::size_t offsets_before = abstraction.offsets.size();
    set_up_dials(abstraction.pattern, op);
    const Effort effort = overflowed_ ? 0 : enumerate(abstraction, action, op, price);
    return 200 + effort + abstraction.offsets.size() - offsets_before;
}

}  // namespace ploy::detail
