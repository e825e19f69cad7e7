#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "ploy/json/read.hpp"

namespace ploy::json {

/// Fetches a file from somewhere other than the disk, such as a game's archive.
using ByteSource = std::function<Result<std::string>(const std::filesystem::path&)>;

/// The files that one file includes, directly or not. Read them once, and merge them after every edit.
class Includes {
public:
    /// `names` is the `include` list of the file at `path`, which need not exist. Mistakes are kept for `merge`.
    [[nodiscard]] static Includes read(std::span<const std::string> names, const std::filesystem::path& path,
                                       const ByteSource& source = {});

    /// Appends their facts, actions, goals, parts and agents to the file's own, whose paths therefore stay as they
    /// were, and empties its `include`, so that the document stands alone. `source.origin` then tells the two apart.
    /// Adds an error for each name that two files declare, and under `/include/N` for each mistake in reading.
    [[nodiscard]] File merge(File own) const;

    /// Every file that was asked for, found or not: those to watch for changes.
    [[nodiscard]] const std::vector<std::filesystem::path>& paths() const { return paths_; }

private:
    class Walk;
    class Merger;

    std::vector<File> files_;
    std::vector<std::filesystem::path> paths_;
    Diagnostics mistakes_;
};

}  // namespace ploy::json
