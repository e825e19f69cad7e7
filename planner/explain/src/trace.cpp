#include "trace.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "common.hpp"
#include "known_things.hpp"
#include "obstacles.hpp"
#include "ploy/core/text.hpp"
#include "scenario.hpp"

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
          things_(query.among.things),
          obstacles_(analysis, query, searcher) {}

    Trace from_goal(const ThingGoal& goal) && {
        const GoalInfo& info = domain_[goal.goal];
        owner_ = text::quote(name_of(domain_, things_, goal));
        if (!info.endless) {
            const Obstacle obstacle =
                obstacles_.examine(analysis_.split(info.conditions, info.path / "conditions"), goal.thing);
            push_obstacle(obstacle, {{}, goal.thing}, 0);
            return run();
        }
        const Path path = info.path / "perform";
        std::vector<ThingAction> steps;
        steps.reserve(info.perform.size());
        for (const ActionId action : info.perform)
            steps.push_back({action, domain_[action].thing_type == info.thing_type ? goal.thing : Thing::none});
        if (steps.empty()) {
            add({{.message = owner_ + " is to perform actions that this agent does not have", .path = path}});
        } else if (std::ranges::all_of(steps, [&](const ThingAction& step) { return bool(obstacles_.of(step)); })) {
            const std::string actions = (steps.size() > 1 ? "one of " : "") + names_of(domain_, things_, steps);
            add({{.message = owner_ + " is to perform " + actions, .path = path, .thing = goal.thing},
                 Line::Kind::branch});
            push_steps(steps, 1);
        }
        return run();
    }

    Trace from_action(const ThingAction& step) && {
        push_obstacle(obstacles_.of(step), step, 0);
        return run();
    }

