#pragma once

#include <map>
#include <memory>
#include <optional>

#include "ploy/model/diagnostic.hpp"

namespace ploy::json::detail {

struct Tree;

/// Where each included item of a merged document is written.
struct IncludedItems {
    struct Place {
        std::shared_ptr<const Tree> tree;
        Path path;
    };
    /// By the item's path in the merged document.
    std::map<Path, Place> items;

    /// For an item, or any place inside one.
    [[nodiscard]] std::optional<Place> find(const Path& path) const;
};

}  // namespace ploy::json::detail
