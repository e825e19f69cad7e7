#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "ploy/core/text.hpp"
#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"
#include "support/random_functions.hpp"

namespace ploy::test {

/// Makes small crafting games: items with large stacks or none, recipes, tools, a bar to refill, a pack that fills up,
/// and rooms or places. Plans are short enough for the oracle. One seed gives one document everywhere.
class RandomEconomy {
public:
    explicit RandomEconomy(std::uint64_t seed) : random_(seed) {}

    /// From now on its documents also use `if`, `clamp`, `pow`, `sqrt` and curves.
    void use_functions() { functions_.emplace(random_()); }

    model::Document document() {
        model::Document made;
        if (functions_) made.curves = functions_->curves();
        add_facts(made);
        for (int item = 0; item < items; ++item) {
            for (int ways = 1 + below(3) / 2; ways > 0; --ways) made.actions.push_back(recipe(item));
        }
        add_extras(made);
        for (std::size_t i = 0; i < made.actions.size(); ++i) made.actions[i].name = "act" + std::to_string(i);
        for (int i = 0; i < 3; ++i) made.goals.push_back(goal("goal" + std::to_string(i)));
        made.goals.push_back({.name = "repeat", .priority = 0.0, .perform = {made.actions[items - 1].name}});
        made.agents = {{.name = "smith", .travel_cost = below(4) == 0 ? "0.5 + haste" : "0.5"}};
        return made;
    }

    /// A few of each item.
    State state(const Domain& domain) {
        State made = domain.initial_state();
        for (int item = 0; item < items; ++item)
            domain.set(made, FactId(item), value(item, below(3) == 0 ? below(4) : 0));
        domain.set(made, {"haste", static_cast<double>(below(2))});
        domain.set(made, {"energy", 2.5 * below(4)});
        return made;
    }

    int below(int count) { return static_cast<int>(random_() % static_cast<std::uint64_t>(count)); }

private:
    using Texts = std::vector<std::string>;
    static constexpr int items = 4;
    enum class Layout { one_spot, rooms, places };

    std::string one_of(const Texts& texts) { return texts[below(static_cast<int>(texts.size()))]; }
    static std::string name(int item) { return "item" + std::to_string(item); }
    [[nodiscard]] std::string amount(int item, int count) const { return std::to_string(count) + exponents_[item]; }
    [[nodiscard]] double value(int item, int count) const { return *text::parse_number(amount(item, count)); }
    std::string some(int item, int most) { return amount(item, 1 + below(most)); }

    void add_facts(model::Document& made) {
        using model::FactType;
        layout_ = static_cast<Layout>(below(3));
        tires_ = below(3) == 0;
        for (int item = 0; item < items; ++item) {
            exponents_.push_back(one_of({"", "", "", "000", "e-1", "e-7", "e9"}));
            const bool whole = exponents_.back().find('e') == std::string::npos;
            model::Fact fact{.name = name(item), .type = whole ? FactType::integer : FactType::real, .min = 0};
            if (below(3) > 0) fact.max = value(item, below(3) == 0 ? 3 + below(3) : 999);
            made.facts.push_back(fact);
        }
        made.facts.push_back({.name = "energy", .type = FactType::real, .min = 0, .max = 7.5});
        made.facts.push_back({.name = "haste", .type = FactType::integer, .min = 0, .max = 1});
        made.facts.push_back({.name = "tool"});
        made.facts.push_back({.name = "at", .type = FactType::enumeration, .values = {"hall", "yard", "shed"}});
    }

    std::string function(int item) {
        return functions_->of('(' + name(item) + " / " + amount(item, 1) + ')',
                              one_of({"tool", "haste > 0", "at == hall"}));
    }

    std::string gain_with_function(int item) {
        const std::string own = name(item);
        const std::string gain = some(item, 2);
        switch (below(4)) {
            case 0: return own + " += if(" + one_of({"tool", "haste > 0"}) + ", " + amount(item, 3) + ", " + gain + ")";
            case 1: return own + " = if(tool, " + own + " + " + gain + ", " + amount(item, 1) + ")";
            case 2: return own + " = clamp(" + own + " + " + gain + ", 0, " + amount(item, 4) + ")";
            default: return own + " += floor(clamp(" + function(below(items)) + ", -1, 3)) * " + amount(item, 1);
        }
    }

    std::string condition(int item) {
        if (functions_ && below(3) == 0) return function(item).append(one_of({" >= 2", " > 1", " < 2", " == 1"}));
        const int other = (item + 1) % items;
        switch (below(12)) {
            case 0: return name(item).append(" > ").append(some(item, 3));
            case 1: return name(item).append(" == ").append(some(item, 3));
            case 2:
                return name(item)
                    .append(" >= ")
                    .append(some(item, 3))
                    .append(" or ")
                    .append(below(2) == 0 ? "tool" : condition(other));
            case 3: return name(item).append(one_of({" <= ", " < ", " != "})).append(some(item, 2));
            case 4:
                return name(item) + " / " + amount(item, 1) + one_of({" + ", " - ", " * "}) + name(other) + " / " +
                       amount(other, 1) + " >= 2";
            default: return name(item).append(" >= ").append(some(item, 3));
        }
    }

