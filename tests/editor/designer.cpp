#include "designer.hpp"

#include <QApplication>
#include <QDeadlineTimer>
#include <QLineEdit>
#include <QMenuBar>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>
#include <QWindow>
#include <stdexcept>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "window/file_commands.hpp"
#include "window/robot_template.hpp"

namespace ploy::editor {
namespace {

[[noreturn]] void missing(const QString& what) { throw std::runtime_error("cannot find " + what.toStdString()); }

QPoint in_window(const QWidget& widget, QPointF at) { return widget.mapTo(widget.window(), at).toPoint(); }

QWidget* key_window(QWidget* main) {
    if (QWidget* popup = QApplication::activePopupWidget()) return popup;
    return QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : main;
}

template <class Widget>
Widget& first_visible(QWidget& holder) {
    if (auto* itself = qobject_cast<Widget*>(&holder)) return *itself;
    for (Widget* widget : holder.findChildren<Widget*>()) {
        if (widget->isVisible()) return *widget;
    }
    missing(QString(Widget::staticMetaObject.className()) + " in " + holder.objectName());
}

QAction& entry_named(const QWidget& menu, const QString& name) {
    for (QAction* action : menu.actions()) {
        if (action->text().remove('&') == name) return *action;
    }
    missing("the menu entry " + name);
}

}  // namespace

Path path_of(const QString& pointer) {
    Path path;
    for (const QString& segment : pointer.split('/', Qt::SkipEmptyParts)) path = path / segment.toStdString();
    return path;
}

Designer::Designer() : window(std::make_unique<MainWindow>(folder.filePath("state"))) {
    window->show();
    settle();
}

void Designer::open_robot() { open(json::write_text(robot_template())); }

void Designer::open(const std::string& text) {
    write_file(text);
    ASSERT_TRUE(window->files().open_quietly(file_path()));
    settle();
}

std::string Designer::on_disk() const { return json::read_bytes(file_path().toStdString()).value(); }
void Designer::write_file(const std::string& text) const {
    ASSERT_TRUE(json::write_bytes(file_path().toStdString(), text));
}

std::string Designer::json_at(const QString& pointer) const {
    const auto text =
        QString::fromStdString(json::write_value(document().at(path_of(pointer)), json::Layout::one_line));
    return QString(text).replace(", ", ",").replace(": ", ":").toStdString();
}

void Designer::wait_until(const std::function<bool()>& done, const char* what) {
    for (const QDeadlineTimer deadline(120'000); !done(); QTest::qWait(2)) {
        if (deadline.hasExpired()) throw std::runtime_error(std::string("waited in vain for ") + what);
    }
}

void Designer::settle() const {
    for (int round = 0; round < 2; ++round) {
        QTest::qWait(1);
        wait_until([this] { return window->is_settled(); }, "the window to settle");
    }
    // A change of size climbs one level of nested layouts on each pass.
    for (int level = 0; level < 40; ++level) QCoreApplication::sendPostedEvents();
    // With no window manager, nothing gives the focus back after a dialog.
    if (key_window(window.get()) == window.get() && !window->isActiveWindow() && window->isVisible()) {
        window->activateWindow();
        wait_until([this] { return window->isActiveWindow(); }, "the focus");
    }
}

QWidget* Designer::find_control(const QString& name, const QWidget* within) const {
    for (QWidget* widget : (within != nullptr ? within : window.get())->findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        const bool named =
            widget->accessibleName() == name || (button != nullptr && button->text().remove('&') == name);
        if (named && widget->isVisible()) return widget;
    }
    return nullptr;
}

QWidget& Designer::control(const QString& name, const QWidget* within) const {
    QWidget* found = find_control(name, within);
    if (found == nullptr) missing("the control " + name);
    return *found;
}

QWidget& Designer::field(const QString& pointer) const {
    auto* editor = window->findChild<QWidget*>(pointer);
    if (editor == nullptr || !editor->isVisible()) missing("the field " + pointer);
    const QWidget* dock = window->findChild<QWidget*>("Inspector");
    auto* scroller = dock->findChild<QScrollArea*>();
    scroller->ensureVisible(0, editor->mapTo(scroller->widget(), QPoint(0, 0)).y(), 0, 80);
    return *editor;
}

QString Designer::words_in(const QWidget& widget) {
    QStringList lines;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (label->isVisible()) lines.append(label->text());
    }
    if (const auto* list = qobject_cast<const QTreeWidget*>(&widget)) {
        for (QTreeWidgetItemIterator row(const_cast<QTreeWidget*>(list), QTreeWidgetItemIterator::NotHidden);
             *row != nullptr; ++row) {
            QStringList cells;
            for (int column = 0; column < list->columnCount(); ++column) cells.append((*row)->text(column));
            lines.append(cells.join(' ').trimmed());
        }
    }
    return lines.join('\n');
}

void Designer::click(QWidget& widget, std::optional<QPointF> at, Qt::KeyboardModifiers held) const {
    const QPoint point = in_window(widget, at.value_or(QRectF(widget.rect()).center()));
    QWindow* target = widget.window()->windowHandle();
    QTest::mouseMove(target, point);
    QTest::mouseClick(target, Qt::LeftButton, held, point);
    settle();
}

void Designer::right_click(QWidget& widget, QPointF at) const {
    QTest::mouseMove(window->windowHandle(), in_window(widget, at));
    QTest::mouseClick(window->windowHandle(), Qt::RightButton, {}, in_window(widget, at));
    settle();
}

void Designer::click_row(const QString& list, const QString& text) const {
    auto& rows = first_visible<QTreeWidget>(control(list));
    for (QTreeWidgetItemIterator row(&rows); *row != nullptr; ++row) {
        if (!(*row)->text(0).contains(text)) continue;
        rows.scrollToItem(*row);
        return click(*rows.viewport(), QPointF(rows.visualItemRect(*row).center()));
    }
    missing("the row " + text);
}

void Designer::drag(QWidget& from, QPointF start, QWidget& to, QPointF end) const {
    const QPoint first = in_window(from, start);
    const QPoint last = in_window(to, end);
    QTest::mouseMove(window->windowHandle(), first);
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, first);
    for (int step = 1; step <= 4; ++step) QTest::mouseMove(window->windowHandle(), first + (last - first) * step / 4);
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, last);
    settle();
}

