#include "trace.hpp"

#include <algorithm>
#include <map>

#include "common.hpp"
#include "limit.hpp"
#include "ploy/model/text.hpp"
#include "ploy/search/reach.hpp"

namespace ploy::explain::detail {
namespace {

/// No one reads more than this, but a trace that has yet to find a root goes on regardless.
constexpr std::size_t most_lines = 5000;

/// What keeps a list of needs from holding at once.
struct Obstacle {
    /// Each is out of reach by itself.
    Needs unreachable;
    /// If there are none of those: a smallest set that is out of reach together.
    Needs conflict;
    /// If there is none of that either: some other cause, in words.
    std::string other;

    explicit operator bool() const { return !unreachable.empty() || !conflict.empty() || !other.empty(); }
};

/// Goes depth first with a stack of its own, as a chain of needs can be as long as there are facts.
class Tracer {
public:
    Tracer(const Analysis& analysis, const Query& query, Oracle& oracle)
        : analysis_(analysis),
          domain_(analysis.domain()),
          query_(query),
          oracle_(oracle),
          reach_(domain_, query.start, query.overlay) {
        query_.goal = {};
        query_.via = {};
        query_.held = {};
    }

    Trace from_goal(GoalId goal) && {
        const GoalInfo& info = domain_[goal];
        owner_ = text::quote(info.name);
        if (!info.endless) {
            const Obstacle obstacle = examine(analysis_.split(info.conditions, info.path / "conditions"));
            push_obstacle(obstacle, {}, 0);
            return run();
        }
        const Path path = info.path / "perform";
        if (info.perform.empty()) {
            add({{.message = owner_ + " is to perform actions that this agent does not have", .path = path}});
        } else if (std::ranges::all_of(info.perform, [&](ActionId action) { return bool(obstacle_of(action)); })) {
            const std::string actions = (info.perform.size() > 1 ? "one of " : "") + names_of(domain_, info.perform);
            add({{.message = owner_ + " is to perform " + actions, .path = path}, Line::Kind::branch});
            push_actions(info.perform, 1);
        }
        return run();
    }

    Trace from_action(ActionId action) && {
        push_obstacle(obstacle_of(action), action, 0);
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
        return summarise(domain_, query_.start, std::move(lines_));
    }

    void push_obstacle(const Obstacle& obstacle, ActionId action, std::size_t depth) {
        if (obstacle && obstacle.unreachable.empty()) tasks_.push_back({action, depth, &obstacle});
        for (auto need = obstacle.unreachable.rbegin(); need != obstacle.unreachable.rend(); ++need) {
            tasks_.push_back({action, depth, &obstacle, &*need});
        }
    }

    void push_actions(std::span<const ActionId> actions, std::size_t depth) {
        for (auto action = actions.rbegin(); action != actions.rend(); ++action)
            push_obstacle(obstacle_of(*action), *action, depth);
    }

    const Plan& search_for(std::span<const Need> needs) {
        const std::vector<Expression> tests = tests_of(needs);
        static const Plan already{.status = PlanStatus::found};
        if (all_hold(tests, query_.start)) return already;
        Query query = query_;
        query.conditions = tests;
        return oracle_.search(query);
    }

    bool out_of_reach(std::span<const Need> needs) { return search_for(needs).status == PlanStatus::no_plan; }

    Obstacle examine(Needs needs) {
        Obstacle obstacle;
        const auto into = std::back_inserter(obstacle.unreachable);
        std::ranges::copy_if(needs, into, [&](const Need& need) { return !reach_.may_hold(need.test); });
        if (obstacle || !out_of_reach(needs)) return obstacle;
        std::ranges::copy_if(needs, into,
                             [&](const Need& need) { return needs.size() == 1 || out_of_reach({&need, 1}); });
        if (obstacle) return obstacle;
        for (std::size_t i = needs.size(); i-- > 0 && needs.size() > 2;) {
            Needs fewer = needs;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
            if (out_of_reach(fewer)) needs = std::move(fewer);
        }
        obstacle.conflict = std::move(needs);
        return obstacle;
    }

