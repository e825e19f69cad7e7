#pragma once

#include <vector>

#include "ploy/model/registry.hpp"
#include "ploy/sim/breakpoints.hpp"

/// Breakpoints as a file keeps them, under `editor.breakpoints`.
namespace ploy::editor {

class Document;
class Edit;

/// A breakpoint in the user's list.
struct Trap {
    sim::Breakpoint breakpoint;
    bool enabled = true;
    bool operator==(const Trap&) const = default;
};

[[nodiscard]] std::vector<Trap> stored_traps(const Document& document);
/// Entries that this version cannot read stay in the file.
void store_traps(Edit& edit, const std::vector<Trap>& traps);
/// The document's breakpoints as they should be once `definition` has this name.
[[nodiscard]] std::vector<Trap> renamed_traps(const Document& document, const Path& definition, std::string_view name,
                                              const Registry& registry);

}  // namespace ploy::editor
