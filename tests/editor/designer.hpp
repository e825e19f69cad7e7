#pragma once

#include <gtest/gtest.h>

#include <QTemporaryDir>
#include <memory>
#include <ostream>

#include "look/widgets.hpp"
#include "window/main_window.hpp"

inline void PrintTo(const QString& text, std::ostream* out) { *out << '"' << text.toStdString() << '"'; }

namespace ploy::editor {

/// Works a real window with the mouse and the keyboard. Events go to the window and not to a widget, so they
/// meet hit testing, focus and shortcuts as a person's would. A control that is not there ends the test.
class Designer : public testing::Test {
protected:
    Designer();

    /// Writes the robot template to a file, and opens that.
    void open_robot();
    void open(const std::string& text);
    [[nodiscard]] QString file_path() const { return folder.filePath("robot.ploy.json"); }
    [[nodiscard]] std::string on_disk() const;
    void write_file(const std::string& text) const;
    [[nodiscard]] EditorDocument& document() const { return window->session().document(); }
    /// The value at a JSON Pointer, as JSON on one line with no spaces between its parts.
    [[nodiscard]] std::string json_at(const QString& pointer) const;

    /// Runs events until all background work is done.
    void settle() const;
    static void wait_until(const std::function<bool()>& done, const char* what);

    /// The visible control with this accessible name or text.
    [[nodiscard]] QWidget& control(const QString& name, const QWidget* within = nullptr) const;
    [[nodiscard]] QWidget* find_control(const QString& name, const QWidget* within = nullptr) const;
    /// The inspector's editor for a JSON Pointer, scrolled into view.
    [[nodiscard]] QWidget& field(const QString& pointer) const;
    /// All the text that a widget shows in its labels and rows, a line each.
    [[nodiscard]] static QString words_in(const QWidget& widget);

    void click(QWidget& widget, std::optional<QPointF> at = {}, Qt::KeyboardModifiers held = {}) const;
    void right_click(QWidget& widget, QPointF at) const;
    void click_row(const QString& list, const QString& text) const;
    void drag(QWidget& from, QPointF start, QWidget& to, QPointF end) const;
    void press(QKeyCombination keys) const;
    void type(const QString& text) const;
    /// Clicks into a field of the inspector, and types over what is there.
    void fill(const QString& pointer, const QString& text) const;
    /// Opens the first drop-down list in a widget, and chooses from it.
    void pick(QWidget& holder, const QString& choice) const;
    /// Chooses from the menu that is open.
    void choose(const QString& entry) const;
    /// The entries of the menu that is open, a line each.
    [[nodiscard]] static QString menu_entries();
    void menu(const QString& title, const QString& entry) const;
    void show_tab(const QString& bar, const QString& title) const;
    /// Clicks this button of the next dialog, and keeps the dialog's text in `asked`.
    void will_answer(const QString& button);
    void will_save_as(const QString& path);

    QTemporaryDir folder;
    std::unique_ptr<MainWindow> window;
    QString asked;

private:
    void on_next_dialog(const std::function<void(QWidget&)>& act);
};

[[nodiscard]] Path path_of(const QString& pointer);

}  // namespace ploy::editor
