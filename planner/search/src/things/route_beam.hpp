#pragma once

#include "things/route_tree.hpp"

namespace ploy::detail {

/// A beam search for any good plan. It remembers all that a route has done, and keeps only the best few routes of each
/// length.
class RouteBeam {
public:
    explicit RouteBeam(std::pmr::memory_resource* memory)
        : tree_(memory), level_(memory), candidates_(memory), options_(memory), path_(memory), steps_(memory) {}

    void begin(ThingProblem& problem, std::size_t width);
    /// One short step. It is false once it has finished.
    bool advance(ThingProblem& problem);

    /// Takes the steps of another tree's route with nothing forgotten, and offers the plan that they make. Gives the
    /// site of the first that fails or costs more, if one does. Only once it has finished.
    SiteId replay(ThingProblem& problem, const RouteTree& other, RouteId route);

    [[nodiscard]] Effort take_effort() { return std::exchange(effort_, 0) + tree_.take_effort(); }
    [[nodiscard]] std::size_t bytes() const { return tree_.bytes() + 40 * candidates_.size(); }

private:
    struct Candidate {
        /// It does not bring the goal nearer. Such steps come last, since they can be cheap and go on for ever.
        bool is_detour = false;
        double estimate = 0;
        /// Once it has been worked out.
        RouteId route;
        RouteId parent;
        ActionId action;
        SiteId site;

        bool operator<(const Candidate& other) const {
            return std::tie(is_detour, estimate, parent, action, site) <
                   std::tie(other.is_detour, other.estimate, other.parent, other.action, other.site);
        }
    };

    void consider(ThingProblem& problem, RouteId parent, const RouteOption& option, SiteId place);
    void list_candidates(ThingProblem& problem, RouteId route);
    void take_candidate(ThingProblem& problem);
    void offer_plan(ThingProblem& problem, RouteId route);

    RouteTree tree_;
    std::size_t width_ = 1;
    /// Routes whose next steps are yet to be listed, or those chosen so far for the next level.
    Array<RouteId> level_;
    bool is_choosing_ = false;
    bool is_detouring_ = false;
    std::size_t detours_left_ = 0;
    OpenHeap<Candidate> candidates_;
    Array<RouteOption> options_;
    Array<RouteId> path_;
    Array<Step> steps_;
    Effort effort_ = 0;
};

}  // namespace ploy::detail
