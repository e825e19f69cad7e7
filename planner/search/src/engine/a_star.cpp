#include "engine/a_star.hpp"

namespace ploy::detail {
namespace {

/// The programme takes about as long as twenty expansions, and each step's cost that it adds to the estimates saves
/// some times that many. So it is kept while it beats the tables by this many steps.
constexpr double least_advantage = 2;
constexpr std::uint32_t trials_for_verdict = 256;

/// Totals that differ only by rounding error become equal, so that the tie goes to the node nearer the goal.
double coarsened(double total) { return std::bit_cast<double>(std::bit_cast<Word>(total) & ~Word{0xFFFF}); }

std::size_t room_for_nodes(const Problem& problem) { return problem.most_bytes / 5 * 3; }

}  // namespace

void AStar::begin(const Problem& problem, const PdbSum* shared) {
    const StateSpace& space = problem.space;
    heuristic_.reset(space.search_data(), space.task(), shared, problem.most_bytes / 4);
    scratch_.resize(2 * space.words());
    nodes_.clear(space.words());
    open_.clear();
    selected_ = no_node;
    sure_room_ = nodes_.sure_room(room_for_nodes(problem));
    finished_ = counting_ = solving_ = false;
    const NodeIndex root = nodes_.intern<0>(space.start().data()).first;
    nodes_[root] = {.estimate = estimate(problem, space.start().data())};
    push(problem, root);
}

void AStar::use_counts(const Problem& problem) {
    program_.reset(problem.counts, true);
    columns_.assign(problem.space.search_data().domain().actions.size(), {});
    double total = 0;
    double actions = 0;
    for (const ColumnId column : problem.counts->columns.ids()) {
        const ActionId action = problem.counts->columns[column].action;
        if (!action.valid()) continue;
        const bool is_later_band =
            column.index() > 0 && problem.counts->columns[ColumnId(column.index() - 1)].action == action;
        columns_[action.index()] = is_later_band ? ColumnId() : column;
        total += problem.counts.costs()[column];
        ++actions;
    }
    step_cost_ = total > 0 ? total / actions : 0;
    counting_ = true;
    trials_ = 0;
    advantage_ = 0;
}

PLOY_ALWAYS_INLINE double AStar::estimate(const Problem& problem, const Word* state) const {
    const double cost = heuristic_.estimate(state);
    return cost < dead_end ? cost * problem.space.cost_floor() : cost;
}

void AStar::push(const Problem& problem, NodeIndex index) {
    NodeRecord& node = nodes_[index];
    node.open = node.cost + node.estimate < problem.best.cutoff();
    if (node.open) open_.push(coarsened(node.cost + problem.weight * node.estimate), node.estimate, index);
}

PLOY_ALWAYS_INLINE bool AStar::select(Problem& problem) {
    if (open_.empty() || heuristic_.has_proved_no_plan()) {
        problem.best.prove(problem.best.cost);
        finished_ = true;
        return false;
    }
    problem.best.prove(std::min(open_.least_total() / problem.weight, problem.best.cost));
    const NodeIndex index = open_.pop();
    NodeRecord& node = nodes_[index];
    if (!node.open) return false;
    if (node.version != heuristic_.version()) {
        node.version = heuristic_.version();
        const double better = estimate(problem, nodes_.state(index));
        if (better > node.estimate) {
            node.estimate = better;
            push(problem, index);
            return false;
        }
    }
    selected_ = index;
    // The programme's bounds have rounding error.
    if (node.estimate > node.cost * cost_precision || !problem.space.is_goal(nodes_.state(index))) return true;
    trace_back(problem);
    return false;
}

void AStar::take_goal_if_next(Problem& problem) {
    while (!solving_ && !finished_ && !select(problem)) {
    }
}

Effort AStar::begin_bound(const Problem& problem) {
    const Word* const state = nodes_.state(selected_);
    const Limit via{problem.counts.via(), 1};
    program_.set_state(problem.counts, state, false);
    program_.begin(problem.counts, {&via, via.column.valid() && problem.space.awaits_via(state) ? 1U : 0U},
                   problem.best.cutoff() - nodes_[selected_].cost);
    solving_ = true;
    return program_.take_effort();
}

bool AStar::take_bound(const Problem& problem) {
    NodeRecord& node = nodes_[selected_];
    const double bound = std::min(program_.bound(), problem.best.cost - node.cost);
    advantage_ += std::max(bound - estimate(problem, nodes_.state(selected_)), 0.0);
    if (++trials_ == trials_for_verdict) {
        counting_ = advantage_ > least_advantage * step_cost_ * trials_;
        trials_ = 0;
        advantage_ = 0;
    }
    if (program_.bound() <= node.estimate * (1 + cost_precision) && program_.solved()) return true;
    const bool rose = program_.bound() > node.estimate * (1 + cost_precision);
    node.estimate = std::max(node.estimate, program_.bound());
    if (!rose && node.cost + node.estimate < problem.best.cutoff()) return true;
    push(problem, selected_);
    return false;
}

double AStar::bound_after(const Problem& problem, const Step& step) const {
    const ColumnId column = columns_[step.action.index()];
    if (!column.valid()) return 0;
    const double rest = program_.bound_with(column) - problem.counts.costs()[column];
    if (step.travel > 0) return rest * (1 - 1e-12) - step.travel;
    return problem.counts.round_cost(rest - 1e-12 * problem.counts.costs()[column]);
}

template <std::size_t Words, bool Packed>
PLOY_ALWAYS_INLINE Effort AStar::expand(Problem& problem) {
    StateSpace& space = problem.space;
    const std::size_t words = Words > 0 ? Words : space.words();
    Word* const state = scratch_.data();
    Word* const next = state + words;
    const NodeIndex parent = selected_;
    const Word* const stored = nodes_.state(parent);
    for (std::size_t i = 0; i < words; ++i) state[i] = stored[i];
    nodes_[parent].open = false;
    const double cost_so_far = nodes_[parent].cost;
    const double inherited = nodes_[parent].estimate;
    const double cutoff = problem.best.cutoff();
    const bool is_bounded = !Packed && solving_;
    space.set_spent(cost_so_far);
    std::size_t successors = 0;
    space.for_each_step<Words, Packed>(state, next, [&](const Step& step) PLOY_INLINED_LAMBDA {
        const double cost = cost_so_far + step.cost;
        double remaining = is_bounded ? std::max({bound_after(problem, step), inherited - step.cost, 0.0}) : 0;
        if ((is_bounded ? cost + remaining : cost) >= cutoff) return true;
        ++successors;
        const auto [index, is_new] = nodes_.intern<Words>(next, [&]() PLOY_INLINED_LAMBDA {
            const double tabled = Packed ? heuristic_.estimate(next) : estimate(problem, next);
            remaining = is_bounded ? std::max(remaining, tabled) : tabled;
            // A dead end is kept, so that it is not estimated again.
            return cost + tabled < cutoff || cutoff >= infinity;
        });
        if (index == no_node) return true;
        NodeRecord& node = nodes_[index];
        if (is_new) {
            node.estimate = remaining;
            node.version = heuristic_.version();
        } else if (node.cost <= cost) {
            return true;
        }
        node.cost = cost;
        node.parent = parent;
        node.action = step.action;
        node.open = cost + node.estimate < cutoff;
        if (node.open) open_.push(coarsened(cost + problem.weight * node.estimate), node.estimate, index);
        return true;
    });
    ++problem.expanded;
    solving_ = false;
    heuristic_.count(successors);
    finished_ = nodes_.size() + space.action_count() + open_.size() > sure_room_ &&
                nodes_.bytes_after(space.action_count()) + open_.bytes() > room_for_nodes(problem);
    return 40 + successors * (nodes_.lookup_effort() + heuristic_.estimate_effort());
}

template <std::size_t Words, bool Packed>
PLOY_ALWAYS_INLINE Effort AStar::take_step(Problem& problem) {
    Effort effort = 0;
    if (!Packed && solving_) {
        const bool solved = program_.advance(problem.counts);
        effort = program_.take_effort();
        heuristic_.count_other(effort / 4);
        if (!solved) return effort;
        solving_ = take_bound(problem);
        if (!solving_) return effort;
    } else if (heuristic_.is_due_to_improve() && !heuristic_.has_proved_no_plan()) [[unlikely]] {
        return heuristic_.improve(problem.space.start(), problem.space.usable(), nodes_);
    } else {
        effort = open_.pop_effort();
        if (!select(problem)) return effort;
        if (!Packed && counting_) return effort + begin_bound(problem);
    }
    return effort + expand<Words, Packed>(problem);
}

template <std::size_t Words, bool Packed>
Effort AStar::take_turn(Problem& problem, Effort turn, NodeCount last_node) {
    for (Effort effort = 0;; effort += 10) {
        effort += take_step<Words, Packed>(problem);
        if (effort >= turn || finished_ || is_settled(problem) || problem.expanded >= last_node) return effort;
    }
}

Effort AStar::advance(Problem& problem, Effort turn, NodeCount last_node) {
    return problem.space.specialise(
        [&]<std::size_t Words, bool Packed>() { return take_turn<Words, Packed>(problem, turn, last_node); });
}

void AStar::trace_back(Problem& problem) {
    path_.clear();
    for (NodeIndex at = selected_; nodes_[at].parent != no_node; at = nodes_[at].parent) {
        Step& step = path_.emplace_back(Step{.action = nodes_[at].action});
        problem.space.set_spent(nodes_[nodes_[at].parent].cost);
        problem.space.take<0>(nodes_.state(nodes_[at].parent), scratch_.data(), step);
    }
    std::ranges::reverse(path_);
    if (nodes_[selected_].cost < problem.best.cutoff()) problem.best.take(path_);
    problem.best.prove(problem.best.cost / problem.weight);
    finished_ = true;
}

SearchNode AStar::node(const Problem& problem, NodeIndex index) const {
    const NodeRecord& found = nodes_[index];
    return {NodeId(found.parent), found.action, found.cost,
            found.estimate,       found.open,   {nodes_.state(index), problem.space.words()}};
}

}  // namespace ploy::detail
