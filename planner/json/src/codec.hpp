#pragma once

#include "ploy/model/key_table.hpp"
#include "reader.hpp"

// Reads and writes the model by its table of keys.
namespace ploy::json::detail {

/// Sees each object once it is read, for the rules that span its keys.
using RecordCheck = void (*)(Reader& reader, const Node& node, model::Ref record);

/// Reads the reader's whole tree. False where the record holds nothing worth looking at: the file is of another version
/// or kind, or the reader gave up.
[[nodiscard]] bool decode(Reader& reader, model::Ref record, RecordCheck check);
/// In the canonical form.
[[nodiscard]] Value encode(model::ConstRef record);

}  // namespace ploy::json::detail
