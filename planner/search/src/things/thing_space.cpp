#include "things/thing_space.hpp"

#include <cmath>
#include <numeric>

#include "engine/state_space.hpp"
#include "ploy/search/plan_walk.hpp"

namespace ploy::detail {

ThingSpace::ThingSpace(std::pmr::memory_resource* memory)
    : stepper_(memory),
      variants_(memory),
      listings_(memory),
      offers_(memory),
      first_offers_(memory),
      actions_on_(memory),
      alterable_(memory),
      stock_bits_(memory),
      slack_bits_(memory),
      useful_(memory),
      groups_(memory),
      row_(memory) {}

void ThingSpace::choose_task(const Domain& domain, const Query& query) {
    const SearchData& search_data = *domain.data().search_data;
    own_task_.reset();
    if (!query.goal.valid())
        own_task_ =
            std::make_shared<const Task>(make_task(search_data, lower_conditions(domain.data(), query.conditions)));
    task_ = own_task_ ? own_task_.get() : &search_data.task(query.goal);
    const StateView start = query.start.empty() ? domain.initial_state().words() : query.start;
    const auto lacks_hold = [&](const ThingGoal& one) { return !domain[one.goal].hold; };
    const bool is_whole =
        needs_whole_domain(domain.data(), *task_, query, start) || std::ranges::any_of(query.among.held, lacks_hold);
    scope_ = is_whole ? &search_data.whole_domain() : task_;
    has_rules_ = std::ranges::any_of(overlay_.entries(), [](const Overlay::Entry& entry) { return bool(entry.rule); });
    thing_task_ = is_whole || own_task_
                      ? std::make_shared<const ThingTask>(make_thing_task(search_data, *scope_, has_rules_))
                      : search_data.thing_task(query.goal);

    row_.resize(start.size());
    for (std::size_t i = 0; i < start.size(); ++i) row_[i] = task_->state_bits[i] | scope_->state_bits[i];
    stepper_.reset(domain, query, row_);
}

void ThingSpace::reset(const Domain& domain, const Query& query) {
    static const Overlay no_overlay;
    overlay_ = query.overlay ? *query.overlay : no_overlay;
    goal_ = query.goal;
    goal_thing_ = query.goal_thing;
    via_ = {query.via, query.via_thing};
    choose_task(domain, query);
    fixed_rate_.reset();
    if (domain.travel_cost().reads().empty()) fixed_rate_ = travel_rate(stepper_.start().data());

    const std::size_t types = domain.thing_types().size();
    variants_.clear();
    listings_.clear();
    stock_bits_.clear();
    slack_bits_.clear();
    actions_on_.resize(std::max(actions_on_.size(), types));
    for (Array<ActionId>& actions : actions_on_) actions.clear();
    alterable_.assign(types, 0);
    width_ = 0;
    for (const ThingTypeInfo& type : domain.thing_types()) width_ = std::max(width_, type.words);
    const KnownThings known(*query.among.things, domain, query.among.awareness, query.origin);
    add_own_actions(domain, query, known);
    for (std::size_t type = 0; type < types; ++type) add_type(type, known);
    find_plain_variants();
    stock_bits_.resize(stepper_.profile_count() * width_);
    slack_bits_.resize(stock_bits_.size());

    first_offers_.assign(stepper_.profile_count() + 2, 0);
    for (const Listing& one : listings_) ++first_offers_[one.profile.index() + 2];
    std::partial_sum(first_offers_.begin(), first_offers_.end(), first_offers_.begin());
    offers_.resize(listings_.size());
    for (const auto& [profile, offer] : listings_) {
        const Variant& variant = variants_[offer.variant];
        const Overlay::Entry* entry = overlay_.find(variant.action);
        offers_[first_offers_[profile.index() + 1]++] = {
            offer.variant, (offer.excess - variant.least_cost) * (entry ? entry->scale : 1)};
    }
}

bool ThingSpace::is_usable(ActionId action) const {
    const Overlay::Entry* entry = overlay_.find(action);
    return !entry || entry->enabled;
}

void ThingSpace::add_own_actions(const Domain& domain, const Query& query, const KnownThings& known) {
    for (const ActionId action : scope_->actions) {
        if (!is_usable(action)) continue;
        if (const ThingTypeId type = type_needed(domain, action, query.among.things); type.valid()) {
            stepper_.take_census(known, type);
            add_variants(action, nullptr, type);
            continue;
        }
        const Place* place = place_of(domain.data(), query.places, action);
        if (!place || place->status != Place::Status::missing)
            variants_.add({.action = action, .travels = place != nullptr});
    }
}

void ThingSpace::find_plain_variants() {
    const bool is_endless = goal_.valid() && domain().goals[goal_.index()].endless;
    if (via_.action.valid() || stepper_.has_holds() ||
        (is_endless && (goal_thing_ != Thing::none || scope_ != task_)) ||
        std::ranges::any_of(domain().counts, &CountInfo::reads_state)) {
        return;
    }
    for (Variant& variant : variants_) {
        if (variant.is_single) continue;
        const Overlay::Entry* entry = overlay_.find(variant.action);
        const bool is_own = !domain().actions[variant.action.index()].thing_type.valid();
        const double cost = is_own ? stepper_.search_data()[variant.action].fixed_cost.value_or(0) : variant.least_cost;
        variant.plain_cost = entry ? cost * entry->scale + entry->extra : cost;
        if (std::isfinite(variant.plain_cost)) variant.plain = thing_task_->plain_actions[variant.action.index()].get();
    }
}

void ThingSpace::add_type(std::size_t type, const KnownThings& known) {
    const TypeTask& task = thing_task_->types[type];
    const Id<ThingTypeTag> id(type);
    if (task.operators.empty()) return;
    stepper_.take_census(known, id);
    stock_bits_.resize(stepper_.profile_count() * width_);
    slack_bits_.resize(stock_bits_.size());
    useful_.clear();
    for (const ProfileId profile : stepper_.census(id)) {
        const bool is_pinned = stepper_.is_pinned(profile);
        if (!is_pinned && !via_.action.valid() && !task.can_serve(stepper_.words_of(profile).data())) continue;
        useful_.push_back(profile);
        if (!is_pinned) find_stock_bits(task, profile);
    }
    for (const ThingOperator& op : task.operators) {
        if (is_usable(op.action)) add_variants(op.action, &op, id);
    }
}

void ThingSpace::find_stock_bits(const TypeTask& type, ProfileId profile) {
    const std::size_t first_word = domain().thing_types[stepper_.type_of(profile).index()].first_word;
    for (const Stock& stock : type.stocks) {
        if (!stock.runs_down) {
            stepper_.bind_facts(profile);
            if (!stock.is_only_tested || !passes_all_tests(type, stock.fact)) continue;
        }
        const BitField& field = domain().fields[stock.fact.index()];
        const std::size_t word = profile.index() * width_ + field.word - first_word;
        stock_bits_[word] |= field.bits();
        if (!stock.runs_down && !stock.has_one_change) slack_bits_[word] |= field.bits();
    }
}

bool ThingSpace::passes_all_tests(const TypeTask& type, FactId fact) {
    const Interval range = domain().ranges[fact.index()];
    const auto passes = [&](const FactTest* test) {
        return test->fact != fact || test->passes(stepper_.bound().data());
    };
    const auto holds = [&](const Expression* guard) {
        return !std::ranges::binary_search(guard->reads(), fact) || stepper_.evaluate(*guard) == 1;
    };
    const auto fits = [&](const ComputedEffect* update) {
        const double value = update->fact == fact ? stepper_.evaluate(*update->value) : range.low;
        return value >= range.low && value <= range.high;
    };
    return std::ranges::all_of(type.operators, [&](const ThingOperator& op) {
        // A stock that never runs down needs no refilling.
        if (op.only_change == fact && op.action != via_.action) return true;
        return std::ranges::all_of(op.tests, passes) && std::ranges::all_of(op.guards, holds) &&
               std::ranges::all_of(op.updates, fits);
    });
}

std::optional<double> ThingSpace::own_cost(const ThingOperator& op) {
    for (const FactTest* test : op.tests) {
        if (!test->passes(stepper_.bound().data())) return std::nullopt;
    }
    for (const Expression* guard : op.guards) {
        const double value = stepper_.evaluate(*guard);
        if (std::isnan(value)) stepper_.note_fault(op.action, {Verdict::undefined, 0, guard});
        if (value != 1) return std::nullopt;
    }
    for (const ComputedEffect* update : op.updates) {
        const double value = stepper_.evaluate(*update->value);
        const Interval range = domain().ranges[update->fact.index()];
        if (std::isnan(value)) stepper_.note_fault(op.action, {Verdict::undefined, 0, update->value});
        if (!(value >= range.low && value <= range.high)) return std::nullopt;
    }
    const double cost = op.cost ? stepper_.evaluate(*op.cost) : 0;
    if (cost >= 0) return cost;
    stepper_.note_fault(op.action, {cost < 0 ? Verdict::negative_cost : Verdict::undefined, 0, op.cost});
    return std::nullopt;
}

void ThingSpace::add_variants(ActionId action, const ThingOperator* op, Id<ThingTypeTag> type) {
    actions_on_[type.index()].push_back(action);
    const std::size_t first = variants_.size();
    groups_.clear();
    for (const ProfileId profile : op ? std::span<const ProfileId>(useful_) : stepper_.census(type)) {
        stepper_.bind_facts(profile);
        const std::optional<double> cost = op ? own_cost(*op) : 0;
        if (!cost) continue;
        const std::span<const Word> words = stepper_.words_of(profile);
        bool lasts = false;
        row_.assign(1 + words.size(), 0);
        for (std::size_t i = 0; op && i < words.size(); ++i) {
            row_[1 + i] = words[i] & op->shared_bits[i];
            lasts = lasts || (op->written_bits[i] & ~stock_bits(profile)[i]) != 0;
        }
        const bool is_single = lasts || stepper_.is_pinned(profile);
        if (is_single) row_[0] = profile.index() + 1;
        if (lasts) alterable_[type.index()] = 1;
        const auto [group, is_new] = groups_.add(row_);
        if (is_new) variants_.add({action, profile, is_single, domain().actions[action.index()].travels, 0, *cost});
        const VariantId id(first + group.index());
        Variant& variant = variants_[id];
        variant.population += stepper_.population(profile);
        if (*cost < variant.least_cost) variant = {action, profile, false, variant.travels, variant.population, *cost};
        listings_.push_back({profile, {id, *cost}});
    }
}

std::span<const ProfileOffer> ThingSpace::offers_of(ProfileId profile) const {
    if (profile.index() + 2 >= first_offers_.size()) return {};
    const std::size_t first = first_offers_[profile.index()];
    return std::span(offers_).subspan(first, first_offers_[profile.index() + 1] - first);
}

bool ThingSpace::take(const Word* state, std::span<const Alteration> altered, double spent, Step& step,
                      ProfileId& profile, Word* next) {
    const DomainData& own = domain();
    const ThingTypeId type = own.actions[step.action.index()].thing_type;
    const GoalInfo* endless = goal_.valid() && own.goals[goal_.index()].endless ? &own.goals[goal_.index()] : nullptr;
    const bool awaits_via = via_.action.valid() && own.via_used.code(state) == 0;
    // An agent stops once its goal is met, so the action has to come before that.
    if (awaits_via && !endless && stepper_.goal_holds(task_->goal, state, altered)) return false;

    const auto outcome = stepper_.apply(state, altered, step.action, type.valid() ? profile : ProfileId(), next);
    if (!outcome) return false;
    step.cost = outcome->cost;
    if (!overlay_.entries().empty() || !overlay_.waits().empty()) {
        const Attempt attempt = add_overlay_costs(own, &overlay_, stepper_.bound(), spent, step);
        stepper_.note_fault(step.action, attempt);
        if (!attempt) return false;
    }
    if (awaits_via && step.action == via_.action &&
        (via_.thing == Thing::none || stepper_.belongs_to(profile, via_.thing)))
        own.via_used.write_code(next, 1);
    if (endless) {
        const bool has_thing =
            !type.valid() || type != endless->thing_type || stepper_.belongs_to(profile, goal_thing_);
        const bool performs = has_thing && std::ranges::count(endless->perform, step.action) > 0;
        own.fields[own.performed[goal_.index()].index()].write_code(next, performs ? 1 : 0);
    }
    if (type.valid()) profile = outcome->profile;
    return true;
}

bool ThingSpace::is_goal(const Word* state, std::span<const Alteration> altered) {
    if (stepper_.fails_own_tests(task_->goal, state)) return false;
    return !(via_.action.valid() && domain().via_used.code(state) == 0) &&
           stepper_.goal_holds(task_->goal, state, altered);
}

double ThingSpace::travel_rate(const Word* state) {
    if (fixed_rate_) return *fixed_rate_;
    stepper_.bind(state, {}, {});
    const double rate = stepper_.evaluate(domain().travel_cost);
    return rate >= 0 ? rate : infinity;
}

double ThingSpace::wait_for(ActionId action, double spent) const {
    if (overlay_.waits().empty()) return 0;
    return std::max(0.0, overlay_.wait(action) * domain().wait_cost() - wait_credit * spent);
}

std::size_t ThingSpace::bytes() const {
    return stepper_.bytes() + 40 * (variants_.size() + offers_.size()) + 16 * stock_bits_.size();
}

}  // namespace ploy::detail
