#pragma once

#include <span>

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

/// Whether parts that no agent has are compiled too, as they are in validating a whole file.
enum class SpareParts { skipped, compiled };

/// Every agent gets its own copy of the top-level items, and every slot of its part, so a small file can stand for
/// gigabytes. This adds that up without writing anything out, and is false, with an error, past the limit.
/// `agents` are those that will be compiled.
[[nodiscard]] bool check_bulk(const model::Document& document, std::span<const model::Agent> agents, SpareParts spares,
                              Reporter& reporter);

}  // namespace ploy::detail
