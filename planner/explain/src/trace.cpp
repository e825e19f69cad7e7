#include "trace.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "common.hpp"
#include "obstacles.hpp"
#include "ploy/core/text.hpp"

namespace ploy::explain::detail {
namespace {

/// A trace is cut short here, unless it has found no root cause yet.
constexpr std::size_t most_lines = 5000;

/// Goes depth first with a stack of its own, as a chain of needs can be as long as there are facts.
class Tracer {
public:
    Tracer(const Analysis& analysis, const Query& query, BudgetedSearch& searcher)
        : analysis_(analysis),
          domain_(analysis.domain()),
          start_(query.start),

          searcher_(searcher),
          obstacles_(analysis, query, searcher) {}

    Trace from_goal(GoalId goal) && {
        const GoalInfo& info = domain_[goal];
        owner_ = text::quote(info.name);
        if (!info.endless) {
            const Obstacle obstacle = obstacles_.examine(analysis_.split(info.conditions, info.path / "conditions"));
            push_obstacle(obstacle, {}, 0);
            return run();
        }
        const Path path = info.path / "perform";
        if (info.perform.empty()) {
            add({{.message = owner_ + " is to perform actions that this agent does not have", .path = path}});
        } else if (std::ranges::all_of(info.perform, [&](ActionId action) { return bool(obstacles_.of(action)); })) {
            const std::string actions = (info.perform.size() > 1 ? "one of " : "") + names_of(domain_, info.perform);
            add({{.message = owner_ + " is to perform " + actions, .path = path}, Line::Kind::branch});
            push_actions(info.perform, 1);
        }
        return run();
    }

    Trace from_action(ActionId action) && {
        push_obstacle(obstacles_.of(action), action, 0);
        return run();
    }

private:
    /// One unreachable need, or else the rest of an obstacle.
    struct Task {
        ActionId action;
        std::size_t depth = 0;
        const Obstacle* obstacle = nullptr;
        const Need* need = nullptr;
    };

    Trace run() {
        while (!tasks_.empty() && (lines_.size() < most_lines || !found_root_)) {
            const Task task = tasks_.back();
            tasks_.pop_back();
            if (task.need != nullptr) {
                explain_need(task, *task.need);
            } else if (!task.obstacle->conflict.empty()) {
                explain_conflict(task, task.obstacle->conflict);
            } else {
                add({{task.obstacle->other, task.depth, {}, task.action, domain_[task.action].path}});
            }
        }
        return summarise(domain_, start_, std::move(lines_));
    }

    void push_obstacle(const Obstacle& obstacle, ActionId action, std::size_t depth) {
        if (obstacle && obstacle.unreachable.empty()) tasks_.push_back({action, depth, &obstacle});
        for (const auto& need : std::views::reverse(obstacle.unreachable)) {
            tasks_.push_back({action, depth, &obstacle, &need});
        }
    }

    void push_actions(std::span<const ActionId> actions, std::size_t depth) {
        for (const auto& action : std::views::reverse(actions)) push_obstacle(obstacles_.of(action), action, depth);
    }

    void explain_need(const Task& task, const Need& need) {
        Line line{{owner_of(task) + " needs " + need.words, task.depth, {}, task.action, need.path}};
        line.lacking = {need.test};
        const auto [seen, first] = explained_.try_emplace(need.test.text(), lines_.size());
        if (!first) {
            line.same_as = seen->second;
            line.kind = is_above(line.same_as, task.depth) ? Line::Kind::circle : Line::Kind::repeat;
            line.facts = lines_[line.same_as].facts;
            return add(std::move(line));
        }
        line.facts = analysis_.culprits(need.test, start_);
        std::vector<ActionId> blocked;
        std::vector<ActionId> able;
        for (const ActionId giver : analysis_.givers(need.test))
            (obstacles_.of(giver) ? blocked : able).push_back(giver);

        std::string& message = line.reason.message;
        if (!able.empty()) {
            message += ", but " + obstacles_.why_not_enough(need, able);
            if (!blocked.empty()) message += "; " + names_of(domain_, blocked) + " would help";
        } else if (blocked.empty()) {
            message += ", but " + why_nothing_gives(analysis_, need.test, line.facts, start_);
        } else {
            message += "; only " + names_of(domain_, blocked) + (blocked.size() == 1 ? " gives it" : " give it");
            line.kind = Line::Kind::branch;
        }
        add(std::move(line));
        push_actions(blocked, task.depth + 1);
    }

