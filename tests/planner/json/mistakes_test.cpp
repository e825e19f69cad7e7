#include <gtest/gtest.h>

#include <random>

#include "planner/json/full_file.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::json {
namespace {

using namespace std::string_literals;

/// `§` marks where each error must point, and `words` are what each must say.
void expect_errors(std::string text, const std::vector<std::string>& words) {
    SCOPED_TRACE(text.substr(0, 200));
    std::vector<SourceLocation> places;
    for (auto at = text.find("§"); at != std::string::npos; at = text.find("§")) {
        text.erase(at, std::string_view("§").size());
        SourceLocation place{"f", 1, 1};
        for (const char c : text.substr(0, at)) {
            place.line += c == '\n' ? 1 : 0;
            place.column = c == '\n' ? 1 : place.column + ((c & 0xC0) == 0x80 ? 0 : 1);
        }
        places.push_back(place);
    }
    const File file = read_text(text, "f");
    EXPECT_NE(file.coverage, Coverage::complete);
    ASSERT_EQ(file.diagnostics.size(), words.size()) << to_string(file.diagnostics);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Diagnostic& error = file.diagnostics[i];
        EXPECT_EQ(error.location, places.at(i)) << to_string(error);
        EXPECT_NE(error.message.find(words[i]), std::string::npos) << error.message;
    }
}

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += piece;
    return text;
}

TEST(Syntax, NamesTheFirstCommonMistake) {
    expect_errors("{\"ploy\": 1§\r\n \"facts\": [{\"name\": \"é\"},],\n}", {"comma is missing"});
    expect_errors("{\"extras\": [{}§ // one\n true]}", {"comma is missing"});
    expect_errors("{\"ploy\": 1, \"facts\": [{\"name\": \"é\"}§, /* é */ ],\n}", {"trailing comma before `]`"});
    expect_errors("{\"ploy\": 1§,\n}", {"trailing comma before `}`"});
    expect_errors("{§“ploy”: 1, “name”: “it’s”}", {"curly quotes"});
    expect_errors("{\"name\": \"it’s§”, \n}", {"curly quotes"});
    expect_errors("{\"ploy\": 1, \"name\": \"a§”\n}", {"curly quotes"});
    expect_errors("{§'ploy': 1}", {"single quotes"});
    expect_errors("{\"ploy\":§\u00A01}", {"no-break"});
    expect_errors(R"({"ploy": 1, "extras": {"a": 1, "b": 2, §"a": 3}, §"ploy": 1})", {"`a` is repeated", "`ploy` is"});
}

TEST(Syntax, NamesTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"§", "empty"},
        {"§<xml/>", "not JSON"},
        {R"({§ploy: 1})", "needs double quotes"},
        {R"({"ploy" §1})", "expected `:`"},
        {R"({"ploy" §= 1})", "expected `:`"},
        {R"({"ploy": §})", "expected a value"},
        {R"({"ploy": 1,§, "a": 2})", "follows no item"},
        {R"({"ploy": 1§; "a": 2})", "expected `,` or `}`"},
        {R"({"ploy": 1,§5})", "cannot hold a comma"},
        {R"({"ploy": §True})", "write `true`"},
        {R"({"ploy": §NaN})", "finite"},
        {R"({"ploy": §01})", "not a JSON number"},
        {R"({"ploy": §.5})", "not a JSON number"},
        {R"({"ploy": §2x})", "not a JSON number"},
        {R"({"ploy": §00777})", "not a JSON number"},
        {R"({"ploy": §1234.})", "not a JSON number"},
        {R"({"ploy": §1234.5678.9})", "not a JSON number"},
        {R"({"ploy": 1§'000})", "expected `,` or `}`"},
        {"§0077", "not JSON"},
        {R"({"ploy": §truely})", "put text in double quotes"},
        {R"({"name": "a "§b" c"})", "write a quote as"},
        {R"({"name": §"invalid UTF-8)", "no closing quote"},
        {R"({"name": "\\§\u12"})", "backslash"},
        {"{\"name\": \"é§\x93\"}", "not UTF-8"},
        {"{\"name\": \"a§\0\"}"s, "control character"},
        {R"({"ploy": §1e999})", "too large"},
        {R"({"name": §sentry})", "put text in double quotes"},
        {R"({"name": "C:§\games"})", "backslash"},
        {R"({"name": "§\ud800"})", "half of a character"},
        {"{\"name\": \"a§\tb\"}", "tab"},
        {"{\"name\": §\"a\nb\"}", "no closing quote"},
        {"{\"name\": \"cl§\xE9\"}", "not UTF-8"},
        {"{\"facts\": [\n{}§}", "`[` at line 1, column 11 lacks its `]`"},
        {R"({"facts": [{"a": 1§)", "`{` at line 1, column 12"},
        {R"({"ploy": 1}§})", "after the end"},
        {"{\"ploy\": 1}§\0x"s, "after the end"},
        {"{\n§<<<<<<< HEAD", "merge conflict"},
        {"{ §# note", "`//`"},
        {"{ §/* note", "never ends"},
    };
    for (const auto& [text, words] : cases) expect_errors(text, {words});
}

