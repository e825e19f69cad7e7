#include "window/item_menu.hpp"

#include <QAbstractScrollArea>
#include <QContextMenuEvent>

#include "document/strings.hpp"
#include "look/icons.hpp"
#include "window/item_commands.hpp"

namespace ploy::editor {
namespace {

QString subject_of(const Document& document) {
    if (document.selection().size() > 1) return counted(document.selection().size(), "item");
    const ItemKind kind = kind_at(document.current());
    return capitalised(type_of(kind).noun) + " “" + title_of(kind, document.at(document.current())).left(40) + "”";
}

}  // namespace

ItemMenu::ItemMenu(Session& session, ItemCommands& commands, QWidget& view, Aims aims)
    : QObject(&view), session_(session), commands_(commands), view_(view), aims_(std::move(aims)) {
    commands.serve(view);
    view.installEventFilter(this);
    if (const auto* list = qobject_cast<QAbstractScrollArea*>(&view)) list->viewport()->installEventFilter(this);
}

void ItemMenu::select(const Aim& aim) {
    Document& document = session_.document();
    // One of several selected items stands for them all, and is the one that Rename and Move take.
    const bool joins = !aim.is_background && document.is_selected(aim.path);
    std::vector<Path> selection = joins ? document.selection() : std::vector<Path>();
    std::erase(selection, aim.path);
    selection.push_back(aim.path);
    document.select(std::move(selection));
}

bool ItemMenu::select_for_keys() {
    const std::optional<Aim> aim = aims_.of_keys();
    if (!aim || aim->is_background) return false;
    select(*aim);
    return true;
}

void ItemMenu::open(const QContextMenuEvent& event) {
    const Document& document = session_.document();
    const std::optional<Aim> aim = event.reason() != QContextMenuEvent::Keyboard ? aims_.at(event.pos())
                                   : aims_.of_keys                               ? aims_.of_keys()
                                                                                 : Aim{document.current()};
    if (!aim) return;
    select(*aim);
    const Path near = aim->path;
    const ItemKind kind = kind_at(near);
    const bool on_item = !aim->is_background && near != Path() && !is_section(near);

    auto* menu = new QMenu(&view_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // After a reload, the same paths may mean other items.
    connect(&document, &Document::behaviour_changed, menu, &QMenu::close);
    if (on_item) {
        menu->addAction(icon(icon_of(kind)), plain_caption(subject_of(document)))->setEnabled(false);
        menu->addSeparator();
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
    if (event->type() != QEvent::ShortcutOverride || !aims_.of_keys) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if ((!key->matches(QKeySequence::Delete) && !key->matches(QKeySequence::Cut)) || select_for_keys()) return false;
    Q_EMIT session_.noted("Nothing is selected here. Click what should go first.");
    // Accepting the key keeps it from the shortcut.
    event->accept();
    return true;
}

}  // namespace ploy::editor