    void place(model::Action& action) {
        if (layout_ == Layout::one_spot || below(4) == 0) return;
        if (layout_ == Layout::rooms)
            return action.preconditions.push_back("at " + one_of({"== hall", "== yard", "== shed", "!= hall"}));
        const int spot = below(4);
        action.target = model::Component{.kind = "point"};
        action.target->parameters.set("position", Value::List{3 * spot - 4, spot * spot % 3});
    }

    model::Action recipe(int item) {
        model::Action made{.cost = below(12) == 0 ? 0.0 : 0.5 * (1 + below(7))};
        if (below(10) == 0) made.cost = one_of({"2 - haste", "1 + energy / 5"});
        const std::string gain = some(item, 3);
        made.effects.push_back(below(8) == 0
                                   ? name(item) + " = min(" + name(item) + " + " + gain + ", " + amount(item, 3) + ")"
                                   : name(item) + " += " + gain);
        if (functions_ && below(3) == 0) made.effects.back() = gain_with_function(item);
        if (functions_ && below(5) == 0) made.cost = function(below(items));
        for (int other = 0; other < items; ++other) {
            if (other == item) continue;
            const int roll = below(other < item ? 4 : 24);
            if (roll < 2) made.effects.push_back(name(other) + " -= " + some(other, 2));
            if (roll == 2 && below(2) == 0) made.effects.push_back(name(other) + " += " + some(other, 2));
            if (roll == 3 && below(2) == 0) made.preconditions.push_back(condition(other));
        }
        if (tires_ && below(2) == 0) made.effects.push_back("energy -= " + one_of({"1.5", "2.5", "3"}));
        if (below(8) == 0) made.preconditions.emplace_back("tool");
        if (item == 0 && below(4) == 0)
            made.preconditions.push_back("item0 / " + amount(0, 1) + " + item1 / " + amount(1, 1) + " < 3");
        place(made);
        return made;
    }

    /// An action that gives more, the more there is of another item.
    void add_yield(model::Document& made) {
        const int source = below(items);
        const int item = (source + 1 + below(items - 1)) % items;
        if (!exponents_[source].empty()) return;
        const std::string size = one_of({name(source), "(1 + " + name(source) + ")", "min(" + name(source) + ", 2)"});
        model::Action action{.effects = {name(item) + " += " + size + " * " + some(item, 2)}};
        if (below(3) == 0) action.effects.push_back(name(source) + " = 0");
        place(made.actions.emplace_back(std::move(action)));
    }

    void add_extras(model::Document& made) {
        const int item = below(2);
        place(
            made.actions.emplace_back(model::Action{.effects = {name(item) + " -= " + some(item, 3), "tool = true"}}));
        // The same item again, but faster with what it makes.
        place(made.actions.emplace_back(
            model::Action{.cost = 0.5,
                          .preconditions = {below(2) == 0 ? "tool" : "item2 >= " + amount(2, 1)},
                          .effects = {name(item) + " += " + some(item, 2)}}));
        if (below(3) == 0) made.actions.push_back({.effects = {name(below(items)) + " = 0"}});
        if (below(3) == 0) add_yield(made);
        if (tires_) {
            const std::string rest = one_of({"energy = 7.5", "energy = min(energy + 4, 7.5)", "energy += 2.5"});
            place(made.actions.emplace_back(model::Action{.cost = 2.0, .effects = {rest}}));
        }
        for (const char* room : {"hall", "yard", "shed"}) {
            if (layout_ != Layout::rooms) break;
            model::Action& go = made.actions.emplace_back(
                model::Action{.cost = 1.0 + below(3), .effects = {std::string("at = ") + room}});
            if (below(4) == 0) go.preconditions.push_back(one_of({"at != yard", "at == hall", "item0 > 0"}));
            if (tires_ && below(3) == 0) go.effects.emplace_back("energy -= 1");
        }
    }

    model::Goal goal(std::string title) {
        model::Goal made{.name = std::move(title), .hold = below(8) == 0};
        for (int i = 1 + below(2); i > 0; --i) made.conditions.push_back(condition(items - 1 - below(3)));
        if (below(6) == 0) made.conditions.push_back(one_of({"at == hall", "tool", "energy > 2.5"}));
        return made;
    }

    std::mt19937_64 random_;
    /// By item, what follows a count to make an amount of it.
    Texts exponents_;
    Layout layout_ = Layout::one_spot;
    bool tires_ = false;
    std::optional<RandomFunctions> functions_;
};

}  // namespace ploy::test
