#include "heuristics/sum_builder.hpp"

#include <cmath>
#include <numeric>

#include "heuristics/flaws.hpp"

namespace ploy::detail {
namespace {

constexpr Effort step_effort = 20'000;

/// Units for each 1 of cost: as many as leave room for long plans, and such that costs come out whole if they can,
/// since an estimate that is exact breaks ties far better than one that is nearly so.
double choose_scale(const Planning& planning, const SumRecipe& recipe) {
    constexpr double most_units_for_mean = 160;
    std::vector<double> costs;
    bool varies = false;
    for (const ActionId action : recipe.actions) {
        const Operator& op = planning[action];
        varies = varies || !op.fixed_cost;
        const double cost = op.fixed_cost ? *op.fixed_cost : op.cost->evaluate(recipe.samples.front());
        if (cost > 0) costs.push_back(cost);
    }
    const double mean =
        costs.empty() ? 1 : std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
    const double finest = std::clamp(most_units_for_mean / mean, 1e-300, 1e300);
    double chosen = 0;
    for (const double scale : {1.0, 2.0, 4.0, 10.0, 12.0, 20.0, 60.0, 100.0, 1000.0}) {
        const auto whole = [scale](double cost) { return std::abs(cost * scale - std::round(cost * scale)) < 1e-9; };
        if (scale > finest || !std::ranges::all_of(costs, whole)) continue;
        if (!varies) return scale;
        if (chosen != 12 && chosen != 60) chosen = scale;
    }
    return chosen > 0 ? chosen : std::ldexp(1.0, std::ilogb(finest));
}

bool mentions_fact(const Condition& condition, FactId fact) {
    const auto reads = [fact](const Expression& guard) { return std::ranges::binary_search(guard.reads(), fact); };
    return condition.test_of(fact) || std::ranges::any_of(condition.guards, reads);
}

}  // namespace

SumBuilder::SumBuilder(const Planning& planning, const Task& task, SumRecipe recipe)
    : planning_(&planning),
      task_(&task),
      recipe_(std::move(recipe)),
      random_(recipe_.seed),
      variables_(make_variables(planning, task, recipe_.actions)),
      projector_(planning.domain(), recipe_.ranges),
      scale_(choose_scale(planning, recipe_)),
      spent_(planning.domain().actions.size()) {
    sum_.unit = 1 / scale_;
    std::erase_if(variables_, [this](const Variable& variable) {
        const Interval range = recipe_.ranges[variable.fact.index()];
        return variable.size < 2 || range.low == range.high;
    });
    for (std::size_t i = 0; i < variables_.size(); ++i) {
        if (!mentions_fact(task.goal, variables_[i].fact)) continue;
        uncovered_.push_back(i);
        std::swap(uncovered_.back(), uncovered_[random_.below(uncovered_.size())]);
    }
}

/// The most combinations that the next table may have. It leaves half of the memory to later ones.
std::size_t SumBuilder::room() const {
    constexpr std::size_t largest_extra = 256;
    const std::size_t largest = mopping_up_ ? std::min(recipe_.largest_table, largest_extra) : recipe_.largest_table;
    return std::min(largest, (recipe_.bytes - sum_.bytes()) / 2 / sizeof(Distance));
}

double SumBuilder::combinations() const {
    double product = 1;
    for (const std::size_t chosen : chosen_) product *= variables_[chosen].size;
    return product;
}

Effort SumBuilder::seed_pattern() {
    solved_ = {};
    if (uncovered_.empty() && !std::exchange(mopping_up_, true)) uncovered_.swap(passengers_);
    if (uncovered_.empty()) {
        phase_ = Phase::finished;
        return 0;
    }
    // If everything fits, the table is exact and there is nothing to choose.
    chosen_.resize(variables_.size());
    std::iota(chosen_.begin(), chosen_.end(), 0);
    const bool exact = !std::exchange(tried_everything_, true) && combinations() <= static_cast<double>(room());
    if (!exact) {
        chosen_ = {uncovered_.back()};
        uncovered_.pop_back();
    }
    return combinations() <= static_cast<double>(room()) ? start_trial(true) : 0;
}

Effort SumBuilder::start_trial(bool may_grow) {
    std::vector<Variable> variables;
    writes_pattern_.assign(words_for(spent_.size()), 0);
    for (const std::size_t chosen : chosen_) {
        variables.push_back(variables_[chosen]);
        for (const Writer& writer : planning_->writers(variables.back().fact))
            set_bit(writes_pattern_, writer.action.index());
    }
    may_grow_ = may_grow && chosen_.size() < variables_.size() && 2 * combinations() <= static_cast<double>(room());
    const auto is_free = [this](ActionId action) {
        const Price price{scale_, spent_[action.index()]};
        return has_bit(writes_pattern_, action.index()) &&
               price.units((*planning_)[action].fixed_cost.value_or(dead_end)) == 0;
    };
    stretch_ = may_grow_ && std::ranges::any_of(recipe_.actions, is_free) ? 3 : 0;
    trial_ = Abstraction(Pattern(std::move(variables)));
    trial_effort_ = 0;
    cursor_ = 0;
    phase_ = Phase::project;
    return 2000 + 4 * recipe_.actions.size() + projector_.begin(trial_, task_->goal);
}

Effort SumBuilder::project() {
    Effort effort = 0;
    for (; cursor_ < recipe_.actions.size() && effort < step_effort && !projector_.overflowed(); ++cursor_) {
        const ActionId action = recipe_.actions[cursor_];
        if (!has_bit(writes_pattern_, action.index())) continue;
        effort += projector_.project(trial_, action, (*planning_)[action], {scale_, spent_[action.index()], stretch_});
    }
    if (projector_.overflowed()) {
        effort += close_pattern();
    } else if (cursor_ == recipe_.actions.size()) {
        phase_ = Phase::sweep;
    }
    return effort;
}

Effort SumBuilder::sweep() {
    // A long counter needs a sweep for each of its steps, which a large table cannot afford.
    const Effort patience = 5'000'000 + 100 * recipe_.largest_table;
    Effort effort = trial_.sweep();
    trial_effort_ += effort;
    if (trial_.solved()) {
        solved_ = std::move(trial_);
        solved_choice_ = chosen_.size();
        stretched_ = stretch_ > 0;
        votes_.assign(planning_->domain().fields.size(), 0);
        cursor_ = 0;
        phase_ = Phase::walk;
        if (!may_grow_) effort += close_pattern();
    } else if (trial_effort_ > patience) {
        effort += close_pattern();
    }
    return effort;
}

Effort SumBuilder::walk() {
    const Effort effort = vote_for_flaws(*planning_, task_->goal, solved_, recipe_.samples[cursor_], random_, votes_);
    if (++cursor_ < recipe_.samples.size()) return effort;
    return effort + (grow_pattern() ? start_trial(true) : close_pattern());
}

/// Grows several times over in each round, so that all the earlier rounds cost less than the last.
bool SumBuilder::grow_pattern() {
    const auto limit = static_cast<double>(room());
    const double before = combinations();
    const double aim = before * 16 > limit ? limit : before * 4;
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
        const bool wanted = (recipe_.any_start && !mopping_up_) || votes_[variables_[i].fact.index()] > 0;
        const bool barred = mopping_up_ && mentions_fact(task_->goal, variables_[i].fact);
        if (wanted && !barred && std::ranges::find(chosen_, i) == chosen_.end()) candidates.push_back(i);
    }
    std::ranges::stable_sort(candidates, std::greater(),
                             [this](std::size_t i) { return votes_[variables_[i].fact.index()]; });
    double size = before;
    for (const std::size_t candidate : candidates) {
        const bool voted = votes_[variables_[candidate].fact.index()] > 0;
        if (size >= aim || (!voted && size > before && aim < limit)) break;
        if (size * variables_[candidate].size > limit) continue;
        size *= variables_[candidate].size;
        chosen_.push_back(candidate);
    }
    return size > before;
}

