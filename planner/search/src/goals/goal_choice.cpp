#include <algorithm>

#include "ploy/search/detail/goal_weigher.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "ploy/search/search.hpp"

namespace ploy::detail {
namespace {

bool has_more_merit(const Contender& one, const Contender& other) { return one.merit.beats(other.merit); }

Result<> check_choice(const Domain& domain, const Query& query) {
    if (query.start.size() != domain.initial_state().words().size())
        return Error("the start is not a state of this Domain");
    if (query.goal_weights.size() > domain.goals().size()) return Error("there are more goal weights than goals");
    for (std::size_t i = 0; i < query.goal_weights.size(); ++i) {
        if (Result<> sound = check_weight(domain.goals()[i], query.goal_weights[i]); !sound) return sound;
    }
    if (query.among.things && !query.among.things->suits(domain))
        return Error("the things are of another file, or of another version of this one");
    if (!std::ranges::is_sorted(query.still_wanted, {}, &ThingGoal::thing) ||
        !std::ranges::is_sorted(query.taken, {}, [](const TakenGoal& one) { return one.goal.thing; }))
        return Error("`still_wanted` and `taken` must be in ascending order of thing");
    return {};
}

class GoalChooser {
public:
    GoalChooser(const Domain& domain, const Query& query, Search& search)
        : domain_(domain),
          query_(query),
          search_(search),
          weigher_(domain),
          state_(query.start),
          planned_(domain.goals().size()) {
        if (query.among.things) query.among.things->recount(domain, state_, query.among.awareness, query.origin);
    }

    void list(std::vector<Contender>& contenders) {
        std::vector<RankedGoal> ranked;
        rank_goals(domain_, query_, ranked);
        contenders.clear();
        contenders.reserve(ranked.size());
        for (const RankedGoal& goal : ranked) {
            if (std::ranges::count(query_.switched_off, goal.goal) > 0) continue;
            Contender& one = contenders.emplace_back(Contender{.ranked = goal, .merit = plain_merit(goal)});
            if (goal.met && domain_[goal.goal].hold) holds_.push_back(goal);
            if (goal.met) continue;
            one.merit.favoured = ThingGoal{goal.goal, goal.thing} == query_.job;
            if (!weigher_.weighs(goal.goal)) continue;
            const Prospect best =
                weigher_.prospect(domain_, query_, {goal.goal, goal.thing}, goal.priority, false, state_);
            price(one, best.least_cost, best.highest_priority);
        }
        std::ranges::sort(contenders, has_more_merit);
    }

    Result<Plan> choose(std::span<Contender> contenders) {
        const Contender* best = nullptr;
        for (Contender& one : contenders) {
            if (best && !has_more_merit(one, *best)) break;
            if (one.ranked.met || is_passed_over(one)) continue;
            Result<Plan> found = plan_for(one.ranked);
            if (!found) return found;
            note_result(one, *found);
            const bool wins = found->reaches_goal() && (!best || has_more_merit(one, *best));
            take(*std::move(found), wins);
            if (wins) best = &one;
        }
        return std::move(outcome_);
    }

private:
    /// With `plan_cost` at 0.
    [[nodiscard]] Merit plain_merit(const RankedGoal& goal) const {
        const ThingRecord* record = goal.thing == Thing::none ? nullptr : query_.among.things->data().find(goal.thing);
        return {.rank = goal.priority, .order = record ? record->key.order + 1 : 0, .goal = goal.goal.index()};
    }

    void price(Contender& one, double cost, double priority) const {
        one.cost = cost;
        one.merit.rank = priority;
        one.merit.cost = weigher_.breaks_ties(one.ranked.goal) ? cost : 0;
    }

    bool is_passed_over(Contender& one) const {
        const RankedGoal& goal = one.ranked;
        if (find_taken(query_, {goal.goal, goal.thing})) {
            one.trial = Contender::Trial::taken;
        } else if (planned_[goal.goal.index()] >= most_weighed_things) {
            one.trial = Contender::Trial::unlisted;
        }
        return one.trial != Contender::Trial::none;
    }

    Result<Plan> plan_for(const RankedGoal& goal) {
        std::vector<GoalId> held(query_.held.begin(), query_.held.end());
        std::vector<ThingGoal> held_of_things(query_.among.held.begin(), query_.among.held.end());
        for (const RankedGoal& hold : holds_) {
            if (!plain_merit(hold).beats(plain_merit(goal))) break;
            hold.thing == Thing::none ? held.push_back(hold.goal) : held_of_things.push_back({hold.goal, hold.thing});
        }
        Query own = query_;
        own.goal = goal.goal;
        own.goal_thing = goal.thing;
        own.held = held;
        own.among.held = held_of_things;
        return find_plan(domain_, own, search_);
    }

    void note_result(Contender& one, const Plan& plan) {
        using enum Contender::Trial;
        one.trial = plan.reaches_goal() ? planned : plan.status == PlanStatus::no_plan ? no_plan : out_of_budget;
        if (one.trial != planned) return;
        const ThingGoal goal{one.ranked.goal, one.ranked.thing};
        ++planned_[goal.goal.index()];
        price(one, plan.cost,
              weigher_.reads_cost(goal.goal) ? weigher_.priority_at(domain_, query_, goal, plan.cost, state_)
                                             : one.ranked.priority);
    }

    void take(Plan plan, bool wins) {
        plan.expanded += outcome_.expanded;
        if (outcome_.fault) plan.fault = outcome_.fault;
        if (!wins && outcome_.reaches_goal()) {
            outcome_.expanded = plan.expanded;
            outcome_.fault = plan.fault;
            return;
        }
        // Report the first goal that ran out of budget. If none did, the result names no goal.
        if (!wins && (outcome_.status == PlanStatus::out_of_budget || plan.status == PlanStatus::no_plan)) {
            plan.status = outcome_.status;
            plan.goal = outcome_.goal;
            plan.goal_thing = outcome_.goal_thing;
        }
        outcome_ = std::move(plan);
    }

    const Domain& domain_;
    const Query& query_;
    Search& search_;
    GoalWeigher weigher_;
    State state_;
    /// The met goals that have `hold`, highest first.
    std::vector<RankedGoal> holds_;
    /// By goal, the things for which it has had a plan.
    std::vector<std::size_t> planned_;
    Plan outcome_;
};

}  // namespace

const TakenGoal* find_taken(const Query& query, const ThingGoal& goal) {
    const auto of_thing =
        std::ranges::equal_range(query.taken, goal.thing, {}, [](const TakenGoal& one) { return one.goal.thing; });
    const auto found = std::ranges::find(of_thing, goal, &TakenGoal::goal);
    return found == of_thing.end() ? nullptr : &*found;
}

Result<Plan> choose_goal(const Domain& domain, Query query, Search& search, std::vector<Contender>& contenders) {
    if (query.start.empty()) query.start = domain.initial_state();
    if (const Result<> sound = check_choice(domain, query); !sound) return sound.error();
    GoalChooser chooser(domain, query, search);
    chooser.list(contenders);
    Result<Plan> plan = chooser.choose(contenders);
    std::ranges::sort(contenders, has_more_merit);
    return plan;
}

}  // namespace ploy::detail
