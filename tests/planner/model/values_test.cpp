#include <gtest/gtest.h>

#include "ploy/core/text.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/model/result.hpp"

namespace ploy {
namespace {

TEST(Text, PrintsNumbersThatReadBack) {
    EXPECT_EQ(text::number(1e6), "1000000");
    EXPECT_EQ(text::number(-0.0), "0");
    EXPECT_EQ(text::number(0.1 + 0.2), "0.30000000000000004");
    EXPECT_EQ(text::rounded(0.1 + 0.2), "0.3");
    EXPECT_EQ(text::rounded(1145132.25), "1145132");
    EXPECT_EQ(text::parse_number("+2.5"), 2.5);
    EXPECT_EQ(text::parse_number("-12.50E-2"), -0.125);
    for (const char* bad : {"", "2,5", "nan", "inf", "1 ", "+-1", "0x10", "1e", "1.2.3", ".", ".-5", "1.5e", "1.5e2.1",
                            "1.5e99999999999999999999", "1e999", "1e-999"})
        EXPECT_FALSE(text::parse_number(bad)) << bad;
}

TEST(Text, SuggestsTheLikelyName) {
    const std::vector<std::string_view> known{"preconditions", "effects", "left_arm.cells"};
    EXPECT_EQ(text::suggest("precondtions", known), "; did you mean `preconditions`?");
    EXPECT_EQ(text::suggest("Effects", known), "; did you mean `effects`? Names are case-sensitive");
    EXPECT_EQ(text::suggest("cells", known), "; did you mean `left_arm.cells`?");
    EXPECT_EQ(text::suggest("zzz", known), "; use `preconditions`, `effects` or `left_arm.cells`");
    EXPECT_EQ(text::suggest("zzz", {}, "declare it"), "; declare it");
}

TEST(Text, QuotesOnOneLineWithoutSplittingACharacter) {
    EXPECT_EQ(text::quote("a\nb"), "`a b`");
    EXPECT_EQ(text::quote(std::string(79, 'a') + "门开"), '`' + std::string(79, 'a') + "...`");
}

TEST(Path, EscapesKeysAndKnowsWhatItContains) {
    const Path path = Path() / "extras" / "a/b~" / 2;
    EXPECT_EQ(path.pointer(), "/extras/a~1b~0/2");
    EXPECT_EQ(path.segments(), (std::vector<std::string>{"extras", "a/b~", "2"}));
    EXPECT_TRUE(path.parent().contains(path));
    EXPECT_FALSE(path.contains(path.parent() / 21));
}

TEST(Diagnostic, PrintsWhatIsKnownOfItsPlace) {
    Diagnostic diagnostic{.message = "wrong", .path = Path() / "facts" / 1};
    EXPECT_EQ(to_string(diagnostic), "/facts/1: wrong");
    diagnostic.location = {"a.ploy.json", 3, 7};
    diagnostic.severity = Severity::warning;
    EXPECT_EQ(to_string(diagnostic), "a.ploy.json:3:7: warning: wrong");
}

TEST(Value, KeepsOrderAndComparesNumbersByValue) {
    Value object;
    object.set("strategy", "seek");
    object.set("speed", 2);
    object.set("strategy", "flee");
    EXPECT_EQ(object.members().front().value.text(), "flee");
    EXPECT_EQ(object["speed"], Value(2.0));
    EXPECT_TRUE(object["absent"].is_null());
    const model::Component component = to_component(object, Role::strategy);
    EXPECT_EQ(component.kind, "flee");
    EXPECT_EQ(component.parameters.members().size(), 1U);
}

TEST(Registry, ReplacesAComponentOfTheSameRoleAndKind) {
    Registry registry;
    registry.add({.role = Role::strategy, .kind = "seek", .help = "old"});
    registry.add({.role = Role::sense, .kind = "seek"});
    registry.add({.role = Role::strategy, .kind = "seek", .help = "new"});
    EXPECT_EQ(registry.all().size(), 2U);
    EXPECT_EQ(registry.find(Role::strategy, "seek")->help, "new");
}

}  // namespace
}  // namespace ploy
