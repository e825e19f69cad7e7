#include "cli/command_fixture.hpp"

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
    for (const std::string page : {"docs/command.md", "docs/explanations.md"}) {
        const auto transcripts = code_blocks(page, "console");
        EXPECT_FALSE(transcripts.empty());
        for (const std::string& transcript : transcripts) {
            const std::size_t start = std::string_view("$ ploy ").size();
            const std::size_t end = transcript.find('\n');
            EXPECT_EQ(ploy(transcript.substr(start, end - start)).out, transcript.substr(end + 1));
        }
    }
}

}  // namespace
}  // namespace ploy::cli
