#include "engine/portfolio.hpp"

namespace ploy::detail {
namespace {

constexpr Effort retired = std::numeric_limits<Effort>::max();
constexpr Effort microsecond = 1000;
/// The pace of A*, which the others' are set against.
constexpr Effort usual_pace = 4;

}  // namespace

void Portfolio::begin(Problem& problem, const PdbSum* shared, Allowance allowance, bool only_a_star) {
    const Task& task = problem.space.task();
    shared_ = shared;
    allowance_ = allowance;
    first_node_ = problem.expanded;
    spent_ = 0;
    countable_ = task.has_counters || problem.space.travels();
    only_a_star_ = only_a_star;
    has_counts_ = a_star_counts_ = finished_ = false;
    // Each clock starts at the effort that the first method gets to itself.
    accounts_ = {};
    account(Method::polish).clock = retired;
    if (only_a_star) {
        account(Method::counts).clock = account(Method::greedy).clock = retired;
    } else if (task.mostly_counts) {
        account(Method::a_star).clock = 1000 * microsecond;
        account(Method::greedy).clock = 300 * microsecond;
    } else {
        account(Method::counts).clock = countable_ ? 40 * microsecond * usual_pace : retired;
        // Without numbers A* is mostly done soon, and the greedy search would first have to read every action.
        // It waits longest in an attempt that another will follow, which is for a quick proof.
        const Effort head_start =
            countable_ ? 300 : (allowance.ends_greedily ? 1000 : 20'000) + 5 * task.actions.size();
        account(Method::greedy).clock = head_start * microsecond * usual_pace;
    }
    if (account(Method::a_star).clock == 0) {
        account(Method::a_star).begun = true;
        a_star_.begin(problem, shared);
    }
}

Effort Portfolio::pace(const Problem& problem, Method method) {
    const bool has_plan = problem.best.has_plan();
    switch (method) {
        case Method::counts: {
            // Where it works at all, it mostly works soon.
            const Effort tiring = account(method).spent > 10'000 * microsecond ? 4 : 1;
            return tiring * (problem.space.task().mostly_counts ? 1 : has_plan ? 8 : 2);
        }
        case Method::greedy:
            if (countable_) return has_plan ? 64 : 4;
            return has_plan ? 128 : 16;
        case Method::polish: return has_plan && problem.space.task().mostly_counts ? 4 : 16;
        default: return usual_pace;
    }
}

void Portfolio::retire(Method method) { account(method).clock = retired; }

Effort Portfolio::run_a_star(Problem& problem) {
    if (!std::exchange(account(Method::a_star).begun, true)) a_star_.begin(problem, shared_);
    const bool is_hard = problem.space.task().mostly_counts || account(Method::a_star).spent > 200 * microsecond;
    if (!a_star_counts_ && countable_ && has_counts_ && is_hard && !problem.counts->too_large) {
        a_star_counts_ = true;
        a_star_.use_counts(problem);
    }
    // A cheap expansion takes little longer than choosing whose turn it is, so a turn has several.
    const Effort turn = only_a_star_ ? 0 : 2 * microsecond;
    const Effort effort = a_star_.advance(problem, turn, first_node_ + allowance_.nodes);
    const bool had_its_share = allowance_.ends_greedily && !only_a_star_ &&
                               (spent_ > allowance_.effort / 4 * 3 ||
                                problem.expanded - first_node_ > allowance_.nodes - allowance_.nodes / 8);
    if (a_star_.finished() || had_its_share) retire(Method::a_star);
    return effort;
}

Effort Portfolio::run(Problem& problem, Method method) {
    if (method == Method::a_star) return run_a_star(problem);
    Effort effort = 0;
    if (method == Method::polish) {
        if (polisher_.version() != problem.best.version || !std::exchange(account(method).begun, true)) {
            using enum PlanPolisher::Edit;
            polisher_.begin(problem, drop, problem.space.travels() ? relocate : drop);
        }
        if (!polisher_.finished()) effort = polisher_.advance(problem);
        if (polisher_.finished()) retire(method);
    } else if (!std::exchange(has_counts_, true)) {
        effort = problem.counts.reset(problem.space);
        task_bytes_ = problem.counts.bytes();
    } else if (problem.counts->too_large) {
        retire(method);
    } else if (!std::exchange(account(method).begun, true)) {
        method == Method::counts ? counts_.begin(problem) : greedy_.begin(problem);
    } else {
        effort = method == Method::counts ? counts_.advance(problem) : greedy_.advance(problem);
        if (method == Method::counts ? counts_.finished() : greedy_.finished()) retire(method);
    }
    return effort;
}

Effort Portfolio::advance(Problem& problem) {
    const auto next = std::ranges::min_element(accounts_, {}, &Account::clock);
    const bool is_spent = spent_ >= allowance_.effort || problem.expanded - first_node_ >= allowance_.nodes;
    if (next->clock == retired || is_spent) {
        if (!problem.best.has_plan() && !std::exchange(account(Method::a_star).begun, true))
            a_star_.begin(problem, shared_);
        if (!problem.best.has_plan() && a_star_.no_plan_exists(problem)) problem.best.prove(infinity);
        // A goal that is next on the open list takes no further expansion.
        if (account(Method::a_star).begun && !a_star_.finished()) a_star_.take_goal_if_next(problem);
        finished_ = true;
        return 0;
    }
    const auto method = static_cast<Method>(next - accounts_.begin());
    const Effort now = next->clock;
    const std::uint32_t version = problem.best.version;
    Effort effort = 10 + run(problem, method);
    effort += problem.space.take_effort();
    spent_ += effort;
    next->spent += effort;
    std::size_t& most_held = bytes_[static_cast<std::size_t>(method)];
    if (next->begun) most_held = std::max(most_held, bytes_of(method));
    if (next->clock != retired) next->clock += effort * pace(problem, method);
    // The integer programme's own proof is likely to come sooner than anything that edits could gain.
    if (problem.best.version != version && method != Method::polish && !only_a_star_) {
        account(Method::polish).clock = now + (method == Method::counts ? 300 * microsecond : 0);
    }
    finished_ = is_settled(problem);
    return effort;
}

std::size_t Portfolio::bytes_of(Method method) const {
    switch (method) {
        case Method::a_star: return a_star_.bytes();
        case Method::counts: return counts_.bytes();
        case Method::greedy: return greedy_.bytes();
        default: return polisher_.bytes();
    }
}

}  // namespace ploy::detail
