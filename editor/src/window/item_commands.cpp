#include "window/item_commands.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QPushButton>

#include "document/operations.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "panels/use_list.hpp"

namespace ploy::editor {

ItemCommands::ItemCommands(Session& session, QWidget& window)
    : session_(session), window_(window), add_menu_(new QMenu("&Add", &window)) {
    EditorDocument& document = session.document();
    using enum ItemKind;
    for (const auto& [kind, name] : {std::pair{fact, "&Fact"},
                                     {action, "&Action"},
                                     {goal, "&Goal"},
                                     {list, "L&ist"},
                                     {curve, "Cu&rve"},
                                     {part, "&Part"},
                                     {state, "Part S&tate"},
                                     {thing_type, "Thing T&ype"},
                                     {agent, "Age&nt"},
                                     {slot, "S&lot"},
                                     {scene, "&Scene"},
                                     {spawn, "Spa&wn"},
                                     {thing, "T&hing"},
                                     {object, "&Object"},
                                     {event, "Timed &Event"},
                                     {check, "&Check"}}) {
        if (kind == part || kind == thing_type || kind == agent || kind == scene || kind == check)
            add_menu_->addSeparator();
        // Only a part's own buttons and menu add to the part, so this menu always means the same.
        QAction* add = add_menu_->addAction(icon(icon_of(kind)), name, this, [this, which = kind] {
            session_.add_and_name(which, which <= goal ? Path() : session_.place_for(which));
        });
        add->setIconText("Add " + add->iconText());
    }

    const auto command = [this](const char* name, const QKeySequence& keys, QList<QAction*>* group,
                                const std::function<void()>& act) {
        auto* made = new QAction(name, this);
        made->setShortcut(keys);
        made->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        made->setSeparator(!act);
        if (act) connect(made, &QAction::triggered, this, act);
        actions_.append(made);
        if (group != nullptr) group->append(made);
        return made;
    };
    command("Cu&t", QKeySequence::Cut, &need_items_, [this] {
        QApplication::clipboard()->setText(qt(copied()));
        remove_items(session_.document(), selected_items());
    });
    QAction* copy = command("&Copy", QKeySequence::Copy, &need_items_,
                            [this] { QApplication::clipboard()->setText(qt(copied())); });
    paste_ = command("&Paste", QKeySequence::Paste, nullptr,
                     [this] { paste(QApplication::clipboard()->text().toStdString(), session_.document().current()); });
    QAction* duplicate = command("Dup&licate", Qt::CTRL | Qt::Key_D, &need_items_,
                                 [this] { paste(copied(), owner_of(selected_items().back())); });
    command("&Delete", QKeySequence::Delete, &need_items_, [this] { remove(selected_items()); });
    command("", {}, nullptr, {});
    command("Re&name", Qt::Key_F2, &need_name_, [this] { session_.reveal(session_.document().current() / "name"); });
    command("Find U&ses", Qt::SHIFT | Qt::Key_F12, &need_name_, [this] {
        const FieldEditor* editor = editor_around(window_.focusWidget());
        const auto focused = editor != nullptr ? editor->definition() : std::nullopt;
        Q_EMIT uses_requested(focused.value_or(session_.document().current()));
    });
    // Commands that delete nothing work wherever the focus is. A text field keeps its own copy and paste.
    for (QAction* harmless : need_name_ + QList{copy, paste_, duplicate})
        harmless->setShortcutContext(Qt::WindowShortcut);
    command("Move Up", Qt::ALT | Qt::Key_Up, &need_items_,
            [&document] { move_in_list(document, document.current(), -1); });
    command("Move Down", Qt::ALT | Qt::Key_Down, &need_items_,
            [&document] { move_in_list(document, document.current(), 1); });

    connect(&document, &EditorDocument::selection_changed, this, &ItemCommands::update_actions);
    connect(&session, &Session::delete_requested, this, &ItemCommands::remove);
    update_actions();
}

void ItemCommands::add_shortcuts_to(QWidget& view) const { view.addActions(actions_); }

std::vector<Path> ItemCommands::selected_items() const {
    std::vector<Path> items = session_.document().selection();
    std::erase_if(items, [](const Path& path) { return path == Path() || is_section(path); });
    return items;
}

void ItemCommands::update_actions() {
    const Path current = session_.document().current();
    for (QAction* action : need_items_) action->setEnabled(!selected_items().empty());
    for (QAction* action : need_name_) action->setEnabled(!is_section(current) && has_name(kind_at(current)));
}

std::string ItemCommands::copied() const {
    return copy_items(session_.document(), selected_items(), session_.registry());
}

void ItemCommands::paste(const std::string& text, const Path& near) {
    const auto done = paste_items(session_.document(), text, near);
    if (!done) Q_EMIT session_.status_message(qt(done.error().message()));
}

void ItemCommands::remove(const std::vector<Path>& items) {
    constexpr std::size_t most_listed = 8;
    EditorDocument& document = session_.document();
    const auto uses = outside_uses(document, items, session_.registry());
    if (!uses.empty()) {
        QStringList lines;
        for (const model::Use& use : std::span(uses).first(std::min(uses.size(), most_listed))) {
            lines.append("• " + describe_use(document.root(), use).join(":  ").left(120));
        }
        if (uses.size() > most_listed) lines.append(QString("and %1 more").arg(uses.size() - most_listed));
        const QString subject =
            items.size() == 1 ? "“" + describe_place(document.root(), items[0]) + "” is" : "These items are";
        QMessageBox question(QMessageBox::Warning, "Delete", {}, QMessageBox::Cancel, &window_);
        question.setTextFormat(Qt::PlainText);
        question.setText(subject + " still used in " + counted(uses.size(), "place") + ":\n\n" + lines.join('\n'));
        const QPushButton* proceed = question.addButton("Delete Anyway", QMessageBox::DestructiveRole);
        question.setDefaultButton(QMessageBox::Cancel);
        const auto asked_about = document.shared_model();
        question.exec();
        // The file may have been reloaded meanwhile, and the paths then mean other items.
        if (question.clickedButton() != proceed || document.shared_model() != asked_about) return;
    }
    remove_items(document, items);
}

}  // namespace ploy::editor
