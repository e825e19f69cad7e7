#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "ploy/agent/blueprint.hpp"
#include "ploy/search/compile.hpp"

namespace ploy {

/// Compiles each build of one document once, so that agents with the same build share one Domain and its tables.
/// Pass what it gives to `Agent::adopt`. It is for one thread at a time.
class BuildCache {
public:
    /// Any registry in `options` must outlive the cache.
    explicit BuildCache(model::Document document, const CompileOptions& options = {});

    [[nodiscard]] const model::Document& document() const { return document_; }
    /// The number of builds compiled so far.
    [[nodiscard]] std::size_t size() const { return builds_.size(); }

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
    model::Document document_;
    CompileOptions options_;
    std::vector<std::pair<model::Agent, Blueprint>> builds_;
};

}  // namespace ploy
