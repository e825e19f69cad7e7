#include "counting/sequencer.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

bool is_place(const LinearTask& task, ThresholdId need) { return task.quantity_of(need).kind == Quantity::Kind::place; }

}  // namespace

void Sequencer::begin(const Problem& problem, const Walk& prefix, std::span<const Use> uses, double enough,
                      std::size_t patience) {
    walk_ = prefix;
    furthest_ = prefix;
    left_.clear();
    trips_.clear();
    free_.clear();
    for (const Use& use : uses | std::views::reverse) {
        const Column& column = problem.counts->columns[use.column];
        (column.action.valid() ? left_ : column.to ? trips_ : free_).push_back(use);
    }
    frames_.clear();
    saved_states_.clear();
    options_.clear();
    enough_ = enough;
    patience_ = patience;
    progress_ = furthest_progress_ = 0;
    furthest_frame_.reset();
    careful_ = running_ = reached_goal_ = finished_ = false;
    effort_ += 100 + 4 * prefix.steps().size();
}

double Sequencer::possible_uses(const LinearTask& task, ColumnId column, const Word* state) {
    effort_ += 8;
    for (const ThresholdId need : task.columns[column].needs) {
        effort_ += 4;
        if (task.deficit(need, state) > 0 && !is_place(task, need)) return 0;
    }
    double uses = infinity;
    for (const Change& change : task.columns[column].changes) {
        if (change.gain >= 0 || !change.own_need.valid()) continue;
        uses = std::min(uses, task.deficit(change.own_need, state) / change.gain + 1);
    }
    return uses;
}

bool Sequencer::opens_way(const LinearTask& task, const Word* after) {
    return std::ranges::any_of(left_, [&](const Use& use) {
        return use.count > 0 && !task.columns[use.column].connects && possible_uses(task, use.column, after) > 0 &&
               possible_uses(task, use.column, walk_.state().data()) == 0;
    });
}

bool Sequencer::wastes(const LinearTask& task, ColumnId column) const {
    return std::ranges::any_of(task.columns[column].changes, [&](const Change& change) {
        const Quantity& quantity = task.quantities[change.quantity];
        if (change.gain <= 0 || change.least == change.gain || quantity.kind != Quantity::Kind::sum) return false;
        return quantity.value(walk_.peeked()) - quantity.value(walk_.state().data()) < change.gain * (1 - 1e-9);
    });
}

std::optional<std::uint32_t> Sequencer::trip_to(const Problem& problem, ColumnId column) const {
    const Word from = problem.space.place_in(walk_.state().data());
    const Word to = problem.space.place_after(problem.counts->columns[column].action, from);
    for (std::uint32_t i = 0; i < trips_.size(); ++i) {
        const Column& trip = problem.counts->columns[trips_[i].column];
        if (trips_[i].count > 0 && trip.from == from && trip.to == to) return i;
    }
    return std::nullopt;
}

std::optional<Sequencer::Option> Sequencer::rate(Problem& problem, std::uint32_t use) {
    const LinearTask& task = *problem.counts;
    const auto [id, count] = left_[use];
    const Column& column = task.columns[id];
    const double possible = count > 0 ? possible_uses(task, id, walk_.state().data()) : 0;
    if (possible == 0) return std::nullopt;
    const bool whole = possible >= count;
    Option option{.rank = whole ? Rank::whole_run : Rank::part_run, .use = use};
    const Word here = problem.space.place_in(walk_.state().data());
    if (const Word there = problem.space.place_after(column.action, here); there != here) {
        option.distance = problem.space.distance(here, there);
        option.rank = trip_to(problem, id) ? Rank::onward : whole ? Rank::distant_whole_run : Rank::distant_part_run;
        effort_ += 15 + 2 * trips_.size();
    }
    const auto is_inexact = [](const Change& change) { return change.gain > 0 && change.least < change.gain; };
    if (!column.connects && std::ranges::none_of(column.changes, is_inexact)) return option;
    if (!walk_.peek(problem.space, column.action)) return std::nullopt;
    if (column.connects) {
        option.rank = opens_way(task, walk_.peeked()) ? std::max(option.rank, Rank::onward) : Rank::aimless;
    } else if (wastes(task, id)) {
        option.rank = Rank::wasteful;
    }
    return option;
}