private:
    /// One unreachable need, or else the rest of an obstacle.
    struct Task {
        /// With no action, it is the goal's.
        ThingAction step;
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
                add({reason_for(task, task.obstacle->other, domain_[task.step.action].path)});
            }
        }
        return summarise(domain_, obstacles_.query(), std::move(lines_));
    }

    void push_obstacle(const Obstacle& obstacle, const ThingAction& step, std::size_t depth) {
        if (obstacle && obstacle.unreachable.empty()) tasks_.push_back({step, depth, &obstacle});
        for (const auto& need : std::views::reverse(obstacle.unreachable)) {
            tasks_.push_back({step, depth, &obstacle, &need});
        }
    }

    void push_steps(std::span<const ThingAction> steps, std::size_t depth) {
        for (const auto& step : std::views::reverse(steps)) push_obstacle(obstacles_.of(step), step, depth);
    }

    static Reason reason_for(const Task& task, std::string message, const Path& path) {
        return {std::move(message), task.depth, {}, task.step.action, path, false, task.step.thing};
    }

    [[nodiscard]] std::string words_of(const Task& task, const Need& need) const {
        return with_name_of(domain_, things_, task.step.thing, need.words);
    }

    /// An action that can help only through the facts of its own thing has to be done to the thing in question.
    [[nodiscard]] ThingAction step_to_give(ActionId giver, const Need& need, Thing thing) const {
        const auto is_read = [&](FactId fact) { return std::ranges::binary_search(need.test.reads(), fact); };
        const auto helps_from_afar = [&](const EffectInfo& effect) {
            return !domain_[effect.fact].thing_type.valid() && is_read(effect.fact);
        };
        const auto is_count = [&](FactId fact) { return analysis_.counted(fact) != nullptr; };
        const bool is_free = std::ranges::any_of(domain_[giver].effects, helps_from_afar) ||
                             std::ranges::any_of(need.test.reads(), is_count);
        return {giver, is_free ? Thing::none : thing};
    }

    void explain_need(const Task& task, const Need& need) {
        Line line{reason_for(task, owner_of(task) + " needs " + words_of(task, need), need.path)};
        line.lacking = {need.test};
        const Thing thing = analysis_.type_read(need.test).valid() ? task.step.thing : Thing::none;
        const auto [seen, first] = explained_.try_emplace({need.test.text(), thing}, lines_.size());
        if (!first) {
            line.same_as = seen->second;
            line.kind = is_above(line.same_as, task.depth) ? Line::Kind::circle : Line::Kind::repeat;
            line.facts = lines_[line.same_as].facts;
            return add(std::move(line));
        }
        line.facts = analysis_.culprits(need.test, obstacles_.start_for({&need, 1}, thing));
        std::vector<ThingAction> blocked;
        std::vector<ThingAction> able;
        for (const ActionId giver : analysis_.givers(need.test)) {
            const ThingAction step = step_to_give(giver, need, thing);
            (obstacles_.of(step) ? blocked : able).push_back(step);
        }

        std::string& message = line.reason.message;
        if (!able.empty()) {
            message += ", but " + obstacles_.why_not_enough(need, thing, able);
            message += note_shortage({&need, 1}, thing, line.facts);
            if (!blocked.empty()) message += "; " + names_of(domain_, things_, blocked) + " would help";
        } else if (blocked.empty()) {
            const std::string values = values_among(domain_, obstacles_.query(), line.facts, thing);
            message += ", but " + why_nothing_gives(analysis_, need.test, line.facts, start_, values);
        } else {
            message +=
                "; only " + names_of(domain_, things_, blocked) + (blocked.size() == 1 ? " gives it" : " give it");
            line.kind = Line::Kind::branch;
        }
        add(std::move(line));
        push_steps(blocked, task.depth + 1);
    }

    /// A clause to add if things are in short supply. The stock then comes first among the facts to blame.
    std::string note_shortage(std::span<const Need> needs, Thing thing, std::vector<FactId>& facts) {
        const Shortage shortage = obstacles_.shortage_for(needs, thing);
        if (shortage.fact.valid()) facts.insert(facts.begin(), shortage.fact);
        return shortage.words.empty() ? "" : "; " + shortage.words;
    }

    void explain_conflict(const Task& task, const Needs& conflict) {
        const Thing thing = task.step.thing;
        const State start = obstacles_.start_for(conflict, thing);
        std::vector<std::string> phrases;
        std::vector<FactId> facts;
        for (const Need& need : conflict) {
            phrases.push_back(words_of(task, need));
            std::ranges::copy(analysis_.culprits(need.test, start), std::back_inserter(facts));
        }
        std::string cause = ", which can each be reached, but not together";
        if (analysis_.contradict(tests_of(conflict))) {
            cause = ", which contradict each other";
        } else if (const std::string shortage = note_shortage(conflict, thing, facts); !shortage.empty()) {
            cause += shortage;
        } else if (const FactId scarce = number_that_runs_out(conflict, thing); scarce.valid()) {
            cause += ": " + values_of(domain_, {&scarce, 1}, start_) + " and runs out";
            facts.insert(facts.begin(), scarce);
        } else {
            cause += spoilers(conflict);
        }
        add({.reason = reason_for(task, owner_of(task) + " needs " + joined(phrases) + cause, conflict.front().path),
             .facts = std::move(facts),
             .lacking = tests_of(conflict)});
    }

    /// A numeric fact of the agent's that runs out: with more of it, a search met all the needs together.
    FactId number_that_runs_out(const Needs& conflict, Thing thing) {
        constexpr double plenty = 1e6;
        for (const FactId fact : numbers_spent_on(conflict)) {
            const double present = domain_.get(start_, fact);
            const Change more{fact, present, std::min(domain_[fact].max, present + plenty)};
            if (more.to == present || domain_[fact].thing_type.valid()) continue;
            Scenario richer(domain_, obstacles_.query());
            richer.apply({&more, 1});
            if (obstacles_.can_meet(richer.query(), conflict, thing)) return fact;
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
        return task.step.action.valid() ? text::quote(name_of(domain_, things_, task.step)) : owner_;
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
    const Things* things_;
    Obstacles obstacles_;
    std::string owner_;
    std::vector<Task> tasks_;
    std::vector<Line> lines_;
    /// For each need, the line that explains it.
    std::map<std::pair<std::string, Thing>, std::size_t> explained_;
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
                              StateView state, const std::string& values) {
    if (culprits.empty()) return "that is never so";
    const Domain& domain = analysis.domain();
    if (analysis.contradict({&condition, 1})) return "no value of " + ranges_of(domain, culprits) + " makes that true";
    const auto all = [&](auto test) { return std::ranges::all_of(culprits, [&](FactId fact) { return test(fact); }); };
    const std::string it = culprits.size() == 1 ? "it" : "them";
    const std::string lead =
        values + (culprits.size() == 1 && !domain[culprits.front()].thing_type.valid() ? " and " : ", and ");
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

Trace trace_goal(const Analysis& analysis, const Query& query, const ThingGoal& goal, BudgetedSearch& searcher) {
    return Tracer(analysis, query, searcher).from_goal(goal);
}

Trace trace_action(const Analysis& analysis, const Query& query, const ThingAction& step, BudgetedSearch& searcher) {
    return Tracer(analysis, query, searcher).from_action(step);
}

}  // namespace ploy::explain::detail
