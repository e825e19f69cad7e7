#include "engine/engine.hpp"

namespace ploy::detail {

Result<> Engine::start(const Domain& domain, const Query& query) {
    plan_.status = PlanStatus::no_plan;
    plan_.goal = domain.id_of(query.goal);
    plan_.cost = 0;
    plan_.steps.clear();
    plan_.expanded = 0;
    plan_.fault.reset();
    phase_ = SearchPhase::finished;
    has_nodes_ = false;
    selected_ = no_node;
    if (Result<> accepted = space_.reset(domain, query); !accepted) return accepted;

    const PdbSum* shared = query.goal.valid() ? space_.search_data().tables(query.goal) : nullptr;
    heuristic_.reset(space_.search_data(), space_.task(), shared);
    builds_tables_ = query.build_tables && query.goal.valid() && !shared;
    weight_ = query.weight;
    max_nodes_ = query.max_nodes;
    scratch_.resize(2 * space_.words());
    if (shared && !query.observed) {
        for (std::size_t i = 0; i < space_.words(); ++i) scratch_[i] = space_.start()[i];
        greedy_cost_ = 0;
        greedy_estimate_ = estimate(scratch_.data());
        phase_ = greedy_estimate_ == dead_end ? SearchPhase::finished : SearchPhase::greedy;
    } else {
        open_start();
    }
    return {};
}

inline double Engine::estimate(const Word* state) const {
    const double cost = heuristic_.estimate(state);
    return cost == dead_end ? cost : cost * space_.cost_floor();
}

inline void Engine::push(NodeIndex index) {
    NodeRecord& node = nodes_[index];
    node.open = node.estimate != dead_end;
    if (node.open) open_.push(node.cost + weight_ * node.estimate, node.estimate, index);
}

void Engine::open_start() {
    phase_ = SearchPhase::searching;
    plan_.steps.clear();
    has_nodes_ = true;
    nodes_.clear(space_.words());
    open_.clear();
    const NodeIndex root = nodes_.intern<0>(space_.start().data()).first;
    nodes_[root] = {.estimate = estimate(space_.start().data())};
    push(root);
}

void Engine::finish(PlanStatus status) {
    phase_ = SearchPhase::finished;
    plan_.status = status;
    if (space_.fault()) plan_.fault = space_.fault();
    if (plan_.fault) plan_.fault->action = space_.search_data().domain().own.action(plan_.fault->action);
    for (Step& step : plan_.steps) {
        plan_.cost += step.cost;
        step.action = space_.search_data().domain().own.action(step.action);
    }
}

template <std::size_t Words>
NodeCount Engine::descend_greedily(NodeCount budget) {
    // Allows for rounding in the estimate's unit.
    constexpr double slack = 1 + 1e-12;
    const std::size_t words = Words > 0 ? Words : space_.words();
    Word* const state = scratch_.data();
    Word* const next = state + words;
    for (NodeCount used = 0;; ++used) {
        if (greedy_estimate_ == 0 && space_.is_goal(state)) {
            finish(PlanStatus::found);
            return used;
        }
        if (used == budget) return used;
        bool moved = false;
        // The descent may use half of the node limit, which leaves the rest for A* if it fails.
        if (greedy_estimate_ > 0 && 2 * plan_.expanded < max_nodes_) {
            ++plan_.expanded;
            space_.set_spent(greedy_cost_);
            space_.for_each_step<Words>(state, next, [&](const Step& step) {
                const double remaining = estimate(next);
                moved = step.cost + remaining <= greedy_estimate_ * slack && remaining < greedy_estimate_;
                if (!moved) return true;
                plan_.steps.push_back(step);
                greedy_cost_ += step.cost;
                greedy_estimate_ = remaining;
                return false;
            });
        }
        if (!moved) {
            open_start();
            return used + 1;
        }
        for (std::size_t i = 0; i < words; ++i) state[i] = next[i];
    }
}

NodeIndex Engine::select() {
    while (!open_.empty() && !heuristic_.has_proved_no_plan()) {
        const NodeIndex index = open_.pop();
        NodeRecord& node = nodes_[index];
        if (!node.open) continue;
        if (node.version != heuristic_.version()) {
            node.version = heuristic_.version();
            const double before = std::exchange(node.estimate, std::max(node.estimate, estimate(nodes_.state(index))));
            if (node.estimate > before) {
                push(index);
                continue;
            }
        }
        if (node.estimate == 0 && space_.is_goal(nodes_.state(index))) {
            selected_ = index;
            trace_back(index);
            finish(PlanStatus::found);
            return no_node;
        }
        if (plan_.expanded >= max_nodes_ || nodes_.size() > no_node / 4) {
            const bool no_plan_exists = heuristic_.no_plan_exists(space_.start(), space_.usable());
            finish(no_plan_exists ? PlanStatus::no_plan : PlanStatus::out_of_budget);
            return no_node;
        }
        return selected_ = index;
    }
    finish(PlanStatus::no_plan);
    return no_node;
}

template <std::size_t Words>
void Engine::expand(NodeIndex parent) {
    const std::size_t words = Words > 0 ? Words : space_.words();
    Word* const state = scratch_.data();
    Word* const next = state + words;
    for (std::size_t i = 0; i < words; ++i) state[i] = nodes_.state(parent)[i];
    nodes_[parent].open = false;
    const double cost_so_far = nodes_[parent].cost;
    space_.set_spent(cost_so_far);
    std::size_t successors = 0;
    space_.for_each_step<Words>(state, next, [&](const Step& step) {
        ++successors;
        const double cost = cost_so_far + step.cost;
        const auto [index, is_new] = nodes_.intern<Words>(next);
        NodeRecord& node = nodes_[index];
        if (is_new) {
            node.estimate = estimate(next);
            node.version = heuristic_.version();
        } else if (node.cost <= cost) {
            return true;
        }
        node.cost = cost;
        node.parent = parent;
        node.action = step.action;
        push(index);
        return true;
    });
    ++plan_.expanded;
    heuristic_.count(successors);
}

void Engine::trace_back(NodeIndex goal) {
    for (NodeIndex at = goal; nodes_[at].parent != no_node; at = nodes_[at].parent) {
        Step& step = plan_.steps.emplace_back(Step{.action = nodes_[at].action});
        space_.set_spent(nodes_[nodes_[at].parent].cost);
        space_.take<0>(nodes_.state(nodes_[at].parent), scratch_.data(), step);
    }
    std::ranges::reverse(plan_.steps);
}

template <std::size_t Words>
NodeCount Engine::run_sized(NodeCount budget) {
    NodeCount used = phase_ == SearchPhase::greedy ? descend_greedily<Words>(budget) : 0;
    while (phase_ == SearchPhase::searching && used < budget) {
        if (heuristic_.is_due_to_improve() && !heuristic_.has_proved_no_plan()) [[unlikely]] {
            used += to_nodes(heuristic_.improve(space_.start(), space_.usable(), nodes_));
        } else if (const NodeIndex index = select(); index != no_node) {
            expand<Words>(index);
            ++used;
        }
    }
    return used;
}

NodeCount Engine::run(NodeCount budget) {
    if (finished()) return 0;
    NodeCount used = 0;
    switch (space_.words()) {
        case 1: used = run_sized<1>(budget); break;
        case 2: used = run_sized<2>(budget); break;
        default: used = run_sized<0>(budget);
    }
    if (builds_tables_ && finished() && used < budget) {
        used += space_.search_data().build_tables_after_search(plan_.goal, std::min(budget - used, plan_.expanded));
    }
    return used;
}

NodeId Engine::expand_one() {
    if (phase_ == SearchPhase::greedy) open_start();
    const NodeCount before = plan_.expanded;
    while (!finished() && plan_.expanded == before) run_sized<0>(1);
    const bool has_node = plan_.expanded > before || plan_.status == PlanStatus::found;
    return has_node && has_nodes_ ? NodeId(selected_) : NodeId();
}

SearchNode Engine::node(NodeId id) const {
    const auto index = static_cast<NodeIndex>(id.index());
    const NodeRecord& found = nodes_[index];
    return {NodeId(found.parent), found.action, found.cost,
            found.estimate,       found.open,   {nodes_.state(index), space_.words()}};
}

}  // namespace ploy::detail

namespace ploy {

Search::Search(std::pmr::memory_resource* memory) : engine_(std::make_unique<detail::Engine>(memory)) {}

Search::Search(const Search& other) { *this = other; }

Search::Search(Search&& other) noexcept = default;

Search& Search::operator=(const Search& other) {
    if (this == &other) return *this;
    if (!other.engine_) {
        engine_.reset();
        return *this;
    }
    if (!engine_) engine_ = std::make_unique<detail::Engine>(other.engine_->memory());
    *engine_ = *other.engine_;
    return *this;
}

Search& Search::operator=(Search&& other) noexcept = default;

Search::~Search() = default;

Result<> Search::start(const Domain& domain, const Query& query) { return engine_->start(domain, query); }
NodeCount Search::run(NodeCount budget) { return engine_->run(budget); }
bool Search::finished() const { return engine_->finished(); }
const Plan& Search::plan() const { return engine_->plan(); }
NodeId Search::expand_one() { return engine_->expand_one(); }
std::size_t Search::node_count() const { return engine_->node_count(); }
SearchNode Search::node(NodeId id) const { return engine_->node(id); }

}  // namespace ploy
