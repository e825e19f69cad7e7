#include "heuristics/abstraction.hpp"

namespace ploy::detail {
namespace {

class FlawFinder {
public:
    FlawFinder(const SearchData& search_data, const Abstraction& abstraction, StateView start, std::span<double> votes)
        : search_data_(search_data),
          abstraction_(abstraction),
          votes_(votes),
          state_(start.begin(), start.end()),
          entry_(abstraction.pattern.index_of(start.data())) {}

    Effort follow(const Condition& goal, TieBreaker& random) {
        constexpr std::size_t longest_path = 100;
        if (abstraction_.distance(entry_) == unreachable) return 100;
        while (abstraction_.distance(entry_) > 0 && visited_.size() < longest_path) {
            visited_.push_back(entry_);
            const Transition* next = choose(random);
            if (!next) break;
            take(*next);
        }
        // Unmet facts of the goal count for less than flaws in the steps.
        weight_ *= 0.5;
        vote_against(goal);
        return (visited_.size() + 1) * (300 + 2 * abstraction_.transitions.size());
    }

private:
    [[nodiscard]] std::size_t unmet(const Condition& condition) const {
        return std::ranges::count_if(condition.tests,
                                     [this](const FactTest& test) { return !test.passes(state_.data()); }) +
               std::ranges::count_if(condition.guards,
                                     [this](const Expression& guard) { return !guard.holds(state_); });
    }

    /// Of the transitions on a cheapest path, one with the fewest conditions unmet in the real state.
    const Transition* choose(TieBreaker& random) const {
        const Pattern& pattern = abstraction_.pattern;
        const Word signature = pattern.signature_of(entry_ / pattern.block_size());
        const std::size_t lane = entry_ % pattern.block_size();
        const Transition* best = nullptr;
        std::size_t best_rank = SIZE_MAX;
        std::size_t ties = 0;
        const int remaining = abstraction_.distance(entry_);
        for (const Transition& transition : abstraction_.transitions) {
            if ((signature & transition.signature_mask) != transition.signature) continue;
            const int cost = transition.cost + abstraction_.lane_costs[transition.lanes + lane];
            const std::size_t next = entry_ + transition.entry_change;
            if (cost >= unreachable || cost + abstraction_.distance(next) != remaining) continue;
            if (cost == 0 && std::ranges::find(visited_, next) != visited_.end()) continue;
            const std::size_t rank = unmet(search_data_[transition.action].condition);
            if (rank < best_rank) ties = 0;
            if (rank > best_rank || random.below(++ties) != 0) continue;
            best = &transition;
            best_rank = rank;
        }
        return best;
    }

    void vote(FactId fact, double share = 1) {
        if (abstraction_.pattern.axis_of(fact)) return;
        votes_[fact.index()] += weight_ * share;
        flawed_ = true;
    }

    void vote(const Expression& expression, double share = 1) {
        for (const FactId fact : expression.reads()) vote(fact, share);
    }

    void vote_against(const Condition& condition) {
        for (const FactTest& test : condition.tests) {
            if (!test.passes(state_.data())) vote(test.fact);
        }
        for (const Expression& guard : condition.guards) {
            if (!guard.holds(state_)) vote(guard);
        }
    }

    /// Takes the step whether or not it applies, so that one path shows several flaws.
    void take(const Transition& transition) {
        // A wrong cost misleads less than a wrong step, and later flaws may be only the result of earlier ones.
        constexpr double cost_share = 0.3;
        constexpr double fading = 0.8;
        const DomainData& domain = search_data_.domain();
        const Operator& op = search_data_[transition.action];
        vote_against(op.condition);
        if (!op.fixed_cost) vote(*op.cost, cost_share);
        after_ = state_;
        for (const auto& [fact, code] : op.constants) domain.fields[fact.index()].write_code(after_.data(), code);
        for (const ComputedEffect& update : op.updates) {
            const double value = update.value->evaluate(state_);
            const Interval range = domain.ranges[update.fact.index()];
            const bool fits = value >= range.low && value <= range.high;
            if (fits) domain.fields[update.fact.index()].write(after_.data(), value);
            if (fits ? abstraction_.pattern.axis_of(update.fact) != nullptr : update.risk == EffectRisk::may_fail)
                vote(*update.value);
        }
        state_.swap(after_);
        entry_ += transition.entry_change;
        if (std::exchange(flawed_, false)) weight_ *= fading;
    }

    const SearchData& search_data_;
    const Abstraction& abstraction_;
    std::span<double> votes_;
    std::vector<Word> state_;
    std::vector<Word> after_;
    std::size_t entry_;
    std::vector<std::size_t> visited_;
    double weight_ = 1;
    bool flawed_ = false;
};

}  // namespace

Effort vote_for_flaws(const SearchData& search_data, const Condition& goal, const Abstraction& abstraction,
                      StateView start, TieBreaker& random, std::span<double> votes) {
    return FlawFinder(search_data, abstraction, start, votes).follow(goal, random);
}

}  // namespace ploy::detail
