#include "ploy/model/syntax.hpp"

#include <gtest/gtest.h>

#include <array>

#include "ploy/core/text.hpp"

namespace ploy::syntax {
namespace {

std::string postfix(std::string_view source) {
    const auto tree = parse_expression(source);
    if (!tree) return tree.error().message();
    constexpr std::array signs{"",      "",   "",    "",   "not", "neg", "abs", "sqrt",  "curve",
                               "floor", "or", "and", "==", "!=",  "<",   "<=",  ">",     ">=",
                               "+",     "-",  "*",   "/",  "min", "max", "pow", "count", "if"};
    std::string out;
    for (const Node& node : *tree) {
        if (!out.empty()) out += ' ';
        if (node.kind == Kind::name) {
            out += source.substr(node.span.offset, node.span.length);
        } else {
            out += operand_count(node.kind) == 0 ? text::number(node.value) : signs.at(static_cast<int>(node.kind));
        }
    }
    return out;
}

TEST(Syntax, BindsFromOrDownToUnaryMinus) {
    EXPECT_EQ(postfix("a or b and not c == d + e * -f"), "a b c d e f neg * + == not and or");
    EXPECT_EQ(postfix("a - b - c / d / e"), "a b - c d / e / -");
    EXPECT_EQ(postfix("(a or b) and c"), "a b or c and");
    EXPECT_EQ(postfix("!a && b || c"), "a not b and c or");
    EXPECT_EQ(postfix("a == not b and c"), "a b not == c and");
}

TEST(Syntax, ReadsNumbersFunctionsAndNamesInAnyScript) {
    EXPECT_EQ(postfix("1.5e-2 + .5 + 2."), "0.015 0.5 + 2 +");
    EXPECT_EQ(postfix("min(a, 2, floor(b)) + abs(max)"), "a 2 min b floor min max abs +");
    EXPECT_EQ(postfix("clé and 门开 and self.cells>0"), "clé 门开 and self.cells 0 > and");
}

TEST(Syntax, AFunctionsNameIsAPlainNameWithoutBrackets) {
    EXPECT_EQ(postfix("if(if, pow(pow, sqrt(sqrt)), clamp(clamp, 0, f(f)))"),
              "if pow sqrt sqrt pow clamp 0 max f curve min if");
}

TEST(Syntax, NamesTheFixAndThePlace) {
    struct Case {
        std::string_view source;
        std::size_t offset;
        std::string_view fix;
    };
    for (const Case& bad :
         {Case{"at = gate", 3, "`==`"}, Case{"NOT a", 0, "`not`"}, Case{"a & b", 2, "`and`"}, Case{"a ≥ 2", 2, "`>=`"},
          Case{"1 < a < 3", 6, "do not chain"}, Case{"(a or b", 7, "`)`"}, Case{"a +", 3, "add a value"},
          Case{"mni(a, b)", 0, "`min`"}, Case{"a AND b", 2, "`and`"}, Case{"at == 'gate'", 6, "quotes"},
          Case{"a > 0,5", 5, "point"}, Case{"min(a)", 0, "two numbers"}, Case{"abs(a, b)", 0, "one number"},
          Case{"1e999", 0, "number"}, Case{" ", 1, "empty"}}) {
        const auto tree = parse_expression(bad.source);
        ASSERT_FALSE(tree) << bad.source;
        const Diagnostic& error = tree.error().diagnostics.front();
        EXPECT_EQ(error.span->offset, bad.offset) << bad.source;
        EXPECT_NE(error.message.find(bad.fix), std::string::npos) << error.message;
    }
}

TEST(Syntax, LimitsNestingButNotLength) {
    EXPECT_TRUE(parse_expression(std::string(64, '(') + "a" + std::string(64, ')')));
    EXPECT_NE(postfix(std::string(65, '(') + "a" + std::string(65, ')')).find("64 levels"), std::string::npos);
    EXPECT_FALSE(parse_expression(std::string(1'000'000, '-') + "1"));
    std::string sum = "1";
    for (int i = 0; i < 10'000; ++i) sum += " + 1";
    EXPECT_EQ(parse_expression(sum)->size(), 20'001U);
}

TEST(Syntax, ReadsEffects) {
    const auto effect = parse_effect(" self.cells -= 1 + n");
    ASSERT_TRUE(effect);
    EXPECT_EQ(effect->fact, (TextSpan{1, 10}));
    EXPECT_EQ(effect->assign, Assign::subtract);
    EXPECT_EQ(effect->value.size(), 3U);
    EXPECT_NE(parse_effect("not armed").error().message().find("`armed = false`"), std::string::npos);
    EXPECT_NE(parse_effect("armed").error().message().find("`armed = true`"), std::string::npos);
    EXPECT_NE(parse_effect("armed == true").error().message().find("write `=`"), std::string::npos);
}

TEST(Syntax, KnowsIdentifiers) {
    for (const char* good : {"a", "_a1", "clé", "门开", "min"}) EXPECT_TRUE(is_identifier(good)) << good;
    for (const char* bad : {"", "1a", "a b", "a.b", "a-b", "not", "self", "a≥"})
        EXPECT_FALSE(is_identifier(bad)) << bad;
}

}  // namespace
}  // namespace ploy::syntax