    void explain_conflict(const Task& task, const Needs& conflict) {
        std::vector<std::string> phrases;
        std::vector<FactId> facts;
        for (const Need& need : conflict) {
            phrases.push_back(need.words);
            std::ranges::copy(analysis_.culprits(need.test, start_), std::back_inserter(facts));
        }
        std::string cause = ", which can each be reached, but not together";
        if (analysis_.contradict(tests_of(conflict))) {
            cause = ", which contradict each other";
        } else if (const FactId scarce = number_that_runs_out(conflict); scarce.valid()) {
            cause += ": " + values_of(domain_, {&scarce, 1}, start_) + " and runs out";
            facts.insert(facts.begin(), scarce);
        } else {
            cause += spoilers(conflict);
        }
        add({.reason = {owner_of(task) + " needs " + joined(phrases) + cause,
                        task.depth,
                        {},
                        task.action,
                        conflict.front().path},
             .facts = std::move(facts),
             .lacking = tests_of(conflict)});
    }

    /// A numeric fact that runs out: with more of it, a search met all the needs together.
    FactId number_that_runs_out(const Needs& conflict) {
        constexpr double plenty = 1e6;
        const std::vector<Expression> tests = tests_of(conflict);
        for (const FactId fact : numbers_spent_on(conflict)) {
            const double present = domain_.get(start_, fact);
            const double more = std::min(domain_[fact].max, present + plenty);
            State richer(start_);
            if (more == present || !domain_.set(richer, fact, more)) continue;
            Query query = obstacles_.query();
            query.start = richer;
            query.conditions = tests;
            if (searcher_.search(query).reaches_goal()) return fact;
        }
        return {};
    }

    /// The numeric facts that, in the start state, are lowered by the actions that meet the needs.
    [[nodiscard]] std::set<FactId> numbers_spent_on(const Needs& needs) const {
        std::set<FactId> spent;
        for (const Need& need : needs) {
            for (const ActionId giver : analysis_.givers(need.test)) {
                for (const EffectInfo& effect : domain_[giver].effects) {
                    const bool number = is_number(domain_[effect.fact].type);
                    if (number && effect.value.evaluate(start_) < domain_.get(start_, effect.fact))
                        spent.insert(effect.fact);
                }
            }
        }
        return spent;
    }

    /// Which of the actions that give one need work against another, or use up what another's do.
    [[nodiscard]] std::string spoilers(const Needs& conflict) const {
        std::vector<std::string> phrases;
        for (const Need& wanted : conflict) {
            const std::vector<ActionId> givers = analysis_.givers(wanted.test);
            for (const Need& other : conflict) {
                if (&other == &wanted) continue;
                const std::string harm = harm_to(other, givers);
                if (!harm.empty()) phrases.push_back("getting " + wanted.words + " by " + harm);
            }
        }
        return phrases.empty() ? "" : ": " + joined(phrases, "and");
    }

    [[nodiscard]] std::string harm_to(const Need& need, std::span<const ActionId> actions) const {
        std::vector<ActionId> guilty;
        std::ranges::copy_if(actions, std::back_inserter(guilty),
                             [&](ActionId one) { return analysis_.turns(one, need.test, false); });
        if (!guilty.empty()) return names_of(domain_, guilty) + " undoes " + need.words;
        const std::vector<ActionId> givers = analysis_.givers(need.test);
        if (givers.size() != 1 || actions.size() != 1) return {};
        for (const Need& deeper : analysis_.needs_of(givers.front())) {
            if (givers.front() == actions.front() || !analysis_.turns(actions.front(), deeper.test, false)) continue;
            return names_of(domain_, actions) + " undoes " + deeper.words + ", which " + names_of(domain_, givers) +
                   " needs";
        }
        return {};
    }

