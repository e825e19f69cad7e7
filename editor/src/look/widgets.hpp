#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>
#include <functional>

#include "look/icons.hpp"

/// Small widgets that every view shares.
namespace ploy::editor {

/// Never reads its text as markup, and follows the theme.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, ColourId colour_id = ColourId::text);
    /// Shows a library message over as many lines as it needs, with its quoted names in bold.
    void set_message(const QString& message);
    void set_colour(ColourId colour_id);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ColourId colour_id_;
};

class IconLabel : public QWidget {
public:
    explicit IconLabel(Icon shape, int side = 16);
    void set_icon(Icon shape);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Icon shape_;
};

/// A drop-down list that asks for its choices only when the user turns to it, since there can be thousands.
class Picker : public QComboBox {
public:
    using Choices = std::function<QStringList()>;

    /// `blank`, if given, is a first choice that stands for none, and is picked as an empty string.
    Picker(Choices choices, std::function<void(const QString&)> picked, QString blank = {});
    void show_choice(const QString& choice);
    [[nodiscard]] const QString& choice() const { return choice_; }
    void showPopup() override;
    /// Room for `minimumContentsLength` letters, whatever the choices are.
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {38, sizeHint().height()}; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fill(const QStringList& choices);

    Choices choices_;
    QString blank_;
    QString choice_;
    bool complete_ = false;
};

/// Rows that each lead somewhere, and a hint while there are none.
class RowList : public QTreeWidget {
public:
    /// For a wrapped row, how many levels to indent it by.
    static constexpr int depth_role = Qt::UserRole;

    explicit RowList(const QStringList& headings = {});
    void set_hint(const QString& hint);
    /// Replaces the rows with those that `add_rows` adds, keeping the scroll position and the current row.
    void refill(const std::function<void()>& add_rows);
    /// `open` runs on a click, or on Enter.
    QTreeWidgetItem* add_row(Icon shape, const QStringList& cells, std::function<void()> open = {});
    /// Sizes the other columns to what they hold, and gives this one the rest.
    void stretch_column(int column);
    /// Shows the last column as library messages, each over as many lines as it needs.
    void wrap_lines();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void open_row(const QTreeWidgetItem* row);

    QString hint_;
    std::vector<std::function<void()>> openers_;
};

/// `name` is what a tooltip and a screen reader call it.
[[nodiscard]] QToolButton* tool_button(Icon shape, const QString& name, const std::function<void()>& clicked = {});
[[nodiscard]] QToolButton* text_button(Icon shape, const QString& text, const std::function<void()>& clicked = {});
[[nodiscard]] QToolButton* menu_button(Icon shape, const QString& text, QMenu* menu);
[[nodiscard]] QVBoxLayout* column_layout(QWidget* owner = nullptr, int margin = 0, int spacing = 4);
[[nodiscard]] QHBoxLayout* row_layout(QWidget* owner = nullptr, int margin = 0, int spacing = 4);
/// Hides a widget at once and deletes it later, since it may be the one whose signal is being handled.
void discard_widget(QWidget* widget);
void paint_hint(QPainter& painter, const QRect& area, const QString& hint);
/// Makes Tab follow the layout, also for widgets that were added later than their neighbours.
void order_tabs(QWidget& panel);

}  // namespace ploy::editor
