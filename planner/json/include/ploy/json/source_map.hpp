#pragma once

#include <memory>
#include <utility>

#include "ploy/model/diagnostic.hpp"

namespace ploy::json {

namespace detail {
struct Tree;
}

/// Finds the line and column of any place in a text that was read. Cheap to copy.
class SourceMap {
public:
    /// Knows no places.
    SourceMap() = default;
    explicit SourceMap(std::shared_ptr<const detail::Tree> tree) : tree_(std::move(tree)) {}

    /// Where the value at `path` starts or, if the text lacks it, the nearest value that would hold it.
    [[nodiscard]] SourceLocation locate(const Path& path) const;
    /// Gives a location to each diagnostic that has none, by its path, span and `at_key`, then sorts them all into
    /// file order. One call reads the text once, however many there are.
    void locate(Diagnostics& diagnostics) const;

private:
    std::shared_ptr<const detail::Tree> tree_;
};

}  // namespace ploy::json