TEST(Shape, ReportsEveryMistakeInFileOrder) {
    expect_errors(R"({"ploy": 1,
        "facts": [§{"type": §"boolean"}, {"name": §7, "type": "int", "max": §"9"}, §"b"],
        "actions": [{"name": "a", §"precondition": [], "effects": §"x = 1", "max_tries": §1.5, "do": §"wander"},
                    {"name": "b", §"colour": 1, "do": §{"kind": "seek"}, "cost": §null}],
        "goals": [§{"name": "g"}]})",
                  {"needs the key `name`", "did you mean `bool`", "put it in double quotes", "remove the quotes",
                   "each item of `facts` must be an object", "did you mean `preconditions`", "between `[` and `]`",
                   "whole number", R"({"strategy": "wander"})", "`extras`", "needs the key `strategy`", "leave it out",
                   "needs `conditions`"});
}

TEST(Shape, Version) {
    expect_errors(R"({"rockets": [], "ploy": §2})", {"newer"});
    expect_errors(R"({"ploy": §"1"})", {"remove the quotes"});
    expect_errors(R"({"ploy": §0})", {"version"});
    expect_errors(R"(§{"dependencies": {}, "scripts": {}})", {"`ploy`"});
    expect_errors("§[]", {"one object"});
}

TEST(Shape, CoverageSaysWhetherSavingIsSafe) {
    EXPECT_EQ(read_text("{").coverage, Coverage::none);
    EXPECT_EQ(read_text(R"({"ploy": 2})").coverage, Coverage::none);
    EXPECT_EQ(read_text(R"({"ploy": 1, "colour": 1})").coverage, Coverage::partial);
    EXPECT_EQ(read_text(R"({"ploy": 1, "goals": [{"name": "", "conditions": ["? ="]}]})").coverage, Coverage::complete);
}

TEST(Limits, AreRefusedByName) {
    const std::string start = R"({"ploy": 1, "extras": )" + repeated("[", limits::nesting - 1);
    EXPECT_EQ(read_text(start + repeated("]", limits::nesting - 1) + "}").coverage, Coverage::complete);
    expect_errors(start + "§" + repeated("[", 100'000), {"64 levels"});
    expect_errors(R"({"ploy": 1, "facts": §[)" + repeated("{},", limits::facts_per_agent) + "{}]}", {"10000 facts"});
    expect_errors(R"({"ploy": 1, "actions": §[)" + repeated("{},", limits::actions_per_agent) + "{}]}",
                  {"100000 actions"});
    EXPECT_NE(to_string(read_text(std::string(limits::file_bytes + 1, ' ')).diagnostics).find("64 MiB"),
              std::string::npos);
}

TEST(Limits, AFloodOfValuesIsRefused) {
    const File file = read_text(R"({"ploy": 1, "extras": [)" + repeated("0,", 5'000'000) + "0]}");
    EXPECT_NE(to_string(file.diagnostics).find("limit of 5000000 values"), std::string::npos);
}

TEST(Limits, AFloodOfErrorsIsCutShort) {
    const File file = read_text(R"({"ploy": 1, "goals": [)" + repeated("1,", 5000) + "1]}");
    ASSERT_EQ(file.diagnostics.size(), 1001U);
    EXPECT_NE(file.diagnostics.back().message.find("over 1000 mistakes"), std::string::npos);
}

TEST(Damage, AnyDamagedFileIsReadOrRefusedWithAPlace) {
    std::mt19937 random(1);
    constexpr std::string_view nasty = "{}[],:\"'\\/*\n 0-e\xE2\x80\x9C";
    for (int round = 0; round < 2000; ++round) {
        std::string text(full_file);
        const std::size_t at = random() % text.size();
        text.replace(at, random() % 3, nasty.substr(random() % nasty.size(), random() % 4));
        if (round % 5 == 0) text.resize(std::min(text.size(), at + random() % 4));

        const File file = read_text(text);
        ASSERT_EQ(file.diagnostics.empty(), file.coverage == Coverage::complete) << text;
        for (const Diagnostic& error : file.diagnostics) ASSERT_GT(error.location.line, 0U) << text;
        if (file.coverage != Coverage::complete) continue;
        ASSERT_EQ(read_text(write_text(file.document)).document, file.document) << text;
    }
}

TEST(SourceMap, FindsValuesKeysAndBytesInsideText) {
    const File file = read_text("{\"ploy\": 1,\r\n\"goals\": [{\"name\": \"é\", \"conditions\": [\"a\",\n" +
                                    R"("\u00e9\t\ud83d\udeaaé x"]}]})"s,
                                "f");
    const Path goal = Path() / "goals" / std::size_t{0};
    Diagnostics found{
        {.message = "span", .path = goal / "conditions" / 1, .span = TextSpan{10, 1}},
        {.message = "value", .path = goal / "conditions"},
        {.message = "key", .path = goal / "conditions", .at_key = true},
        {.message = "absent", .path = goal / "when" / 3},
    };
    file.source.locate(found);
    EXPECT_EQ(to_string(found[0]), "f:2:11: absent");
    EXPECT_EQ(to_string(found[1]), "f:2:25: key");
    EXPECT_EQ(to_string(found[2]), "f:2:39: value");
    EXPECT_EQ(to_string(found[3]), "f:3:24: span");
    EXPECT_EQ(SourceMap().locate(goal).line, 0U);
}

}  // namespace
}  // namespace ploy::json
