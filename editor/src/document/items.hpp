#pragma once

#include <QString>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/value.hpp"

namespace ploy::editor {

/// What can be selected in a file.
enum class ItemKind {
    file,
    fact,
    action,
    goal,
    list,
    curve,
    part,
    state,
    thing_type,
    agent,
    slot,
    scene,
    spawn,
    thing,
    object,
    event,
    check
};

struct ItemType {
    /// The key of the list that holds such items.
    std::string_view key;
    const char* noun;
    /// What it is for, for someone who has never met one.
    const char* purpose;
    std::vector<ItemKind> children;
};

[[nodiscard]] const ItemType& type_of(ItemKind kind);
/// The innermost item that holds `path`: the file, if no other does.
[[nodiscard]] Path item_holding(const Path& path);
/// The kind of the item at `path`, or of the items in the list there.
[[nodiscard]] ItemKind kind_at(const Path& path);
/// True for one of the file's own lists, such as `/facts`.
[[nodiscard]] bool is_section(const Path& path);
[[nodiscard]] inline Path owner_of(const Path& item) { return item.parent().parent(); }
/// The item of this kind that holds `path`, or the file.
[[nodiscard]] Path enclosing(const Path& path, ItemKind kind);
/// The part or the thing type that `self` means at `path`, or the file.
[[nodiscard]] Path self_at(const Path& path);
/// "Thing types".
[[nodiscard]] QString section_title(ItemKind kind);
[[nodiscard]] bool has_name(ItemKind kind);

/// An item's name, or what stands for one.
[[nodiscard]] QString title_of(ItemKind kind, const Value& item);
/// "laser › fire › effects".
[[nodiscard]] QString describe_place(const Value& root, const Path& path);
/// Every item inside `owner`, each before its own children.
[[nodiscard]] std::vector<Path> items_in(const Value& root, const Path& owner = {});
/// `wanted`, or `wanted_2` and so on if it is among `taken`.
[[nodiscard]] std::string unique_name(std::string wanted, std::span<const std::string> taken);
[[nodiscard]] std::vector<std::string> names_in(const Value& list);

}  // namespace ploy::editor
