#include "heuristics/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>

#include "ploy/search/detail/reach.hpp"

namespace ploy {
namespace detail {
namespace {

std::vector<std::vector<ActionId>> readers_of_facts(const SearchData& search_data, std::span<const ActionId> actions) {
    std::vector<std::vector<ActionId>> readers(search_data.domain().fields.size());
    for (const ActionId action : actions) {
        const Operator& op = search_data[action];
        const auto add = [&](const Expression& expression) {
            for (const FactId fact : expression.reads()) readers[fact.index()].push_back(action);
        };
        for (const FactTest& test : op.condition.tests) readers[test.fact.index()].push_back(action);
        for (const Expression& guard : op.condition.guards) add(guard);
        for (const ComputedEffect& update : op.updates) add(*update.value);
        add(*op.cost);
    }
    return readers;
}

}  // namespace

Relaxation::Relaxation(const SearchData& search_data, const Word* start, std::span<const ActionId> actions,
                       std::span<const FactId> free)
    : search_data_(search_data),
      domain_(search_data.domain()),
      codes_(domain_.fields.size()),
      applies_(domain_.actions.size()),
      widenings_(domain_.fields.size()) {
    for (std::size_t i = 0; i < domain_.fields.size(); ++i) {
        const BitField& field = domain_.fields[i];
        ranges_.push_back({field.read(start), field.read(start)});
        if (field.narrow()) codes_[i].set(field.code(start));
    }
    for (const FactId fact : free) {
        const FactInfo& info = domain_.facts[fact.index()];
        if (info.writable() || info.kind == FactKind::count) widen(fact, domain_.ranges[fact.index()]);
    }

    const auto readers = readers_of_facts(search_data, actions);
    std::deque<ActionId> queue(actions.rbegin(), actions.rend());
    std::vector<bool> queued(domain_.actions.size(), true);
    for (; !queue.empty(); queue.pop_front()) {
        queued[queue.front().index()] = false;
        changed_.clear();
        fire(queue.front());
        for (const FactId fact : changed_) {
            for (const ActionId reader : readers[fact.index()]) {
                if (queued[reader.index()] || (may_apply(reader) && search_data[reader].updates.empty())) continue;
                queued[reader.index()] = true;
                queue.push_back(reader);
            }
        }
    }
}

ValueSet Relaxation::possible(FactId fact, const Condition& condition) const {
    const FactTest* test = condition.test_of(fact);
    return test ? codes_[fact.index()] & test->allowed : codes_[fact.index()];
}

bool Relaxation::may_hold(const Expression& guard, const Condition& condition) const {
    const Code code = guard.program().code;
    if (!bound(code, ranges_).may_hold()) return false;
    // Bounds cannot see gaps, as in `a == broken or b == broken`, so a few narrow facts are tried value by value.
    constexpr std::size_t most_combinations = 256;
    std::size_t combinations = 1;
    std::vector<std::vector<Word>> choices;
    for (const FactId fact : guard.reads()) {
        const BitField& field = domain_.fields[fact.index()];
        const ValueSet codes = possible(fact, condition);
        combinations *= codes.count();
        if (!field.narrow() || combinations > most_combinations) return true;
        choices.emplace_back();
        for (Word at = 0; at <= field.mask; ++at) {
            if (codes[at]) choices.back().push_back(at);
        }
    }
    std::vector<Word> state(domain_.words());
    for (std::size_t number = 0; number < combinations; ++number) {
        for (std::size_t i = 0, rest = number; i < choices.size(); rest /= choices[i++].size()) {
            domain_.fields[guard.reads()[i].index()].write_code(state.data(), choices[i][rest % choices[i].size()]);
        }
        if (guard.holds(state)) return true;
    }
    return false;
}

bool Relaxation::may_hold(const Condition& condition) const {
    const auto may_pass = [this](const FactTest& test) { return (codes_[test.fact.index()] & test.allowed).any(); };
    return !condition.never && std::ranges::all_of(condition.tests, may_pass) &&
           std::ranges::all_of(condition.guards, [&](const Expression& guard) { return may_hold(guard, condition); });
}

Interval Relaxation::outcome(const ComputedEffect& update) const {
    const Interval values = bound(update.value->program().code, ranges_);
    const Interval range = domain_.ranges[update.fact.index()];
    return {std::max(values.low, range.low), std::min(values.high, range.high)};
}

void Relaxation::fire(ActionId action) {
    const Operator& op = search_data_[action];
    if (!may_apply(action)) {
        if (!may_hold(op.condition)) return;
        if (std::ranges::any_of(op.updates, [this](const ComputedEffect& update) { return outcome(update).empty(); }))
            return;
        if (!op.fixed_cost) {
            const Interval cost = bound(op.cost->program().code, ranges_);
            if (cost.empty() || cost.high < 0) return;
        }
        applies_[action.index()] = true;
        for (const auto& [fact, code] : op.constants) {
            const double value = domain_.fields[fact.index()].decode(code);
            widen(fact, {value, value});
        }
    }
    for (const ComputedEffect& update : op.updates) apply(update, op.condition);
}

void Relaxation::apply(const ComputedEffect& update, const Condition& condition) {
    const auto reads = update.value->reads();
    if (reads.size() != 1 || !domain_.fields[reads.front().index()].narrow()) {
        widen(update.fact, outcome(update));
        return;
    }
    const Interval range = domain_.ranges[update.fact.index()];
    const ValueSet codes = possible(reads.front(), condition);
    for (Word at = 0; at <= domain_.fields[reads.front().index()].mask; ++at) {
        if (!codes[at]) continue;
        const double value = evaluate_at(update.value->program().code, at);
        if (value >= range.low && value <= range.high) widen(update.fact, {value, value});
    }
}

void Relaxation::widen(FactId fact, Interval values) {
    const BitField& field = domain_.fields[fact.index()];
    Interval& range = ranges_[fact.index()];
    if (field.narrow()) {
        const ValueSet added = first_values(field.encode(values.high) + 1) & ~first_values(field.encode(values.low));
        if ((added & ~codes_[fact.index()]).none()) return;
        codes_[fact.index()] |= added;
    } else {
        if (values.low >= range.low && values.high <= range.high) return;
        // A number that keeps growing is taken to reach its limit, so that the analysis ends.
        constexpr int most_widenings = 300;
        if (widenings_[fact.index()] == most_widenings) {
            if (values.low < range.low) values.low = domain_.ranges[fact.index()].low;
            if (values.high > range.high) values.high = domain_.ranges[fact.index()].high;
        } else {
            ++widenings_[fact.index()];
        }
    }
    range = {std::min(range.low, values.low), std::max(range.high, values.high)};
    changed_.push_back(fact);
}

}  // namespace detail

Reach::Reach(const Domain& domain, StateView start, const Overlay* overlay, std::span<const FactId> free)
    : domain_(domain) {
    const detail::SearchData& search_data = *domain.data().search_data;
    std::vector<ActionId> actions = search_data.whole_domain().actions;
    std::ranges::copy(search_data.whole_domain().thing_actions, std::back_inserter(actions));
    // There may be any number of things, with any facts.
    std::vector<FactId> open(free.begin(), free.end());
    for (const ThingTypeInfo& type : domain.thing_types()) std::ranges::copy(type.facts, std::back_inserter(open));
    for (const detail::CountInfo& count : domain.data().counts) open.push_back(count.fact);
    std::erase_if(actions, [overlay](ActionId action) {
        const Overlay::Entry* entry = overlay ? overlay->find(action) : nullptr;
        return entry && !entry->enabled;
    });
    if (start.empty()) start = domain.initial_state();
    relaxation_ = std::make_shared<const detail::Relaxation>(search_data, start.data(), actions, open);
}

ValueRange Reach::range(FactId fact) const { return range(domain_[fact].value); }

ValueRange Reach::range(const Expression& expression) const {
    const detail::Interval bounds = detail::bound(expression.program().code, relaxation_->ranges());
    return {bounds.low, bounds.high};
}

bool Reach::may_hold(const Expression& condition) const { return may_all_hold(std::span(&condition, 1)); }

bool Reach::may_all_hold(std::span<const Expression> conditions) const {
    return relaxation_->may_hold(detail::lower_conditions(domain_.data(), conditions));
}

bool Reach::may_apply(ActionId action) const { return relaxation_->may_apply(action); }

}  // namespace ploy
