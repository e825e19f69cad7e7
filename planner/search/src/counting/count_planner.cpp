#include "counting/count_planner.hpp"

namespace ploy::detail {
namespace {

/// A draft's tree gives up after this many nodes, and a good draft's settles for what it has after the second number.
constexpr std::size_t most_draft_nodes = 2000;
constexpr std::size_t good_draft_nodes = 200;
constexpr std::size_t most_idle_rounds = 12;
/// How many counts that have no order as cheap as they are the proof looks at, in the hope of a tie that has.
constexpr std::size_t most_unsettled_leaves = 8;

}  // namespace

void CountPlanner::begin(Problem& problem) {
    pseudocosts_.reset(problem.counts->columns.size());
    enter(problem, Stage::quick_draft);
}

void CountPlanner::enter(Problem& problem, Stage stage) {
    // A plan that must use some move could not do without the moves.
    const ColumnId via = problem.counts.via();
    const bool tours = problem.counts->has_tours && !(via.valid() && problem.counts->columns[via].destination);
    stage_ = stage == Stage::tour && !tours ? Stage::proof : stage;
    if (stage_ == Stage::finished) return;
    // The Sequencer can add trips by itself, but not actions.
    const bool travels = stage_ != Stage::tour && (stage_ != Stage::quick_draft || !problem.space.travels());
    if (stage_ == Stage::quick_draft || travels != program_.travels()) program_.reset(problem.counts, travels);
    prefix_.restart(problem.space);
    idle_rounds_ = 0;
    least_remaining_ = infinity;
    least_travel_ = 0;
    plant_tree(problem);
}

void CountPlanner::plant_tree(Problem& problem) {
    program_.set_state(problem.counts, prefix_.state().data(), true);
    nodes_.assign(1, {});
    open_.clear();
    plunge_ = 0;
    plunge_depth_ = solved_nodes_ = unsettled_leaves_ = 0;
    counts_cost_ = unsettled_ = infinity;
    activity_ = Activity::choosing;
}

double CountPlanner::cutoff(const Problem& problem) const {
    const double to_beat = problem.best.cutoff() - prefix_.cost() - least_travel_;
    if (stage_ != Stage::proof) return std::min(to_beat, counts_cost_ * (1 - cost_precision));
    const bool wants_ties = unsettled_leaves_ < most_unsettled_leaves;
    return std::min(to_beat, unsettled_ * (wants_ties ? 1 + cost_precision : 1 - cost_precision));
}

void CountPlanner::choose(Problem& problem) {
    NodeIndex next = std::exchange(plunge_, no_node);
    const double least_open = open_.empty() ? infinity : nodes_[open_.top()].bound;
    const double least = std::min(least_open, next == no_node ? infinity : nodes_[next].bound);
    if (prefix_.steps().empty()) {
        problem.best.prove(std::min(least_travel_ + std::min({least, unsettled_, counts_cost_}), problem.best.cost));
    }
    if (next == no_node && least_open < cutoff(problem)) {
        next = open_.pop();
        plunge_depth_ = 0;
    }
    const bool has_counts = counts_cost_ < infinity;
    std::size_t enough_nodes = stage_ == Stage::quick_draft ? 0 : good_draft_nodes;
    if (!has_counts) enough_nodes = most_draft_nodes;
    if (stage_ == Stage::proof) enough_nodes = problem.most_bytes / 16 / 192;
    if (next != no_node && solved_nodes_ < enough_nodes) {
        solve(problem, next);
    } else if (has_counts) {
        plunge_ = next;
        sequence(problem);
    } else {
        end_stage(problem);
    }
}

void CountPlanner::solve(Problem& problem, NodeIndex node) {
    current_ = node;
    limits_.clear();
    for (NodeIndex at = node; at != 0; at = nodes_[at].parent) limits_.push_back(nodes_[at].limit);
    if (problem.space.awaits_via(prefix_.state().data()) && problem.counts.via().valid()) {
        limits_.push_back({problem.counts.via(), 1});
    }
    effort_ += 60 + 6 * limits_.size();
    ++solved_nodes_;
    ++problem.expanded;
    program_.begin(problem.counts, limits_, cutoff(problem));
    activity_ = Activity::solving;
    if (stage_ != Stage::tour || node != 0) return;
    effort_ += tour_.begin(problem.counts, program_.bounds(), prefix_.state().data());
    activity_ = Activity::touring;
}

void CountPlanner::take_solution(Problem& problem) {
    activity_ = Activity::choosing;
    const double bound = std::max(program_.bound(), nodes_[current_].bound);
    if (const Node& node = nodes_[current_]; current_ != 0) {
        pseudocosts_.note(node.limit, std::min(bound - node.bound, node.bound / 4));
    }
    if (bound >= cutoff(problem)) return;
    if (!program_.solved()) {
        unsettled_ = std::min(unsettled_, bound);
        ++unsettled_leaves_;
    } else if (const std::optional<Branch> branch = program_.branch(problem.counts, pseudocosts_)) {
        const auto fewer = static_cast<NodeIndex>(nodes_.size());
        const NodeIndex more = fewer + 1;
        nodes_.push_back({current_, {branch->column, branch->least - 1, true}, bound});
        nodes_.push_back({current_, {branch->column, branch->least}, bound});
        // Following one child soon gives counts that work, unless it goes on for ever.
        const NodeIndex nearer = branch->count < branch->least - 0.75 ? fewer : more;
        if (++plunge_depth_ < 32 + 2 * program_.uses().size()) plunge_ = nearer;
        if (plunge_ != fewer) open_.push(bound, 0, fewer);
        if (plunge_ != more) open_.push(bound, 0, more);
        effort_ += 60 + 10 * program_.uses().size();
    } else {
        counts_.assign(program_.uses().begin(), program_.uses().end());
        counts_cost_ = bound;
        if (stage_ == Stage::proof) sequence(problem);
    }
}

void CountPlanner::sequence(Problem& problem) {
    const std::size_t runs = 8 + counts_.size();
    const bool quick = stage_ == Stage::quick_draft;
    const std::size_t patience = quick ? runs : stage_ == Stage::proof ? 40 * runs : 8 * runs;
    if (stage_ == Stage::tour) counts_.insert(counts_.end(), tour_.moves().begin(), tour_.moves().end());
    const double enough = quick ? infinity : prefix_.cost() + counts_cost_ + least_travel_;
    sequencer_.begin(problem, prefix_, counts_, enough, patience);
    activity_ = Activity::sequencing;
}

void CountPlanner::take_order(Problem& problem) {
    activity_ = Activity::choosing;
    if (stage_ == Stage::tour) return end_stage(problem);
    const bool is_whole_task = prefix_.steps().empty() && program_.travels();
    const double cost = std::exchange(counts_cost_, infinity);
    if (stage_ == Stage::proof || (stage_ == Stage::quick_draft && is_whole_task && sequencer_.reached_goal())) {
        // The draft's tree serves for the proof too.
        stage_ = Stage::proof;
        if (cost >= problem.best.cutoff()) return;
        unsettled_ = std::min(unsettled_, cost);
        ++unsettled_leaves_;
        return;
    }
    idle_rounds_ = cost < least_remaining_ ? 0 : idle_rounds_ + 1;
    least_remaining_ = std::min(least_remaining_, cost);
    const bool got_further = sequencer_.furthest().steps().size() > prefix_.steps().size();
    if (sequencer_.reached_goal() || !got_further || idle_rounds_ > most_idle_rounds) return end_stage(problem);
    prefix_ = sequencer_.furthest();
    plant_tree(problem);
}

Effort CountPlanner::advance(Problem& problem) {
    switch (activity_) {
        case Activity::choosing: choose(problem); break;
        case Activity::solving:
            if (program_.advance(problem.counts)) take_solution(problem);
            break;
        case Activity::touring:
            if (!tour_.finished()) effort_ += tour_.advance(problem.counts);
            if (!tour_.finished()) break;
            least_travel_ = tour_.bound() * (1 - 1e-14);
            activity_ = Activity::solving;
            if (std::isinf(least_travel_)) problem.best.prove(infinity);
            break;
        case Activity::sequencing:
            if (sequencer_.advance(problem)) take_order(problem);
            break;
    }
    return std::exchange(effort_, 0) + program_.take_effort() + sequencer_.take_effort();
}

}  // namespace ploy::detail
