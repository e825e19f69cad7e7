#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <random>
#include <set>
#include <sstream>

#include "planner/json/full_file.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::json {
namespace {

std::string formatted(std::string text) {
    const File file = read_text(std::move(text));
    return file.coverage == Coverage::complete ? write_text(file.document) : to_string(file.diagnostics);
}

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

template <class Unit>
std::string as_bytes(std::basic_string_view<Unit> text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i) {
            bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(Unit) - 1 - i : i)));
        }
    }
    return bytes;
}

void reverse_keys(Value& value) {
    if (auto* items = std::get_if<Value::List>(&value.data())) std::ranges::for_each(*items, reverse_keys);
    if (auto* members = std::get_if<Value::Object>(&value.data())) {
        std::ranges::reverse(*members);
        for (Member& member : *members) {
            if (member.key != "extras") reverse_keys(member.value);
        }
    }
}

TEST(RoundTrip, KeepsEveryKeyAndScalar) { EXPECT_EQ(formatted(std::string(full_file)), full_file); }

TEST(RoundTrip, PutsEachKeyInItsOwnField) {
    const model::Document document = read_text(std::string(full_file)).document;
    const model::Action& creep = document.actions.at(0);
    EXPECT_EQ(creep.sustain, std::vector<std::string>{"quiet"});
    EXPECT_EQ(creep.strategy->kind, "tiptoe");
    EXPECT_TRUE(creep.strategy->parameters["strategy"].is_null());
    EXPECT_EQ(creep.cooldown, 1.5);
    EXPECT_EQ(creep.timeout, 9);
    EXPECT_EQ(creep.backoff, 2);
    EXPECT_EQ(document.facts.at(2).type, model::FactType::real);
    EXPECT_EQ(document.facts.at(2).min, -0.1);
    EXPECT_EQ(document.agents.at(0).actions, std::nullopt);
    EXPECT_EQ(document.agents.at(1).actions, std::vector<std::string>{});
    EXPECT_EQ(document.scenes.at(0).spawns.at(0).velocity, (model::Coordinates{1, 0}));
}

TEST(RoundTrip, GoesThroughAValue) {
    const model::Document document = read_text(std::string(full_file)).document;
    EXPECT_EQ(from_value(to_value(document)).value(), document);

    Value wrong = to_value(document);
    wrong.set("facts", 3);
    const Diagnostics errors = from_value(wrong).error().diagnostics;
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_EQ(errors[0].path.pointer(), "/facts");
    EXPECT_EQ(errors[0].location.line, 0U);
}

TEST(RoundTrip, AnUnfinishedDocumentSavesAndLoads) {
    model::Document document;
    document.facts.emplace_back();
    document.actions.emplace_back();
    document.goals.emplace_back();
    document.parts.emplace_back();
    document.checks.emplace_back().expect.emplace();
    const File file = read_text(write_text(document));
    EXPECT_EQ(to_string(file.diagnostics), "");
    EXPECT_EQ(file.document, document);
}

TEST(RoundTrip, AnEditChangesOnlyItsOwnLines) {
    model::Document document = read_text(std::string(full_file)).document;
    document.parts[0].states[0].notes.description = std::string(200, 'x');
    std::set<std::string> after;
    std::istringstream edited(write_text(document));
    for (std::string line; std::getline(edited, line);) after.insert(line);

    std::vector<std::string> lost;
    std::istringstream original{std::string(full_file)};
    for (std::string line; std::getline(original, line);) {
        if (!after.contains(line)) lost.push_back(line);
    }
    ASSERT_EQ(lost.size(), 1U);
    EXPECT_NE(lost[0].find("\"whole\""), std::string::npos);
}

TEST(AsSaved, LineEndingsAndByteOrderMark) {
    EXPECT_EQ(formatted(replaced(full_file, "\n", "\r\n")), full_file);
    EXPECT_EQ(formatted(replaced(full_file, "\n", "\r")), full_file);
    EXPECT_EQ(formatted("\xEF\xBB\xBF" + std::string(full_file)), full_file);
}

