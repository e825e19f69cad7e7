#pragma once

#include <cstddef>
#include <string_view>

#include "ploy/model/document.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {

struct CompileOptions {
    /// Components are checked against this. Without one, all pass but a near miss of a built-in target or sense.
    const Registry* registry = nullptr;
    /// The most memory that the Domain's tables may hold, over all its goals.
    std::size_t table_bytes = std::size_t{16} << 20U;
    /// Leaves agents to build those tables bit by bit as they tick, in place of a Blueprint as it is made. That spares
    /// a hitch when a part is fitted in mid-game, and gives up exact replays.
    bool lazy_tables = false;
};

/// Compiles the named agent, or the first if the name is empty. Errors have paths but no line numbers.
[[nodiscard]] Result<Domain> compile(const model::Document& document, std::string_view agent = {},
                                     const CompileOptions& options = {});

/// Compiles an agent that need not be in the document, such as one of its agents with another part fitted.
[[nodiscard]] Result<Domain> compile(const model::Document& document, const model::Agent& agent,
                                     const CompileOptions& options = {});

struct Validation {
    /// Every mistake of meaning, each once: in every agent, in parts that no agent uses, in scenes and in checks.
    Diagnostics diagnostics;
    /// A Domain for each agent in file order (or for the implicit one), or none at all if there is any error.
    std::vector<Domain> domains;
};

[[nodiscard]] Validation validate(const model::Document& document, const CompileOptions& options = {});

/// The document that a Domain was compiled from, without its scenes, checks and layout, which the Domain's paths
/// lead into. Compiling `domain.agent()` with it gives the same Domain again. It lives as long as the Domain.
[[nodiscard]] const model::Document& behaviour_of(const Domain& domain);

}  // namespace ploy
