#include "engine/engine.hpp"

#include "engine/limits.hpp"

namespace ploy::detail {
namespace {

/// The attempt without tables gets one part in this many, since tables mostly save about that many times the nodes.
constexpr NodeCount short_attempt_share = 4;

}  // namespace

Result<> Engine::start(const Domain& domain, const Query& query) {
    plan_.status = PlanStatus::no_plan;
    plan_.goal = domain.data().own.goal(query.goal);
    plan_.cost = plan_.lower_bound = 0;
    plan_.steps.clear();
    plan_.expanded = problem_.expanded = 0;
    plan_.fault.reset();
    phase_ = Phase::finished;
    if (has_searched_) portfolio_.forget_bytes();
    observed_ = has_searched_ = is_second_attempt_ = false;
    if (const char* fault = problem_.space.reset(domain, query)) return Error(fault);

    plan_.status = PlanStatus::out_of_budget;
    observed_ = query.observed;
    max_nodes_ = std::min(query.max_nodes, most_nodes);
    problem_.weight = query.weight;
    problem_.most_bytes = bytes_allowed(query);
    problem_.most_steps = static_cast<std::size_t>(std::min<NodeCount>(max_nodes_, problem_.most_bytes / 1024));

    const SearchData& search_data = problem_.space.search_data();
    const bool has_tables = query.goal.valid() && !problem_.space.task().mostly_counts;
    // Above a weight of 1, two attempts could each be good enough and yet differ.
    const bool needs_tables =
        query.tables == TableUse::build_first || (query.tables == TableUse::as_needed && query.weight > 1);
    tables_ = has_tables ? search_data.tables(query.goal) : nullptr;
    if (has_tables && !tables_ && needs_tables) {
        search_data.build_tables(query.goal, unlimited);
        tables_ = search_data.tables(query.goal);
    }
    const bool is_only = !has_tables || observed_ || (!tables_ && query.tables == TableUse::if_built);
    begin_attempt(is_only ? Attempt::only : tables_ ? Attempt::with_tables : Attempt::without_tables);
    return {};
}

Allowance Engine::allowance() const {
    const NodeCount short_nodes = max_nodes_ / short_attempt_share;
    const NodeCount nodes = attempt_ == Attempt::only          ? max_nodes_
                            : attempt_ == Attempt::with_tables ? max_nodes_ - short_nodes
                                                               : short_nodes;
    return {nodes - std::min(nodes, problem_.expanded - first_node_),
            nodes * (effort_for_each_node + problem_.space.action_count()), attempt_ != Attempt::without_tables};
}

PLOY_ALWAYS_INLINE void Engine::begin_attempt(Attempt attempt) {
    attempt_ = attempt;
    first_node_ = problem_.expanded;
    problem_.best.steps.clear();
    problem_.best.cost = infinity;
    problem_.best.lower_bound = 0;
    if (attempt == Attempt::with_tables && !tables_) {
        phase_ = Phase::building_tables;
    } else if (attempt == Attempt::with_tables) {
        phase_ = Phase::descending;
        descent_.begin(problem_, *tables_);
    } else {
        phase_ = Phase::searching;
        has_searched_ = true;
        portfolio_.begin(problem_, attempt == Attempt::only ? tables_ : nullptr, allowance(), observed_);
    }
}

inline void Engine::descend(NodeCount budget, NodeCount& used) {
    // It may use half of the nodes, which leaves the rest for the others if it gets stuck.
    const NodeCount limit = first_node_ + (max_nodes_ + 1) / 2;
    const Descent::Outcome outcome = problem_.space.specialise(
        [&]<std::size_t Words, bool Packed>() { return descent_.run<Words, Packed>(problem_, limit, budget, used); });
    if (outcome == Descent::Outcome::paused) return;
    if (is_settled(problem_)) return has_searched_ || problem_.space.task().has_counters ? end_attempt() : finish();
    phase_ = Phase::searching;
    has_searched_ = true;
    portfolio_.begin(problem_, tables_, allowance(), false);
}

void Engine::end_attempt() {
    Incumbent& best = problem_.best;
    if (is_second_attempt_) {
        if (earlier_.cost < best.cost) best.take(earlier_.steps);
        best.prove(earlier_.lower_bound);
    } else if (attempt_ != Attempt::only && !is_settled(problem_)) {
        earlier_ = best;
        is_second_attempt_ = true;
        return begin_attempt(attempt_ == Attempt::with_tables ? Attempt::without_tables : Attempt::with_tables);
    }
    begin_grouping();
}

void Engine::begin_grouping() {
    const std::span<const Step> steps = problem_.best.steps;
    PlanPolisher& polisher = portfolio_.polisher();
    // Methods other than A* have no reason to leave out a step that costs nothing.
    const bool may_idle = has_searched_ && std::ranges::count(steps, 0.0, &Step::cost) > 0;
    const bool may_group = problem_.space.task().has_counters && steps.size() > 2 && polisher.is_scattered(problem_);
    if (observed_ || !(may_idle || may_group)) return finish();
    using enum PlanPolisher::Edit;
    polisher.begin(problem_, may_idle ? drop : gather, may_group ? join_later : drop);
    grouping_left_ = 20'000 + 4000 * steps.size();
    phase_ = Phase::grouping;
}

inline void Engine::publish() {
    const OwnIds& own = problem_.space.search_data().domain().own;
    if (const std::optional<Fault>& fault = problem_.space.fault())
        plan_.fault = {own.action(fault->action), fault->attempt};
    const bool shows_earlier = is_second_attempt_ && earlier_.cost < problem_.best.cost;
    const Incumbent& best = shows_earlier ? earlier_ : problem_.best;
    plan_.lower_bound = std::min(std::max(plan_.lower_bound, problem_.best.lower_bound), best.cost);
    if (!best.has_plan() || (!finished() && plan_.reaches_goal() && best.cost >= plan_.cost)) return;
    plan_.status = PlanStatus::approximate;
    plan_.cost = best.cost;
    plan_.steps.clear();
    plan_.steps.reserve(best.steps.size());
    for (const Step& step : best.steps) plan_.steps.emplace_back(step).action = own.action.ids[step.action.index()];
}

inline void Engine::finish() {
    phase_ = Phase::finished;
    publish();
    if (is_settled(problem_)) plan_.status = problem_.best.has_plan() ? PlanStatus::found : PlanStatus::no_plan;
    if (plan_.status == PlanStatus::found && problem_.weight == 1) plan_.lower_bound = plan_.cost;
}

NodeCount Engine::run(NodeCount budget, bool until_plan) {
    if (finished()) return 0;
    const SearchData& search_data = problem_.space.search_data();
    const bool awaits_plan = until_plan && !plan_.reaches_goal();
    NodeCount used = 0;
    while (!finished() && used < budget && !(awaits_plan && problem_.best.has_plan() && phase_ == Phase::searching)) {
        if (phase_ == Phase::searching) {
            used += to_nodes(portfolio_.advance(problem_));
            if (portfolio_.finished()) end_attempt();
        } else if (phase_ == Phase::descending) {
            descend(budget, used);
        } else if (phase_ == Phase::building_tables) {
            used += search_data.build_tables(plan_.goal, budget - used);
            tables_ = search_data.tables(plan_.goal);
            begin_attempt(Attempt::with_tables);
        } else {
            Effort effort = portfolio_.polisher().advance(problem_);
            effort += problem_.space.take_effort();
            used += to_nodes(effort);
            grouping_left_ -= std::min(grouping_left_, effort);
            if (portfolio_.polisher().finished() || grouping_left_ == 0) finish();
        }
    }
    plan_.expanded = problem_.expanded;
    if (!finished()) {
        publish();
    } else if (attempt_ == Attempt::without_tables && !tables_ && used < budget) {
        used += search_data.build_tables_after_search(plan_.goal, std::min(budget - used, used));
    }
    return used;
}

NodeId Engine::expand_one() {
    const NodeCount before = plan_.expanded;
    while (!finished() && plan_.expanded == before) run(1, false);
    const bool has_node = plan_.expanded > before || plan_.status == PlanStatus::found;
    return has_node && observed_ ? NodeId(portfolio_.a_star().selected()) : NodeId();
}

std::size_t Engine::bytes() const {
    constexpr std::size_t own_bytes = 8192;
    return own_bytes + 96 * problem_.best.steps.size() + portfolio_.bytes();
}

}  // namespace ploy::detail
