#pragma once

#include <span>
#include <string>

#include "document/editor_document.hpp"
#include "document/items.hpp"
#include "ploy/model/references.hpp"

/// Edits of whole items. Each function that takes a Document is one step of its history.
namespace ploy::editor {

/// Where a new item of this kind belongs while `near` is selected. An owner that is missing is added.
Path owner_for(Edit& edit, ItemKind kind, const Path& near);
/// Adds the given item, or else a starting point for one, under a name that is free, and selects it.
Path add_item(Edit& edit, ItemKind kind, const Path& owner, const Value& given = {});
Path add_item(EditorDocument& document, ItemKind kind, const Path& near);
void remove_items(EditorDocument& document, std::vector<Path> items);
/// Swaps an item of any list with its neighbour.
void move_in_list(EditorDocument& document, const Path& item, int step);
/// Renames a definition (see references.hpp) with all its uses.
Result<> rename_item(EditorDocument& document, const Path& definition, std::string_view name, const Registry& registry);
/// The uses of these items and of all in them, apart from those that deleting them would take away too.
[[nodiscard]] std::vector<model::Use> outside_uses(const EditorDocument& document, std::span<const Path> items,
                                                   const Registry& registry);

/// Copies all that the file includes into it and drops the includes. The behaviour and every path stay the same.
void absorb_includes(EditorDocument& document);

/// JSON for the clipboard: the items, and the facts, lists, parts and thing types that they need.
[[nodiscard]] std::string copy_items(const EditorDocument& document, std::span<const Path> items,
                                     const Registry& registry);
/// Adds the copied items under fresh names, with whatever they need that this file lacks.
Result<> paste_items(EditorDocument& document, std::string copied, const Path& near);

/// Where the graph keeps the position of an action or a goal, apart from the behaviour.
[[nodiscard]] Path layout_path(const Value& root, const Path& item);

}  // namespace ploy::editor
