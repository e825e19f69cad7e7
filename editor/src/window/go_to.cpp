#include "window/go_to.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <algorithm>

namespace ploy::editor {

std::optional<qsizetype> match_rank(const QString& title, const QString& letters) {
    constexpr qsizetype scattered = 1'000'000;
    if (letters.isEmpty()) return 0;
    if (const qsizetype start = title.indexOf(letters, 0, Qt::CaseInsensitive); start >= 0) return start + title.size();
    qsizetype at = -1;
    for (const QChar letter : letters) {
        at = title.indexOf(letter, at + 1, Qt::CaseInsensitive);
        if (at < 0) return std::nullopt;
    }
    return scattered + at;
}

GoTo::GoTo(Session& session, const QList<QAction*>& commands, QWidget* window)
    : QDialog(window, Qt::Popup), letters_(new QLineEdit), matches_(new RowList({"Name", "Kind"})) {
    setAttribute(Qt::WA_DeleteOnClose);
    EditorDocument& document = session.document();
    for (const Path& item : items_in(document.root())) {
        const ItemKind kind = kind_at(item);
        entries_.push_back({icon_of(kind), describe_place(document.root(), item), type_of(kind).noun,
                            [&document, item] { document.select({item}); }});
    }
    for (QAction* command : commands) {
        if (!command->isEnabled()) continue;
        const QString keys = command->shortcut().toString(QKeySequence::NativeText);
        entries_.push_back(
            {Icon::code, command->iconText(), keys.isEmpty() ? "command" : keys, [command] { command->trigger(); }});
    }

    letters_->setPlaceholderText("Go to an item, or run a command");
    letters_->setAccessibleName("Go to");
    matches_->setHeaderHidden(true);
    matches_->stretch_column(0);
    matches_->setFocusPolicy(Qt::NoFocus);
    matches_->set_hint("Nothing matches.");
    auto* panel = new QFrame;
    panel->setFrameShape(QFrame::StyledPanel);
    column_layout(this)->addWidget(panel);
    auto* column = column_layout(panel, 6, 6);
    column->addWidget(letters_);
    column->addWidget(matches_);
    resize(520, 360);
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 60)));
    connect(letters_, &QLineEdit::textChanged, this, &GoTo::list_matches);
    letters_->setFocus();
    list_matches();
}

void GoTo::list_matches() {
    std::vector<std::pair<qsizetype, std::size_t>> ranked;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (const auto rank = match_rank(entries_[i].title, letters_->text().trimmed())) ranked.emplace_back(*rank, i);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min<std::size_t>(ranked.size(), 100));
    matches_->refill([&] {
        for (const auto& match : ranked) {
            const Entry& entry = entries_[match.second];
            const auto open = [this, act = entry.open] {
                // Later, so that the focus is back in the window when it runs.
                QMetaObject::invokeMethod(parent(), act, Qt::QueuedConnection);
                close();
            };
            matches_->add_row(entry.shape, {entry.title, entry.kind}, open)->setForeground(1, colour(ColourId::muted));
        }
    });
    matches_->setCurrentItem(matches_->topLevelItem(0));
}

void GoTo::keyPressEvent(QKeyEvent* event) {
    const QList<int> for_list{Qt::Key_Up,       Qt::Key_Down,   Qt::Key_PageUp,
                              Qt::Key_PageDown, Qt::Key_Return, Qt::Key_Enter};
    if (!for_list.contains(event->key())) return QDialog::keyPressEvent(event);
    // Straight to the list: through the application, a key that it leaves alone would come back here.
    static_cast<QObject*>(matches_)->event(event);
}

}  // namespace ploy::editor