bool Sequencer::is_harmless(const LinearTask& task, const Use& use) const {
    const Column& column = task.columns[use.column];
    return std::ranges::all_of(column.changes, [&](const Change& change) {
        const Outlook& outlook = outlook_[change.quantity];
        const Quantity& quantity = task.quantities[change.quantity];
        if (change.least >= 0) return change.least == change.gain || quantity.is_flag();
        if (quantity.goal.valid() && change.least < change.gain) return false;
        return !outlook.need.valid() || task.thresholds[outlook.need].deficit(quantity.value(walk_.state().data()) +
                                                                              outlook.worst - change.least) <= 0;
    });
}

void Sequencer::list_options(Problem& problem) {
    const auto first = static_cast<std::ptrdiff_t>(options_.size());
    for (std::uint32_t use = 0; use < left_.size(); ++use) {
        const std::optional<Option> option = rate(problem, use);
        if (!option) continue;
        // Nothing is better than this, or in a careful search worth trying in its place.
        if (option->rank == Rank::whole_run && (!careful_ || is_harmless(*problem.counts, left_[use]))) {
            options_.resize(static_cast<std::size_t>(first));
            options_.push_back(*option);
            return;
        }
        options_.push_back(*option);
        if (careful_ && left_[use].count > 1) options_.push_back({true, option->rank, option->distance, use});
    }
    std::sort(options_.begin() + first, options_.end());
}

bool Sequencer::is_promising(const Problem& problem) {
    const LinearTask& task = *problem.counts;
    const Word* const state = walk_.state().data();
    double cost = walk_.cost();
    Word hash = NodeStore::mix(0, walk_.state());
    remaining_.assign(free_.begin(), free_.end());
    outlook_.assign(task.quantities.size(), {});
    for (const Use& use : left_ | std::views::reverse) {
        hash = NodeStore::mix(hash, std::array{static_cast<Word>(use.count)});
        if (use.count == 0) continue;
        remaining_.push_back(use);
        cost += use.count * problem.counts.costs()[use.column];
        for (const Change& change : task.columns[use.column].changes) {
            outlook_[change.quantity].net += change.gain * use.count;
            outlook_[change.quantity].worst += std::min(change.least, 0.0) * use.count;
        }
        for (const ThresholdId need : task.columns[use.column].needs) {
            ThresholdId& highest = outlook_[task.thresholds[need].quantity].need;
            if (!highest.valid() || highest < need) highest = need;
        }
    }
    effort_ += 60 + outlook_.size() + 40 * remaining_.size();
    if (reached_goal_ && cost >= problem.best.cutoff()) return false;
    const auto [index, is_new] = seen_.intern<1>(&hash);
    if (!is_new && seen_[index].cost <= walk_.cost()) return false;
    seen_[index].cost = walk_.cost();

    for (const QuantityId id : outlook_.ids()) {
        const Quantity& quantity = task.quantities[id];
        if (quantity.kind != Quantity::Kind::sum || !(outlook_[id].worst < 0 || quantity.goal.valid())) continue;
        const double last = quantity.value(state) + outlook_[id].net + 1e-9 * std::abs(outlook_[id].net);
        if (quantity.goal.valid() && task.thresholds[quantity.goal].deficit(last) > 0) return false;
        if (shortfall(std::min(quantity.floor, quantity.value(state)), last) > 0) return false;
    }
    const auto deficit = [&](ThresholdId need) { return is_place(task, need) ? 0 : task.deficit(need, state); };
    effort_ += 2 * supply_.find(task, remaining_, deficit);
    return std::ranges::none_of(supply_.stuck(),
                                [&](const Use& use) { return task.columns[use.column].action.valid(); }) &&
           std::ranges::all_of(task.goal, [&](ThresholdId need) { return supply_.covers(task, need, deficit(need)); });
}