    const Obstacle& obstacle_of(ActionId action) {
        const auto [entry, added] = obstacles_.try_emplace(action);
        Obstacle& obstacle = entry->second;
        if (!added) return obstacle;
        const ActionInfo& info = domain_[action];
        const Overlay::Entry* changed = query_.overlay != nullptr ? query_.overlay->find(action) : nullptr;
        if (changed != nullptr && !changed->enabled) {
            obstacle.other = text::quote(info.name) + " is switched off";
        } else if (info.target.index() < query_.places.size() &&
                   query_.places[info.target.index()].status == Place::Status::missing) {
            obstacle.other = text::quote(info.name) + " has no target: there is none, or it is claimed";
        } else {
            obstacle = examine(analysis_.needs_of(action));
        }
        return obstacle;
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
        line.facts = analysis_.culprits(need.test, query_.start);
        std::vector<ActionId> blocked;
        std::vector<ActionId> able;
        for (const ActionId giver : analysis_.givers(need.test)) (obstacle_of(giver) ? blocked : able).push_back(giver);

        std::string& message = line.reason.message;
        if (!able.empty()) {
            message += ", but " + why_not_enough(need, able);
            if (!blocked.empty()) message += "; " + names_of(domain_, blocked) + " would help";
        } else if (blocked.empty()) {
            message += ", but " + why_nothing_gives(analysis_, line.facts, query_.start);
        } else {
            message += "; only " + names_of(domain_, blocked) + (blocked.size() == 1 ? " gives it" : " give it");
            line.kind = Line::Kind::branch;
        }
        add(std::move(line));
        push_actions(blocked, task.depth + 1);
    }

    /// For a need that stays out of reach although nothing that is known stops the actions that give it.
    std::string why_not_enough(const Need& need, std::span<const ActionId> able) {
        const Plan& approach = search_for(analysis_.needs_of(able.front()));
        if (approach.status == PlanStatus::found) {
            const State ready = state_after(domain_, query_.start, approach);
            State after;
            if (const Attempt attempt = domain_.apply(able.front(), ready, after); !attempt) {
                return domain_.describe(able.front(), attempt);
            }
            Point position = query_.origin;
            if (!take_step(domain_, query_, able.front(), ready, after, position)) {
                return "the game's rule forbids " + names_of(domain_, able.first(1));
            }
        }
        if (auto limit = describe_limit(domain_, query_, need.test, oracle_)) return *limit;
        return names_of(domain_, able) + " cannot bring that about in any state that the agent can reach";
    }

    void explain_conflict(const Task& task, const Needs& conflict) {
        std::vector<std::string> phrases;
        std::vector<FactId> facts;
        for (const Need& need : conflict) {
            phrases.push_back(need.words);
            std::ranges::copy(analysis_.culprits(need.test, query_.start), std::back_inserter(facts));
        }
        const std::string cause = analysis_.contradict(tests_of(conflict))
                                      ? ", which contradict each other"
                                      : ", which can each be reached, but not together" + spoilers(conflict);
        add({.reason = {owner_of(task) + " needs " + joined(phrases) + cause,
                        task.depth,
                        {},
                        task.action,
                        conflict.front().path},
             .facts = std::move(facts),
             .lacking = tests_of(conflict)});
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
        chain_.push_back(lines_.size());
        lines_.push_back(std::move(line));
    }

    const Analysis& analysis_;
    const Domain& domain_;
    Query query_;
    Oracle& oracle_;
    Reach reach_;
    std::string owner_;
    std::map<ActionId, Obstacle> obstacles_;
    std::vector<Task> tasks_;
    std::vector<Line> lines_;
    /// For each need, the line that explains it.
    std::map<std::string, std::size_t> explained_;
    /// The lines from the top down to the latest.
    std::vector<std::size_t> chain_;
    bool found_root_ = false;
};

}  // namespace

std::string why_nothing_gives(const Analysis& analysis, std::span<const FactId> culprits, StateView state) {
    if (culprits.empty()) return "that is never so";
    const Domain& domain = analysis.domain();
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

Trace trace_goal(const Analysis& analysis, const Query& query, GoalId goal, Oracle& oracle) {
    return Tracer(analysis, query, oracle).from_goal(goal);
}

Trace trace_action(const Analysis& analysis, const Query& query, ActionId action, Oracle& oracle) {
    return Tracer(analysis, query, oracle).from_action(action);
}

}  // namespace ploy::explain::detail
