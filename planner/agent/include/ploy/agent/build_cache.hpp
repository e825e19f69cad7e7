#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "ploy/agent/agent.hpp"
#include "ploy/search/compile.hpp"

namespace ploy {

/// Compiles each build of one document once, so that agents with the same build share one Domain and its tables.
/// Pass what it gives to `Agent::adopt`. It is for one thread at a time.
class BuildCache {
public:
    /// Any registry in `options` must outlive the cache.
    explicit BuildCache(model::Document document, const CompileOptions& options = {});
    /// A cache that was moved from can only be assigned to or destroyed.
    BuildCache(BuildCache&& other) noexcept;
    BuildCache& operator=(BuildCache&& other) noexcept;
    ~BuildCache();

    [[nodiscard]] const model::Document& document() const;
    /// The number of builds compiled so far.
    [[nodiscard]] std::size_t size() const;
    /// An estimate of the memory that they hold, without their tables. A cache forgets nothing.
    [[nodiscard]] std::size_t bytes() const;

    /// The document's agent of this name, or its first if the name is empty.
    [[nodiscard]] Result<Blueprint> get(std::string_view agent = {});
    [[nodiscard]] Result<Blueprint> get(const model::Agent& build);

    // Each gives the build of `from` with one change.
    /// Without a part, the slot is left empty.
    [[nodiscard]] Result<Blueprint> with_part(const Domain& from, std::string_view slot,
                                              std::optional<std::string_view> part);
    /// Adds or removes one of the document's top-level actions or goals.
    [[nodiscard]] Result<Blueprint> with_action(const Domain& from, std::string_view action, bool present);
    [[nodiscard]] Result<Blueprint> with_goal(const Domain& from, std::string_view goal, bool present);

private:
    struct Shelf;
    std::unique_ptr<Shelf> shelf_;
};

}  // namespace ploy
