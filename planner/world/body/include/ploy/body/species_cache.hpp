#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "ploy/agent/build_cache.hpp"
#include "ploy/body/library.hpp"

namespace ploy::body {

/// Loads each Species of one document once. It is for one thread at a time, and what it gives may outlive it.
class SpeciesCache {
public:
    enum class Tables {
        /// Built as a Species loads, which exact replays need: a table can change which of two equal plans is found.
        prepared,
        /// Built under the budgets of later ticks, so that a new build in mid-game makes no hitch.
        lazy,
    };

    /// Without a library, the built-in one. It needs `ploy::body`.
    explicit SpeciesCache(model::Document document, const std::shared_ptr<const Library>& library = {},
                          Tables tables = Tables::prepared);
    /// This one is in `ploy::body_core`.
    SpeciesCache(Library library, model::Document document, Tables tables = Tables::prepared);

    /// The document's agent of this name, or its first if the name is empty.
    [[nodiscard]] Result<Species> get(std::string_view agent = {});
    /// Of a build from `builds`, such as one with another part. An error is passed on.
    [[nodiscard]] Result<Species> get(const Result<Blueprint>& build);
    [[nodiscard]] BuildCache& builds() { return builds_; }
    [[nodiscard]] const BuildCache& builds() const { return builds_; }
    [[nodiscard]] const Library& library() const { return *library_; }

private:
    std::shared_ptr<const Library> library_;
    BuildCache builds_;
    std::map<const ploy::detail::BlueprintData*, Species> loaded_;
};

}  // namespace ploy::body
