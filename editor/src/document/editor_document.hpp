#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <memory>
#include <vector>

#include "document/tree.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/result.hpp"

namespace ploy::editor {

class IncludeCache;
struct MergedDocument;

/// Edits that follow each other under one gesture (a drag, a run of typing) are undone as one step.
using Gesture = Id<struct GestureTag>;

/// The open file, its history and what is selected in it. Every edit is an undo command.
class EditorDocument : public QObject {
    Q_OBJECT

public:
    EditorDocument();
    ~EditorDocument() override;

    [[nodiscard]] const Value& at(const Path& path) const { return value_at(root(), path); }
    /// The file's tree, with included items after its own in each list.
    [[nodiscard]] const Value& root() const { return joined_.is_null() ? root_ : joined_; }
    /// The tree as typed values, without the `editor` key. An edit replaces it and never changes it, so other threads
    /// may keep it.
    [[nodiscard]] const std::shared_ptr<const model::Document>& shared_model() const { return model_; }
    [[nodiscard]] const model::Document& model() const { return *shared_model(); }
    /// Just what the file itself holds.
    [[nodiscard]] model::Document own_model() const;
    /// The file that the item at `path` is included from. Empty for the document's own.
    [[nodiscard]] QString origin(const Path& path) const;
    [[nodiscard]] const std::shared_ptr<const MergedDocument>& merged() const { return merged_; }
    [[nodiscard]] QStringList included_files() const;
    /// What saving writes.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] QUndoStack& history() { return history_; }
    [[nodiscard]] bool modified() const { return !history_.isClean(); }

    /// Starts again with no history.
    void reset(model::Document document, const QString& path = {});
    /// Reads the included files again, as seen from a file at this path.
    void read_includes(const QString& path);
    [[nodiscard]] Gesture begin_gesture() { return Gesture(gestures_++); }
    /// Records all that `change` does as one step, or none if it changes nothing. An edit that would leave
    /// a tree that cannot be saved, or that reaches into an included item, is taken back and reported as `refused`.
    void edit(const QString& label, const std::function<void(Edit&)>& change, Gesture gesture = {});
    void set(const QString& label, const Path& path, Value value, Gesture gesture = {});

    /// The last is the one that the inspector shows.
    [[nodiscard]] const std::vector<Path>& selection() const { return selection_; }
    [[nodiscard]] Path current() const { return selection_.empty() ? Path() : selection_.back(); }
    [[nodiscard]] bool is_selected(const Path& path) const;
    void select(std::vector<Path> paths);

Q_SIGNALS:
    /// Anything has changed.
    void changed();
    /// More has changed than the layout of a view. Comes before `changed`.
    void behaviour_changed();
    /// Another file has taken this one's place. Comes before the other signals.
    void replaced();
    void selection_changed();
    void refused(const QString& reason);

private:
    class Command;
    Result<> update_model(const std::vector<TreeChange>& changes);
    void merge(model::Document own);
    void join_trees();
    void announce(const std::vector<TreeChange>& changes, std::vector<Path> selection);

    Value root_;
    /// Null while nothing is included.
    Value joined_;
    std::unique_ptr<IncludeCache> include_cache_;
    std::shared_ptr<const MergedDocument> merged_;
    std::shared_ptr<const model::Document> model_;
    std::vector<Path> selection_;
    std::size_t gestures_ = 0;
    QUndoStack history_;
};

}  // namespace ploy::editor
