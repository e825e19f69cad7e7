#include "window/item_menu.hpp"

#include <QAbstractScrollArea>
#include <QContextMenuEvent>

#include "document/strings.hpp"
#include "look/icons.hpp"
#include "window/item_commands.hpp"

namespace ploy::editor {
namespace {

QString selection_title(const EditorDocument& document) {
    if (document.selection().size() > 1) return counted(document.selection().size(), "item");
    const ItemKind kind = kind_at(document.current());
    return capitalised(type_of(kind).noun) + " “" + title_of(kind, document.at(document.current())).left(40) + "”";
}

}  // namespace

ItemMenu::ItemMenu(Session& session, ItemCommands& commands, QWidget& view, HitTests hit_tests)
    : QObject(&view), session_(session), commands_(commands), view_(view), hit_tests_(std::move(hit_tests)) {
    commands.add_shortcuts_to(view);
    view.installEventFilter(this);
    if (const auto* list = qobject_cast<QAbstractScrollArea*>(&view)) list->viewport()->installEventFilter(this);
}

void ItemMenu::select(const ItemHit& hit) {
    EditorDocument& document = session_.document();
    // One of several selected items stands for them all, and is the one that Rename and Move take.
    const bool joins = !hit.is_background && document.is_selected(hit.path);
    std::vector<Path> selection = joins ? document.selection() : std::vector<Path>();
    std::erase(selection, hit.path);
    selection.push_back(hit.path);
    document.select(std::move(selection));
}

bool ItemMenu::select_for_keys() {
    const std::optional<ItemHit> hit = hit_tests_.for_keys();
    if (!hit || hit->is_background) return false;
    select(*hit);
    return true;
}

void ItemMenu::open(const QContextMenuEvent& event) {
    const EditorDocument& document = session_.document();
    const std::optional<ItemHit> hit = event.reason() != QContextMenuEvent::Keyboard ? hit_tests_.at(event.pos())
                                       : hit_tests_.for_keys                         ? hit_tests_.for_keys()
                                                                                     : ItemHit{document.current()};
    if (!hit) return;
    select(*hit);
    const Path near = hit->path;
    const ItemKind kind = kind_at(near);
    const bool on_item = !hit->is_background && near != Path() && !is_section(near);

    auto* menu = new QMenu(&view_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // After a reload, the same paths may mean other items.
    connect(&document, &EditorDocument::behaviour_changed, menu, &QMenu::close);
    if (on_item) {
        menu->addAction(icon(icon_of(kind)), plain_caption(selection_title(document)))->setEnabled(false);
        menu->addSeparator();
    }
    if (hit_tests_.add_commands) {
        const bool by_key = event.reason() == QContextMenuEvent::Keyboard;
        hit_tests_.add_commands(*menu, by_key ? std::nullopt : std::optional(QPointF(event.pos())));
    }
    for (const ItemKind added :
         is_section(near) || type_of(kind).children.empty() ? std::vector{kind} : type_of(kind).children) {
        menu->addAction(icon(icon_of(added)), "Add " + capitalised(type_of(added).noun), this,
                        [this, added, near] { session_.add_and_name(added, near); });
    }
    menu->addSeparator();
    menu->addActions(on_item ? commands_.actions() : QList{&commands_.paste_action()});
    menu->popup(event.globalPos());
}

bool ItemMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ContextMenu) {
        open(*static_cast<QContextMenuEvent*>(event));
        event->accept();
        return true;
    }
    if (event->type() != QEvent::ShortcutOverride || !hit_tests_.for_keys) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if ((!key->matches(QKeySequence::Delete) && !key->matches(QKeySequence::Cut)) || select_for_keys()) return false;
    Q_EMIT session_.status_message("Nothing is selected here. Click what should go first.");
    // Accepting the key keeps it from the shortcut.
    event->accept();
    return true;
}

}  // namespace ploy::editor
