#include "things/thing_search.hpp"

#include "engine/limits.hpp"
#include "ploy/search/plan_walk.hpp"

namespace ploy::detail {
namespace {

/// A graph that has no goal by now is likely to be far too large. An outline takes about as much.
constexpr Effort effort_before_outline = 300'000;
/// After this wide a beam has failed, there is likely to be no plan.
constexpr std::size_t widest_first_beam = 16;
constexpr Effort effort_before_second_beam = 150'000;

}  // namespace

bool chooses_things(const Domain& domain, const Query& query) {
    const Things* things = query.among.things;
    if (!things || domain.thing_types().empty()) return false;
    if (!query.goal.valid() || query.via.valid() || domain[query.goal].thing_type.valid() || !query.among.held.empty())
        return true;
    const SearchData& search_data = *domain.data().search_data;
    const Task& own = search_data.task(query.goal);
    const StateView start = query.start.empty() ? domain.initial_state().words() : query.start;
    const Task& task = needs_whole_domain(domain.data(), own, query, start) ? search_data.whole_domain() : own;
    const auto has_things = [&](ActionId action) { return things->count(domain[action].thing_type) > 0; };
    const auto is_chosen = [&](ActionId action) {
        return task.has(action) && type_needed(domain, action, things).valid();
    };
    const auto varies = [&](const CountInfo& count) {
        const BitField& field = domain.data().fields[count.fact.index()];
        return count.reads_state && (task.state_bits[field.word] & field.bits()) != 0;
    };
    return std::ranges::any_of(task.thing_actions, has_things) ||
           std::ranges::any_of(search_data.targeted(), is_chosen) || std::ranges::any_of(domain.data().counts, varies);
}

void ThingSearch::start(const Domain& domain, const Query& query) {
    problem_.space.reset(domain, query);
    problem_.map.reset(problem_.space, domain, query);
    problem_.graph.begin(problem_.space);
    problem_.best.steps.clear();
    problem_.best.cost = infinity;
    problem_.best.lower_bound = 0;
    problem_.kept_out.reset();
    problem_.was_cut_off = plan_.was_cut_off = false;
    outline_.drop();
    a_star_.tree().forget_all();
    held_.assign(query.held.begin(), query.held.end());

    plan_.status = PlanStatus::out_of_budget;
    plan_.goal = domain.id_of(query.goal);
    plan_.goal_thing = domain[query.goal].thing_type.valid() ? query.goal_thing : Thing::none;
    plan_.cost = plan_.lower_bound = 0;
    plan_.steps.clear();
    plan_.expanded = route_nodes_ = least_expanded_ = 0;
    plan_.fault.reset();
    plan_.kept_out.reset();
    published_version_ = problem_.best.version;

    phase_ = Phase::exploring;
    aim_ = Aim::any_plan;
    width_ = 1;
    next_variant_ = 0;
    is_open_ = has_outlined_ = is_proving_ = has_bound_ = false;
    is_complete_ = true;
    max_nodes_ = std::min(query.max_nodes, most_nodes);
    most_bytes_ = bytes_allowed(query);
    most_effort_ = max_nodes_ * (effort_for_each_node + problem_.space.variants().size()) + 20'000;
    weight_ = query.weight;
    spent_ = 0;
    owed_for_ways_ = 0;
    is_goal_refuted_ = false;
    if (problem_.graph[PlacelessGraph::start].is_goal) {
        problem_.best.take({});
    } else if (problem_.map.has_stock_claims(problem_.space, query.goal_thing)) {
        try_refuting_goal();
    }
    unpaid_ = take_effort();
    if (is_settled()) finish();
}

void ThingSearch::try_refuting_goal() {
    is_goal_refuted_ = !problem_.map.may_meet_goal(problem_.space, problem_.kept_out);
    if (is_goal_refuted_) problem_.best.prove(infinity);
}

bool ThingSearch::drop_barred_variants() {
    bool has_dropped = false;
    for (const Bar& bar : problem_.map.bars()) {
        const Variant& variant = problem_.space.variants()[bar.variant];
        if (variant.is_barred || !problem_.graph.is_useful(bar.variant) ||
            problem_.map.bar_count(bar.variant) < variant.population)
            continue;
        problem_.space.bar(bar.variant);
        has_dropped = true;
    }
    if (!has_dropped) return false;
    route_nodes_ += problem_.graph.expanded();
    unpaid_ += problem_.graph.take_effort();
    problem_.graph.begin(problem_.space);
    phase_ = Phase::exploring;
    aim_ = Aim::any_plan;
    least_expanded_ = 0;
    is_open_ = has_outlined_ = false;
    is_complete_ = true;
    return true;
}

/// A claim is no cause if the agent could not get to its thing anyway.
void ThingSearch::blame_barred_offer() {
    constexpr int most_asked = 8;
    for (const bool is_wholly_barred : {true, false}) {
        int asked = 0;
        for (const Bar& bar : problem_.map.bars()) {
            const Variant& variant = problem_.space.variants()[bar.variant];
            if (is_wholly_barred ? !variant.is_barred : problem_.kept_out || !problem_.graph.is_useful(bar.variant))
                continue;
            const bool is_cut_off =
                variant.travels && asked < most_asked && problem_.map.distance(SiteId(0), bar.site) == infinity;
            ++asked;
            problem_.was_cut_off = problem_.was_cut_off || is_cut_off;
            if (is_cut_off) continue;
            problem_.kept_out = bar.claim;
            return;
        }
    }
}

Effort ThingSearch::take_effort() {
    return problem_.space.stepper().take_effort() + problem_.map.take_effort() + problem_.graph.take_effort() +
           problem_.bound.take_effort() + beam_.take_effort() + a_star_.take_effort();
}

void ThingSearch::begin_measuring(Aim aim) {
    aim_ = aim;
    phase_ = Phase::measuring;
    next_variant_ = 0;
    problem_.graph.begin_measuring(problem_.best.cost, is_open_);
}

void ThingSearch::explore() {
    PlacelessGraph& graph = problem_.graph;
    problem_.best.prove(std::min(graph.lower_bound(), problem_.best.cost));
    const bool is_whole = graph.frontier() >= problem_.best.cutoff();
    const bool is_too_large =
        2 * graph.expanded() > max_nodes_ || 2 * graph.bytes() > most_bytes_ || 2 * spent_ > most_effort_;
    const bool may_stay_open = !problem_.best.has_plan() && graph.expanded() >= least_expanded_;
    if (aim_ == Aim::proof && (is_whole || is_too_large || may_stay_open)) {
        is_complete_ = is_whole || !is_too_large;
        is_open_ = !is_whole && !is_too_large;
        return begin_measuring(Aim::proof);
    }
    if (aim_ == Aim::proof && is_beam_due()) return begin_measuring(Aim::better_plan);
    if (aim_ == Aim::any_plan) {
        const bool has_way = has_outlined_ ? graph.has_goal() : graph.has_settled_goal();
        if (is_whole || (has_way && (graph.expanded() >= least_expanded_ || is_too_large)))
            return begin_measuring(Aim::any_plan);
        if (!has_way && !has_outlined_ && (spent_ >= effort_before_outline || is_too_large)) {
            phase_ = Phase::outlining;
            return;
        }
        if (!has_way && has_outlined_) graph.rush(problem_.space);
    }
    graph.explore(problem_.space);
}

void ThingSearch::outline() {
    if (!has_outlined_) {
        if (gather_offers(1, false)) return;
        has_outlined_ = true;
        try_refuting_goal();
        if (is_goal_refuted_) return;
        unpaid_ +=
            outline_.begin(problem_, {.held = held_, .max_nodes = max_nodes_ / 2 + 1, .max_bytes = most_bytes_ / 2});
    } else {
        unpaid_ += outline_.advance(problem_);
    }
    if (!outline_.finished()) return;
    if (outline_.is_refuted()) problem_.best.prove(infinity);
    phase_ = Phase::exploring;
}

bool ThingSearch::gather_offers(std::size_t count, bool only_useful) {
    for (; next_variant_ < problem_.space.variants().size(); ++next_variant_) {
        const VariantId variant(next_variant_);
        if (only_useful && !problem_.graph.is_useful(variant)) continue;
        if (problem_.map.gather_offers(problem_.space, variant, count)) return true;
    }
    return false;
}

void ThingSearch::gather() {
    const PlacelessGraph::State& start = problem_.graph[PlacelessGraph::start];
    const double rate = problem_.graph.least_travel_rate();
    const bool is_limited = rate > 0 && problem_.best.has_plan();
    const double radius = is_limited ? (problem_.best.cost - start.estimate) / rate : infinity;
    if (aim_ != Aim::proof) {
        // A long plan can use up a thing with each step.
        if (gather_offers(2 + 2 * width_ + start.steps / 2, true)) return;
    } else if (4 * problem_.map.bytes() > most_bytes_) {
        is_complete_ = false;
    } else if (start.estimate < infinity && problem_.map.gather_within(problem_.space, radius)) {
        return;
    }
    if (!problem_.best.has_plan() && drop_barred_variants()) return;
    problem_.bound.reset(problem_.space, problem_.map, problem_.graph);
    has_bound_ = true;
    phase_ = Phase::bounding;
}

void ThingSearch::begin_routes() {
    is_proving_ = aim_ == Aim::proof;
    beam_began_at_ = spent_;
    is_proving_ ? a_star_.begin(problem_) : beam_.begin(problem_, width_);
    phase_ = is_proving_ ? Phase::proving : Phase::beaming;
}

void ThingSearch::end_beam() {
    const bool is_first_plan = aim_ == Aim::any_plan && problem_.best.has_plan();
    const bool tries_again = aim_ == Aim::any_plan && !problem_.best.has_plan() && width_ < widest_first_beam;
    width_ *= 4;
    // The next takes four times as long, and should be about a third of all the work by its end.
    next_beam_at_ = std::max(effort_before_second_beam, spent_ + 8 * (spent_ - beam_began_at_));
    least_expanded_ = 2 * problem_.graph.expanded();
    aim_ = tries_again ? Aim::any_plan : Aim::proof;
    phase_ = is_proving_ ? Phase::proving : Phase::exploring;
    if (!is_first_plan) return;
    a_star_.begin(problem_);
    rerouting_ends_at_ = 5 * spent_;
    phase_ = Phase::rerouting;
}

RouteId ThingSearch::advance_routes(bool& is_flawed) {
    const RouteId route = a_star_.advance(problem_);
    route_nodes_ += a_star_.take_expanded();
    if (!route.valid()) return {};
    const SiteId flaw = beam_.replay(problem_, a_star_.tree(), route);
    is_flawed = flaw.valid();
    if (!is_flawed || !a_star_.tree().remember(flaw)) return route;
    a_star_.begin(problem_);
    return {};
}

void ThingSearch::reroute() {
    bool is_flawed = false;
    if (a_star_.lower_bound() < problem_.best.cutoff() && spent_ < rerouting_ends_at_ &&
        !advance_routes(is_flawed).valid())
        return;
    next_beam_at_ = std::max(next_beam_at_, 5 * spent_);
    phase_ = Phase::exploring;
}

void ThingSearch::prove() {
    const double bound = std::min(a_star_.lower_bound(), problem_.best.cost);
    if (is_complete_) problem_.best.prove(bound);
    if (bound * weight_ >= problem_.best.cutoff()) return finish();
    if (is_beam_due()) {
        beam_began_at_ = spent_;
        beam_.begin(problem_, width_);
        phase_ = Phase::beaming;
        return;
    }
    bool is_flawed = false;
    const RouteId route = advance_routes(is_flawed);
    if (!route.valid()) return;
    if (!is_flawed && !problem_.graph[a_star_.tree().placeless(a_star_.tree()[route].layer)].is_goal) {
        least_expanded_ = 4 * problem_.graph.expanded();
        is_proving_ = is_open_ = false;
        phase_ = Phase::exploring;
        return;
    }
    // Its estimate was summed in another order than the plan's cost.
    if (is_complete_ && !is_flawed && problem_.best.has_plan()) problem_.best.prove(problem_.best.cost);
    finish();
}

void ThingSearch::advance() {
    switch (phase_) {
        case Phase::exploring: return explore();
        case Phase::outlining: return outline();
        case Phase::measuring:
            if (!problem_.graph.measure()) phase_ = Phase::gathering;
            return;
        case Phase::gathering: return gather();
        case Phase::bounding:
            if (!problem_.bound.prepare(problem_.map)) begin_routes();
            return;
        case Phase::beaming:
            if (!beam_.advance(problem_)) end_beam();
            return;
        case Phase::rerouting: return reroute();
        case Phase::proving: return prove();
        case Phase::finished: return;
    }
}

void ThingSearch::publish() {
    const Incumbent& best = problem_.best;
    plan_.expanded = problem_.graph.expanded() + route_nodes_;
    plan_.fault = problem_.space.stepper().fault();
    plan_.kept_out = problem_.kept_out;
    plan_.was_cut_off = problem_.was_cut_off;
    plan_.lower_bound = std::min(best.lower_bound, best.cost);
    if (std::exchange(published_version_, best.version) == best.version) return;
    plan_.status = PlanStatus::approximate;
    plan_.cost = best.cost;
    plan_.steps.assign(best.steps.begin(), best.steps.end());
    for (Step& step : plan_.steps) step.action = problem_.space.domain().own.action(step.action);
}

void ThingSearch::finish() {
    phase_ = Phase::finished;
    if (!problem_.best.has_plan() && !is_goal_refuted_) blame_barred_offer();
    publish();
    if (is_settled()) plan_.status = problem_.best.has_plan() ? PlanStatus::found : PlanStatus::no_plan;
    if (plan_.status == PlanStatus::found && weight_ == 1) plan_.lower_bound = plan_.cost;
    problem_.map.release();
    outline_.drop();
}

NodeCount ThingSearch::run(NodeCount budget, bool until_plan) {
    const bool awaits_plan = until_plan && !plan_.reaches_goal();
    NodeCount used = 0;
    while (!finished() && used < budget && !(awaits_plan && problem_.best.has_plan())) {
        // A way cannot be found in parts, so it is paid for afterwards, with as many turns as that takes.
        const NodeCount paid = std::min(owed_for_ways_, budget - used);
        owed_for_ways_ -= paid;
        used += paid;
        if (paid > 0) continue;
        // Steps here are often shorter than a node, so they are taken until they make up a few.
        do {
            advance();
            unpaid_ += 10 + take_effort();
            owed_for_ways_ += problem_.map.take_way_nodes();
        } while (unpaid_ < 4 * effort_per_node && owed_for_ways_ == 0 && !finished() && !is_settled());
        spent_ += unpaid_;
        used += to_nodes(std::exchange(unpaid_, 0));
        const bool is_spent =
            spent_ >= most_effort_ || problem_.graph.expanded() + route_nodes_ >= max_nodes_ || bytes() > most_bytes_;
        if (!finished() && (is_settled() || is_spent)) finish();
    }
    if (finished()) return used + std::exchange(owed_for_ways_, 0) + problem_.map.take_way_nodes();
    publish();
    return used;
}

std::size_t ThingSearch::bytes() const {
    constexpr std::size_t own_bytes = 8192;
    const std::size_t for_beam =
        (has_bound_ ? problem_.bound.bytes() : 0) + (width_ > 1 || phase_ == Phase::beaming ? beam_.bytes() : 0);
    return own_bytes + problem_.space.bytes() + problem_.map.bytes() + problem_.graph.bytes() + outline_.bytes() +
           for_beam + (is_proving_ || phase_ == Phase::rerouting ? a_star_.bytes() : 0);
}

}  // namespace ploy::detail
