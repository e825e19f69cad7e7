#pragma once

#include <QWidget>

#include "session/session.hpp"

class QScrollArea;
class QToolButton;
class QVBoxLayout;

namespace ploy::editor {

class CheckRunner;
class FieldEditor;
class IconLabel;
class Label;
class OriginNotice;
class Preview;

/// The form for the selected item, with each problem under its field.
class Inspector : public QWidget {
public:
    Inspector(Session& session, const CheckRunner& checks);

    /// Puts the cursor in the field that holds `path`, which must lie in the selected item.
    void focus_on(const Path& path);

private:
    void rebuild();
    void refresh();
    void show_problems();
    void show_mark();
    void show_preview();
    void follow_focus(QWidget* left, QWidget* entered);
    [[nodiscard]] QWidget* section_page(ItemKind kind);
    [[nodiscard]] FieldEditor* editor_holding(const Path& path) const;

    Session& session_;
    const CheckRunner& checks_;
    std::optional<Path> shown_;
    /// The field that last had the focus.
    Path kept_in_view_;
    IconLabel* icon_;
    Label* title_;
    QToolButton* owner_;
    Label* result_;
    OriginNotice* origin_;
    QScrollArea* scroller_;
    QVBoxLayout* content_;
    Preview* preview_;
    Label* help_;
    QWidget* page_ = nullptr;
    FieldEditor* form_ = nullptr;
};

}  // namespace ploy::editor
