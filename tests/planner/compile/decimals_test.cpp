#include <gtest/gtest.h>

#include <array>
#include <random>

#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "support/documents.hpp"
#include "support/oracle.hpp"

namespace ploy::test {
namespace {

TEST(Decimals, ExpressionsAreTrueAsWritten) {
    const Domain domain = domain_of(R"x(
        "facts": [{"name": "tenth", "type": "float", "initial": 0.1}, {"name": "price", "type": "float", "initial": 4.35},
                  {"name": "third", "type": "float", "formula": "1 / 3"},
                  {"name": "cents", "type": "int", "formula": "floor(price * 100)"}],
        "parts": [{"name": "plate", "states": [{"name": "whole", "stats": {"armour": 0.1}}]}],
        "agents": [{"name": "knight", "stats": {"armour": 0.1},
                    "slots": [{"name": "front", "part": "plate"}, {"name": "back", "part": "plate"}]}])x");
    const Reach reach(domain, domain.initial_state());
    for (const char* text :
         {"0.7 + 0.1 >= 0.8", "floor(4.35 * 100) == 435", "0.3 - 0.1 - 0.1 - 0.1 == 0", "0.7 + tenth == 0.8",
          "tenth * 3 <= 0.3", "0.3 / tenth == 3", "cents == 435", "armour == 0.3", "third * 3 == 1",
          "1 - third - third - third == 0", "1000000 + tenth - 1000000 == tenth", "tenth + 0.000000001 > tenth",
          "1.1e20 * tenth + 2.2e19 == 3.3e19", "tenth * 7e-30 == 7e-31", "9007199254740990 + 1 > 9007199254740990",
          "floor(1999999999999999 / 1000000000000000) == 1"}) {
        const Expression condition = domain.compile(text, ExpressionType::condition).value();
        EXPECT_TRUE(condition.holds(domain.initial_state())) << text;
        EXPECT_TRUE(reach.may_hold(condition)) << text;
    }
}

TEST(Decimals, AThousandStepsUseUpTheTankAndFillTheOtherAtAnyScale) {
    for (const int exponent : {-40, -12, -6, 0, 5, 12, 30}) {
        const auto scaled = [&](const char* digits) { return digits + ('e' + std::to_string(exponent)); };
        const Domain domain =
            domain_of(R"("facts": [{"name": "from", "type": "float", "min": 0, "initial": )" + scaled("1") +
                      R"(}, {"name": "to", "type": "float", "max": )" + scaled("1") +
                      R"(}], "actions": [{"name": "pour", "effects": ["from -= )" + scaled("0.001") + R"(", "to += )" +
                      scaled("0.001") + R"("]}], "goals": [{"name": "moved", "conditions": ["from == 0", "to == )" +
                      scaled("1") + R"("]}])");
        EXPECT_EQ(find_plan(domain, {}).value().steps.size(), 1000U) << exponent;
    }
}

/// A random domain of three tanks. With one seed, any `exponent` gives the same puzzle: every amount is a whole number
/// of units of ten to that power. With none the tanks are ints, whose arithmetic is exact.
class Tanks {
public:
    Tanks(unsigned seed, std::optional<int> exponent) : random_(seed), exponent_(exponent) {}

    Domain domain() {
        std::string text = R"("facts": [)";
        for (const std::string name : {"a", "b", "c"}) {
            text += R"({"name": ")" + name + R"(", "type": ")" + (exponent_ ? "float" : "int") + R"(", "min": 0)";
            text += R"(, "initial": )" + amount(0, 6);
            text += R"(, "max": )" + amount(6, 12) + (name == "c" ? "}]" : "},");
        }
        text += R"(, "actions": [)";
        for (int i = 0; i < 6; ++i) {
            text += R"({"name": "act)" + std::to_string(i) + R"(", "cost": )" + std::to_string(1 + below(3));
            if (below(3) == 0) text += R"(, "preconditions": [")" + condition() + "\"]";
            text += R"(, "effects": [")" + effect(i % 3);
            if (below(2) == 0) text += R"(", ")" + effect((i + 1) % 3);
            text += i == 5 ? "\"]}]" : "\"]},";
        }
        text += R"(, "goals": [{"name": "goal", "conditions": [")" + condition();
        return domain_of(text + R"(", ")" + condition() + "\"]}]");
    }

