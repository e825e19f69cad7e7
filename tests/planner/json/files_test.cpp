#include <gtest/gtest.h>

#include "ploy/core/basics.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "support/scratch_folder.hpp"

namespace ploy::json {
namespace {

namespace fs = std::filesystem;

TEST(Files, APathInAnyScript) {
    const ScratchFolder folder;
    const fs::path path = folder.path() / u8"门 clé.ploy.json";
    ASSERT_TRUE(write_bytes(path, R"({"ploy": 1, "nme": "a"})"));
    const File file = read_file(path);
    ASSERT_EQ(file.diagnostics.size(), 1U);
    EXPECT_TRUE(file.diagnostics[0].location.file.ends_with("门 clé.ploy.json"));
}

TEST(Files, SaysWhyOneCannotBeRead) {
    const ScratchFolder folder;
    EXPECT_NE(read_bytes(folder.path() / "none").error().message().find("none: there is no such"), std::string::npos);
    EXPECT_NE(read_bytes(folder.path()).error().message().find("folder"), std::string::npos);

    ASSERT_TRUE(write_bytes(folder.path() / "big", ""));
    fs::resize_file(folder.path() / "big", limits::file_bytes + 1);
    EXPECT_NE(read_bytes(folder.path() / "big").error().message().find("64 MiB"), std::string::npos);
}

TEST(Files, WritingKeepsLinksAndPermissionsAndLeavesNothingBehind) {
    const ScratchFolder folder;
    const fs::path real = folder.path() / "real";
    const auto permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    ASSERT_TRUE(write_bytes(real, "old"));
    fs::permissions(real, permissions);
    fs::create_symlink("real", folder.path() / "link");

    ASSERT_TRUE(write_bytes(folder.path() / "link", "new"));
    EXPECT_EQ(read_bytes(real).value(), "new");
    EXPECT_EQ(fs::status(real).permissions(), permissions);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, AFailedWriteChangesNothing) {
    const ScratchFolder folder;
    const fs::path locked = folder.path() / "locked";
    ASSERT_TRUE(write_bytes(locked, "old"));
    fs::permissions(locked, fs::perms::owner_read);
    EXPECT_FALSE(write_bytes(locked, "new"));
    EXPECT_EQ(read_bytes(locked).value(), "old");
    EXPECT_FALSE(write_bytes(folder.path() / "absent" / "file", "new"));
}

}  // namespace
}  // namespace ploy::json
