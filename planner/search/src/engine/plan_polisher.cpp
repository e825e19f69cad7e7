#include "engine/plan_polisher.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

std::size_t count_runs(std::span<const Step> steps) {
    std::size_t runs = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) runs += i == 0 || steps[i].action != steps[i - 1].action ? 1 : 0;
    return runs;
}

}  // namespace

void PlanPolisher::list_runs(const Problem& problem) {
    version_ = problem.best.version;
    runs_.clear();
    for (const Step& step : problem.best.steps) {
        if (runs_.empty() || runs_.back().action != step.action) runs_.push_back({step.action});
        ++runs_.back().count;
    }
}

bool PlanPolisher::is_scattered(const Problem& problem) {
    list_runs(problem);
    std::ranges::sort(runs_, {}, &Run::action);
    return std::ranges::adjacent_find(runs_, {}, &Run::action) != runs_.end();
}

void PlanPolisher::begin(Problem& problem, Edit first, Edit last) {
    list_runs(problem);
    edit_ = runs_.empty() ? Edit::none : first;
    last_edit_ = last;
    run_ = destination_ = 0;
    walking_.reset();
}

bool PlanPolisher::relocate(const Problem& problem) {
    const auto place_of_run = [&](std::size_t run) { return problem.space.place_after(runs_[run].action, 0); };
    const Word place = place_of_run(run_);
    const bool starts_visit = run_ == 0 || place_of_run(run_ - 1) != place;
    std::size_t end = run_ + 1;
    while (place != 0 && starts_visit && end < runs_.size() && place_of_run(end) == place) ++end;
    if (destination_ >= run_ && destination_ <= end) return false;
    const auto at = [this](std::size_t run) { return trial_.begin() + static_cast<std::ptrdiff_t>(run); };
    if (destination_ < run_) {
        std::rotate(at(destination_), at(run_), at(end));
    } else {
        std::rotate(at(run_), at(end), at(destination_));
    }
    return true;
}

bool PlanPolisher::make_trial(const Problem& problem) {
    trial_ = runs_;
    const auto own = trial_.begin() + static_cast<std::ptrdiff_t>(run_);
    const ActionId action = own->action;
    const auto earlier = std::ranges::find(std::make_reverse_iterator(own), trial_.rend(), action, &Run::action);
    const bool is_first = earlier == trial_.rend();
    switch (edit_) {
        case Edit::drop: --own->count; return true;
        case Edit::gather: {
            if (!is_first || std::ranges::count(trial_, action, &Run::action) < 3) return false;
            for (Run& later : std::span(own + 1, trial_.end())) {
                if (later.action == action) own->count += std::exchange(later.count, 0);
            }
            return true;
        }
        case Edit::join_earlier:
            if (!is_first) earlier->count += std::exchange(own->count, 0);
            return !is_first;
        case Edit::join_later:
            if (!is_first) own->count += std::exchange(earlier->count, 0);
            return !is_first;
        default: return relocate(problem);
    }
}

void PlanPolisher::next_edit() {
    if (edit_ == Edit::relocate && ++destination_ <= runs_.size()) return;
    destination_ = 0;
    if (++run_ < runs_.size()) return;
    run_ = 0;
    edit_ = edit_ == last_edit_ ? Edit::none : static_cast<Edit>(static_cast<int>(edit_) + 1);
}

void PlanPolisher::judge(Problem& problem) {
    const Incumbent& best = problem.best;
    const auto size_of = [](std::span<const Step> steps) { return std::pair(steps.size(), count_runs(steps)); };
    const bool is_as_cheap = walk_.cost() <= best.cost * (1 + 1e-14);
    if (walk_.cost() >= best.cutoff() && !(is_as_cheap && size_of(walk_.steps()) < size_of(best.steps)))
        return next_edit();
    problem.best.take(walk_.steps());
    list_runs(problem);
    destination_ = 0;
    if (runs_.empty()) edit_ = Edit::none;
    if (!runs_.empty() && run_ >= runs_.size()) run_ = runs_.size() - 1;
}

Effort PlanPolisher::advance(Problem& problem) {
    if (!walking_) {
        if (make_trial(problem)) {
            walk_.restart(problem.space);
            walking_ = 0;
        } else {
            next_edit();
        }
        return 30 + 2 * runs_.size();
    }
    constexpr int most_at_once = 128;
    for (int i = 0; i < most_at_once && walking_; ++i) {
        // An agent stops as soon as its goal is met.
        if (problem.space.is_goal(walk_.state().data())) {
            walking_.reset();
            judge(problem);
            continue;
        }
        Run* const run = *walking_ < trial_.size() ? &trial_[*walking_] : nullptr;
        if (run && run->count == 0) {
            ++*walking_;
        } else if (run && walk_.take(problem.space, run->action)) {
            --run->count;
        } else if (run && edit_ == Edit::drop) {
            run->count = 0;
        } else {
            walking_.reset();
            next_edit();
        }
    }
    return 30;
}

}  // namespace ploy::detail