TEST(AsSaved, WideEncodings) {
    const std::u16string_view utf16 = u"\uFEFF{\"ploy\": 1, \"name\": \"é门🚪\"}";
    const std::u32string_view utf32 = U"\uFEFF{\"ploy\": 1, \"name\": \"é门🚪\"}";
    for (const bool big_endian : {false, true}) {
        for (const std::size_t skip_mark : {0U, 1U}) {
            EXPECT_EQ(read_text(as_bytes(utf16.substr(skip_mark), big_endian)).document.name, "é门🚪");
            EXPECT_EQ(read_text(as_bytes(utf32.substr(skip_mark), big_endian)).document.name, "é门🚪");
        }
    }
    EXPECT_NE(formatted(as_bytes(utf16, false) + "x").find("UTF-16"), std::string::npos);
}

TEST(AsSaved, AWideFileIsReadToItsVeryEnd) {
    using namespace std::string_view_literals;
    for (const bool big_endian : {false, true}) {
        EXPECT_EQ(read_text(as_bytes(u"\uFEFF{\"ploy\": 1, /* \0 */ \"name\": \"a\"}"sv, big_endian)).document.name,
                  "a");
        const std::string whole = as_bytes(U"{\"ploy\": 1} "sv, big_endian);
        EXPECT_NE(formatted(whole.substr(0, whole.size() - 2)).find("is damaged here"), std::string::npos);
    }
}

TEST(AsSaved, CommentsAreSkippedAndFlagged) {
    const File file = read_text("// é \"\n{\"ploy\": /* , */ 1, \"name\": \"http://a/*b*/\" // last\n}// end");
    EXPECT_EQ(to_string(file.diagnostics), "");
    EXPECT_EQ(file.document.name, "http://a/*b*/");
    EXPECT_TRUE(file.has_comments);
    EXPECT_FALSE(read_text(R"({"ploy": 1, "name": "http://a"})").has_comments);
}

TEST(AsSaved, ACommentMayHoldAnyByteAndEndWithAnyLineEnding) {
    using namespace std::string_literals;
    const File file = read_text("{// \xE9\0 1234\r\"ploy\"/***/:/*/ \0 */1/**/,\"name\"//\n:/* 1234 */\"1234\"}/**/"s);
    EXPECT_EQ(to_string(file.diagnostics), "");
    EXPECT_EQ(file.document.name, "1234");
}

TEST(AsSaved, HalfACharacterInUtf16IsRefusedWhereItStands) {
    std::u16string text = u"{\"ploy\": 1,\n\"name\": \"ab\"}";
    text[text.find(u'b')] = 0xD83D;
    const File file = read_text(as_bytes(std::u16string_view(text), false), "f");
    EXPECT_TRUE(to_string(file.diagnostics).starts_with("f:2:11: the file looks like UTF-16"));
}

TEST(AsSaved, EveryDoubleAndIntegerIsReadExactly) {
    std::mt19937_64 random(1);
    Value::List numbers{INT64_MIN, INT64_MAX, UINT64_MAX};
    while (numbers.size() < 2000) {
        const auto real = std::bit_cast<double>(random());
        if (std::isfinite(real)) numbers.emplace_back(real);
        numbers.emplace_back(std::bit_cast<std::int64_t>(random()) >> (random() % 64));
    }
    EXPECT_EQ(read_value(write_value(numbers)).value(), Value(numbers));
}

TEST(AsSaved, WholeNumbersInAnySpelling) {
    std::string text = replaced(full_file, "\"ploy\": 1", "\"ploy\": 1.0");
    text = replaced(text, "\"max_tries\": 3", "\"max_tries\": 0.3e1");
    text = replaced(text, "\"segments\": 3", "\"segments\": 3.0");
    EXPECT_EQ(formatted(replaced(text, "\"tick\": 0", "\"tick\": 0.0")), full_file);
}

TEST(AsSaved, AnyKeyOrderOnOneLine) {
    Value value = read_value(std::string(full_file)).value();
    reverse_keys(value);
    const std::string text = write_value(value, Layout::one_line);
    EXPECT_EQ(text.find('\n'), std::string::npos);
    EXPECT_EQ(formatted(text), full_file);
    EXPECT_EQ(read_text(text).document, read_text(std::string(full_file)).document);
}

TEST(AsSaved, ALocaleWithADecimalComma) {
#ifdef PLOY_LOCALES
    setenv("LOCPATH", PLOY_LOCALES, 1);
#endif
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "the German locale is not installed";
    const std::string text = formatted(std::string(full_file));
    std::setlocale(LC_ALL, "C");
    EXPECT_EQ(text, full_file);
}

TEST(WriteValue, AlwaysGivesValidJson) {
    const Value value = Value::List{std::nan(""), "a\xFF\x01", 2.0, plain_number(2.0)};
    EXPECT_EQ(write_value(value, Layout::one_line), "[null, \"a\uFFFD\\u0001\", 2.0, 2]");
}

TEST(RoundTrip, AGamesNumberThatNoDoubleHoldsIsKeptAsWritten) {
    const std::string long_integer(400, '7');
    for (const std::string& number :
         std::vector<std::string>{"18446744073709551616", "-9223372036854775809", "100000000000000000000",
                                  "9007199254740993.0", "3.14159265358979323846", "0.10000000000000001", "1e-999",
                                  "4.9e-324", "1E+999", "-2.5e400", long_integer}) {
        const std::string text = replaced(R"({"ploy": 1, "extras": [N],
            "actions": [{"name": "a", "extras": {"id": N}, "do": {"strategy": "s", "extras": N}}]})",
                                          "N", number);
        const std::string once = formatted(text);
        EXPECT_EQ(std::ranges::count(replaced(once, number, "@"), '@'), 3) << once;
        EXPECT_EQ(formatted(once), once);
        EXPECT_EQ(write_text(from_value(to_value(read_text(text).document)).value()), once) << "as the editor saves";
    }
}

