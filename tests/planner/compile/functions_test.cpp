// `if`, `clamp`, `pow`, `sqrt` and curves.
#include <array>
#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/model/references.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan.hpp"
#include "ploy/search/things.hpp"
#include "support/mistakes.hpp"
#include "support/random_functions.hpp"

namespace ploy::test {
namespace {

const std::string camp = R"(
    'curves': [{'name': 'urgency', 'points': [[0, 0], [50, 1], [100, 9]]}],
    'facts': [{'name': 'n', 'type': 'int', 'min': 0, 'max': 9}, {'name': 'k', 'type': 'int'}, {'name': 'x', 'type': 'float'},
              {'name': 'wet', 'type': 'bool'}, {'name': 'at', 'type': 'enum', 'values': ['hall', 'yard', 'shed']},
              {'name': 'home', 'type': 'enum', 'values': ['shed', 'cave', 'hall']}])";

double result_of(const Domain& domain, std::string_view text, ExpressionType type = ExpressionType::number) {
    const auto compiled = domain.compile(text, type);
    EXPECT_TRUE(compiled) << text << ": " << compiled.error().message();
    return compiled ? compiled->evaluate(domain.initial_state()) : -99;
}

TEST(Functions, AreExactWhereTheResultIsAPlainDecimal) {
    const Domain domain = domain_of(double_quoted(camp));
    for (const char* text : {"pow(2, 10) == 1024",
                             "pow(3, 33) == 5559060566555523",
                             "pow(-2, 3) == -8",
                             "pow(0, 0) == 1",
                             "pow(10, -3) == 0.001",
                             "pow(0.1, 3) == 0.001",
                             "pow(1.1, 2) == 1.21",
                             "pow(8, 1 / 3) == 2",
                             "pow(16, 0.75) == 8",
                             "pow(-1, 1e300) == 1",
                             "pow(0.5, 1e300) == 0",
                             "pow(2, 0.5) == sqrt(2)",
                             "sqrt(16) == 4",
                             "sqrt(1.21) == 1.1",
                             "sqrt(2) * sqrt(2) == 2",
                             "floor(sqrt(999999999999999)) == 31622776",
                             "floor(sqrt(99999999999999)) == 9999999",
                             "clamp(5, 0, 3) == 3",
                             "clamp(-5, -1, 3) == -1",
                             "clamp(0, 2, n) == n",
                             "urgency(75) == 5",
                             "urgency(n + 3) == 0.06",
                             "if(wet, 1, 2.5) == 2.5",
                             "if(wet, false, not wet)",
                             "if(n == 0, 1, 1 / n) == 1"})
        EXPECT_EQ(result_of(domain, text, ExpressionType::condition), 1) << text;
}

TEST(Functions, AreUndefinedWhereTheyHaveNoValue) {
    const Domain domain = domain_of(double_quoted(camp));
    for (const char* text :
         {"sqrt(n - 1)", "pow(n, -1)", "pow(n - 8, 1 / 3)", "pow(n + 2, 53)", "pow(x + 10, 309)", "pow(1 / n, 0)",
          "if(wet, 1, 1 / n)", "if(1 / n > 0, 1, 1)", "urgency(1 / n)", "clamp(1 / n, 0, 1)"})
        EXPECT_TRUE(std::isnan(result_of(domain, text))) << text;
}

std::string camp_with_effect(const std::string& effect) {
    return camp + ", 'actions': [{'name': 'act', 'effects': ['" + effect + "']}]";
}

TEST(Functions, KeepIntsWhereNoFractionCanCome) {
    for (const char* effect :
         {"k = pow(k, 2)", "k = pow(2, n)", "k = pow(k, abs(k))", "k = clamp(k, 0, n)", "k = if(wet, 1, n)"})
        EXPECT_EQ(to_string(validate(document_of(double_quoted(camp_with_effect(effect)))).diagnostics), "") << effect;
    for (const std::string value : {"pow(2, k)", "pow(2, -1)", "pow(x, 2)", "sqrt(16)", "if(wet, 1, x)", "urgency(n)"})
        expect_only({camp_with_effect("k = " + value), "/actions/0/effects/0", "must be an int", value});
}

TEST(Functions, IfChoosesAmongTheValuesOfEnums) {
    const Domain domain = domain_of(double_quoted(camp_with_effect("at = if(wet, home, if(n > 0, yard, at))")));
    const auto after = [&](const std::vector<model::Assignment>& set) -> std::string {
        State before = domain.initial_state();
        for (const model::Assignment& one : set) domain.set(before, one);
        State state;
        const FactId at = *domain.find_fact("at");
        return domain.apply(ActionId(0), before, state) ? model::to_text(domain.literal(at, domain.get(state, at)))
                                                        : "refused";
    };
    EXPECT_EQ(after({}), "hall");
    EXPECT_EQ(after({{"n", 1.0}}), "yard");
    EXPECT_EQ(after({{"wet", true}}), "shed");
    EXPECT_EQ(after({{"wet", true}, {"home", std::string("cave")}}), "refused");
    for (const char* text : {"at == if(wet, yard, hall)", "if(wet, at, home) == shed", "at != if(not wet, home, at)",
                             "n == if(wet, x, k)", "if(at == if(wet, yard, hall), at, home) == hall and not wet"})
        EXPECT_EQ(result_of(domain, text, ExpressionType::condition), 1) << text;
}

TEST(Functions, MistakesInCallsHavePlaces) {
    const auto expect = [](const std::string& effect, const std::string& says, const std::string& marked) {
        expect_only({camp_with_effect(effect), "/actions/0/effects/0", says, marked});
    };
    expect("x = 1 + if(wet, 1)", "a condition and two values", "if");
    expect("x = clamp(x, 1)", "three numbers", "clamp");
    expect("x = clamp(x, 1, 2, 3)", "three numbers", "clamp");
    expect("x = clamp(x, 1, -1)", "lower limit before", "clamp");
    expect("x = pow(x)", "two numbers", "pow");
    expect("x = sqrt()", "one number", "sqrt");
    expect("x = urgency(x, 2)", "a curve takes one number", "urgency");
    expect("x = urgensy(x)", "did you mean `urgency`?", "urgensy");
    expect("x = flor(x)", "did you mean `floor`?", "flor");
    expect("x = boredom(x)", "add it to `curves`", "boredom");
    expect("x = urgency + 1", "`urgency` is a curve; call it", "urgency");
    expect("x = urgency(wet)", "must be a number", "wet");
    expect("x = x ^ 2", "`pow(a, b)`", "^");
    expect("x = if(n, 1, 2)", "must be true or false", "n");
    expect("x = if(wet, 1, wet)", "two values of one type", "if(wet, 1, wet)");
    expect("k = pow(2, nn)", "there is no fact", "nn");
    expect("at = if(wet, hall, cave)", "`at` has no value `cave`", "cave");
    expect("at = if(wet, hall, 2)", "is an enum", "2");
    expect("wet = at == if(wet, hall, yrad)", "did you mean `yard`?", "yrad");
    expect("wet = if(wet, at, home) == 1", "compared with one name", "if(wet, at, home)");
    expect_only(
        {"'actions': [{'name': 'a', 'cost': 'sqrt(-1)'}]", "/actions/0/cost", "root of a negative", "sqrt(-1)"});
}

TEST(Functions, MistakesInCurvesHavePlaces) {
    const auto expect = [](const std::string& points, const std::string& place, const std::string& says) {
        expect_only({"'curves': [{'name': 'c', 'points': " + points + "}], 'actions': [{'name': 'a', 'cost': 'c(1)'}]",
                     "/curves/0/points" + place, says});
    };
    expect("[]", "", "has no points");
    expect("[[0, 0], [9, 1], [2, 1], [3, 1]]", "/2", "rising order");
    expect("[[0, 0], [0, 1]]", "/1", "also has the input 0");
    expect("[[0, 0], [1]]", "/1", "two numbers");
    expect("[[0, 0, 0]]", "/0", "two numbers");
    expect("[[0, 1e300]]", "/0", "limit");
    expect_only({"'curves': [{'name': 'c', 'points': [[0, 0]]}, {'name': 'c', 'points': [[0, 0]]}]", "/curves/1/name",
                 "another curve"});
    expect_only({"'curves': [{'name': 'pow', 'points': [[0, 0]]}]", "/curves/0/name", "is a function"});
    expect_only({"'curves': [{'name': 'a b', 'points': [[0, 0]]}]", "/curves/0/name", "`a_b`"});
    EXPECT_EQ(compile({.curves = {{.name = "c", .points = {{0, NAN}}}}}).error().diagnostics.at(0).path.pointer(),
              "/curves/0/points/0");
}

TEST(Functions, FactsMayHaveTheirNames) {
    const Domain domain = domain_of(double_quoted(R"(
        'curves': [{'name': 'fear', 'points': [[0, 0], [10, 20]]}],
        'facts': [{'name': 'if', 'type': 'bool'}, {'name': 'pow', 'type': 'int', 'min': 0, 'initial': 2},
                  {'name': 'sqrt', 'type': 'float'}, {'name': 'clamp', 'type': 'int'}, {'name': 'fear', 'type': 'int', 'initial': 3}],
        'actions': [{'name': 'act', 'preconditions': ['not if'], 'cost': 'fear(fear)',
                     'effects': ['if = true', 'clamp += if(if, 0, pow(pow, pow))', 'sqrt = sqrt(pow + 7)']}],
        'goals': [{'name': 'done', 'conditions': ['if and clamp == 4 and sqrt == 3']}])"));
    EXPECT_EQ(find_plan(domain, {}).value().cost, 6);
}

TEST(Functions, WorkInFamiliesIndicesAndCounts) {
    const model::Document document = document_of(double_quoted(R"(
        'lists': [{'name': 'item', 'values': ['log', 'ore']}], 'curves': [{'name': 'worth', 'points': [[0, 0], [4, 2]]}],
        'facts': [{'name': 'held', 'type': 'int', 'each': 'item', 'min': 0}, {'name': 'hand', 'type': 'enum', 'of': 'item'}],
        'thing_types': [{'name': 'pile', 'facts': [{'name': 'size', 'type': 'int'}]}],
        'actions': [{'name': 'grip', 'each': 'item', 'cost': 'if(item == ore, 0.5, 7)', 'effects': ['hand = if(hand == item, log, item)']},
                    {'name': 'dig', 'cost': 'if(hand == ore, 2, 1)',
                     'effects': ['held[hand] += if(hand == ore, count(pile, worth(it.size) >= 1), pow(held[hand], 2) + 1)']}],
        'goals': [{'name': 'rich', 'conditions': ['held[log] == 3', 'sqrt(held[ore]) >= 2']}],
        'scenes': [{'name': 'yard', 'things': [{'name': 'big', 'type': 'pile', 'count': 2, 'set': {'size': 2}}, {'name': 'small', 'type': 'pile'}]}])"));
    const Domain domain = compile(document).value();
    const Things things = Things::in_scene(domain, document.scenes[0]).value();
    EXPECT_EQ(find_plan(domain, {.among = {.things = &things}}).value().cost, 1 + 1 + 0.5 + 2 + 2);
}

TEST(Functions, BoundsHoldEveryValue) {
    int defined = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        RandomFunctions random(seed);
        const double low = static_cast<double>(seed % 7) - 4;
        const auto type = seed % 2 == 0 ? model::FactType::real : model::FactType::integer;
        // Ints that do not fit a byte are bounded, and not tried one by one.
        const model::Document document{
            .facts = {{.name = "x", .type = type, .min = low, .max = low + (seed % 2 == 0 ? 2.5 : 300)},
                      {.name = "y", .type = model::FactType::real, .min = -2, .max = 1.5}},
            .curves = random.curves()};
        const Domain domain = compile(document).value();
        const std::array free{FactId(0), FactId(1)};
        const Reach reach(domain, domain.initial_state(), nullptr, free);
        const std::string text = seed % 5 == 0 ? "pow(x, y)" : random.of('(' + random.of("x", "y > 0") + ')', "y < 1");
        const Expression number = domain.compile(text, ExpressionType::number).value();
        State state = domain.initial_state();
        for (int i = 0; i < 48; ++i) {
            const int column = i / 8;
            domain.set(state, FactId(0), low + column * (seed % 2 == 0 ? 0.5 : 1));
            domain.set(state, FactId(1), -2 + 0.5 * (i % 8));
            const double value = number.evaluate(state);
            if (std::isnan(value)) continue;
            ++defined;
            const std::string same = text + " == " + text::number(value);
            ASSERT_TRUE(reach.may_hold(domain.compile(same, ExpressionType::condition).value()))
                << seed << ": " << same;
        }
    }
    EXPECT_GT(defined, 10'000);
}

TEST(Functions, RenamingFollowsCallsAndBranches) {
    const auto file = [](const std::string& curve, const std::string& fact, const std::string& value) {
        std::string text = R"(
            'curves': [{'name': 'C', 'points': [[0, 0]]}],
            'facts': [{'name': 'F', 'type': 'enum', 'values': ['far', 'V']}, {'name': 'fear', 'type': 'float'}],
            'actions': [{'name': 'a', 'cost': 'C(C (fear) + 1)', 'preconditions': ['F == if(fear > 1, V, if(true, far, F))', 'C(fear) >'],
                         'effects': ['F = if(if(true, F, F) != V, V, F)']}])";
        for (std::size_t at = 0; (at = text.find_first_of("CFV")) != std::string::npos;)
            text.replace(at, 1, text[at] == 'C' ? curve : text[at] == 'F' ? fact : value);
        return document_of(double_quoted(text));
    };
    const model::Document document = file("fear", "at", "fear");
    const Path curve = Path() / "curves" / 0U;
    EXPECT_EQ(model::rename(document, curve, "dread").value(), file("dread", "at", "fear"));
    EXPECT_EQ(model::rename(document, Path() / "facts" / 0U, "place").value(), file("fear", "place", "fear"));
    EXPECT_EQ(model::rename(document, Path() / "facts" / 0U / "values" / 1U, "near").value(),
              file("fear", "at", "near"));
    EXPECT_EQ(model::find_uses(document, curve).size(), 3U);
    for (const char* name : {"sqrt", "two words", "not"}) EXPECT_FALSE(model::rename(document, curve, name)) << name;
}

}  // namespace
}  // namespace ploy::test
