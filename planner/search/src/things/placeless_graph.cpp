#include "things/placeless_graph.hpp"

#include <bit>
#include <cmath>

namespace ploy::detail {
namespace {

/// How far a goal is from holding: 1 for each false condition, and for a comparison how far apart its sides are.
double gap_to(const Condition& goal, StateView state) {
    double gap = 0;
    for (const FactTest& test : goal.tests) {
        const auto code = static_cast<std::size_t>(test.field.code(state.data()));
        std::size_t away = 0;
        while (away < byte_values && !(code + away < byte_values && test.allowed[code + away]) &&
               !(away <= code && test.allowed[code - away]))
            ++away;
        gap += static_cast<double>(away);
    }
    for (const Expression& guard : goal.guards) {
        if (guard.holds(state)) continue;
        gap += 1;
        const Code code = guard.program().code;
        if (code.back().kind < syntax::Kind::equal || code.back().kind > syntax::Kind::greater_equal) continue;
        const auto [left, right] = operands_of(code);
        const double apart = std::abs(evaluate(left, state.data()) - evaluate(right, state.data()));
        gap += std::isfinite(apart) ? apart : 0;
    }
    return gap;
}

/// With thousands of unlike things, one state has thousands of edges.
constexpr Effort longest_step = 30'000;

Word pack_alteration(const Alteration& one) { return Word{one.from.index()} << 32U | one.to.index(); }

}  // namespace

PlacelessGraph::PlacelessGraph(std::pmr::memory_resource* memory)
    : rows_(memory),
      states_(memory),
      edges_(memory),
      goals_(memory),
      open_(memory),
      measured_(memory),
      rushed_(memory),
      useful_(memory),
      landmark_actions_(memory),
      landmark_bits_(memory),
      state_(memory),
      row_(memory),
      altered_(memory),
      next_altered_(memory) {}

void PlacelessGraph::begin(ThingSpace& space) {
    rows_.clear();
    states_.clear();
    edges_.clear();
    goals_.clear();
    open_.clear();
    rushed_.clear();
    cheapest_goal_ = least_travel_rate_ = infinity;
    expanded_ = 0;
    effort_ = 0;
    words_ = space.words();
    expanding_ = {};
    useful_.assign(space.variants().size(), 0);
    landmark_actions_.clear();
    landmark_bits_.assign(space.domain().actions.size(), 0);
    const auto list = [&](ActionId action) {
        if (landmark_bit(action) != 0 || landmark_actions_.size() == word_bits) return;
        landmark_bits_[action.index()] = bit_in_word(landmark_actions_.size());
        landmark_actions_.push_back(action);
    };
    for (const Variant& variant : space.variants()) {
        if (variant.travels) list(variant.action);
    }
    for (const ActionId action : space.task().thing_actions) {
        if (space.domain().actions[action.index()].travels) list(action);
    }

    row_.assign(space.stepper().start().begin(), space.stepper().start().end());
    add_state(space, {});
    states_[start].cost = 0;
    states_[start].is_rushed = true;
    open_.push({0, start});
    rushed_.push({.state = start});
}

void PlacelessGraph::load(PlacelessId state) {
    const std::span<const Word> row = rows_[state];
    state_.assign(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(words_));
    altered_.clear();
    for (const Word word : row.subspan(words_))
        altered_.push_back({ProfileId(word >> 32U), ProfileId(word & UINT32_MAX)});
}

void PlacelessGraph::finish_row(std::span<Alteration> altered) {
    if (altered.size() > 1) std::ranges::sort(altered, {}, pack_alteration);
    for (const Alteration& one : altered) row_.push_back(pack_alteration(one));
}

PlacelessId PlacelessGraph::find(const Word* state, std::span<Alteration> altered) {
    row_.assign(state, state + words_);
    finish_row(altered);
    return rows_.find(row_);
}

PlacelessId PlacelessGraph::add_state(ThingSpace& space, std::span<Alteration> altered) {
    finish_row(altered);
    const auto [id, is_new] = rows_.add(row_);
    effort_ += 20 + 5 * row_.size();
    if (!is_new) return id;
    effort_ += 30;
    states_.add({.is_goal = space.is_goal(row_.data(), altered)});
    if (states_.back().is_goal) goals_.push_back(id);
    return id;
}

void PlacelessGraph::add_edge(ThingSpace& space, PlacelessId from, VariantId variant, ActionId action,
                              std::size_t changed) {
    const bool is_fresh = changed == altered_.size();
    const ProfileId first = is_fresh ? space.variants()[variant].profile : altered_[changed].from;
    ProfileId profile = is_fresh ? first : altered_[changed].to;
    Step step{.action = action};
    row_.resize(words_);
    if (!space.take(state_.data(), altered_, infinity, step, profile, row_.data())) return;
    next_altered_.assign(altered_.begin(), altered_.end());
    if (!is_fresh || space.variants()[variant].is_single) {
        if (!is_fresh) next_altered_.erase(next_altered_.begin() + static_cast<std::ptrdiff_t>(changed));
        profile = space.without_stocks(first, profile);
        if (profile != first) next_altered_.push_back({first, profile});
    }
    link({from, add_state(space, next_altered_), variant, action, 0, step.cost});
}

void PlacelessGraph::link(Edge edge) {
    edge.next_into = std::exchange(states_[edge.to].first_into, static_cast<std::uint32_t>(edges_.size()));
    edges_.push_back(edge);
}

inline void PlacelessGraph::add_edges_of(ThingSpace& space, PlacelessId state, VariantId id) {
    const Variant& variant = space.variants()[id];
    if (variant.is_barred) return;
    if (variant.plain) {
        effort_ += 5;
        if (!variant.plain->passes(state_.data())) return;
        row_.resize(words_);
        for (std::size_t i = 0; i < words_; ++i) row_[i] = state_[i];
        variant.plain->write(state_.data(), row_.data());
        link({state, add_state(space, altered_), id, variant.action, 0, variant.plain_cost});
    } else if (!variant.is_single ||
               std::ranges::count(altered_, variant.profile, &Alteration::from) < variant.population) {
        add_edge(space, state, id, variant.action, altered_.size());
    }
}

void PlacelessGraph::expand(ThingSpace& space, PlacelessId state) {
    for (bool is_done = false; !is_done;) is_done = expand_in_part(space, state);
}

bool PlacelessGraph::expand_in_part(ThingSpace& space, PlacelessId wanted) {
    if (states_[wanted].is_expanded || states_[wanted].is_goal) return true;
    if (!expanding_.valid()) {
        expanding_ = wanted;
        next_variant_ = 0;
        states_[wanted].first_edge = static_cast<std::uint32_t>(edges_.size());
    }
    const PlacelessId state = expanding_;
    load(state);
    const Effort limit = effort_ + space.stepper().effort() + longest_step;
    for (; next_variant_ < space.variants().size(); ++next_variant_) {
        if (effort_ + space.stepper().effort() > limit) return false;
        add_edges_of(space, state, VariantId(next_variant_));
    }
    for (std::size_t i = 0; i < altered_.size(); ++i) {
        if (i > 0 && pack_alteration(altered_[i]) == pack_alteration(altered_[i - 1])) continue;
        for (const ActionId action : space.actions_on(space.stepper().type_of(altered_[i].from)))
            add_edge(space, state, {}, action, i);
    }
    State& expanded = states_[state];
    expanded.is_expanded = true;
    expanded.edge_count = static_cast<std::uint32_t>(edges_.size()) - expanded.first_edge;
    expanded.travel_rate = space.travel_rate(state_.data());
    least_travel_rate_ = std::min(least_travel_rate_, expanded.travel_rate);
    ++expanded_;
    expanding_ = {};
    return state == wanted;
}

void PlacelessGraph::explore(ThingSpace& space) {
    if (!expand_in_part(space, open_.top().state)) return;
    const auto [cost, state] = open_.pop();
    states_[state].is_settled = true;
    if (states_[state].is_goal) cheapest_goal_ = std::min(cheapest_goal_, cost);
    effort_ += 60;
    for (const Edge& edge : edges(state)) {
        if (cost + edge.cost >= states_[edge.to].cost) continue;
        states_[edge.to].cost = cost + edge.cost;
        open_.push({cost + edge.cost, edge.to});
    }
    while (!open_.empty() && states_[open_.top().state].is_settled) open_.pop();
}

bool PlacelessGraph::rush(ThingSpace& space) {
    if (rushed_.empty()) return false;
    if (!expand_in_part(space, rushed_.top().state)) return true;
    const Rushed best = rushed_.pop();
    for (const Edge& edge : edges(best.state)) {
        if (std::exchange(states_[edge.to].is_rushed, true)) continue;
        load(edge.to);
        static_cast<void>(space.stepper().goal_holds(space.task().goal, state_.data(), altered_));
        rushed_.push(
            {gap_to(space.task().goal, space.stepper().bound()), altered_.size(), best.cost + edge.cost, edge.to});
        effort_ += 100;
    }
    return true;
}

void PlacelessGraph::begin_measuring(double bound, bool is_open) {
    bound_ = bound;
    for (State& state : states_) {
        state.estimate = infinity;
        state.landmarks = ~Word{0};
    }
    std::ranges::fill(useful_, 0);
    measured_.clear();
    const auto end_at = [this](PlacelessId state) {
        states_[state].estimate = 0;
        states_[state].landmarks = 0;
        states_[state].steps = 0;
        measured_.push({0, state});
    };
    std::ranges::for_each(goals_, end_at);
    for (std::size_t index = 0; is_open && index < states_.size(); ++index) {
        if (const State& state = states_[PlacelessId(index)]; !state.is_expanded && !state.is_goal)
            end_at(PlacelessId(index));
    }

    effort_ += 2 * states_.size() + 10 * measured_.size();
}

/// A state goes back on the heap if it loses a landmark, which it can do only a few times.
void PlacelessGraph::pass_back(PlacelessId state) {
    const State to = states_[state];
    for (std::uint32_t index = to.first_into; index != no_edge; index = edges_[index].next_into) {
        const Edge& edge = edges_[index];
        State& from = states_[edge.from];
        const double estimate = to.estimate + edge.cost;
        effort_ += 8;
        if (!from.is_expanded || !is_within_bound(from, estimate)) continue;
        if (edge.variant.valid()) useful_[edge.variant] = 1;
        const Word landmarks = from.landmarks & (to.landmarks | landmark_bit(edge.action));
        const bool is_nearer = estimate < from.estimate || (estimate == from.estimate && to.steps + 1 < from.steps);
        if (!is_nearer && landmarks == from.landmarks) continue;
        from.landmarks = landmarks;
        if (is_nearer) {
            from.estimate = estimate;
            from.steps = to.steps + 1;
        }
        measured_.push({from.estimate, edge.from});
        effort_ += 40;
    }
}

/// An action stays a landmark along a way until its first use, so that use is among the edges that this looks at.
void PlacelessGraph::find_sequels(Array<Word>& sequels) {
    sequels.assign(landmark_actions_.size(), ~Word{0});
    for (const Edge& edge : edges_) {
        const State& from = states_[edge.from];
        const State& to = states_[edge.to];
        const Word bit = landmark_bit(edge.action) & from.landmarks;
        if (bit != 0 && from.is_expanded && to.estimate < infinity && is_within_bound(from, to.estimate + edge.cost))
            sequels[static_cast<std::size_t>(std::countr_zero(bit))] &= to.landmarks;
    }
    for (Word& after : sequels) after = after == ~Word{0} ? 0 : after;
    effort_ += 2 * edges_.size();
}

bool PlacelessGraph::measure() {
    for (int count = 0; count < 32 && !measured_.empty(); ++count) {
        const Open next = measured_.pop();
        while (!measured_.empty() && !(next < measured_.top())) measured_.pop();
        if (next.key == states_[next.state].estimate) pass_back(next.state);
    }
    return !measured_.empty();
}

}  // namespace ploy::detail