    [[nodiscard]] std::string owner_of(const Task& task) const {
        return task.action.valid() ? text::quote(domain_[task.action].name) : owner_;
    }

    [[nodiscard]] bool is_above(std::size_t line, std::size_t depth) const {
        const std::size_t its_depth = lines_[line].reason.depth;
        return its_depth < depth && chain_[its_depth] == line;
    }

    void add(Line line) {
        if (!line.facts.empty()) line.reason.fact = line.facts.front();
        found_root_ |= line.kind == Line::Kind::root || line.kind == Line::Kind::circle;
        chain_.resize(line.reason.depth);
        if (!chain_.empty()) line.parent = chain_.back();
        chain_.push_back(lines_.size());
        lines_.push_back(std::move(line));
    }

    const Analysis& analysis_;
    const Domain& domain_;
    StateView start_;
    BudgetedSearch& searcher_;
    Obstacles obstacles_;
    std::string owner_;
    std::vector<Task> tasks_;
    std::vector<Line> lines_;
    /// For each need, the line that explains it.
    std::map<std::string, std::size_t> explained_;
    /// The lines from the top down to the latest.
    std::vector<std::size_t> chain_;
    bool found_root_ = false;
};

/// Such as "`oil` (`min` 0 and `max` 1) or `lit`".
std::string ranges_of(const Domain& domain, std::span<const FactId> facts) {
    std::vector<std::string> phrases;
    for (const FactId fact : facts) {
        const FactInfo& info = domain[fact];
        const bool number = is_number(info.type);
        std::vector<std::string> limits;
        if (number && std::isfinite(info.min)) limits.push_back("`min` " + text::number(info.min));
        if (number && std::isfinite(info.max)) limits.push_back("`max` " + text::number(info.max));
        phrases.push_back(text::quote(info.name) + (limits.empty() ? "" : " (" + joined(limits) + ')'));
    }
    return joined(phrases, "or");
}

}  // namespace

std::string why_nothing_gives(const Analysis& analysis, const Expression& condition, std::span<const FactId> culprits,
                              StateView state) {
    if (culprits.empty()) return "that is never so";
    const Domain& domain = analysis.domain();
    if (analysis.contradict({&condition, 1})) return "no value of " + ranges_of(domain, culprits) + " makes that true";
    const auto all = [&](auto test) { return std::ranges::all_of(culprits, [&](FactId fact) { return test(fact); }); };
    const std::string it = culprits.size() == 1 ? "it" : "them";
    const std::string lead = values_of(domain, culprits, state) + (culprits.size() == 1 ? " and " : ", and ");
    if (all([&](FactId fact) { return domain[fact].source == model::FactSource::sense; }))
        return lead + "the agent can only sense " + it;
    if (all([&](FactId fact) { return domain[fact].source == model::FactSource::game; }))
        return lead + "only the game sets " + it;
    if (!all([&](FactId fact) { return analysis.writers(fact).empty(); }))
        return lead + "no action changes " + it + " that way";
    const auto is_damaged = [&](FactId fact) {
        return domain[fact].kind == FactKind::slot && domain.get(state, fact) > 0;
    };
    return lead + (all(is_damaged) ? "nothing mends " : "no action changes ") + it;
}

Trace trace_goal(const Analysis& analysis, const Query& query, GoalId goal, BudgetedSearch& searcher) {
    return Tracer(analysis, query, searcher).from_goal(goal);
}

Trace trace_action(const Analysis& analysis, const Query& query, ActionId action, BudgetedSearch& searcher) {
    return Tracer(analysis, query, searcher).from_action(action);
}

}  // namespace ploy::explain::detail
