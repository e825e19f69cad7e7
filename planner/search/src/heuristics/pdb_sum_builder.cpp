#include "heuristics/pdb_sum_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "heuristics/abstraction.hpp"

namespace ploy::detail {
namespace {

constexpr Effort step_effort = 20'000;

/// Units for each 1 of cost: as many as leave room for long plans, and such that costs come out whole if they can,
/// since an estimate that is exact breaks ties far better than one that is nearly so.
double choose_scale(const SearchData& search_data, const PdbSumOptions& options) {
    constexpr double most_units_for_mean = 160;
    std::vector<double> costs;
    bool varies = false;
    for (const ActionId action : options.actions) {
        const Operator& op = search_data[action];
        varies = varies || !op.fixed_cost;
        const double cost = op.fixed_cost ? *op.fixed_cost : op.cost->evaluate(options.samples.front());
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

PdbSumBuilder::PdbSumBuilder(const SearchData& search_data, const Task& task, PdbSumOptions options)
    : search_data_(&search_data),
      task_(&task),
      options_(std::move(options)),
      random_(options_.seed),
      variables_(make_variables(search_data, task, options_.actions)),
      projector_(search_data.domain(), options_.ranges, options_.scratch_bytes),
      scale_(choose_scale(search_data, options_)),
      spent_(search_data.domain().actions.size()) {
    sum_ = PdbSum(1 / scale_);
    std::erase_if(variables_, [this](const Variable& variable) {
        const Interval range = options_.ranges[variable.fact.index()];
        return variable.size < 2 || range.low == range.high;
    });
    for (std::size_t i = 0; i < variables_.size(); ++i) {
        if (!mentions_fact(task.goal, variables_[i].fact)) continue;
        uncovered_.push_back(i);
        std::swap(uncovered_.back(), uncovered_[random_.below(uncovered_.size())]);
    }
}

/// The most combinations that the next table may have. It leaves half of the memory to later ones.
std::size_t PdbSumBuilder::room() const {
    constexpr std::size_t largest_extra = 256;
    const std::size_t largest =
        covering_leftovers_ ? std::min(options_.largest_table, largest_extra) : options_.largest_table;
    return std::min(largest, (options_.bytes - sum_.bytes()) / 2 / sizeof(Distance));
}

double PdbSumBuilder::combinations() const {
    double product = 1;
    for (const std::size_t chosen : chosen_) product *= variables_[chosen].size;
    return product;
}

Effort PdbSumBuilder::seed_pattern() {
    solved_ = {};
    if (uncovered_.empty() && !std::exchange(covering_leftovers_, true)) uncovered_.swap(leftover_goals_);
    if (uncovered_.empty()) {
        phase_ = BuildPhase::finished;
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
    return combinations() <= static_cast<double>(room()) ? start_candidate(true) : 0;
}

Effort PdbSumBuilder::start_candidate(bool may_grow) {
    std::vector<Variable> variables;
    writes_pattern_.assign(words_for(spent_.size()), 0);
    for (const std::size_t chosen : chosen_) {
        variables.push_back(variables_[chosen]);
        for (const Writer& writer : search_data_->writers(variables.back().fact))
            set_bit(writes_pattern_, writer.action.index());
    }
    may_grow_ = may_grow && chosen_.size() < variables_.size() && 2 * combinations() <= static_cast<double>(room());
    const auto is_free = [this](ActionId action) {
        const CostScaling scaling{scale_, spent_[action.index()]};
        return has_bit(writes_pattern_, action.index()) &&
               scaling.units((*search_data_)[action].fixed_cost.value_or(dead_end)) == 0;
    };
    multiplier_ = may_grow_ && std::ranges::any_of(options_.actions, is_free) ? 3 : 0;
    candidate_ = Abstraction(Pattern(std::move(variables)));
    candidate_effort_ = 0;
    cursor_ = 0;
    phase_ = BuildPhase::project;
    return 2000 + 4 * options_.actions.size() + projector_.begin(candidate_, task_->goal);
}

Effort PdbSumBuilder::project() {
    Effort effort = 0;
    for (; cursor_ < options_.actions.size() && effort < step_effort && !projector_.overflowed(); ++cursor_) {
        const ActionId action = options_.actions[cursor_];
        if (!has_bit(writes_pattern_, action.index())) continue;
        effort += projector_.project(candidate_, action, (*search_data_)[action],
                                     {scale_, spent_[action.index()], multiplier_});
    }
    if (projector_.overflowed()) {
        effort += close_pattern();
    } else if (cursor_ == options_.actions.size()) {
        phase_ = BuildPhase::sweep;
    }
    return effort;
}

Effort PdbSumBuilder::sweep() {
    // A long counter needs a sweep for each of its steps, which a large table cannot afford.
    const Effort effort_limit = 5'000'000 + 100 * options_.largest_table;
    Effort effort = candidate_.sweep();
    candidate_effort_ += effort;
    if (candidate_.solved()) {
        solved_ = std::move(candidate_);
        solved_choice_ = chosen_.size();
        solved_is_inflated_ = multiplier_ > 0;
        votes_.assign(search_data_->domain().fields.size(), 0);
        cursor_ = 0;
        phase_ = BuildPhase::find_flaws;
        if (!may_grow_) effort += close_pattern();
    } else if (candidate_effort_ > effort_limit) {
        effort += close_pattern();
    }
    return effort;
}

Effort PdbSumBuilder::find_flaws() {
    const Effort effort =
        vote_for_flaws(*search_data_, task_->goal, solved_, options_.samples[cursor_], random_, votes_);
    if (++cursor_ < options_.samples.size()) return effort;
    return effort + (grow_pattern() ? start_candidate(true) : close_pattern());
}

/// Multiplies the table's size in each round, so that all the earlier rounds together cost less than the last.
bool PdbSumBuilder::grow_pattern() {
    const auto limit = static_cast<double>(room());
    const double before = combinations();
    const double wanted_size = before * 16 > limit ? limit : before * 4;
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
        const bool wanted = (options_.any_start && !covering_leftovers_) || votes_[variables_[i].fact.index()] > 0;
        const bool excluded = covering_leftovers_ && mentions_fact(task_->goal, variables_[i].fact);
        if (wanted && !excluded && std::ranges::find(chosen_, i) == chosen_.end()) candidates.push_back(i);
    }
    std::ranges::stable_sort(candidates, std::greater(),
                             [this](std::size_t i) { return votes_[variables_[i].fact.index()]; });
    double size = before;
    for (const std::size_t candidate : candidates) {
        const bool voted = votes_[variables_[candidate].fact.index()] > 0;
        if (size >= wanted_size || (!voted && size > before && wanted_size < limit)) break;
        if (size * variables_[candidate].size > limit) continue;
        size *= variables_[candidate].size;
        chosen_.push_back(candidate);
    }
    return size > before;
}

Effort PdbSumBuilder::close_pattern() {
    if (std::exchange(solved_is_inflated_, false)) {
        solved_ = {};
        chosen_.resize(solved_choice_);
        return start_candidate(false);
    }
    candidate_ = {};
    const bool exact = solved_.pattern.axes().size() == variables_.size();
    std::erase_if(uncovered_, [&](std::size_t i) {
        if (covering_leftovers_ || !solved_.pattern.axis_of(variables_[i].fact)) return false;
        if (!exact) leftover_goals_.push_back(i);
        return true;
    });
    needed_.assign(spent_.size(), 0);
    // The last table need not work out the costs that it leaves to others.
    cursor_ = uncovered_.empty() && leftover_goals_.empty() ? solved_.transitions.size() : 0;
    phase_ = solved_.solved() ? BuildPhase::saturate : BuildPhase::seed;
    return spent_.size();
}

Effort PdbSumBuilder::saturate() {
    Effort effort = 0;
    for (; cursor_ < solved_.transitions.size(); ++cursor_) {
        if (effort >= step_effort) return effort;
        effort += solved_.saturate(solved_.transitions[cursor_], needed_);
    }
    phase_ = BuildPhase::seed;
    const auto is_informative = [this](const State& sample) {
        return solved_.distance(solved_.pattern.index_of(sample.words().data())) > 0;
    };
    if ((covering_leftovers_ || !options_.any_start) && std::ranges::none_of(options_.samples, is_informative))
        return effort;
    if (!sum_.add(solved_.take_table(), options_.bytes)) return effort;
    for (std::size_t i = 0; i < spent_.size(); ++i)
        spent_[i] = std::min(static_cast<Distance>(spent_[i] + needed_[i]), max_step_cost);
    return effort + 4000 + spent_.size();
}

Effort PdbSumBuilder::step() {
    switch (phase_) {
        case BuildPhase::seed: return seed_pattern();
        case BuildPhase::project: return project();
        case BuildPhase::sweep: return sweep();
        case BuildPhase::find_flaws: return find_flaws();
        case BuildPhase::saturate: return saturate();
        case BuildPhase::finished: break;
    }
    return 0;
}

std::vector<State> sample_states(const SearchData& search_data, const Task& task) {
    constexpr std::size_t count = 48;
    constexpr double widest_draw = 64;
    const DomainData& domain = search_data.domain();
    TieBreaker random;
    std::vector<State> samples(count, domain.initial);
    for (std::size_t i = 1; i < count; ++i) {
        for (const FactId fact : task.facts) {
            if (fact.index() >= domain.facts.size() || random.below(2) == 0) continue;
            const Interval range = domain.ranges[fact.index()];
            const BitField& field = domain.fields[fact.index()];
            const double low = std::max(range.low, field.read(domain.initial.words().data()) - widest_draw);
            const double span = std::min(range.high - low, 2 * widest_draw);
            const auto offset = static_cast<double>(random.below(static_cast<std::size_t>(span) + 1));
            field.write(samples[i].words().data(), low + offset);
        }
    }
    return samples;
}

}  // namespace ploy::detail