TEST(RoundTrip, AKeptNumberReadsAsTheNearestDoubleButEqualsNoOtherWholeNumber) {
    const Value kept = read_value("18446744073709551617").value();
    EXPECT_EQ(kept.number(), 0x1p64);
    EXPECT_EQ(kept, Value(0x1p64));
    EXPECT_NE(kept, Value(UINT64_MAX));
    EXPECT_NE(kept, read_value("18446744073709551618").value());
    EXPECT_EQ(write_value(read_value("[1.50000000000000000000, 0.000, 25e-1]").value(), Layout::one_line),
              "[1.5, 0.0, 2.5]");
}

TEST(RoundTrip, ALongWholeNumberInAComponentKeepsItsDigits) {
    const std::string id = "340282366920938463463374607431768211455";
    const std::string once =
        formatted(R"({"ploy": 1, "actions": [{"name": "a", "do": {"strategy": "s", "id": )" + id + "}}]}");
    EXPECT_NE(once.find(id), std::string::npos) << once;
}

TEST(RoundTrip, ANumberThatPloyWorksWithIsStillADouble) {
    const auto with = [](const char* members) {
        return formatted(std::string(R"({"ploy": 1, "actions": [{"name": "a", )") + members + "}]}");
    };
    EXPECT_EQ(with(R"("do": {"strategy": "s", "at": 0.50000000000000000001})"),
              with(R"("do": {"strategy": "s", "at": 0.5})"));
    for (const char* members :
         {R"("cost": 1e999)", R"("duration": 1e999)", R"("do": {"strategy": "s", "at": [1e999]})"})
        EXPECT_NE(with(members).find("`1e999` is too large"), std::string::npos) << members;
    EXPECT_NE(with(R"("extras": 01e999)").find("not a JSON number"), std::string::npos);
}

}  // namespace
}  // namespace ploy::json
