#include "heuristics/heuristic.hpp"

#include "heuristics/relaxation.hpp"

namespace ploy::detail {
namespace {

/// Entries in the largest table of a round.
constexpr std::size_t first_size = std::size_t{1} << 10U;
constexpr std::size_t first_size_beside_shared = std::size_t{1} << 16U;
constexpr std::size_t last_size = std::size_t{1} << 22U;
constexpr std::size_t growth = 8;
constexpr std::array<std::size_t, 3> small_sizes{128, 512, 2048};
/// Between rounds the search runs for this many times the last round's effort, which is about what the next will cost.
constexpr Effort search_to_build_ratio = 4;
constexpr std::uint8_t most_sums = 100;
constexpr std::size_t most_own_bytes = std::size_t{64} << 20U;

/// States from the newer half of the search, which is where better estimates save work.
std::vector<const Word*> probe_states(const NodeStore& nodes, std::size_t count, std::uint64_t seed) {
    TieBreaker random(seed);
    std::vector<const Word*> probes;
    for (std::size_t tries = 0; tries < 8 * count && probes.size() < count; ++tries) {
        const auto index = static_cast<NodeIndex>(nodes.size() - 1 - random.below((nodes.size() + 1) / 2));
        if (nodes[index].estimate != dead_end) probes.push_back(nodes.state(index));
    }
    return probes;
}

}  // namespace

void Heuristic::reset(const SearchData& search_data, const Task& task, const PdbSum* shared, std::size_t most_bytes) {
    most_bytes_ = most_bytes;
    search_data_ = &search_data;
    task_ = &task;
    shared_ = shared;
    if (reachable_) {
        own_.clear();
        reachable_.reset();
        builder_.reset();
    }
    searched_ = 0;
    // Small tables of its own would add nothing to the Domain's.
    largest_table_ = shared ? first_size_beside_shared : first_size;
    sums_built_ = 0;
    small_tries_ = 0;
    round_helped_ = false;
    round_effort_ = 0;
    idle_rounds_ = 0;
    next_round_ = (shared ? 4'000'000 : 100'000) + 1000 * task.actions.size();
    measure_own();
    version_ = 0;
    no_plan_exists_ = false;
}

bool Heuristic::no_plan_exists(StateView start, std::span<const Word> usable) {
    if (reachable_) return no_plan_exists_;
    PdbSumOptions options{.actions = task_->actions};
    std::erase_if(options.actions, [usable](ActionId action) { return !has_bit(usable, action.index()); });
    const Relaxation relaxation(*search_data_, start.data(), options.actions);
    std::erase_if(options.actions, [&relaxation](ActionId action) { return !relaxation.may_apply(action); });
    options.ranges = relaxation.ranges();
    reachable_ = std::make_shared<const PdbSumOptions>(std::move(options));
    no_plan_exists_ = !relaxation.may_hold(task_->goal);
    return no_plan_exists_;
}

void Heuristic::begin_sum(StateView start, const NodeStore& nodes) {
    PdbSumOptions options = *reachable_;
    const bool small = small_tries_ > 0;
    options.seed = sums_built_;
    options.samples.emplace_back(start);
    for (const Word* state : probe_states(nodes, small ? 1 : 3, options.seed)) {
        options.samples.emplace_back(StateView(state, start.size()));
    }
    options.largest_table = small ? small_sizes[sums_built_ % small_sizes.size()] : largest_table_;
    options.bytes = 200'000 + 8 * options.largest_table * sizeof(Distance);
    options.scratch_bytes = scratch_bytes();
    builder_.emplace(*search_data_, *task_, std::move(options));
}

bool Heuristic::keep_useful(std::span<const Word* const> probes) {
    // A sum costs time at every node, so it must beat all the others on a fair share of them.
    const std::size_t enough_wins = probes.size() / 12 + 1;
    const PdbSum* const newest = own_.front().get();
    for (std::size_t i = 0; i < own_.size();) {
        auto sum = std::move(own_[i]);
        own_.erase(own_.begin() + static_cast<std::ptrdiff_t>(i));
        const auto wins = [&](const Word* state) { return sum->estimate(state) > estimate(state); };
        if (static_cast<std::size_t>(std::ranges::count_if(probes, wins)) < enough_wins) continue;
        own_.insert(own_.begin() + static_cast<std::ptrdiff_t>(i++), std::move(sum));
    }
    return !own_.empty() && own_.front().get() == newest;
}

void Heuristic::end_sum(StateView start, const NodeStore& nodes) {
    constexpr std::size_t probe_count = 96;
    // The newest goes first, so that it is the one dropped if it only equals an older, smaller sum.
    own_.insert(own_.begin(), std::make_shared<const PdbSum>(builder_->take()));
    builder_.reset();
    no_plan_exists_ = own_.front()->estimate(start.data()) == dead_end;
    const bool order_matters = own_.front()->table_count() > 1;
    const bool helped = keep_useful(probe_states(nodes, probe_count, ++sums_built_ + 1000));
    measure_own();
    round_helped_ = round_helped_ || helped;
    if (small_tries_ == 0) {
        // How costs are shared out depends on the order of the tables, so other orders are worth a try.
        small_tries_ = order_matters && largest_table_ > first_size ? 2 : 0;
    } else if (!helped) {
        --small_tries_;
    }
    if (small_tries_ == 0 || sums_built_ == most_sums || round_effort_ > search_to_build_ratio * searched_) end_round();
}

void Heuristic::measure_own() {
    own_bytes_ = 0;
    own_effort_ = 0;
    for (const auto& sum : own_) {
        own_bytes_ += sum->bytes();
        own_effort_ += sum->effort();
    }
    estimate_effort_ = own_effort_ + (shared_ ? shared_->effort() : 0);
}

void Heuristic::end_round() {
    small_tries_ = 0;
    if (round_helped_) ++version_;
    idle_rounds_ = std::exchange(round_helped_, false) ? 0 : idle_rounds_ + 1;
    // At most half of the memory goes to the tables of one round.
    largest_table_ = std::min({largest_table_ * growth, last_size, std::bit_floor(most_bytes_ / 32)});
    const auto wait = search_to_build_ratio * std::exchange(round_effort_, 0) << std::min<int>(idle_rounds_, 8);
    const bool is_full = own_bytes_ > most_own_bytes || own_bytes_ + builder_bytes() > most_bytes_;
    next_round_ = sums_built_ == most_sums || is_full ? std::numeric_limits<Effort>::max() : searched_ + wait;
}

Effort Heuristic::improve(StateView start, std::span<const Word> usable, const NodeStore& nodes) {
    const Effort setup_effort = 300 * task_->actions.size();
    if (!reachable_) {
        (void)no_plan_exists(start, usable);
        return setup_effort;
    }
    if (!builder_) {
        begin_sum(start, nodes);
        return setup_effort;
    }
    const Effort effort = builder_->step();
    round_effort_ += effort;
    if (builder_->finished()) end_sum(start, nodes);
    return effort;
}

}  // namespace ploy::detail
