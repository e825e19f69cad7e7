#include "ploy/json/load.hpp"

#include <gtest/gtest.h>

#include "ploy/json/write.hpp"
#include "support/scratch_folder.hpp"

namespace ploy::json {
namespace {

class Including : public testing::Test {
protected:
    /// `members` go on the second line.
    std::filesystem::path put(const std::string& name, const std::string& members) {
        const std::filesystem::path path = folder_.path() / name;
        std::filesystem::create_directories(path.parent_path());
        EXPECT_TRUE(write_bytes(path, "{\"ploy\": 1,\n" + members + "}"));
        return path;
    }

    /// With the folder's name taken out.
    std::string errors(const std::filesystem::path& path) const {
        std::string all = to_string(load_file(path).diagnostics);
        const std::string prefix = display_name(folder_.path() / "");
        for (auto at = all.find(prefix); at != std::string::npos; at = all.find(prefix)) all.erase(at, prefix.size());
        return all;
    }

    ScratchFolder folder_;
};

TEST_F(Including, PathsStartFromTheIncludingFileAndOwnItemsComeFirst) {
    put("lib/facts.json", R"("facts": [{"name": "lit", "type": "bool"}], "checks": [{"name": "its own"}])");
    put("lib/acts.json", R"("include": ["facts.json"], "actions": [{"name": "strike", "effects": ["lit = true"]}])");
    const auto path = put("game/main.json", R"("include": ["../lib/acts.json", "../lib/./facts.json"],
        "actions": [{"name": "wait"}], "goals": [{"name": "see", "conditions": ["lit"]}])");

    const LoadedFile file = load_file(path);
    ASSERT_EQ(errors(path), "");
    ASSERT_EQ(file.document.actions.size(), 2U);
    EXPECT_EQ(file.document.actions[0].name, "wait");
    EXPECT_EQ(file.document.facts.size(), 1U);
    EXPECT_TRUE(file.document.checks.empty());
    EXPECT_EQ(file.source.origin(Path() / "actions" / 0U), std::nullopt);
    EXPECT_EQ(file.source.origin(Path() / "actions" / 1U / "name"),
              (Origin{display_name(folder_.path() / "lib" / "acts.json"), Path() / "actions" / 0U / "name"}));
    EXPECT_TRUE(load_domain(path));
}

TEST_F(Including, BringsCurves) {
    const std::string curve = R"("curves": [{"name": "toll", "points": [[0, 0], [4, 2]]}])";
    put("curves.json", curve);
    const Domain domain =
        load_domain(
            put("main.json", R"x("include": ["curves.json"], "actions": [{"name": "pass", "cost": "toll(3)"}])x"))
            .value();
    EXPECT_EQ(domain.actions()[0].cost.evaluate(domain.initial_state()), 1.5);
    EXPECT_NE(errors(put("again.json", R"("include": ["curves.json"], )" + curve))
                  .find("the curve `toll` is also declared at"),
              std::string::npos);
}

TEST_F(Including, BringsListsAndThingTypes) {
    const std::string list = R"("lists": [{"name": "item", "values": ["log", "ore"]}])";
    put("crates.json", list + R"(, "thing_types": [{"name": "crate", "actions": [{"name": "take", "each": "item"}]}])");
    const auto path =
        put("main.json", R"("include": ["crates.json"], "facts": [{"name": "held", "type": "int", "each": "item"}],
        "scenes": [{"name": "yard", "things": [{"name": "a", "type": "crate"}]}])");
    ASSERT_EQ(errors(path), "");
    const Domain domain = load_domain(path).value();
    EXPECT_TRUE(domain.find_fact("held[ore]"));
    EXPECT_EQ(load_file(path).source.origin(domain[domain.find_action("crate.take[ore]").value()].path),
              (Origin{display_name(folder_.path() / "crates.json"), Path() / "thing_types" / 0U / "actions" / 0U}));
    EXPECT_NE(
        errors(put("again.json", R"("include": ["crates.json"], )" + list)).find("the list `item` is also declared at"),
        std::string::npos);
}

TEST_F(Including, AFileIsWrittenWithItsListAndOnlyItsOwnItems) {
    put("facts.json", R"("facts": [{"name": "lit", "type": "bool"}])");
    const std::string text = write_text(read_file(put("main.json", R"("include": ["facts.json"])")).document);
    EXPECT_NE(text.find("facts.json"), std::string::npos);
    EXPECT_EQ(text.find("lit"), std::string::npos);
}

TEST_F(Including, AMissingFileIsOneErrorWhereItIsNamed) {
    put("middle.json", R"("include": ["gone.json"])");
    EXPECT_EQ(errors(put("main.json", R"("include": ["middle.json"], "goals": [{"name": "g", "conditions": ["x"]}])")),
              "middle.json:2:13: cannot include `gone.json`: there is no such file; check its path");
    EXPECT_EQ(errors(put("main.json", R"("include": ["", "a\\b"])")),
              "main.json:2:13: this names no file; give a path such as `parts.ploy.json`\n"
              "main.json:2:17: write `/` between folders, which works on every system");
}

TEST_F(Including, ACycleIsSpeltOut) {
    put("b.json", R"("include": ["./a.json"])");
    EXPECT_EQ(errors(put("a.json", R"("include": ["b.json"])")),
              "b.json:2:13: the includes form a cycle: `a.json` includes `b.json`, which includes `a.json`; move what "
              "they share into a file of its own");
    EXPECT_EQ(errors(put("a.json", R"("include": ["a.json"])")),
              "a.json:2:13: a file cannot include itself; remove this");
}

TEST_F(Including, MistakesKeepTheirOwnFileAndLine) {
    const auto path = put("main.json", R"("include": ["lib.json"], "actions": [{"name": "own"}])");
    put("lib.json", R"("actions": [{"name": "a", "effects": ["lit = true"]}])");
    EXPECT_TRUE(errors(path).starts_with("lib.json:2:40: ")) << errors(path);
    put("lib.json", R"("actoins": [])");
    EXPECT_TRUE(errors(path).starts_with("lib.json:2:1: unknown key")) << errors(path);
    put("lib.json", R"("actions": [{"name": "own"}])");
    EXPECT_EQ(errors(path), "main.json:2:47: the action `own` is also declared at lib.json:2; rename or remove one");
}

TEST(Includes, ComeFromAnySourceWithinLimits) {
    const std::vector<std::string> first{"f"};
    const auto mistakes = [&](const ByteSource& source) {
        return to_string(Includes::read(first, "main", source).merge({}).diagnostics);
    };
    const auto naming = [](const std::string& list) { return R"({"ploy": 1, "include": [)" + list + "]}"; };
    EXPECT_EQ(mistakes([&](const auto&) { return naming(""); }), "");

    const auto endless = [&](const std::filesystem::path& path) { return naming('"' + path.string() + "x\""); };
    EXPECT_NE(mistakes(endless).find("limit of 64 levels"), std::string::npos);
    const auto doubling = [&](const std::filesystem::path& path) {
        const std::string name = path.string();
        return naming(name.size() > 40 ? "" : '"' + name + "a\", \"" + name + "b\"");
    };
    EXPECT_NE(mistakes(doubling).find("limit of 256 files"), std::string::npos);
    const auto huge = [](const auto&) { return std::string(std::size_t{17} << 20U, ' '); };
    EXPECT_NE(mistakes(huge).find("limit of 16 MiB"), std::string::npos);
}

TEST(Includes, ATextWithNoFolderReadsNoFile) {
    const auto domain = load_domain_from_memory(R"({"ploy": 1, "include": ["samples/sentry.ploy.json"]})");
    EXPECT_NE(domain.error().message().find("has no folder"), std::string::npos);
}

}  // namespace
}  // namespace ploy::json
