#include <map>

#include "planner/cli/command_fixture.hpp"

namespace ploy::cli {
namespace {

/// The contents of a page's code blocks in one language.
std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
    const std::string text = json::read_bytes(page).value();
    const std::string fence = "```" + language + '\n';
    std::vector<std::string> blocks;
    for (auto at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

using Docs = CommandTest;

TEST_F(Docs, TheExampleFilesAreCleanAndCanonical) {
    const auto files = code_blocks("docs/format.md", "json");
    write("example.json", files.at(0));
    write("manifest.json", files.back());
    const Outcome run = ploy("check --strict example.json --manifest manifest.json");
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(ploy("format example.json").out, files.at(0));
}

TEST_F(Docs, EachTranscriptIsWhatTheCommandPrints) {
    write("lamplighter.ploy.json", code_blocks("docs/format.md", "json").at(0));
    write("camper.ploy.json", code_blocks("docs/concepts.md", "json").at(0));
    write("miners.ploy.json", code_blocks("docs/explanations.md", "json").at(0));
    for (const std::string page : {"docs/concepts.md", "docs/command.md", "docs/explanations.md"}) {
        const auto transcripts = code_blocks(page, "console");
        EXPECT_FALSE(transcripts.empty());
        for (const std::string& transcript : transcripts) {
            const std::size_t start = std::string_view("$ ploy ").size();
            const std::size_t end = transcript.find('\n');
            EXPECT_EQ(ploy(transcript.substr(start, end - start)).out, transcript.substr(end + 1));
        }
    }
}

/// From a heading up to the next of the second level.
std::string section(const std::string& page, const std::string& heading) {
    const std::string text = json::read_bytes(page).value();
    const std::size_t start = text.find("\n## " + heading + '\n');
    return start == std::string::npos ? "" : text.substr(start, text.find("\n## ", start + 1) - start);
}

TEST_F(Docs, EachOptionIsInItsCommandsSection) {
    std::map<std::string, std::string> sections{
        {"tournament", section("docs/robots.md", "Tournaments")},
        {"explain", json::read_bytes("docs/explanations.md").value() + section("docs/command.md", "ploy plan")}};
    for (const std::string name : {"plan", "check", "test", "format", "bench", "simulate", "schema", "samples"}) {
        sections[name] = section("docs/command.md", "ploy " + name);
    }
    for (const auto& [name, text] : sections) {
        const std::string help = ploy(name + " --help").out;
        for (auto at = help.find("\n  --"); at != std::string::npos; at = help.find("\n  --", at)) {
            at += 3;
            const std::string option = help.substr(at, help.find(' ', at) - at);
            // The top of the page has these two for all commands.
            if (option == "--json" || option == "--manifest") continue;
            EXPECT_TRUE(has(text, option)) << name;
        }
    }
}

TEST_F(Docs, EachKeyOfASimulationIsDescribed) {
    const std::string text = section("docs/command.md", "ploy simulate");
    const Value result = ploy("simulate samples/duel.ploy.json --ticks 1 --json").json();
    for (const Value* object : {&result, &result["agents"].items().at(0)}) {
        for (const Member& member : object->members()) EXPECT_TRUE(has(text, '`' + member.key + '`'));
    }
}

}  // namespace
}  // namespace ploy::cli
