#pragma once

#include <QWidget>

#include "inspector/field.hpp"
#include "look/widgets.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// Shows and edits the value at one path. It keeps no value of its own: it writes to the document, and the
/// inspector refreshes it from there. Its object name is its path.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    FieldEditor(Session& session, Field field, Path path);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const Field& field() const { return field_; }
    virtual void refresh() = 0;
    /// Null takes the message away.
    void show_problem(const Diagnostic* problem);
    virtual void take_focus();
    /// The enum's value, the stat or the state that the cursor is on here, if any.
    [[nodiscard]] virtual std::optional<Path> definition() const;
    /// Ends the run of typing or dragging that Undo treats as one step.
    void end_gesture() { gesture_ = {}; }
    /// The first line, to which a list adds its own button.
    [[nodiscard]] QHBoxLayout& row() const { return *row_; }

protected:
    enum class Pace { once, continuous };

    virtual void underline(std::optional<TextSpan> /*span*/) {}
    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] EditorDocument& document() const { return session_.document(); }
    [[nodiscard]] const Value& value() const { return document().at(path_); }
    /// The fact that this field is part of, as an expression here would name it.
    [[nodiscard]] std::string holding_fact() const;
    /// A row of a list, like a required field, cannot be left out.
    [[nodiscard]] bool must_have_value() const;
    /// Null leaves the key out.
    void write(Value value, Pace pace = Pace::once);
    /// Says why what was typed has not been written. Empty text takes that back.
    void complain(const QString& message);
    /// Tells the user where an enum's value or a stat that is about to go is still named.
    void warn_of_uses(const Path& doomed) const;
    /// Adds the field's label beside a control, or as a heading over several.
    void add_label();
    void add_heading();
    void add_control(QWidget* control, int stretch = 1);
    /// What lies under the first line.
    [[nodiscard]] QVBoxLayout& body();

private:
    void update_message();

    Session& session_;
    Field field_;
    Path path_;
    Gesture gesture_;
    QVBoxLayout* column_;
    QHBoxLayout* row_;
    QVBoxLayout* body_ = nullptr;
    std::optional<Diagnostic> problem_;
    QString complaint_;
    QWidget* message_row_ = nullptr;
    IconLabel* message_icon_ = nullptr;
    Label* message_ = nullptr;
};

/// The innermost editor that holds a widget, or null.
[[nodiscard]] FieldEditor* editor_around(QWidget* widget);
/// The right editor for a field, showing its value.
[[nodiscard]] FieldEditor* make_editor(Session& session, const Field& field, const Path& path);

// Each source file's share of `make_editor`.
[[nodiscard]] FieldEditor* make_scalar_editor(Session& session, const Field& field, const Path& path);
[[nodiscard]] FieldEditor* make_clause_editor(Session& session, const Field& field, const Path& path);
[[nodiscard]] FieldEditor* make_list_editor(Session& session, const Field& field, const Path& path);
[[nodiscard]] FieldEditor* make_record_editor(Session& session, const Field& field, const Path& path);
[[nodiscard]] FieldEditor* make_map_editor(Session& session, const Field& field, const Path& path);
[[nodiscard]] FieldEditor* make_state_table(Session& session, const Field& field, const Path& path);

}  // namespace ploy::editor
