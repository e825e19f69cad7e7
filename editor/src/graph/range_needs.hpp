#pragma once

#include "graph/port_reader.hpp"

namespace ploy::editor {

/// What must hold for an effect to stay within its fact's range: `wood -= 2` with a `min` of 0 needs `wood >= 2`.
/// Leaves out what one of the `written` needs already asks for.
[[nodiscard]] std::vector<Port> range_needs(const PortReader& reader, const std::string& effect,
                                            const model::Part* part, const std::vector<Port>& written);

}  // namespace ploy::editor
