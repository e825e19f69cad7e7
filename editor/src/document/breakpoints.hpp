#pragma once

#include <vector>

#include "ploy/model/registry.hpp"
#include "ploy/sim/breakpoints.hpp"

/// Breakpoints as a file keeps them, under `editor.breakpoints`.
namespace ploy::editor {

class Document;
class Edit;

/// A breakpoint in the user's list.
struct Breakpoint {
    sim::Breakpoint trigger;
    bool enabled = true;
    bool operator==(const Breakpoint&) const = default;
};

[[nodiscard]] std::vector<Breakpoint> stored_breakpoints(const Document& document);
/// Entries that this version cannot read stay in the file.
void store_breakpoints(Edit& edit, const std::vector<Breakpoint>& breakpoints);
/// The document's breakpoints as they should be once `definition` has this name.
[[nodiscard]] std::vector<Breakpoint> renamed_breakpoints(const Document& document, const Path& definition,
                                                          std::string_view name, const Registry& registry);

}  // namespace ploy::editor
