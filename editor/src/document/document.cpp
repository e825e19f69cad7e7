#include "document/document.hpp"

#include <QFileInfo>
#include <algorithm>
#include <utility>

#include "document/inclusion.hpp"
#include "document/items.hpp"
#include "document/strings.hpp"
#include "ploy/json/read.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

bool touches_behaviour(const std::vector<Change>& changes) {
    const Path layout = Path() / "editor";
    return std::ranges::any_of(changes, [&](const Change& one) { return !layout.contains(one.path); });
}

}  // namespace

class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& label, Edit& done, Gesture gesture)
        : QUndoCommand(label),
          document_(document),
          changes_(done.take_changes()),
          selected_before_(document.selection_),
          selected_after_(done.selection.value_or(document.selection_)),
          gesture_(gesture) {}

    [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }
    [[nodiscard]] const std::vector<Path>& selected_after() const { return selected_after_; }
    [[nodiscard]] int id() const override { return gesture_.valid() ? static_cast<int>(gesture_.index()) : -1; }

    void revert() const {
        std::for_each(changes_.rbegin(), changes_.rend(), [&](const Change& one) { one.revert(document_.root_); });
    }

    void undo() override {
        revert();
        document_.take_snapshot(changes_);
        document_.announce(changes_, selected_before_);
    }

    void redo() override {
        // Pushing a command redoes it, but its Edit has already changed the tree.
        if (std::exchange(fresh_, false)) return;
        for (const Change& change : changes_) change.apply(document_.root_);
        document_.take_snapshot(changes_);
        document_.announce(changes_, selected_after_);
    }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Command&>(*other);
        for (const Change& change : next.changes_) absorb(change);
        selected_after_ = next.selected_after_;
        setObsolete(std::ranges::all_of(changes_, [](const Change& one) { return one.before == one.after; }));
        return true;
    }

private:
    /// Folds a replacement into the last change of the same value, so that a long drag stays small.
    void absorb(const Change& change) {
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

    Document& document_;
    std::vector<Change> changes_;
    std::vector<Path> selected_before_;
    std::vector<Path> selected_after_;
    Gesture gesture_;
    bool fresh_ = true;
};

Document::Document() : inclusion_(std::make_unique<Inclusion>()) { reset({}); }

// The stack announces that it is empty as it dies, by when the listeners may be gone.
Document::~Document() { history_.disconnect(); }

Result<> Document::take_snapshot(const std::vector<Change>& changes) {
    if (!touches_behaviour(changes)) {
        join_trees();
        return {};
    }
    auto typed = json::from_value(root_);
    if (!typed) return typed.error();
    merge(*std::move(typed));
    return {};
}

void Document::merge(model::Document own) {
    own.editor.reset();
    merged_ = std::make_shared<const Merged>(inclusion_->merge(std::move(own)));
    snapshot_ = {merged_, &merged_->document};
    join_trees();
}

void Document::join_trees() {
    joined_ = merged_->included.is_null() ? Value() : root_;
    for (const auto& [key, list] : merged_->included.members()) {
        Value::List items = root_[key].items();
        items.insert(items.end(), list.items().begin(), list.items().end());
        if (!list.items().empty()) joined_.set(key, std::move(items));
    }
}

// Every edit has been checked, so the tree always converts.
model::Document Document::own_model() const { return json::from_value(root_).value(); }

QString Document::origin(const Path& path) const {
    const auto found = merged_->sources.origin(path);
    return found ? qt(found->file) : QString();
}

QStringList Document::included_files() const { return inclusion_->paths(); }

std::string Document::text() const { return json::write_text(own_model()); }

void Document::read_includes(const QString& path) {
    inclusion_->start_from(path);
    if (root_["include"].items().empty()) return;
    merge(own_model());
    select(selection_);
    Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

void Document::reset(model::Document document, const QString& path) {
    root_ = json::to_value(document);
    inclusion_->start_from(path);
    merge(std::move(document));
    selection_.clear();
    history_.clear();
    Q_EMIT replaced();
    Q_EMIT selection_changed();
    Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

void Document::edit(const QString& label, const std::function<void(Edit&)>& change, Gesture gesture) {
    Edit recorder(root_, &merged_->included);
    change(recorder);
    auto command = std::make_unique<Command>(*this, label, recorder, gesture);
    if (recorder.trespass()) {
        command->revert();
        const QString file = QFileInfo(origin(*recorder.trespass())).fileName();
        if (!file.isEmpty())
            Q_EMIT refused("That belongs to " + file +
                           ". Open that file, or choose File › Make Included Items Editable.");
        return;
    }
    if (command->changes().empty()) return;
    if (const auto taken = take_snapshot(command->changes()); !taken) {
        command->revert();
        Q_EMIT refused(qt(taken.error().message()).trimmed());
        return;
    }
    // The stack deletes a command that it merges.
    const std::vector<Change> changes = command->changes();
    std::vector<Path> selected = command->selected_after();
    history_.push(command.release());
    announce(changes, std::move(selected));
}

void Document::set(const QString& label, const Path& path, Value value, Gesture gesture) {
    edit(label, [&](Edit& change) { change.set(path, std::move(value)); }, gesture);
}

bool Document::is_selected(const Path& path) const { return std::ranges::find(selection_, path) != selection_.end(); }

void Document::select(std::vector<Path> paths) {
    std::erase_if(paths, [&](const Path& path) { return !is_section(path) && at(path).is_null(); });
    if (paths == selection_) return;
    selection_ = std::move(paths);
    Q_EMIT selection_changed();
}

void Document::announce(const std::vector<Change>& changes, std::vector<Path> selection) {
    select(std::move(selection));
    if (touches_behaviour(changes)) Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

}  // namespace ploy::editor
