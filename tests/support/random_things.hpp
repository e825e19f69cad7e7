#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "ploy/model/document.hpp"
#include "support/random_functions.hpp"

namespace ploy::test {

/// Makes small worlds of things, with stocks, things that steps improve, counts and goals of things. The agent has two
/// counters and a flag. One seed gives one document everywhere.
class RandomThings {
public:
    /// Seeds from this one on also use `if`, `clamp`, `pow`, `sqrt` and curves.
    static constexpr std::uint64_t first_with_functions = 1'000'000;

    explicit RandomThings(std::uint64_t seed) : random_(seed) {
        if (seed >= first_with_functions) functions_.emplace(seed);
    }

    model::Document document() {
        model::Document made;
        if (functions_) made.curves = functions_->curves();
        made.facts = {counter("a", 2), counter("b", 3), {.name = "flag"}};
        for (const char* name : {"red", "blue"}) made.thing_types.push_back(type(name));
        if (below(2) == 0) made.actions.push_back({.name = "craft", .cost = 2.0, .effects = {"a -= 1", "b += 1"}});
        if (below(3) == 0) {
            const model::Component point{"point", Value::Object{{"position", Value::List{below(20), below(20)}}}};
            made.actions.push_back({.name = "pray", .effects = {"flag = not flag"}, .target = point});
        }
        made.goals = {{.name = "first", .priority = 2.0, .conditions = {pick(goals)}, .hold = below(4) == 0},
                      {.name = "second", .conditions = {pick(goals), pick(goals)}},
                      {.name = "visit", .priority = 0.0, .perform = {"blue.act0"}}};
        made.agents = {{.name = "worker", .travel_cost = pick({"0.5", "1", "0", "0.25 + a", "1 - 0.3 * b"})}};
        model::Scene& scene = made.scenes.emplace_back(model::Scene{.name = "world"});
        const double offset = below(3) == 0 ? 1e4 : 0;
        for (int i = 0, count = 2 + below(4); i < count; ++i) {
            scene.things.push_back(
                {.name = "t" + std::to_string(i),
                 .type = made.thing_types[static_cast<std::size_t>(below(2))].name,
                 .position = model::Coordinates{offset + below(20), 1.0 * below(20)},
                 .set = {{"left", 1.0 * below(3)}, {"on", below(2) == 0}, {"grade", 1.0 * below(3)}}});
        }
        return made;
    }

    int below(int count) { return static_cast<int>(random_() % static_cast<std::uint64_t>(count)); }

private:
    using Texts = std::vector<std::string>;

    struct Deed {
        Texts preconditions;
        Texts effects;
    };

    static model::Fact counter(const char* name, double most) {
        return {.name = name, .type = model::FactType::integer, .min = 0, .max = most};
    }

    std::string pick(const Texts& texts) {
        return texts[static_cast<std::size_t>(below(static_cast<int>(texts.size())))];
    }

    void add_functions(model::Action& action) {
        const auto function = [this] {
            const std::string input = pick({"self.left", "self.left", "self.grade", "a", "b"});
            return functions_->of(input, pick({"self.on", "flag"}));
        };
        if (below(3) == 0) action.cost = function();
        if (below(3) == 0) action.preconditions.push_back(function().append(pick({" >= 1", " < 2", " > 1"})));
        for (std::string& effect : action.effects) {
            if (effect.ends_with("= 1") && below(4) == 0)
                effect.replace(effect.size() - 1, 1,
                               pick({"if(self.on, 2, 1)", "if(self.left > 1, 1, 0)", "pow(self.grade, 2)"}));
        }
    }

    model::ThingType type(const char* name) {
        model::ThingType made{.name = name, .facts = {counter("left", 2), {.name = "on"}, counter("grade", 2)}};
        // A range that does not fit a byte takes other paths.
        if (below(3) == 0) made.facts[2].max = 1000;
        if (below(4) == 0) made.facts[0] = {.name = "left", .type = model::FactType::real, .min = 0, .max = 2};
        for (int i = 0, count = 1 + below(3); i < count; ++i) {
            const Deed& deed = deeds[static_cast<std::size_t>(below(i == 0 ? 5 : static_cast<int>(deeds.size())))];
            made.actions.push_back(
                {.name = "act" + std::to_string(i),
                 .cost = pick({"1", "2", "0", "1 + self.grade", "4 - self.left", "1 + b", "self.grade + a"}),
                 .preconditions = deed.preconditions,
                 .effects = deed.effects,
                 .travel = below(5) > 0});
            if (functions_) add_functions(made.actions.back());
        }
        if (below(2) == 0) {
            made.goals.push_back({.name = "want",
                                  .priority = "self.grade + 1",
                                  .conditions = {pick({"self.left == 0", "self.on", "self.left == 2 and b > 0"})},
                                  .hold = below(3) == 0});
        } else if (below(3) == 0) {
            made.goals.push_back({.name = "tend", .when = {"self.on"}, .perform = {"act0"}});
        }
        return made;
    }

    const std::vector<Deed> deeds{
        {{}, {"self.left -= 1", "a += 1"}},
        {{"self.left > 0"}, {"self.left -= 1", "b += 1"}},
        {{"self.on"}, {"a -= 1", "b += 1"}},
        {{"self.on"}, {"self.on = false", "a += 1"}},
        {{"self.grade > 0"}, {"a += 1"}},
        {{"not self.on"}, {"self.on = true"}},
        {{}, {"self.left += 1", "a -= 1"}},
        {{}, {"self.left = 2"}},
        {{"self.left == 0"}, {"self.left = 2"}},
        {{"self.grade > a"}, {"b = self.grade"}},
        {{"flag"}, {"self.on = not self.on", "flag = false"}},
        {{}, {"a = floor(self.left)", "self.left = 0"}},
        {{"count(red, it.grade > self.grade) == 0"}, {"flag = true"}},
        {{"self.left == 1"}, {"flag = true", "self.left = 0"}},
        {{"self.left + self.grade > 1"}, {"self.left = max(self.left - 1, 0)", "b += 1"}},
    };
    const Texts goals{"b == 3",
                      "b >= 2",
                      "a == 2",
                      "flag",
                      "a + b >= 4",
                      "a == 0",
                      "count(red, it.on) >= 2",
                      "count(blue, it.left > 0) == 0",
                      "count(red, it.left < a) >= 1"};
    std::mt19937_64 random_;
    std::optional<RandomFunctions> functions_;
};

}  // namespace ploy::test