void Sequencer::open_frame(Problem& problem) {
    const auto first = static_cast<std::uint32_t>(options_.size());
    frames_.push_back({walk_.steps().size(), walk_.cost(), progress_, first, first});
    saved_states_.insert(saved_states_.end(), walk_.state().begin(), walk_.state().end());
    effort_ += 40;
    if (progress_ > furthest_progress_) {
        furthest_progress_ = progress_;
        furthest_frame_ = frames_.size() - 1;
    }
    if (problem.space.is_goal(walk_.state().data())) {
        reached_goal_ = true;
        if (walk_.cost() < problem.best.cutoff()) problem.best.take(walk_.steps());
        effort_ += 2 * walk_.steps().size();
        finished_ = walk_.cost() * (1 - cost_precision) <= enough_;
    } else if (!careful_ || is_promising(problem)) {
        list_options(problem);
    }
}

void Sequencer::close_frame() {
    const std::size_t words = walk_.state().size();
    const Frame& frame = frames_.back();
    if (furthest_frame_ == frames_.size() - 1 && !reached_goal_) {
        furthest_ = walk_;
        furthest_.rewind(frame.length, frame.cost, &saved_states_[saved_states_.size() - words]);
        effort_ += 2 * frame.length;
    }
    if (furthest_frame_ == frames_.size() - 1) furthest_frame_.reset();
    options_.resize(frame.first_option);
    saved_states_.resize(saved_states_.size() - words);
    frames_.pop_back();
}

void Sequencer::start_run(const Problem& problem) {
    Frame& frame = frames_.back();
    const Option& option = options_[frame.next_option++];
    frame.use = option.use;
    frame.trip = trip_to(problem, left_[frame.use].column);
    frame.taken = 0;
    if (frame.trip) --trips_[*frame.trip].count;
    single_ = option.single;
    running_ = true;
}

bool Sequencer::extend_run(Problem& problem) {
    constexpr int most_at_once = 64;
    Frame& frame = frames_.back();
    Use& use = left_[frame.use];
    const Column& column = problem.counts->columns[use.column];
    for (int i = 0; i < most_at_once; ++i) {
        if (use.count == 0 || (frame.taken > 0 && (single_ || column.connects))) return true;
        if (walk_.steps().size() >= problem.most_steps) return true;
        const std::optional<Step> step = walk_.peek(problem.space, column.action);
        if (!step || std::equal(walk_.state().begin(), walk_.state().end(), walk_.peeked())) return true;
        if (frame.taken > 0 && wastes(*problem.counts, use.column)) return true;
        walk_.commit(*step);
        ++frame.taken;
        --use.count;
        progress_ += column.connects ? 0 : 1;
    }
    return false;
}

void Sequencer::undo_run(const Problem& problem) {
    const Frame& frame = frames_.back();
    left_[frame.use].count += frame.taken;
    if (frame.trip) ++trips_[*frame.trip].count;
    progress_ = frame.progress;
    walk_.rewind(frame.length, frame.cost, &saved_states_[saved_states_.size() - problem.space.words()]);
}

void Sequencer::end_run(Problem& problem) {
    running_ = false;
    if (frames_.back().taken > 0) {
        open_frame(problem);
    } else {
        undo_run(problem);
    }
}

bool Sequencer::advance(Problem& problem) {
    if (running_) {
        if (extend_run(problem)) end_run(problem);
    } else if (frames_.empty()) {
        open_frame(problem);
    } else if (frames_.back().next_option < options_.size() && (!careful_ || patience_ > 0)) {
        if (careful_) --patience_;
        start_run(problem);
        if (extend_run(problem)) end_run(problem);
    } else {
        // The first pass never tries a second way, so it goes back to the start.
        for (bool more = true; more; more = !frames_.empty() && (!careful_ || patience_ == 0)) {
            close_frame();
            if (!frames_.empty()) undo_run(problem);
            effort_ += 15;
        }
        if (frames_.empty()) {
            finished_ = std::exchange(careful_, true) || patience_ == 0;
            seen_.clear(1);
        }
    }
    return finished_;
}

}  // namespace ploy::detail
