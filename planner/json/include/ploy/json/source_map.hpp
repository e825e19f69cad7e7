#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "ploy/core/diagnostic.hpp"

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

}  // namespace ploy::json
