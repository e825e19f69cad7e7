#pragma once

#include <vector>

#include "ploy/model/registry.hpp"
#include "ploy/sim/breakpoints.hpp"

/// Breakpoints as a file keeps them, under `editor.breakpoints`.
namespace ploy::editor {

class EditorDocument;
class Edit;

/// A breakpoint in the user's list.
struct BreakpointEntry {
    sim::Breakpoint trigger;
    bool enabled = true;
    bool operator==(const BreakpointEntry&) const = default;
};

[[nodiscard]] std::vector<BreakpointEntry> stored_breakpoints(const EditorDocument& document);
/// Entries that this version cannot read stay in the file.
void store_breakpoints(Edit& edit, const std::vector<BreakpointEntry>& breakpoints);
/// The document's breakpoints as they should be once `definition` has this name.
[[nodiscard]] std::vector<BreakpointEntry> renamed_breakpoints(const EditorDocument& document, const Path& definition,
                                                               std::string_view name, const Registry& registry);

}  // namespace ploy::editor
