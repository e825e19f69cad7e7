#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/result.hpp"
#include "ploy/model/value.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::json {

namespace detail {
struct Tree;
struct IncludedItems;
}  // namespace detail

/// Where something that was included is written.
struct Origin {
    std::string file;
    /// Its place in that file.
    Path path;
    bool operator==(const Origin&) const = default;
};

/// Finds the line and column of any place in a text that was read. Cheap to copy.
class SourceMap {
public:
    /// An empty map, which locates nothing.
    SourceMap() = default;
    explicit SourceMap(std::shared_ptr<const detail::Tree> tree) : tree_(std::move(tree)) {}

    /// Where the value at `path` starts or, if the text lacks it, the nearest value that would hold it.
    [[nodiscard]] SourceLocation locate(const Path& path) const;
    /// Gives a location to each diagnostic that has none, by its path, span and `at_key`, then sorts them all into
    /// file order, with those in included files last. One call reads the text once, however many there are.
    void locate(Diagnostics& diagnostics) const;
    /// For a place in or under an item that came from an included file. Nothing for the file's own.
    [[nodiscard]] std::optional<Origin> origin(const Path& path) const;

private:
    friend class Includes;

    std::shared_ptr<const detail::Tree> tree_;
    std::shared_ptr<const detail::IncludedItems> included_items_;
};

// Reading and writing Ploy files. Text is UTF-8, UTF-16 or UTF-32, with any line endings, and may have comments.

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
