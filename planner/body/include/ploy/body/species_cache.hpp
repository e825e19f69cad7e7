#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "ploy/agent/build_cache.hpp"
#include "ploy/body/library.hpp"

namespace ploy::body {

/// Loads each Species of one document once, with its Domain prepared. It is for one thread at a time, and what it
/// gives may outlive it.
class SpeciesCache {
public:
    /// Without a library, the built-in one.
    explicit SpeciesCache(model::Document document, std::shared_ptr<const Library> library = {});

    /// The document's agent of this name, or its first if the name is empty.
    [[nodiscard]] Result<Species> get(std::string_view agent = {});
    /// Of a build from `builds`, such as one with another part. An error is passed on.
    [[nodiscard]] Result<Species> get(const Result<Blueprint>& build);
    [[nodiscard]] BuildCache& builds() { return builds_; }

private:
    std::shared_ptr<const Library> library_;
    BuildCache builds_;
    std::vector<Species> loaded_;
};

}  // namespace ploy::body
