#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"
#include "support/random_functions.hpp"

namespace ploy::test {

/// Makes small valid documents with every kind of fact, condition, effect, cost and goal. One seed gives one
/// document everywhere, and the states that can be reached are always finite.
class RandomDomain {
public:
    /// `size` is roughly the number of facts, and half the number of actions.
    explicit RandomDomain(std::uint64_t seed, int size = 8) : random_(seed), size_(size) {}

    /// From now on its documents also use `if`, `clamp`, `pow`, `sqrt` and curves.
    void use_functions() { functions_.emplace(random_()); }

    model::Document document() {
        model::Document made;
        if (functions_) made.curves = functions_->curves();
        add_facts(made);
        add_part(made);
        for (int i = 0; i < 2 * size_; ++i) made.actions.push_back(action("act" + std::to_string(i)));
        for (int i = 0; i < 3; ++i) made.goals.push_back(goal("goal" + std::to_string(i)));
        made.goals.push_back({.name = "repeat", .priority = 0.0, .perform = {"act0", "left.use"}});
        return made;
    }

    /// Each fact near the low end of its range.
    State state(const Domain& domain) {
        State made = domain.initial_state();
        for (std::size_t i = 0; i < domain.facts().size(); ++i) {
            const FactInfo& fact = domain.facts()[i];
            const double step = fact.type == model::FactType::real ? 0.5 : 1;
            const double value = std::max(fact.min, -1.0) + step * below(fact.max == 1 ? 2 : 4);
            if (fact.writable() && value <= fact.max) domain.set(made, FactId(i), value);
        }
        return made;
    }

    int below(int count) { return static_cast<int>(random_() % static_cast<std::uint64_t>(count)); }

private:
    using Texts = std::vector<std::string>;

    std::string one_of(const Texts& texts) { return texts[below(static_cast<int>(texts.size()))]; }
    std::string flag() { return "flag" + std::to_string(below(size_)); }
    std::string small() { return std::to_string(below(4)); }
    std::string room() { return one_of({"hall", "yard", "shed"}); }
    std::string number() { return one_of({"coins", "wood", "heat", "miles", "steps", "load", "power", "left.charge"}); }

    void add_facts(model::Document& made) {
        using model::FactType;
        for (int i = 0; i < size_; ++i) made.facts.push_back({.name = "flag" + std::to_string(i)});
        made.facts.push_back({.name = "at", .type = FactType::enumeration, .values = {"hall", "yard", "shed"}});
        made.facts.push_back({.name = "home", .type = FactType::enumeration, .values = {"shed", "cave", "hall"}});
        made.facts.push_back({.name = "coins", .type = FactType::integer, .min = 0, .max = 2 + below(4)});
        made.facts.push_back({.name = "wood", .type = FactType::integer, .min = -1, .max = 2});
        made.facts.push_back({.name = "heat", .type = FactType::real, .min = 0, .max = 1.5});
        made.facts.push_back({.name = "miles", .type = FactType::integer, .min = 0, .max = below(2) == 0 ? 300 : 5000});
        made.facts.push_back({.name = "steps", .type = FactType::integer});
        made.facts.push_back({.name = "load", .type = FactType::integer, .formula = "coins + abs(wood)"});
        made.facts.push_back({.name = "laden", .formula = "load > 2 or flag0"});
    }

    void add_part(model::Document& made) {
        model::Part arm{.name = "arm"};
        arm.states = {{.name = "intact", .above = 0.5, .enables = {"use", "fill"}, .stats = {{"power", 2}}},
                      {.name = "bent", .above = 0, .enables = {"use", "mend"}, .stats = {{"power", 0.5}}},
                      {.name = "broken", .enables = below(2) == 0 ? Texts{"mend"} : Texts{}}};
        arm.facts = {{.name = "charge", .type = model::FactType::integer, .min = 0, .max = 1}};
        arm.actions = {{.name = "fill", .effects = {"self.charge += 1"}},
                       {.name = "use", .cost = "2 / self.power", .effects = {"self.charge -= 1", flag() + " = true"}},
                       {.name = "mend", .cost = 3.0, .preconditions = {condition()}, .effects = {"self = intact"}}};
        made.parts = {arm};
        made.agents = {{.name = "robot", .slots = {{.name = "left", .part = "arm"}, {.name = "right", .part = "arm"}}}};
        if (below(2) == 0) made.agents[0].travel_cost = "1 / power";
    }

