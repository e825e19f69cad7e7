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
    /// The Domain had all its tables, which decide between equally cheap plans.
    bool prepared = false;

    void fields(Archive& archive);
};

}  // namespace ploy::detail