private:
    unsigned below(unsigned count) { return static_cast<unsigned>(random_() % count); }
    std::string tank() { return {"abc"[below(3)]}; }
    std::string unit() { return exponent_ ? "e" + std::to_string(*exponent_) : ""; }
    std::string amount(unsigned least, unsigned most) {
        return std::to_string(least + below(most - least + 1)) + unit();
    }

    std::string condition() {
        std::string text = tank();
        switch (below(5)) {
            case 0: text += " + " + tank(); break;
            case 1: text += " - " + tank(); break;
            case 2: text += " * 3"; break;
            case 3: text = "floor(" + text + " / 1" + unit() + ") * 1" + unit(); break;
            default: break;
        }
        text += std::array{" == ", " == ", " >= ", " <= ", " > ", " < "}[below(6)];
        return text + amount(0, 12);
    }

    std::string effect(int index) {
        const std::string name{"abc"[index]};
        switch (below(6)) {
            case 0: return name + " = 3 * " + tank();
            case 1: return name + " += " + tank();
            case 2:
            case 3: return name + " -= " + amount(1, 3);
            default: return name + " += " + amount(1, 3);
        }
    }

    std::mt19937 random_;
    std::optional<int> exponent_;
};

TEST(Decimals, PlansAreThoseOfTheSamePuzzleInWholeNumbers) {
    int long_plans = 0;
    int impossible = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        const Domain whole = Tanks(seed, std::nullopt).domain();
        const Query exact{.start = whole.initial_state(), .goal = GoalId(0)};
        const OracleAnswer truth = Oracle(whole, exact).cheapest();
        long_plans += truth.cost >= 4 ? 1 : 0;
        impossible += truth.status == PlanStatus::no_plan ? 1 : 0;

        const Domain domain = Tanks(seed, std::array{-1, -1, -2, -3, -9, -25, 21}[seed % 7]).domain();
        if (seed % 2 == 0) domain.prepare();
        const Plan plan = find_plan(domain, {.goal = GoalId(0)}).value();
        ASSERT_EQ(to_string(plan.status), to_string(truth.status)) << seed;
        ASSERT_EQ(plan.cost, truth.cost) << seed;
        if (truth.status != PlanStatus::found) continue;
        ASSERT_TRUE(Reach(domain, domain.initial_state()).may_all_hold(domain.goals()[0].conditions)) << seed;
    }
    EXPECT_GT(long_plans, 25);
    EXPECT_GT(impossible, 25);
}

TEST(Decimals, BoundsDoNotRuleOutAValueAtTheEdgeOfARange) {
    const Domain domain = domain_of(R"("facts": [{"name": "x", "type": "float", "min": 0.1, "max": 0.7},
                                                 {"name": "y", "type": "float", "min": 0.2, "max": 4.35}])");
    const std::array free{FactId(0), FactId(1)};
    const Reach reach(domain, domain.initial_state(), nullptr, free);
    const auto may_hold = [&](const char* text) {
        return reach.may_hold(domain.compile(text, ExpressionType::condition).value());
    };
    for (const char* text : {"x + 0.1 >= 0.8", "x + y <= 0.3", "floor(y * 100) >= 435", "x / 0.1 >= 7", "x * 3 <= 0.3",
                             "0.3 - x >= 0.2"}) {
        EXPECT_TRUE(may_hold(text)) << text;
    }
    for (const char* text : {"x + 0.1 > 0.8", "floor(y * 100) > 435", "x / 0.1 > 7"})
        EXPECT_FALSE(may_hold(text)) << text;
}

}  // namespace
}  // namespace ploy::test