void Designer::press(QKeyCombination keys) const {
    QTest::keyClick(key_window(window.get())->windowHandle(), keys.key(), keys.keyboardModifiers());
    settle();
}

void Designer::type(const QString& text) const {
    for (const QChar letter : text) {
        QWindow* target = key_window(window.get())->windowHandle();
        letter == '\n' ? QTest::keyClick(target, Qt::Key_Return) : QTest::keyClick(target, letter.toLatin1());
    }
    settle();
}

void Designer::fill(const QString& pointer, const QString& text) const {
    click(first_visible<QLineEdit>(field(pointer)));
    press(Qt::CTRL | Qt::Key_A);
    type(text);
}

void Designer::pick(QWidget& holder, const QString& choice) const {
    auto& list = first_visible<QComboBox>(holder);
    click(list);
    const int position = list.findText(choice);
    if (position < 0 || QApplication::activePopupWidget() == nullptr) missing("the choice " + choice);
    QWindow* popup = QApplication::activePopupWidget()->windowHandle();
    QTest::keyClick(popup, Qt::Key_Home);
    for (int i = 0; i < position; ++i) QTest::keyClick(popup, Qt::Key_Down);
    press(Qt::Key_Return);
}

void Designer::choose(const QString& entry) const {
    auto* open = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (open == nullptr) missing("an open menu");
    click(*open, QPointF(open->actionGeometry(&entry_named(*open, entry)).center()));
}

QString Designer::menu_entries() {
    const QWidget* open = QApplication::activePopupWidget();
    if (open == nullptr) missing("an open menu");
    QStringList entries;
    for (const QAction* action : open->actions()) entries.append(action->text().remove('&'));
    return entries.join('\n');
}

void Designer::menu(const QString& title, const QString& entry) const {
    QMenuBar& bar = *window->menuBar();
    click(bar, QPointF(bar.actionGeometry(&entry_named(bar, title)).center()));
    choose(entry);
}

void Designer::show_tab(const QString& bar, const QString& title) const {
    auto& tabs = first_visible<QTabBar>(control(bar));
    for (int i = 0; i < tabs.count(); ++i) {
        if (tabs.tabText(i).startsWith(title)) return click(tabs, QPointF(tabs.tabRect(i).center()));
    }
    missing("the tab " + title);
}

void Designer::on_next_dialog(const std::function<void(QWidget&)>& act) {
    auto* poll = new QTimer(window.get());
    QObject::connect(poll, &QTimer::timeout, poll, [poll, act] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr) return;
        poll->stop();
        dialog->activateWindow();
        wait_until([dialog] { return dialog->isActiveWindow(); }, "the dialog");
        act(*dialog);
    });
    poll->start(5);
}

void Designer::will_answer(const QString& button) {
    asked.clear();
    on_next_dialog([this, button](QWidget& dialog) {
        asked = words_in(dialog);
        QWidget& chosen = control(button, &dialog);
        QTest::mouseClick(dialog.windowHandle(), Qt::LeftButton, {}, in_window(chosen, chosen.rect().center()));
    });
}

void Designer::will_save_as(const QString& path) {
    on_next_dialog([path](QWidget& dialog) {
        QTest::keyClick(dialog.windowHandle(), Qt::Key_A, Qt::ControlModifier);
        for (const QChar letter : path) QTest::keyClick(key_window(&dialog)->windowHandle(), letter.toLatin1());
        QTest::keyClick(dialog.windowHandle(), Qt::Key_Return);
    });
}

}  // namespace ploy::editor
