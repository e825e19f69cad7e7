#include "engine/state_space.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/basics.hpp"

namespace ploy::detail {
namespace {

bool is_finite(const Point& point) { return std::isfinite(point[0] + point[1] + point[2]); }

/// Whether it is sound, and asks for no more than a goal and a start. Most queries do, and need no further checks.
bool is_bare_query(const DomainData& domain, const Query& query) {
    return domain.own.goal.has(query.goal) && (query.start.empty() || query.start.size() == domain.words()) &&
           query.weight == 1 && is_finite(query.origin) && query.held.empty() && query.places.empty() &&
           !query.overlay && !query.via.valid() && !query.observed && !query.among.things && domain.thing_types.empty();
}

const char* fault_among_things(const Domain& domain, const Query& query) {
    const Things* things = query.among.things;
    if (things && !things->suits(domain)) return "the things are of another file, or of another version of this one";
    const auto is_mismatched = [&](const ThingGoal& one) {
        const ThingTypeId type = domain[one.goal].thing_type;
        return type.valid() && (!things || things->type_of(one.thing) != type);
    };
    const auto lacks_thing = [&](GoalId goal) { return domain[goal].thing_type.valid(); };
    if (is_mismatched({query.goal, query.goal_thing}) || std::ranges::any_of(query.among.held, is_mismatched) ||
        std::ranges::any_of(query.held, lacks_thing)) {
        return "the query names a goal of a thing type without a thing of that type";
    }
    const auto is_foreign = [&](const ThingGoal& one) {
        return !domain.data().own.goal.has(one.goal) || !lacks_thing(one.goal);
    };
    return std::ranges::any_of(query.among.held, is_foreign) ? "the query holds a goal that is not a thing's" : nullptr;
}

}  // namespace

const char* query_fault(const Domain& asked, const Query& query) {
    const DomainData& domain = asked.data();
    const auto foreign_goal = [&domain](GoalId goal) { return !domain.own.goal.has(goal); };
    const auto foreign_action = [&domain](ActionId action) { return !domain.own.action.has(action); };
    const auto foreign_overlay = [&](const Overlay& overlay) {
        return std::ranges::any_of(overlay.entries(), foreign_action, &Overlay::Entry::action) ||
               std::ranges::any_of(overlay.waits(), foreign_action, &Overlay::Wait::action);
    };
    if (!query.start.empty() && query.start.size() != domain.words()) return "the start is not a state of this Domain";
    if (!query.goal.valid() && query.conditions.empty()) return "the query has no goal; give it one, or conditions";
    if ((query.goal.valid() && foreign_goal(query.goal)) || std::ranges::any_of(query.held, foreign_goal)) {
        return "the query names a goal that is not this Domain's";
    }
    if ((query.via.valid() && foreign_action(query.via)) || (query.overlay && foreign_overlay(*query.overlay))) {
        return "the query names an action that is not this Domain's";
    }
    if (!(query.weight >= 1 && std::isfinite(query.weight))) return "the weight must be a finite number, 1 or more";
    if (!is_finite(query.origin) || !std::ranges::all_of(query.places, is_finite, &Place::position)) {
        return "a position in the query is not finite";
    }
    return domain.thing_types.empty() && !query.among.things ? nullptr : fault_among_things(asked, query);
}

bool needs_whole_domain(const DomainData& domain, const Task& task, const Query& query, StateView start) {
    const auto has_rule = [](const Overlay::Entry& entry) { return entry.rule != nullptr; };
    const auto lacks_hold = [&domain](GoalId goal) { return !domain.goals[goal.index()].hold; };
    const auto near_overflow = [&](FactId fact) {
        return std::abs(domain.fields[fact.index()].read(start.data())) > limits::largest_int / 2;
    };
    return query.observed || (query.via.valid() && !task.has(query.via)) ||
           (query.overlay && std::ranges::any_of(query.overlay->entries(), has_rule)) ||
           std::ranges::any_of(query.held, lacks_hold) || std::ranges::any_of(task.open_counters, near_overflow);
}

inline void StateSpace::adopt_start(StateView start) {
    if (start_.size() != start.size() || usable_.size() != scope_->action_bits.size()) [[unlikely]] {
        kept_bits_.resize(start.size());
        start_.resize(start.size());
        usable_.resize(scope_->action_bits.size());
    }
    // Most rows have one word, for which setting up a loop would be most of the work.
    if (start.size() == 1 && usable_.size() == 1) {
        usable_[0] = scope_->action_bits[0];
        kept_bits_[0] = task_->state_bits[0] | scope_->state_bits[0];
        start_[0] = start[0] & kept_bits_[0];
        return;
    }
    std::ranges::copy(scope_->action_bits, usable_.begin());
    for (std::size_t i = 0; i < start.size(); ++i) {
        kept_bits_[i] = task_->state_bits[i] | scope_->state_bits[i];
        start_[i] = start[i] & kept_bits_[i];
    }
}

const char* StateSpace::reset(const Domain& domain, const Query& query) {
    const DomainData& data = domain.data();
    const bool is_bare = is_bare_query(data, query);
    if (const char* fault = is_bare ? nullptr : query_fault(domain, query)) return fault;
    if (domain_ != domain) domain_ = domain;
    search_data_ = data.search_data.get();
    packed_actions_ = search_data_->packed_actions();
    fault_.reset();
    effort_ = 0;
    goal_ = query.goal;
    via_ = query.via;
    if (query.goal.valid()) {
        task_ = &search_data_->task(query.goal);
    } else {
        own_task_ = std::make_shared<const Task>(make_task(*search_data_, lower_conditions(data, query.conditions)));
        task_ = own_task_.get();
    }
    const StateView start = query.start.empty() ? data.initial.words() : query.start;
    const bool may_need_all = !is_bare || !task_->open_counters.empty();
    scope_ = may_need_all && needs_whole_domain(data, *task_, query, start) ? &search_data_->whole_domain() : task_;
    adopt_start(start);

    has_query_rules_ = has_overlay_costs_ = false;
    cost_floor_ = 1;
    spent_ = 0;
    places_.clear();
    held_.clear();
    if (!is_bare) adopt_rules(query);
    return nullptr;
}

void StateSpace::adopt_rules(const Query& query) {
    const BitField& via_used = search_data_->domain().via_used;
    if (query.overlay) adopt_overlay(*query.overlay);
    if (!query.places.empty()) adopt_places(query);
    if (!query.held.empty()) held_.assign(query.held.begin(), query.held.end());
    if (via_.valid()) kept_bits_[via_used.word] |= via_used.bits();
    has_query_rules_ = has_overlay_costs_ || !places_.empty() || !held_.empty() || via_.valid();
}

void StateSpace::adopt_overlay(const Overlay& overlay) {
    for (const Overlay::Entry& entry : overlay.entries()) {
        if (!entry.enabled) clear_bit(usable_, entry.action.index());
        if (!has_bit(usable_, entry.action.index())) continue;
        has_overlay_costs_ = true;
        cost_floor_ = std::min(cost_floor_, entry.scale);
    }
    for (const Overlay::Wait& wait : overlay.waits()) {
        if (has_bit(usable_, wait.action.index())) has_overlay_costs_ = true;
    }
    if (has_overlay_costs_) overlay_ = overlay;
}

void StateSpace::adopt_places(const Query& query) {
    const DomainData& domain = search_data_->domain();
    distances_ = distances_of(query);
    bool travels = false;
    for (const ActionId action : search_data_->targeted()) {
        const Place* place = place_of(domain, query.places, action);
        if (!place || !has_bit(usable_, action.index())) continue;
        if (place->status == Place::Status::missing || std::isinf(distances_.between(query.origin, place->position)))
            clear_bit(usable_, action.index());
        travels = travels || has_bit(usable_, action.index());
    }
    if (!travels) return;
    places_.assign(query.places.begin(), query.places.end());
    origin_ = query.origin;
    kept_bits_[domain.place.word] |= domain.place.bits();
}

const Place* StateSpace::place(ActionId action) const { return place_of(search_data_->domain(), places_, action); }

double StateSpace::distance(Word from, Word to) const {
    // Estimates need a finite length, and the straight line is a bound on any.
    const double length = distances_.between(position_of(from), position_of(to));
    return std::isinf(length) ? straight_distance(position_of(from), position_of(to)) : length;
}

bool StateSpace::note_fault(ActionId action, const Word* state) {
    if (fault_) return false;
    State after;
    const Attempt attempt = domain_->apply(action, {state, words()}, after);
    if (attempt.verdict == Verdict::undefined || attempt.verdict == Verdict::negative_cost) fault_ = {action, attempt};
    return false;
}

inline double StateSpace::evaluate(const Expression& expression, const Word* state) {
    const Program& program = expression.program();
    effort_ += program.effort;
    return detail::evaluate(program.code, state);
}

bool StateSpace::evaluate_action(const Word* state, Word* next, Step& step) {
    effort_ += 10 + words();
    const DomainData& domain = search_data_->domain();
    const Operator& op = (*search_data_)[step.action];
    if (!search_data_->index().covers(step.action) && !op.condition.passes_tests(state)) return false;
    for (const Expression& guard : op.condition.guards) {
        const double value = evaluate(guard, state);
        if (value != 1) return std::isnan(value) && note_fault(step.action, state);
    }
    for (const ComputedEffect& update : op.updates) {
        const BitField& field = domain.fields[update.fact.index()];
        if ((kept_bits_[field.word] & field.bits()) == 0) continue;
        const double value = evaluate(*update.value, state);
        const Interval& range = domain.ranges[update.fact.index()];
        if (!(value >= range.low && value <= range.high)) return std::isnan(value) && note_fault(step.action, state);
        field.write(next, value);
    }
    if (op.fixed_cost) return true;
    step.cost = evaluate(*op.cost, state) + 0.0;
    return step.cost >= 0 || note_fault(step.action, state);
}

bool StateSpace::apply_query_rules(const Word* state, Word* next, Step& step) {
    const DomainData& domain = search_data_->domain();
    effort_ += 35 + 20 * held_.size();
    for (const GoalId goal : held_) {
        if (!search_data_->task(goal).goal.holds({next, words()})) return false;
    }
    if (via_.valid()) {
        const bool endless = goal_.valid() && domain.goals[goal_.index()].endless;
        // An agent stops once its goal is met, so the action has to come before that.
        if (!endless && domain.via_used.code(state) == 0 && task_->goal.holds({state, words()})) return false;
        if (step.action == via_) domain.via_used.write_code(next, 1);
        // The plan may have to go on past a performed action, and must still end in one.
        if (endless) {
            const auto& perform = domain.goals[goal_.index()].perform;
            const bool performs = std::ranges::find(perform, step.action) != perform.end();
            domain.fields[domain.performed[goal_.index()].index()].write_code(next, performs ? 1 : 0);
        }
    }
    Point position = position_of(place_in(state));
    const Attempt attempt = add_query_costs(domain, has_overlay_costs_ ? &overlay_ : nullptr, places_, distances_,
                                            {state, words()}, spent_, position, step);
    if (!attempt && attempt.verdict != Verdict::precondition_false && !fault_) fault_ = {step.action, attempt};
    if (place_of(domain, places_, step.action)) {
        domain.place.write_code(next, domain.actions[step.action.index()].target.index() + 1);
    }
    return static_cast<bool>(attempt);
}

}  // namespace ploy::detail
