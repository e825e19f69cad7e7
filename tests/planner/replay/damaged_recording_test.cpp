// Bytes that are cut off, changed, or not a recording at all.
#include "riot.hpp"
#include "support/recording_reader.hpp"

namespace ploy::agent_test {
namespace {

testing::AssertionResult is_refused(const Result<Recording>& opened, std::string_view words) {
    if (opened) return testing::AssertionFailure() << "it opens";
    const std::string message = opened.error().message();
    return testing::AssertionResult(message.find(words) != std::string::npos) << message;
}

TEST(Recording, CutOffAtAnyByteOpensUpToItsLastWholeEntry) {
    const Riot riot(7, 25);
    const std::vector<EntrySpan> entries = test::entries_of(riot.bytes);
    for (std::size_t size = 0; size < riot.bytes.size(); ++size) {
        Bytes start(riot.bytes.begin(), riot.bytes.begin() + static_cast<std::ptrdiff_t>(size));
        const auto ticks = std::ranges::count_if(
            entries, [&](const EntrySpan& entry) { return entry.kind == EntrySpan::tick && entry.end <= size; });
        const auto recording = Recording::open(start);
        ASSERT_TRUE(recording) << size << ": " << recording.error().message();
        ASSERT_TRUE(recording->cut_off());
        ASSERT_EQ(recording->ticks(), ticks) << size;
        ASSERT_NO_FATAL_FAILURE(expect_tick_of(riot, *recording, ticks - 1));
        if (size < test::recording_header_bytes || size % 7 != 0) continue;
        start.resize(size + 4096);
        const auto zero_filled = Recording::open(start);
        ASSERT_TRUE(zero_filled) << size << ": " << zero_filled.error().message();
        ASSERT_GE(zero_filled->ticks(), ticks);
    }
}

TEST(Recording, AnyChangedByteIsRefused) {
    const Riot riot(8, 10);
    for (std::size_t at = test::recording_header_bytes; at < riot.bytes.size(); ++at) {
        Bytes damaged = riot.bytes;
        damaged[at] ^= std::byte{1} << (at % 8);
        ASSERT_TRUE(is_refused(Recording::open(damaged), "damaged in the entry at byte")) << at;
    }
}

TEST(Recording, ARefusalSaysHowMuchCanBeSaved) {
    Bytes bytes = Riot(8, 10).bytes;
    const std::vector<EntrySpan> entries = test::entries_of(bytes);
    const EntrySpan lost = entries[entries.size() - 3];
    ASSERT_EQ(lost.kind, EntrySpan::tick);
    bytes.erase(bytes.begin() + static_cast<std::ptrdiff_t>(lost.start),
                bytes.begin() + static_cast<std::ptrdiff_t>(lost.end));
    EXPECT_TRUE(is_refused(Recording::open(bytes),
                           "a copy of its first " + std::to_string(lost.start) + " bytes opens, up to tick 7"));
    bytes.resize(lost.start);
    EXPECT_EQ(Recording::open(bytes)->ticks(), 8);
}

TEST(Recording, OtherFilesAndNewerVersionsAreRefusedByName) {
    Bytes bytes = Riot(1, 2).bytes;
    bytes.push_back(std::byte{1});
    EXPECT_TRUE(is_refused(Recording::open(bytes), "after the end mark"));
    bytes[8] = std::byte{3};
    EXPECT_TRUE(is_refused(Recording::open(bytes), "is of version 3, but this Ploy reads up to version 2"));
    EXPECT_TRUE(
        is_refused(Recording::open_file("samples/duel.ploy.json"), "duel.ploy.json: this is not a Ploy recording"));
    EXPECT_TRUE(is_refused(Recording::open_file("samples"), "cannot read"));
    EXPECT_TRUE(is_refused(Recording::open_file("absent.ployrec"), "no such file"));
}

TEST(Recording, WrongBytesUnderRightChecksumsAreRefusedOrSound) {
    const Bytes bytes = Riot(3, 30).bytes;
    std::mt19937 dice(1);
    int refused = 0;
    constexpr int tries = 1500;
    for (int attempt = 0; attempt < tries; ++attempt) {
        Bytes changed = bytes;
        changed[dice() % changed.size()] = static_cast<std::byte>(dice() % (attempt % 2 == 0 ? 8 : 256));
        const auto recording = Recording::open(test::resealed(changed));
        refused += recording ? 0 : 1;
        ASSERT_TRUE(!recording || test::reads_soundly(*recording)) << attempt;
    }
    EXPECT_GT(refused, tries / 10);
    EXPECT_LT(refused, tries * 9 / 10);
}

TEST(Recording, SmallBytesThatWouldFillMemoryAreRefused) {
    const Bytes honest = Riot(1, 1).bytes;
    const EntrySpan build = test::entries_of(honest)[2];
    ASSERT_EQ(build.kind, EntrySpan::build);
    const std::span<const std::byte> entry = std::span(honest).first(build.end).subspan(build.start);
    Bytes bytes(honest.begin(), honest.begin() + static_cast<std::ptrdiff_t>(build.end));
    constexpr std::size_t allowance = std::size_t{2} << 20U;
    EXPECT_TRUE(Recording::open(bytes, allowance));
    for (int copy = 0; copy < 1000; ++copy) bytes.insert(bytes.end(), entry.begin(), entry.end());
    EXPECT_TRUE(is_refused(Recording::open(test::resealed(bytes), allowance), "would pass the limit of 2 MiB"));
}

}  // namespace
}  // namespace ploy::agent_test
