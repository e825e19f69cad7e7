#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ploy/core/result.hpp"
#include "ploy/json/source_map.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/value.hpp"

/// Reading and writing Ploy files. Text is UTF-8, UTF-16 or UTF-32, with any line endings, and may have comments.
namespace ploy::json {

/// How much of a text is in its document.
enum class Coverage {
    /// Nothing: the file cannot be opened, is not JSON, is past a limit or has another version.
    none,
    /// What could be understood. Saving the document would lose the rest.
    partial,
    /// Everything but comments. Any errors are mistakes of meaning, which the document holds.
    complete,
};

struct File {
    model::Document document;
    Coverage coverage = Coverage::none;
    /// Located, and in file order.
    Diagnostics diagnostics;
    SourceMap source;
    /// Writing the document drops them, so warn first.
    bool has_comments = false;
};

/// Reports mistakes of shape only: syntax, types, keys, version and limits. `name` is for messages.
[[nodiscard]] File read_text(std::string text, std::string name = {});
[[nodiscard]] File read_file(const std::filesystem::path& path);

/// Reads a value that is shaped like a file, as `to_value` gives. Errors have paths but no line numbers.
[[nodiscard]] Result<model::Document> from_value(const Value& value);

/// Any JSON, with the same checks of syntax and limits.
[[nodiscard]] Result<Value> read_value(std::string text, std::string name = {});
/// A file's bytes as they are, up to the limit on a file's size.
[[nodiscard]] Result<std::string> read_bytes(const std::filesystem::path& path);
/// A path as UTF-8, as diagnostics name it.
[[nodiscard]] std::string display_name(const std::filesystem::path& path);

}  // namespace ploy::json
