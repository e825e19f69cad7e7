#pragma once

#include "saving/label.hpp"

// Version 1 of a saved agent has values in a fixed order and ids as positions. It holds only hashes of the names, so
// it can be read only under a Domain with the same ones.
namespace ploy::detail {

[[nodiscard]] SaveLabel read_version1_label(Input& in);
/// Writes what follows the label as the fields `agent` and `body` of version 2.
void migrate_version1(Input& in, Archive& out);

}  // namespace ploy::detail
