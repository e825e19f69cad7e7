#pragma once

#include "movement/headway.hpp"
#include "ploy/body/context.hpp"

namespace ploy::body {

struct EscapeOptions {
    /// The distance from the threat at which it is safe. Without, it runs for ever and never fails.
    std::optional<float> beyond;
    float speed = unbounded;
    /// Seconds ahead that it predicts the threat, while it can run straight.
    float horizon = 0;
    float patience = usual_patience;
};

/// One tick of running from a threat: straight away where it can, else by the best way out that it finds, and
/// with none to the furthest corner. It is `underway` until it fails with `no_path` or `no_progress`.
[[nodiscard]] Outcome escape(Context& context, const Sighting& threat, const EscapeOptions& options);

}  // namespace ploy::body
