#include "estimate/guide.hpp"

#include <cstdio>
#include <cstdlib>

#include "estimate/relaxation.hpp"

namespace ploy::detail {
namespace {

double knob(const char* name, double fallback) {
    const char* value = std::getenv(name);
    return value ? std::atof(value) : fallback;
}

constexpr Effort bare_successor_effort = 40;
constexpr Effort lookup_effort = 8;
/// Entries in the largest table of each round.
constexpr std::array<std::size_t, 6> round_sizes{1U << 10U, 1U << 13U, 1U << 16U, 1U << 18U, 1U << 20U, 1U << 22U};

}  // namespace

void Guide::reset(const Planning& planning, const Task& task, const TableSum* shared) {
    planning_ = &planning;
    task_ = &task;
    shared_ = shared;
    if (reachable_) {
        own_.clear();
        reachable_.reset();
        builder_.reset();
    }
    searched_ = 0;
    // Small tables of its own would add nothing to the Domain's.
    round_ = shared ? 2 : 0;
    next_round_ = (shared ? 4'000'000 : 100'000) + 1000 * task.actions.size();
    successor_effort_ = bare_successor_effort;
    version_ = 0;
    hopeless_ = false;
}

bool Guide::hopeless(StateView start, std::span<const Word> usable) {
    if (reachable_) return hopeless_;
    SumRecipe recipe{.actions = task_->actions};
    std::erase_if(recipe.actions, [usable](ActionId action) { return !has_bit(usable, action.index()); });
    const Relaxation relaxation(*planning_, start.data(), recipe.actions);
    std::erase_if(recipe.actions, [&relaxation](ActionId action) { return !relaxation.may_apply(action); });
    recipe.ranges = relaxation.ranges();
    reachable_ = std::make_shared<const SumRecipe>(std::move(recipe));
    hopeless_ = !relaxation.may_hold(task_->goal);
    return hopeless_;
}

void Guide::begin_round(StateView start) {
    SumRecipe recipe = *reachable_;
    recipe.samples.assign(static_cast<std::size_t>(knob("WALKS", 2)), State(start));
    recipe.largest_table = round_sizes[round_];
    recipe.bytes = 100'000 + 8 * recipe.largest_table * sizeof(Distance);
    recipe.seed = round_ + static_cast<std::size_t>(knob("SEED", 0)) * 100;
    builder_.emplace(*planning_, *task_, std::move(recipe));
    round_effort_ = 0;
}

void Guide::end_round(StateView start) {
    auto sum = std::make_shared<const TableSum>(builder_->take());
    builder_.reset();
    if (knob("TRACE", 0) > 0)
        std::fprintf(stderr, "round %zu: h %g (was %g) tables %zu bytes %zu effort %.2f ms searched %.2f ms\n", round_,
                     sum->estimate(start.data()), estimate(start.data()), sum->tables.size(), sum->bytes(),
                     static_cast<double>(round_effort_) / 1e6, static_cast<double>(searched_) / 1e6);
    hopeless_ = sum->estimate(start.data()) == dead_end;
    successor_effort_ += lookup_effort * sum->tables.size();
    own_.push_back(std::move(sum));
    ++version_;
    next_round_ = ++round_ < round_sizes.size()
                      ? searched_ + static_cast<Effort>(knob("WAIT", 2) * static_cast<double>(round_effort_))
                      : std::numeric_limits<Effort>::max();
}

Effort Guide::improve(StateView start, std::span<const Word> usable) {
    const Effort survey = 300 * task_->actions.size();
    if (!reachable_) {
        (void)hopeless(start, usable);
        return survey;
    }
    if (!builder_) {
        begin_round(start);
        return survey;
    }
    const Effort effort = builder_->step();
    round_effort_ += effort;
    if (builder_->finished()) end_round(start);
    return effort;
}

}  // namespace ploy::detail
