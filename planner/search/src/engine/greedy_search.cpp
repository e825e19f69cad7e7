#include "engine/greedy_search.hpp"

namespace ploy::detail {
namespace {

constexpr Effort first_pass_limit = 4'000'000;
constexpr std::array weights{5.0, 3.0, 2.0, 1.5, 1.2, 1.0};
/// The turns that the helpful and novel queues gain whenever the search gets nearer the goal.
constexpr std::int64_t boost = 100;
constexpr double longest_jump = 256;

}  // namespace

void GreedySearch::begin(Problem& problem) {
    passes_ = improving_passes_ = 0;
    finished_ = false;
    scratch_.resize(2 * problem.space.words());
    start_pass(problem);
}

void GreedySearch::start_pass(Problem& problem) {
    had_plan_ = problem.best.has_plan();
    // Each kind of pass comes round again with more time, and with another estimate.
    const std::size_t lap = had_plan_ ? improving_passes_ / (weights.size() + 1) : passes_;
    const std::size_t place = had_plan_ ? improving_passes_ % (weights.size() + 1) : 0;
    weight_ = place == 0 ? infinity : weights[place - 1];
    // `nearest_goal` is no estimate of the whole cost, so only a greedy pass can use it.
    estimate_ = static_cast<RelaxedPlan::Estimate>(lap % (place == 0 ? 3 : 2));
    pass_limit_ = first_pass_limit << std::min<std::size_t>(had_plan_ ? lap : lap / 3 * 2 + lap % 3 / 2, 30);
    pass_effort_ = 0;
    relaxed_.reset(problem, had_plan_ ? 0.01 : 1);
    nodes_.clear(problem.space.words());
    edges_.clear();
    for (Queue& queue : queues_) {
        queue.edges.clear();
        queue.turns = 0;
    }
    const std::size_t values =
        std::min<std::size_t>(std::bit_ceil(128 * problem.space.task().facts.size() + 1), 1U << 15U);
    least_with_value_.assign(values, std::numeric_limits<float>::infinity());
    effort_ += 500 + values / 4;
    least_estimate_ = infinity;
    const NodeIndex root = nodes_.intern<0>(problem.space.start().data()).first;
    nodes_[root] = {.estimate = infinity};
    visit(problem, root);
}

void GreedySearch::end_pass(Problem& problem) {
    ++passes_;
    if (had_plan_) ++improving_passes_;
    start_pass(problem);
}

std::optional<NodeIndex> GreedySearch::next_edge() {
    Queue* next = nullptr;
    for (Queue& queue : queues_) {
        if (!queue.edges.empty() && (!next || queue.turns < next->turns)) next = &queue;
    }
    if (!next) return std::nullopt;
    ++next->turns;
    effort_ += 20 + next->edges.pop_effort();
    return next->edges.pop();
}

bool GreedySearch::note_values(const Problem& problem, const Word* state, double estimate) {
    const auto rounded = static_cast<float>(std::min(estimate, 1e30));
    bool novel = false;
    for (const FactId fact : problem.space.task().facts) {
        const Word code = problem.space.search_data().domain().fields[fact.index()].code(state);
        float& least = least_with_value_[NodeStore::mix(0, std::array<Word, 2>{fact.index() + 1, code}) &
                                         (least_with_value_.size() - 1)];
        novel = novel || rounded < least;
        least = std::min(least, rounded);
    }
    effort_ += 4 * problem.space.task().facts.size();
    return novel;
}

NodeIndex GreedySearch::follow(Problem& problem, NodeIndex edge) {
    if (std::exchange(edges_[edge].taken, true)) return no_node;
    const std::size_t words = problem.space.words();
    Word* state = scratch_.data();
    Word* next = state + words;
    std::copy_n(nodes_.state(edges_[edge].parent), words, state);
    double cost = nodes_[edges_[edge].parent].cost;
    Step step{.action = ActionId(edges_[edge].action)};
    std::uint16_t taken = 0;
    for (; taken < edges_[edge].repeats && problem.space.try_step(state, cost, next, step); ++taken) {
        cost += step.cost;
        std::swap(state, next);
    }
    edges_[edge].repeats = taken;
    if (cost >= problem.best.cutoff()) return no_node;
    const auto [node, is_new] = nodes_.intern<0>(state);
    effort_ += nodes_.lookup_effort();
    if (!is_new && (std::isinf(weight_) || nodes_[node].cost <= cost)) return no_node;
    nodes_[node] = {.cost = cost, .estimate = nodes_[edges_[edge].parent].estimate, .parent = edge};
    return node;
}

void GreedySearch::push(NodeIndex parent, const Step& step, double repeats, double estimate, bool helpful, bool novel) {
    const double cost = nodes_[parent].cost + repeats * step.cost;
    const bool greedy = std::isinf(weight_);
    // Until it is estimated, a helpful step is taken to have done its part. A greedy pass counts all steps alike, or it
    // would try every mix of the dear ones before a cheap one.
    if (helpful) estimate = std::max(estimate - repeats * ((greedy ? 0 : step.cost) + relaxed_.surcharge()), 0.0);
    const auto edge = static_cast<NodeIndex>(edges_.size());
    edges_.push_back({parent, static_cast<std::uint32_t>(step.action.index()), static_cast<std::uint16_t>(repeats)});
    const auto enqueue = [&](QueueKind kind) {
        queues_[kind].edges.push(greedy ? estimate : cost + weight_ * estimate, greedy ? cost : estimate, edge);
        effort_ += 25;
    };
    enqueue(all_steps);
    if (helpful) enqueue(helpful_steps);
    if (helpful && novel) enqueue(novel_steps);
}

void GreedySearch::visit(Problem& problem, NodeIndex node) {
    const std::size_t words = problem.space.words();
    Word* const state = scratch_.data();
    std::copy_n(nodes_.state(node), words, state);
    if (problem.space.is_goal(state)) return take_plan(problem, node);
    ++problem.expanded;
    double estimate = relaxed_.evaluate(problem, state, estimate_);
    if (std::isinf(estimate)) return;
    if (estimate_ == RelaxedPlan::Estimate::nearest_goal) {
        // Having got further towards the goal counts for far more, even if that has been undone since.
        constexpr double precedence = 1000;
        nodes_[node].estimate = std::min(nodes_[node].estimate, relaxed_.gap());
        estimate = std::min(estimate + precedence * nodes_[node].estimate, 1e300);
    }
    if (estimate < least_estimate_) {
        least_estimate_ = estimate;
        queues_[helpful_steps].turns -= boost;
        queues_[novel_steps].turns -= boost;
    }
    const bool novel = note_values(problem, state, estimate);
    problem.space.set_spent(nodes_[node].cost);
    problem.space.for_each_step<0>(state, state + words, [&](const Step& step) {
        const double repeats = std::min(relaxed_.repeats(step.action), longest_jump);
        push(node, step, 1, estimate, repeats > 0, novel);
        if (repeats >= 2) push(node, step, std::floor(repeats), estimate, true, novel);
        return true;
    });
}

void GreedySearch::take_plan(Problem& problem, NodeIndex goal) {
    path_.clear();
    std::size_t length = 0;
    for (NodeIndex at = goal; nodes_[at].parent != no_node; at = path_.back().parent) {
        length += path_.emplace_back(edges_[nodes_[at].parent]).repeats;
    }
    // This ends the pass.
    pass_limit_ = 0;
    if (length > problem.most_steps) return;
    walk_.restart(problem.space);
    for (const Edge& edge : path_ | std::views::reverse) {
        for (std::uint16_t i = 0; i < edge.repeats; ++i) walk_.take(problem.space, ActionId(edge.action));
    }
    if (walk_.cost() < problem.best.cutoff()) problem.best.take(walk_.steps());
}

Effort GreedySearch::advance(Problem& problem) {
    // The next growth may double what it holds.
    const bool is_full = 2 * bytes() > problem.most_bytes / 5;
    if (pass_effort_ >= pass_limit_ || is_full || had_plan_ != problem.best.has_plan()) {
        // More time is of no use to passes that have filled their memory.
        finished_ = is_full && pass_limit_ > 64 * pass_effort_;
        if (!finished_) end_pass(problem);
    } else if (const std::optional<NodeIndex> edge = next_edge()) {
        if (const NodeIndex node = follow(problem, *edge); node != no_node) visit(problem, node);
    } else {
        // It has seen every state, bar dead ends and those that cost too much. A greedy pass may have come by a dear
        // way.
        finished_ = !had_plan_ || !std::isinf(weight_);
        if (finished_) problem.best.prove(problem.best.cost);
        pass_limit_ = 0;
    }
    const Effort effort = std::exchange(effort_, 0) + relaxed_.take_effort() + problem.space.take_effort();
    pass_effort_ += effort;
    return effort;
}

}  // namespace ploy::detail
