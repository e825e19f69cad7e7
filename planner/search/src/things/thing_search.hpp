#pragma once

#include "things/outline.hpp"
#include "things/route_a_star.hpp"
#include "things/route_beam.hpp"

namespace ploy::detail {

/// One search among things, from its Query to its Plan, which can pause after any short step.
///
/// It explores the PlacelessGraph until that has a goal, and a beam search then finds a plan. That plan's cost limits
/// the states and the things that a cheaper one can use, and A* goes through those. Where its best route takes more
/// from a thing than is there, it remembers that thing and starts again.
class ThingSearch {
public:
    explicit ThingSearch(std::pmr::memory_resource* memory)
        : problem_(memory), outline_(memory), beam_(memory), a_star_(memory), held_(memory) {}

    /// The query must have things, and no fault.
    void start(const Domain& domain, const Query& query);
    /// With `until_plan`, it also stops once it first has a plan.
    NodeCount run(NodeCount budget, bool until_plan);

    void heed(const ClaimTable* claims) { problem_.map.heed(claims); }

    [[nodiscard]] bool finished() const { return phase_ == Phase::finished; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    enum class Phase : std::uint8_t {
        exploring,
        outlining,
        measuring,
        gathering,
        bounding,
        beaming,
        rerouting,
        proving,
        finished
    };
    /// What the graph is explored and the things are gathered for.
    enum class Aim : std::uint8_t { any_plan, better_plan, proof };

    /// Proves that there is no plan, if the goal's thing alone shows that.
    void try_refuting_goal();
    /// Explores again without the variants that claims have turned out to rule out everywhere. False if there are none.
    bool drop_barred_variants();
    void blame_barred_offer();
    void advance();
    void explore();
    void outline();
    void begin_measuring(Aim aim);
    void gather();
    /// Takes in more offers until each variant, or each useful one, has `count`. False once they have.
    bool gather_offers(std::size_t count, bool only_useful);
    /// Starts the beam search or A*, once the bound is ready.
    void begin_routes();
    void end_beam();
    /// A* among the things that the first beam search had, for a plan that limits the proof more.
    void reroute();
    void prove();
    /// One step of A*. Gives a route that has got to a goal or to the edge of the graph, if that has no flaw left to
    /// mend.
    RouteId advance_routes(bool& is_flawed);
    [[nodiscard]] bool is_beam_due() const { return !is_open_ && spent_ >= next_beam_at_ && width_ <= widest_beam; }
    [[nodiscard]] Effort take_effort();
    [[nodiscard]] bool is_settled() const { return problem_.best.lower_bound * weight_ >= problem_.best.cutoff(); }
    void publish();
    void finish();

    static constexpr std::size_t widest_beam = 256;

    ThingProblem problem_;
    Outline outline_;
    RouteBeam beam_;
    RouteAStar a_star_;
    Array<GoalId> held_;
    Plan plan_;
    std::uint32_t published_version_ = 0;
    Phase phase_ = Phase::finished;
    Aim aim_ = Aim::any_plan;
    /// For the next beam search.
    std::size_t width_ = 1;
    Effort next_beam_at_ = 0;
    Effort beam_began_at_ = 0;
    Effort rerouting_ends_at_ = 0;
    /// The graph is to have this many expansions before it is next searched without a plan.
    NodeCount least_expanded_ = 0;
    std::size_t next_variant_ = 0;
    bool has_outlined_ = false;
    bool is_proving_ = false;
    /// A* sees every state and thing that a cheaper plan could use.
    bool is_complete_ = true;
    /// With no plan to limit the graph, A* goes through what there is of it, which grows if a route gets to its edge.
    bool is_open_ = false;
    bool has_bound_ = false;
    bool is_goal_refuted_ = false;

    NodeCount max_nodes_ = 0;
    NodeCount route_nodes_ = 0;
    std::size_t most_bytes_ = 0;
    Effort most_effort_ = 0;
    Effort spent_ = 0;
    Effort unpaid_ = 0;
    /// It comes out of the budgets of ticks, but not out of the search's own limit.
    NodeCount owed_for_ways_ = 0;
    double weight_ = 1;
};

/// Whether the query needs a ThingSearch. If not, things can only matter to it by counts that no step changes.
[[nodiscard]] bool chooses_things(const Domain& domain, const Query& query);

}  // namespace ploy::detail
