#include "document/document.hpp"

#include <algorithm>
#include <utility>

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

Document::Document() { reset({}); }

// The stack announces that it is empty as it dies, by when the listeners may be gone.
Document::~Document() { history_.disconnect(); }

Result<> Document::take_snapshot(const std::vector<Change>& changes) {
    if (!touches_behaviour(changes)) return {};
    auto typed = json::from_value(root_);
    if (!typed) return typed.error();
    typed->editor.reset();
    snapshot_ = std::make_shared<const model::Document>(*std::move(typed));
    return {};
}

model::Document Document::whole_model() const {
    model::Document whole = model();
    if (!root_["editor"].is_null()) whole.editor = root_["editor"];
    return whole;
}

std::string Document::text() const { return json::write_text(whole_model()); }

void Document::reset(model::Document document) {
    root_ = json::to_value(document);
    document.editor.reset();
    snapshot_ = std::make_shared<const model::Document>(std::move(document));
    selection_.clear();
    history_.clear();
    Q_EMIT replaced();
    Q_EMIT selection_changed();
    Q_EMIT behaviour_changed();
    Q_EMIT changed();
}

void Document::edit(const QString& label, const std::function<void(Edit&)>& change, Gesture gesture) {
    Edit recorder(root_);
    change(recorder);
    auto command = std::make_unique<Command>(*this, label, recorder, gesture);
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
