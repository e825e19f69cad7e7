#include "document/editor_document.hpp"

#include <QFileInfo>
#include <algorithm>
#include <utility>

#include "document/include_cache.hpp"
#include "document/items.hpp"
#include "document/strings.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

bool touches_behaviour(const std::vector<TreeChange>& changes) {
    const Path layout = Path() / "editor";
    return std::ranges::any_of(changes, [&](const TreeChange& one) { return !layout.contains(one.path); });
}

}  // namespace

class EditorDocument::Command : public QUndoCommand {
public:
    Command(EditorDocument& document, const QString& label, Edit& done, Gesture gesture)
        : QUndoCommand(label),
          document_(document),
          changes_(done.take_changes()),
          selected_before_(document.selection_),
          selected_after_(done.selection.value_or(document.selection_)),
          gesture_(gesture) {}

    [[nodiscard]] const std::vector<TreeChange>& changes() const { return changes_; }
    [[nodiscard]] const std::vector<Path>& selected_after() const { return selected_after_; }
    [[nodiscard]] int id() const override { return gesture_.valid() ? static_cast<int>(gesture_.index()) : -1; }

    void revert() const {
        std::for_each(changes_.rbegin(), changes_.rend(), [&](const TreeChange& one) { one.revert(document_.root_); });
    }

    void undo() override {
        revert();
        document_.update_model(changes_);
        document_.announce(changes_, selected_before_);
    }

    void redo() override {
        // Pushing a command redoes it, but its Edit has already changed the tree.
        if (std::exchange(fresh_, false)) return;
        for (const TreeChange& change : changes_) change.apply(document_.root_);
        document_.update_model(changes_);
        document_.announce(changes_, selected_after_);
    }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Command&>(*other);
        for (const TreeChange& change : next.changes_) absorb(change);
        selected_after_ = next.selected_after_;
        setObsolete(std::ranges::all_of(changes_, [](const TreeChange& one) { return one.before == one.after; }));
        return true;
    }

private:
    /// Folds a replacement into the last change of the same value, so that a long drag stays small.
    void absorb(const TreeChange& change) {
        for (auto earlier = changes_.rbegin(); change.before && change.after && earlier != changes_.rend(); ++earlier) {
            if (earlier->path == change.path && earlier->after) {
                earlier->after = change.after;
                return;
            }
            const bool overlaps = earlier->path.contains(change.path) || change.path.contains(earlier->path);
            if (overlaps || !earlier->before || !earlier->after) break;
        }
        changes_.push_back(change);
    }

    EditorDocument& document_;
    std::vector<TreeChange> changes_;
    std::vector<Path> selected_before_;
    std::vector<Path> selected_after_;
    Gesture gesture_;
    bool fresh_ = true;
};

EditorDocument::EditorDocument() : include_cache_(std::make_unique<IncludeCache>()) { reset({}); }

// The undo stack emits signals from its destructor, when the listeners may be gone.
EditorDocument::~EditorDocument() { history_.disconnect(); }

Result<> EditorDocument::update_model(const std::vector<TreeChange>& changes) {
    if (!touches_behaviour(changes)) {
        join_trees();
        return {};
    }
    auto typed = json::from_value(root_);
    if (!typed) return typed.error();
    merge(*std::move(typed));
    return {};
}

void EditorDocument::merge(model::Document own) {
    own.editor.reset();
    merged_ = std::make_shared<const MergedDocument>(include_cache_->merge(std::move(own)));
    model_ = {merged_, &merged_->document};
    join_trees();
}

void EditorDocument::join_trees() {
    joined_ = merged_->included.is_null() ? Value() : root_;
    for (const auto& [key, list] : merged_->included.members()) {
        Value::List items = root_[key].items();
        items.insert(items.end(), list.items().begin(), list.items().end());
        if (!list.items().empty()) joined_.set(key, std::move(items));
    }
}

// Every edit has been checked, so the tree always converts.
model::Document EditorDocument::own_model() const { return json::from_value(root_).value(); }

QString EditorDocument::origin(const Path& path) const {
    const auto found = merged_->sources.origin(path);
    return found ? qt(found->file) : QString();
}

QStringList EditorDocument::included_files() const { return include_cache_->paths(); }

std::string EditorDocument::text() const { return json::write_text(own_model()); }

void EditorDocument::read_includes(const QString& path) {
    include_cache_->start_from(path);
    if (root_["include"].items().empty()) return;
    merge(own_model());
    select(selection_);
    Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

void EditorDocument::reset(model::Document document, const QString& path) {
    root_ = json::to_value(document);
    include_cache_->start_from(path);
    merge(std::move(document));
    selection_.clear();
    history_.clear();
    Q_EMIT replaced();
    Q_EMIT selection_changed();
    Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

void EditorDocument::edit(const QString& label, const std::function<void(Edit&)>& change, Gesture gesture) {
    Edit recorder(root_, &merged_->included);
    change(recorder);
    auto command = std::make_unique<Command>(*this, label, recorder, gesture);
    if (recorder.blocked_path()) {
        command->revert();
        const QString file = QFileInfo(origin(*recorder.blocked_path())).fileName();
        if (!file.isEmpty())
            Q_EMIT refused("That belongs to " + file +
                           ". Open that file, or choose File › Make Included Items Editable.");
        return;
    }
    if (command->changes().empty()) return;
    if (const auto taken = update_model(command->changes()); !taken) {
        command->revert();
        Q_EMIT refused(qt(taken.error().message()).trimmed());
        return;
    }
    // The stack deletes a command that it merges.
    const std::vector<TreeChange> changes = command->changes();
    std::vector<Path> selected = command->selected_after();
    history_.push(command.release());
    announce(changes, std::move(selected));
}

void EditorDocument::set(const QString& label, const Path& path, Value value, Gesture gesture) {
    edit(label, [&](Edit& change) { change.set(path, std::move(value)); }, gesture);
}

bool EditorDocument::is_selected(const Path& path) const {
    return std::ranges::find(selection_, path) != selection_.end();
}

void EditorDocument::select(std::vector<Path> paths) {
    std::erase_if(paths, [&](const Path& path) { return !is_section(path) && at(path).is_null(); });
    if (paths == selection_) return;
    selection_ = std::move(paths);
    Q_EMIT selection_changed();
}

void EditorDocument::announce(const std::vector<TreeChange>& changes, std::vector<Path> selection) {
    select(std::move(selection));
    if (touches_behaviour(changes)) Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

}  // namespace ploy::editor
