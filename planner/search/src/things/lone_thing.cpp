#include "things/lone_thing.hpp"

#include "engine/state_space.hpp"

namespace ploy::detail {
namespace {

constexpr std::size_t most_lone_states = 256;

}  // namespace

void LoneThing::begin(const ThingSpace& space, ProfileId profile, std::span<const ThingClaim> claims) {
    space_ = &space;
    first_ = profile;
    type_ = space.stepper().type_of(profile);
    operators_ = space.operators_of(type_);
    claims_ = claims;
    expanded_ = 0;
    has_given_up_ = false;
    first_obstacle_ = nullptr;
    now_.resize(space.domain().words());
    next_.resize(now_.size());
    taken_.assign(operators_.size(), 0);
    effort_ += 20;
}

bool LoneThing::is_own(FactId fact) const {
    const std::vector<FactInfo>& facts = space_->domain().facts;
    return fact.index() < facts.size() && facts[fact.index()].thing_type.index() == type_.index();
}

std::span<Word> LoneThing::facts_in(Array<Word>& state) const {
    const ThingTypeInfo& type = space_->domain().thing_types[type_.index()];
    return std::span(state).subspan(type.first_word, type.words);
}

std::size_t LoneThing::position_of(ActionId action) const {
    return static_cast<std::size_t>(std::ranges::find(operators_, action, &ThingOperator::action) - operators_.begin());
}

bool LoneThing::passes(const ThingOperator& op, const Word* state) {
    const auto passes_test = [&](const FactTest* test) { return test->passes(state); };
    const auto holds = [&](const Expression* guard) { return evaluate(guard->program().code, state) == 1; };
    const auto fits = [&](const ComputedEffect* update) {
        const double value = evaluate(update->value->program().code, state);
        const Interval& range = space_->domain().ranges[update->fact.index()];
        return value >= range.low && value <= range.high;
    };
    effort_ += 10 + 15 * (op.guards.size() + op.updates.size());
    return std::ranges::all_of(op.tests, passes_test) && std::ranges::all_of(op.guards, holds) &&
           std::ranges::all_of(op.updates, fits);
}

const ThingClaim* LoneThing::obstacle(const ThingOperator& op) {
    if (!space_->domain().actions[op.action.index()].claim) return nullptr;
    for (const bool taking : {true, false}) {
        std::ranges::copy(facts_in(now_), facts_in(next_).begin());
        const ThingClaim* first = space_->stepper().apply_claims(claims_, type_, taking, next_.data());
        effort_ += 5 + 5 * claims_.size();
        if (first && !passes(op, next_.data())) return first;
    }
    return nullptr;
}

const ThingClaim* LoneThing::obstacle(ActionId action) {
    const std::size_t position = position_of(action);
    std::ranges::copy(space_->stepper().words_of(first_), facts_in(now_).begin());
    return position < operators_.size() ? obstacle(operators_[position]) : nullptr;
}

void LoneThing::take(const ThingOperator& op) {
    const DomainData& domain = space_->domain();
    const Operator& whole = space_->stepper().search_data()[op.action];
    const auto changes_thing = [&](FactId fact) { return is_own(fact) && space_->stepper().is_kept(fact); };
    const auto updates = std::ranges::count_if(whole.updates, changes_thing, &ComputedEffect::fact);
    has_given_up_ = has_given_up_ || std::cmp_greater(updates, op.updates.size());
    std::ranges::copy(facts_in(now_), facts_in(next_).begin());
    for (const auto& [fact, code] : whole.constants) {
        if (changes_thing(fact)) domain.fields[fact.index()].write_code(next_.data(), code);
    }
    for (const ComputedEffect* update : op.updates)
        domain.fields[update->fact.index()].write(next_.data(), evaluate(update->value->program().code, now_.data()));
    states_.add(facts_in(next_));
    effort_ += 40 + 15 * op.updates.size();
}

bool LoneThing::expand() {
    if (expanded_ == 0) {
        states_.clear();
        states_.add(space_->stepper().words_of(first_));
        effort_ += 60;
    }
    has_given_up_ = has_given_up_ || states_.size() > most_lone_states;
    if (has_given_up_ || expanded_ == states_.size()) return false;
    std::ranges::copy(states_[StateKey(expanded_++)], facts_in(now_).begin());
    for (std::size_t position = 0; position < operators_.size(); ++position) {
        const ThingOperator& op = operators_[position];
        if (!space_->is_usable(op.action) || !passes(op, now_.data())) continue;
        if (const ThingClaim* claim = obstacle(op)) {
            if (!first_obstacle_) first_obstacle_ = claim;
            continue;
        }
        taken_[position] = 1;
        take(op);
    }
    return true;
}

bool LoneThing::may_allow(ActionId action) {
    const std::size_t position = position_of(action);
    while (taken_[position] == 0) {
        if (!expand()) return has_given_up_;
    }
    return true;
}

bool LoneThing::meets(const Condition& goal) const {
    const auto passes_test = [&](const FactTest& test) { return !is_own(test.fact) || test.passes(now_.data()); };
    const auto holds = [&](const Expression& guard) {
        return !std::ranges::all_of(guard.reads(), [this](FactId fact) { return is_own(fact); }) ||
               evaluate(guard.program().code, now_.data()) == 1;
    };
    return std::ranges::all_of(goal.tests, passes_test) && std::ranges::all_of(goal.guards, holds);
}

bool LoneThing::may_meet(const Condition& goal) {
    expanded_ = 0;
    while (expand()) {
        if (meets(goal)) return true;
    }
    return has_given_up_;
}

}  // namespace ploy::detail
