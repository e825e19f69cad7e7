#pragma once

#include <memory>

#include "compile/build.hpp"

namespace ploy::detail {

/// The one agent of a file that lists none.
[[nodiscard]] inline model::Agent implicit_agent() { return {.name = "agent"}; }

/// Null if the agent, or the count of mistakes, passes a limit. After any other error the result is good only for
/// looking names up.
[[nodiscard]] std::shared_ptr<DomainData> compile_agent(const Source& source, const model::Agent& agent,
                                                        const Path& path);
/// Readies an agent without mistakes for searching.
[[nodiscard]] Domain seal(std::shared_ptr<DomainData> domain, const CompileOptions& options);

}  // namespace ploy::detail
