#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <queue>
#include <string>
#include <vector>

#include "ploy/search/compile.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::test {

/// Plans among things by brute force. Each thing of the first scene is written out as a part in a slot of its name,
/// and each `count` as a sum, so that none of the code for things is used.
class ThingsOracle {
public:
    explicit ThingsOracle(const model::Document& document)
        : scene_(document.scenes.front()), domain_(compile(written_out(document)).value()) {}

    [[nodiscard]] const Domain& domain() const { return domain_; }

    [[nodiscard]] State start(const std::vector<model::Assignment>& set) const {
        State state = domain_.initial_state();
        for (const model::Assignment& one : set) domain_.set(state, one);
        for (const model::SceneThing& thing : scene_.things) {
            for (const model::Assignment& one : thing.set) domain_.set(state, {thing.name + '.' + one.fact, one.value});
        }
        return state;
    }

    struct Question {
        State start;
        Point origin{};
        GoalId goal;
        std::vector<GoalId> held;
        Distances distances;
    };

    /// Infinite if there is no plan, and nothing if there are too many states to tell.
    [[nodiscard]] std::optional<double> cheapest(const Question& question) const {
        const std::vector<ActionId>& perform = domain_[question.goal].perform;
        std::map<Key, double> costs;
        std::priority_queue<std::pair<double, Key>, std::vector<std::pair<double, Key>>, std::greater<>> open;
        open.push({0, {{question.start.words().begin(), question.start.words().end()}, question.origin}});
        double best = std::numeric_limits<double>::infinity();
        while (!open.empty() && open.top().first < best) {
            const auto [cost, key] = open.top();
            open.pop();
            if (!costs.emplace(key, cost).second) continue;
            if (costs.size() > 4000) return std::nullopt;
            if (domain_.met(question.goal, key.first)) return cost;
            for (std::size_t i = 0; i < domain_.actions().size(); ++i) {
                Key next = key;
                const std::optional<double> step = take(question, ActionId(i), next);
                if (step && std::ranges::count(perform, ActionId(i)) > 0) best = std::min(best, cost + *step);
                if (step && !costs.contains(next)) open.emplace(cost + *step, next);
            }
        }
        return best;
    }

    /// Nothing unless the steps can be taken and reach the goal.
    [[nodiscard]] std::optional<double> replay(const Question& question, const std::vector<std::string>& steps) const {
        Key key{{question.start.words().begin(), question.start.words().end()}, question.origin};
        double cost = 0;
        ActionId action;
        for (const std::string& name : steps) {
            action = domain_.find_action(name).value();
            const std::optional<double> step = take(question, action, key);
            if (!step) return std::nullopt;
            cost += *step;
        }
        const bool performs = std::ranges::count(domain_[question.goal].perform, action) > 0;
        return performs || domain_.met(question.goal, key.first) ? std::optional(cost) : std::nullopt;
    }

private:
    using Key = std::pair<std::vector<std::uint64_t>, Point>;

    std::optional<double> take(const Question& question, ActionId action, Key& key) const {
        State after;
        const Attempt attempt = domain_.apply(action, key.first, after);
        const auto is_kept = [&](GoalId goal) { return domain_.met(goal, after); };
        if (!attempt || !std::ranges::all_of(question.held, is_kept)) return std::nullopt;
        const Point place = place_of(action).value_or(key.second);
        const double distance = question.distances.between(key.second, place);
        if (std::isinf(distance)) return std::nullopt;
        const double cost = attempt.cost + distance * domain_.travel_cost().evaluate(key.first);
        key = {{after.words().begin(), after.words().end()}, place};
        return cost;
    }

    [[nodiscard]] std::optional<Point> place_of(ActionId action) const {
        const ActionInfo& info = domain_[action];
        if (info.target.valid()) return fixed_places(domain_)[info.target.index()].position;
        if (!info.slot.valid() || info.notes.description == "from afar") return std::nullopt;
        const model::Coordinates position =
            scene_.things[info.slot.index()].position.value_or(model::Coordinates{0, 0});
        return Point{position[0], position[1], 0};
    }

    void write_out_counts(std::string& text) const {
        const std::size_t begin = text.find("count(");
        if (begin == std::string::npos) return;
        const std::size_t comma = text.find(',', begin);
        const std::size_t end = text.find(')', comma);
        std::string sum = "(0";
        for (const model::SceneThing& thing : scene_.things) {
            if (thing.type != text.substr(begin + 6, comma - begin - 6)) continue;
            std::string term = text.substr(comma + 1, end - comma - 1);
            term.replace(term.find("it."), 2, thing.name);
            sum += " + " + as_number(term);
        }
        text.replace(begin, end - begin, sum);
    }

    /// The language has no way from a bool to a number, but each of these conditions is on whole numbers or `on`.
    static std::string as_number(const std::string& condition) {
        const std::size_t sign = condition.find_first_of("<>");
        if (sign == std::string::npos) return condition + "_count";
        const std::string left = '(' + condition.substr(0, sign) + ')';
        const std::string right = '(' + condition.substr(sign + 1) + ')';
        return "floor(min(1, max(0, " + (condition[sign] == '>' ? left + " - " + right : right + " - " + left) + ")))";
    }

    /// `on` gets a twin that is a number.
    static void add_twin(model::Action& action) {
        if (std::ranges::count(action.effects, "self.on = true") > 0) action.effects.emplace_back("self.on_count = 1");
        if (std::ranges::count(action.effects, "self.on = false") > 0) action.effects.emplace_back("self.on_count = 0");
        if (std::ranges::count(action.effects, "self.on = not self.on") > 0)
            action.effects.emplace_back("self.on_count = 1 - self.on_count");
    }

    [[nodiscard]] model::Part as_part(const model::ThingType& type) const {
        model::Part part{.name = type.name,
                         .states = {{.name = "there"}},
                         .facts = type.facts,
                         .actions = type.actions,
                         .goals = type.goals};
        part.facts.push_back({.name = "on_count", .type = model::FactType::integer, .min = 0, .max = 1});
        for (model::Action& action : part.actions) {
            if (!std::exchange(action.travel, std::nullopt).value_or(true)) action.notes.description = "from afar";
            for (std::string& condition : action.preconditions) write_out_counts(condition);
            add_twin(action);
            part.states[0].enables.push_back(action.name);
        }
        for (const model::Goal& goal : part.goals) part.states[0].enables.push_back(goal.name);
        return part;
    }

    model::Document written_out(model::Document document) {
        for (model::SceneThing& thing : scene_.things) {
            document.agents[0].slots.push_back({.name = thing.name, .part = thing.type});
            const bool is_on = std::ranges::count(thing.set, model::Assignment{"on", true}) > 0;
            thing.set.push_back({"on_count", is_on ? 1.0 : 0.0});
        }
        for (const model::ThingType& type : std::exchange(document.thing_types, {}))
            document.parts.push_back(as_part(type));
        for (model::Goal& goal : document.goals) {
            for (std::string& condition : goal.conditions) write_out_counts(condition);
            if (goal.perform.empty()) continue;
            const std::string any = std::exchange(goal.perform, {}).front();
            const std::size_t dot = any.find('.');
            for (const model::SceneThing& thing : scene_.things) {
                if (thing.type == any.substr(0, dot)) goal.perform.push_back(thing.name + any.substr(dot));
            }
            if (goal.perform.empty()) goal.conditions = {"false"};
        }
        document.scenes.clear();
        return document;
    }

    model::Scene scene_;
    Domain domain_;
};

}  // namespace ploy::test
