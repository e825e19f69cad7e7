#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/json/includes.hpp"
#include "ploy/json/read.hpp"
#include "ploy/search/compile.hpp"

namespace ploy {

/// Reads a file with all that it includes, and compiles the named agent, or the first. The error holds every mistake,
/// with line and column.
[[nodiscard]] Result<Domain> load_domain(const std::filesystem::path& path, std::string_view agent = {},
                                         const CompileOptions& options = {});
/// The same, from a file's bytes. They have no folder to include from; for that, see `json::load_from`.
[[nodiscard]] Result<Domain> load_domain_from_memory(std::string_view text, std::string_view agent = {},
                                                     const CompileOptions& options = {});
/// Reads a file with all that it includes, for a `BuildCache` or a `World`. A file with any error is refused.
[[nodiscard]] Result<model::Document> load_document(const std::filesystem::path& path,
                                                    const CompileOptions& options = {});

namespace json {

/// A file whose `diagnostics` cover meaning as well as shape, and whose `document` has the included items too.
struct LoadedFile : File {
    /// One for each agent in file order (or for the implicit one), or none at all if there is any error.
    std::vector<Domain> domains;

    /// The named agent's, or the first. The error is the file's diagnostics, or suggests the nearest name.
    [[nodiscard]] Result<Domain> domain(std::string_view agent = {}) const;
};

/// Reads and validates the whole document: every agent, part, scene and check.
[[nodiscard]] LoadedFile load_file(const std::filesystem::path& path, const CompileOptions& options = {});
[[nodiscard]] LoadedFile load_text(std::string text, std::string name = {}, const CompileOptions& options = {});
/// As `load_file`, with the file and all that it includes fetched from `source`.
[[nodiscard]] LoadedFile load_from(const ByteSource& source, const std::filesystem::path& path,
                                   const CompileOptions& options = {});

}  // namespace json
}  // namespace ploy
