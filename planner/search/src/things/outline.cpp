#include "things/outline.hpp"

#include "compile/build.hpp"

namespace ploy::detail {
namespace {

bool is_of_thing(const DomainData& domain, FactId fact) { return domain.facts[fact.index()].thing_type.valid(); }

/// The expression with the facts of the thing that is bound in `state` put in as numbers.
Expression specialised(const DomainData& domain, const Expression& expression, StateView state) {
    if (std::ranges::none_of(expression.reads(), [&](FactId fact) { return is_of_thing(domain, fact); }))
        return expression;
    Program program{.lookups = expression.program().lookups};
    std::vector<Instruction>& code = program.code;
    for (const Instruction& step : expression.program().code) {
        const bool is_known = step.kind == syntax::Kind::name && is_of_thing(domain, step.fact);
        code.push_back(is_known ? Instruction{.value = step.load(step.field.code(state.data()))} : step);
        // Folded as it goes, since the search that counts looks for plain sums.
        const auto whole = std::span(code).last(static_cast<std::size_t>(syntax::operand_count(step.kind)) + 1);
        const auto is_number = [](const Instruction& one) { return one.kind == syntax::Kind::number; };
        if (whole.size() == 1 || !std::ranges::all_of(whole.first(whole.size() - 1), is_number)) continue;
        const double value = evaluate_at(whole, 0);
        code.resize(code.size() - whole.size());
        code.push_back({.value = value});
    }
    return finish(std::move(program));
}

/// Whether it gives its fact the value that it has, as a family's effect does for all members but one.
bool is_idle(const DomainData& domain, const EffectInfo& effect) {
    const Interval change = change_of(effect.value.program().code, effect.fact, domain.ranges);
    return change.low == 0 && change.high == 0;
}

ActionInfo bare_copy(const ActionInfo& action, std::size_t number) {
    return {.name = std::to_string(number),
            .enabled = action.enabled,
            .preconditions = action.preconditions,
            .effects = action.effects,
            .cost = action.cost};
}

/// For each type, the profile of the one thing whose changes the outline follows, if steps can change any for good.
std::vector<ProfileId> followed_profiles(ThingSpace& space) {
    std::vector<ProfileId> followed(space.domain().thing_types.size());
    for (const Variant& variant : space.variants()) {
        if (!variant.is_single) continue;
        const Id<ThingTypeTag> type = space.stepper().type_of(variant.profile);
        if (!followed[type.index()].valid() && space.is_alterable(type)) followed[type.index()] = variant.profile;
    }
    if (const PinnedThing* pinned = space.stepper().find_pinned(space.goal_thing()))
        followed[space.stepper().type_of(pinned->profile).index()] = pinned->profile;
    return followed;
}

}  // namespace

void Outline::write_actions(ThingProblem& problem, DomainData& outline) {
    ThingSpace& space = problem.space;
    Stepper& stepper = space.stepper();
    const DomainData& domain = space.domain();
    for (const VariantId id : space.variants().ids()) {
        const Variant& variant = space.variants()[id];
        if (variant.is_barred) continue;
        stepper.bind(stepper.start().data(), {}, variant.profile);
        ActionInfo action = bare_copy(domain.actions[variant.action.index()], sources_.size());
        for (Expression& condition : action.preconditions) condition = specialised(domain, condition, stepper.bound());
        for (EffectInfo& effect : action.effects) effect.value = specialised(domain, effect.value, stepper.bound());
        std::erase_if(action.effects, [&](const EffectInfo& effect) {
            return is_of_thing(domain, effect.fact) || is_idle(domain, effect);
        });
        action.cost = specialised(domain, action.cost, stepper.bound());
        outline.actions.push_back(std::move(action));
        sources_.push_back({variant.action, id, variant.profile});
    }
    for (const ProfileId profile : followed_profiles(space)) {
        if (!profile.valid()) continue;
        const Id<ThingTypeTag> type = stepper.type_of(profile);
        const std::size_t first_word = domain.thing_types[type.index()].first_word;
        is_relaxation_ = is_relaxation_ && !space.is_alterable(type);
        std::ranges::copy(stepper.words_of(profile), outline.initial.words().subspan(first_word).begin());
        for (const ActionId own : space.actions_on(type)) {
            ActionInfo action = bare_copy(domain.actions[own.index()], sources_.size());
            std::erase_if(action.effects, [&](const EffectInfo& effect) {
                const BitField& field = domain.fields[effect.fact.index()];
                return is_of_thing(domain, effect.fact) &&
                       (space.stock_bits(profile)[field.word - first_word] & field.bits()) != 0;
            });
            outline.actions.push_back(std::move(action));
            sources_.push_back({own, {}, profile});
        }
    }
}

Effort Outline::begin(ThingProblem& problem, const Query& limits) {
    ThingSpace& space = problem.space;
    const DomainData& domain = space.domain();
    search_.reset();
    sources_.clear();
    is_refuted_ = false;
    if (!space.goal().valid()) return 0;
    is_relaxation_ = std::ranges::none_of(domain.counts, &CountInfo::reads_state);

    auto outline = std::make_shared<DomainData>(DomainData{.facts = domain.facts,
                                                           .goals = {domain.goals[space.goal().index()]},
                                                           .fields = domain.fields,
                                                           .ranges = domain.ranges,
                                                           .performed = {domain.performed[space.goal().index()]},
                                                           .place = domain.place,
                                                           .via_used = domain.via_used,
                                                           .initial = domain.initial});
    std::ranges::copy(space.stepper().start(), outline->initial.words().begin());
    write_actions(problem, *outline);
    for (const GoalId goal : limits.held) {
        outline->goals.push_back(domain.goals[goal.index()]);
        outline->performed.emplace_back();
    }
    GoalInfo& goal = outline->goals.front();
    const std::vector<ActionId> perform = std::exchange(goal.perform, {});
    Overlay overlay;
    const double rate = space.travel_rate(space.stepper().start().data());
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        const auto& [action, variant, profile] = sources_[i];
        const ThingTypeId type = domain.actions[action.index()].thing_type;
        if (std::ranges::count(perform, action) > 0 &&
            (!type.valid() || type != goal.thing_type || space.stepper().belongs_to(profile, space.goal_thing()))) {
            goal.perform.emplace_back(i);
        }
        // A guess at the travel: many steps will be taken one after another in one place.
        const bool travels =
            variant.valid() && space.variants()[variant].travels && !problem.map.offers(variant).empty();
        const double travel = travels && rate < infinity ? problem.map.offers(variant).front().distance * rate / 4 : 0;
        const Overlay::Entry* entry = space.overlay().find(action);
        overlay.reweight(ActionId(i), entry ? entry->scale : 1, (entry ? entry->extra : 0) + travel);
    }
    for (FactInfo& fact : outline->facts) fact.thing_type = {};
    for (GoalInfo& one : outline->goals) one.thing_type = {};

