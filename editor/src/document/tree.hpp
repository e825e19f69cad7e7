#pragma once

#include <optional>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/diagnostic.hpp"

/// The editor holds a file as a tree shaped like its JSON. So one kind of change covers every edit, and the path
/// in a diagnostic leads to the value, and to the field, at fault.
namespace ploy::editor {

/// Null where there is nothing at `path`.
[[nodiscard]] const Value& value_at(const Value& root, const Path& path);
[[nodiscard]] std::string last_key(const Path& path);
/// The position that a path ends in, if it ends in one.
[[nodiscard]] std::optional<std::size_t> last_index(const Path& path);

[[nodiscard]] Value from_literal(const model::Literal& literal);

/// One reversible change. With no `before` it inserts, and with no `after` it removes.
struct TreeChange {
    Path path;
    std::optional<Value> before;
    std::optional<Value> after;
    /// Where the value stands among its siblings, so that undoing puts it back there.
    std::size_t position = 0;

    void apply(Value& root) const;
    void revert(Value& root) const;
};

/// Changes a tree, and keeps a record from which that can be undone.
class Edit {
public:
    /// `included` has the lists of items from other files, whose paths follow on from the tree's own.
    explicit Edit(Value& root, const Value* included = nullptr) : root_(root), included_(included) {}

    [[nodiscard]] const Value& at(const Path& path) const { return value_at(root_, path); }
    /// Makes any missing objects on the way. Null clears the value.
    void set(const Path& path, Value value);
    /// Makes the list if it is missing, and returns the new item's path.
    Path insert(const Path& list, std::size_t index, Value value);
    Path append(const Path& list, Value value);
    void remove(const Path& path);
    /// Removes a value, and each list or object that this leaves empty.
    void clear(const Path& path);
    /// Makes the whole tree equal to another, recording only what differs.
    void become(const Value& tree) { reconcile({}, root_, tree); }

    /// The included items that follow one of the file's lists.
    [[nodiscard]] const Value& included(std::string_view key) const;
    /// The path in an included item that the edit tried to change, if any. Such a change is not made.
    [[nodiscard]] const std::optional<Path>& blocked_path() const { return blocked_path_; }

    /// What is to be selected once the edit is done.
    std::optional<std::vector<Path>> selection;
    [[nodiscard]] std::vector<TreeChange> take_changes() { return std::move(changes_); }

private:
    [[nodiscard]] bool may_change(const Path& path);
    void record(TreeChange change);
    void reconcile(const Path& path, const Value& present, const Value& wanted);

    Value& root_;
    const Value* included_;
    std::optional<Path> blocked_path_;
    std::vector<TreeChange> changes_;
};

}  // namespace ploy::editor
