#pragma once

#include "things/open_heap.hpp"
#include "things/thing_space.hpp"

namespace ploy::detail {

using PlacelessId = Id<struct PlacelessTag>;

/// The states of an easier world, in which travel is free and stocks never run down: the agent's facts, and how many
/// things of each profile it has changed for good. Every plan is a path here that costs no more, so distances here are
/// estimates. It is explored outwards from the start, only as far as is asked.
class PlacelessGraph {
public:
    struct Edge {
        PlacelessId from;
        PlacelessId to;
        /// Refers to nothing for a step on a thing that has been changed.
        VariantId variant;
        ActionId action;
        /// The next edge with the same `to`.
        std::uint32_t next_into = 0;
        double cost = 0;
    };

    struct State {
        /// From the start. It is exact once the state is settled.
        double cost = infinity;
        /// To a goal, by the edges that the last `measure` saw.
        double estimate = infinity;
        double travel_rate = 0;
        /// The actions that every way on from here uses, each as `landmark_bit` gives it.
        Word landmarks = 0;
        /// The steps of that way.
        std::uint32_t steps = 0;
        std::uint32_t first_edge = 0;
        std::uint32_t edge_count = 0;
        std::uint32_t first_into = no_edge;
        bool is_goal = false;
        bool is_expanded = false;
        bool is_settled = false;
        bool is_rushed = false;
    };

    static constexpr PlacelessId start{0};

    explicit PlacelessGraph(std::pmr::memory_resource* memory);

    void begin(ThingSpace& space);
    /// Settles the next state in order of cost, or works towards that.
    void explore(ThingSpace& space);
    /// Expands the state that looks nearest to the goal, to find any way there. False if none is left.
    bool rush(ThingSpace& space);
    /// Lists the edges from the state, unless it has already.
    void expand(ThingSpace& space, PlacelessId state);
    /// No state that is yet to be settled costs less. Infinite once all are.
    [[nodiscard]] double frontier() const { return open_.empty() ? infinity : open_.top().key; }
    /// No plan costs less.
    [[nodiscard]] double lower_bound() const { return std::min(frontier(), cheapest_goal_); }
    [[nodiscard]] bool has_goal() const { return !goals_.empty(); }
    [[nodiscard]] bool has_settled_goal() const { return cheapest_goal_ < infinity; }

    /// Begins to work out estimates and landmarks, for plans that cost less than `bound`.
    /// If it `is_open`, a state that has not been expanded counts as a goal, so that no way on is ruled out.
    void begin_measuring(double bound, bool is_open);
    /// Goes on for a little, and is false once it has finished.
    bool measure();

    [[nodiscard]] const State& operator[](PlacelessId state) const { return states_[state]; }
    [[nodiscard]] std::span<const Edge> edges(PlacelessId state) const {
        return std::span(edges_).subspan(states_[state].first_edge, states_[state].edge_count);
    }
    /// Refers to nothing if it has not been reached. It sorts `altered`.
    [[nodiscard]] PlacelessId find(const Word* state, std::span<Alteration> altered);
    /// Whether some edge that leads towards a goal has the variant.
    [[nodiscard]] bool is_useful(VariantId variant) const { return useful_[variant] != 0; }
    /// The actions that travel, by the positions of their bits.
    [[nodiscard]] std::span<const ActionId> landmark_actions() const { return landmark_actions_; }
    /// For each of those, the landmarks that are still to come after it, on every way on which it is one itself.
    void find_sequels(Array<Word>& sequels);
    /// Over the states that have been expanded.
    [[nodiscard]] double least_travel_rate() const { return least_travel_rate_; }
    [[nodiscard]] NodeCount expanded() const { return expanded_; }

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0); }
    [[nodiscard]] std::size_t bytes() const { return rows_.bytes() + 112 * states_.size() + 40 * edges_.size(); }

private:
    static constexpr std::uint32_t no_edge = UINT32_MAX;

    struct Open {
        double key = 0;
        PlacelessId state;
        bool operator<(const Open& other) const { return key != other.key ? key < other.key : state < other.state; }
    };

    struct Rushed {
        double gap = 0;
        std::size_t alterations = 0;
        double cost = 0;
        PlacelessId state;
        bool operator<(const Rushed& other) const {
            return std::tie(gap, alterations, cost, state) <
                   std::tie(other.gap, other.alterations, other.cost, other.state);
        }
    };

    /// Puts the state in `state_` and `altered_`.
    void load(PlacelessId state);
    /// `row_` must begin with the state's words.
    void finish_row(std::span<Alteration> altered);
    /// `changed` is a position in `altered_`, or its size for a thing that is as it began.
    void add_edge(ThingSpace& space, PlacelessId from, VariantId variant, ActionId action, std::size_t changed);
    /// Works a little on the state's edges, or on those of one that was begun. True once the state has all of its own.
    bool expand_in_part(ThingSpace& space, PlacelessId state);
    void add_edges_of(ThingSpace& space, PlacelessId state, VariantId variant);
    void link(Edge edge);
    PlacelessId add_state(ThingSpace& space, std::span<Alteration> altered);
    [[nodiscard]] Word landmark_bit(ActionId action) const { return landmark_bits_[action.index()]; }
    [[nodiscard]] bool is_within_bound(const State& from, double estimate) const {
        return !from.is_settled || from.cost + estimate <= bound_;
    }
    void pass_back(PlacelessId state);

    RowTable<PlacelessId> rows_;
    IdArray<PlacelessId, State> states_;
    Array<Edge> edges_;
    Array<PlacelessId> goals_;
    OpenHeap<Open> open_;
    OpenHeap<Open> measured_;
    OpenHeap<Rushed> rushed_;
    IdArray<VariantId, std::uint8_t> useful_;
    Array<ActionId> landmark_actions_;
    Array<Word> landmark_bits_;
    /// The state that is being expanded, and how far that has got.
    PlacelessId expanding_;
    std::size_t next_variant_ = 0;
    std::size_t words_ = 0;
    Array<Word> state_;
    Array<Word> row_;
    Array<Alteration> altered_;
    Array<Alteration> next_altered_;
    double cheapest_goal_ = infinity;
    double least_travel_rate_ = infinity;
    double bound_ = infinity;
    NodeCount expanded_ = 0;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