    std::string function() {
        const std::string input = number();
        return functions_->of(input, flag());
    }

    std::string condition_with_function() {
        const std::string test = flag();
        switch (below(8)) {
            case 0: return "at " + one_of({"==", "!="}) + " if(" + test + ", home, hall)";
            case 1: return "if(" + test + ", " + one_of({"laden", "coins / wood > 1", "false"}) + ", heat < 1)";
            default: return function().append(one_of({" >= ", " < ", " > ", " <= ", " == "})).append(small());
        }
    }

    std::string effect_with_function() {
        const std::string test = flag();
        switch (below(6)) {
            case 0: return "at = if(" + test + ", " + one_of({"home", "yard"}) + ", if(wood > 0, shed, at))";
            case 1: return "coins += if(" + test + ", 2, " + one_of({"1", "-1", "0"}) + ")";
            case 2: return "wood = floor(" + function() + ")";
            case 3: return "heat = floor(" + function() + ") / 2";
            case 4: return "miles = if(" + test + ", clamp(miles + 1, 0, 4), pow(coins, 2))";
            default: return "steps = clamp(steps " + one_of({"+ 1", "- 1", "* wood"}) + ", -1, 3)";
        }
    }

    std::string simple_condition() {
        if (functions_ && below(3) == 0) return condition_with_function();
        switch (below(10)) {
            case 0: return "at " + one_of({"==", "!="}).append(" ").append(below(4) == 0 ? "home" : room());
            case 1: return one_of({"laden", "not laden", "left != broken", "left == right", "coins / wood > 1"});
            case 2:
            case 3: return number().append(one_of({" >= ", " < ", " == ", " != "})).append(small());
            case 4: return number().append(" > ").append(number());
            case 5:
            case 6: return "not " + flag();
            default: return flag();
        }
    }

    std::string condition() {
        std::string text = simple_condition();
        if (below(6) == 0) text.append(one_of({" or ", " and "})).append(simple_condition());
        return text;
    }

    std::string effect() {
        if (functions_ && below(4) == 0) return effect_with_function();
        switch (below(12)) {
            case 0: return "at = " + (below(4) == 0 ? "home" : room());
            case 1: return one_of({"coins += 1", "coins += 2", "coins -= 1", "coins = wood + 1", "coins = 0"});
            case 2: return one_of({"wood += 1", "wood -= 1", "wood = floor(heat)", "wood = -wood", "wood -= coins"});
            case 3:
                return one_of({"heat += 0.5", "heat = 0", "heat = max(heat - 1, 0)", "left = broken", "right = bent"});
            case 4:
                return one_of({"miles = min(miles + 1, 3)", "miles = 2 * coins", "miles -= 1", "steps = 2",
                               "steps = min(steps + 1, 3)"});
            case 5: return flag().append(" = ").append(simple_condition());
            case 6:
            case 7: return flag() + " = false";
            default: return flag() + " = true";
        }
    }

    model::Action action(std::string name) {
        model::Action made{.name = std::move(name), .cost = static_cast<double>(below(5))};
        if (below(5) == 0)
            made.cost = one_of({"0.3", "1 + load / 3", "2 - coins", "3 / power", "heat * 2 + miles", "900"});
        if (functions_ && below(4) == 0) made.cost = function();
        for (int i = below(3); i > 0; --i) made.preconditions.push_back(condition());
        std::string written = " ";
        for (int i = 1 + below(3); i > 0; --i) {
            const std::string text = effect();
            const std::string fact = text.substr(0, text.find(' ') + 1);
            if (written.find(' ' + fact) != std::string::npos) continue;
            written += fact;
            made.effects.push_back(text);
        }
        if (below(5) == 0) {
            made.target = model::Component{.kind = "point"};
            made.target->parameters.set("position", Value::List{below(3), 2});
        }
        return made;
    }

    model::Goal goal(std::string name) {
        model::Goal made{.name = std::move(name), .priority = static_cast<double>(below(3)), .hold = below(8) == 0};
        for (int i = 1 + below(size_ / 2); i > 0; --i) made.conditions.push_back(condition());
        return made;
    }

    std::mt19937_64 random_;
    int size_;
    std::optional<RandomFunctions> functions_;
};

}  // namespace ploy::test
