#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>

namespace ploy::json {

/// An empty folder that lasts as long as this does.
class ScratchFolder {
public:
    ScratchFolder() {
        do {
            path_ = std::filesystem::path(testing::TempDir()) / ("ploy-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path_));
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path_); }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace ploy::json