Effort SumBuilder::close_pattern() {
    if (std::exchange(stretched_, false)) {
        solved_ = {};
        chosen_.resize(solved_choice_);
        return start_trial(false);
    }
    trial_ = {};
    const bool exact = solved_.pattern.axes().size() == variables_.size();
    std::erase_if(uncovered_, [&](std::size_t i) {
        if (mopping_up_ || !solved_.pattern.axis_of(variables_[i].fact)) return false;
        if (!exact) passengers_.push_back(i);
        return true;
    });
    needed_.assign(spent_.size(), 0);
    // The last table need not work out what it leaves over.
    cursor_ = uncovered_.empty() && passengers_.empty() ? solved_.transitions.size() : 0;
    phase_ = solved_.solved() ? Phase::saturate : Phase::seed;
    return spent_.size();
}

Effort SumBuilder::saturate() {
    Effort effort = 0;
    for (; cursor_ < solved_.transitions.size(); ++cursor_) {
        if (effort >= step_effort) return effort;
        effort += solved_.saturate(solved_.transitions[cursor_], needed_);
    }
    phase_ = Phase::seed;
    const auto guides = [this](const State& sample) {
        return solved_.distance(solved_.pattern.index_of(sample.words().data())) > 0;
    };
    if ((mopping_up_ || !recipe_.any_start) && std::ranges::none_of(recipe_.samples, guides)) return effort;
    Table table = solved_.take_table();
    if (sum_.bytes() + table.bytes() > recipe_.bytes) return effort;
    sum_.tables.push_back(std::move(table));
    for (std::size_t i = 0; i < spent_.size(); ++i)
        spent_[i] = std::min(static_cast<Distance>(spent_[i] + needed_[i]), dearest_step);
    return effort + 4000 + spent_.size();
}

Effort SumBuilder::step() {
    switch (phase_) {
        case Phase::seed: return seed_pattern();
        case Phase::project: return project();
        case Phase::sweep: return sweep();
        case Phase::walk: return walk();
        case Phase::saturate: return saturate();
        case Phase::finished: break;
    }
    return 0;
}

}  // namespace ploy::detail