    std::vector<GoalId> held;
    for (std::size_t i = 1; i < outline->goals.size(); ++i) held.emplace_back(i);
    const Effort effort = 1500 * (outline->facts.size() + 2 * sources_.size());
    search_.emplace(memory_).start(finish_domain(std::move(outline), {.table_bytes = 0}),
                                   {.goal = GoalId(0),
                                    .held = held,
                                    .overlay = &overlay,
                                    .max_nodes = limits.max_nodes,
                                    .max_bytes = limits.max_bytes,
                                    .tables = TableUse::if_built});
    nodes_left_ = 2000;
    return effort;
}

Effort Outline::follow(ThingProblem& problem) const {
    PlacelessGraph& graph = problem.graph;
    PlacelessId state = PlacelessGraph::start;
    for (const Step& step : search_->plan().steps) {
        const Source& source = sources_[step.action.index()];
        graph.expand(problem.space, state);
        const auto mismatch = [&](const PlacelessGraph::Edge& edge) {
            if (edge.action != source.action) return 3;
            if (edge.variant == source.variant) return 0;
            return edge.variant.valid() && problem.space.variants()[edge.variant].profile == source.profile ? 1 : 2;
        };
        const auto edge = std::ranges::min_element(graph.edges(state), {}, mismatch);
        if (edge == graph.edges(state).end() || edge->action != source.action) break;
        state = edge->to;
    }
    return 50 * search_->plan().steps.size();
}

Effort Outline::advance(ThingProblem& problem) {
    const NodeCount used = search_->run(16);
    if (search_->plan().reaches_goal()) nodes_left_ -= std::min(nodes_left_, used);
    Effort effort = used * effort_per_node;
    if (!search_->finished() && nodes_left_ > 0) return effort;
    is_refuted_ = is_relaxation_ && search_->plan().status == PlanStatus::no_plan;
    effort += follow(problem);
    search_.reset();
    return effort;
}

}  // namespace ploy::detail
