#pragma once

#include "ploy/agent/detail/archive.hpp"
#include "refit.hpp"
#include "saving/signature.hpp"

namespace ploy::detail {

/// Says whose state a save holds, and is read before there is a Domain.
struct SaveLabel {
    Refit refit;
    Signature signature;
    /// The `run_signature` of what it was running.
    std::uint64_t run = 0;

    void fields(Archive& archive);
};

// Version 1 of a saved agent has values in a fixed order and ids as positions. It holds only hashes of the names, so
// it can be read only under a Domain with the same ones.

[[nodiscard]] SaveLabel read_version1_label(Input& in);
/// Writes what follows the label as the fields `agent` and `body` of version 2.
void migrate_version1(Input& in, Archive& out);

}  // namespace ploy::detail
