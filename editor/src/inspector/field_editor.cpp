#include "inspector/field_editor.hpp"

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "look/wording.hpp"
#include "ploy/model/references.hpp"

namespace ploy::editor {
namespace {

FieldEditor* construct_editor(Session& session, const Field& field, const Path& path) {
    if (field.make) return field.make(session, field, path);
    if (field.list) return make_list_editor(session, field, path);
    switch (field.type) {
        case FieldType::condition:
        case FieldType::effect: return make_clause_editor(session, field, path);
        case FieldType::children: return make_list_editor(session, field, path);
        case FieldType::record:
        case FieldType::component: return make_record_editor(session, field, path);
        case FieldType::stats:
        case FieldType::assignments:
        case FieldType::map: return make_map_editor(session, field, path);
        case FieldType::state_table: return make_state_table(session, field, path);
        default: return make_scalar_editor(session, field, path);
    }
}

}  // namespace

FieldEditor::FieldEditor(Session& session, Field field, Path path)
    : session_(session),
      field_(std::move(field)),
      path_(std::move(path)),
      column_(column_layout(this, 0, 3)),
      row_(row_layout(nullptr, 0, 3)) {
    setObjectName(qt(path_.pointer()));
    column_->addLayout(row_);
}

void FieldEditor::show_problem(const Diagnostic* problem) {
    if (problem == nullptr ? !problem_ : problem_ == *problem) return;
    problem_ = problem != nullptr ? std::optional(*problem) : std::nullopt;
    underline(problem_ ? problem_->span : std::nullopt);
    update_message();
}

void FieldEditor::take_focus() {
    QWidget* fallback = nullptr;
    for (QWidget* control : findChildren<QWidget*>()) {
        if (!control->isVisibleTo(this) || (control->focusPolicy() & Qt::TabFocus) == 0) continue;
        if (qobject_cast<QToolButton*>(control) == nullptr) return control->setFocus(Qt::TabFocusReason);
        if (fallback == nullptr) fallback = control;
    }
    if (fallback != nullptr) fallback->setFocus(Qt::TabFocusReason);
}

std::optional<Path> FieldEditor::definition() const {
    const std::string holder = last_key(path_.parent());
    const bool in_item = path_.parent().parent() == item_holding(path_);
    return in_item && (holder == "values" || holder == "stats") ? std::optional(path_) : std::nullopt;
}

void FieldEditor::warn_of_uses(const Path& doomed) const {
    QStringList users;
    for (const model::Use& use : model::find_uses(document().model(), doomed, &session_.registry()))
        users.append(describe_place(document().root(), use.path));
    users.removeDuplicates();
    if (!users.isEmpty()) Q_EMIT session_.status_message("That was still used in " + users.join(", "));
}

std::string FieldEditor::holding_fact() const {
    const Path fact = enclosing(path_, ItemKind::fact);
    if (fact == Path()) return {};
    const Value& written = document().at(fact);
    std::string name = (owner_of(fact) == Path() ? "" : "self.") + std::string(written["name"].text());
    // Any member stands for its family.
    const auto* list = find_named(document().model().lists, written["each"].text());
    return list != nullptr && !list->values.empty() ? name + '[' + list->values.front() + ']' : name;
}

bool FieldEditor::must_have_value() const { return field_.required || document().at(path_.parent()).is_list(); }

void FieldEditor::write(Value value, Pace pace) {
    complain({});
    if (value.is_null() && must_have_value()) return complain("this needs a value");
    if (pace == Pace::once || !gesture_.valid()) gesture_ = document().begin_gesture();
    const auto change = [&](Edit& edit) {
        edit.set(path_, std::move(value));
        if (field_.follow_up) field_.follow_up(edit, path_.parent());
    };
    document().edit("Edit " + qt(field_.key).replace('_', ' '), change, gesture_);
}

void FieldEditor::complain(const QString& message) {
    if (std::exchange(complaint_, message) != message) update_message();
}

void FieldEditor::update_message() {
    if (message_row_ == nullptr) {
        message_row_ = new QWidget;
        auto* line = row_layout(message_row_, 2, 5);
        line->addWidget(message_icon_ = new IconLabel(Icon::error, 14), 0, Qt::AlignTop);
        line->addWidget(message_ = new Label, 1);
        column_->insertWidget(1, message_row_);
    }
    const bool mild = complaint_.isEmpty() && problem_ && problem_->severity == Severity::warning;
    const QString text = complaint_.isEmpty() && problem_ ? qt(problem_->message) : complaint_;
    message_icon_->set_icon(mild ? Icon::warning : Icon::error);
    message_->set_colour(mild ? ColourId::warning : ColourId::error);
    message_->set_message(text);
    message_row_->setHidden(text.isEmpty());
}

void FieldEditor::add_label() {
    if (field_.label.isEmpty()) return;
    auto* label = new Label(field_.label, ColourId::muted);
    label->setFixedWidth(fontMetrics().horizontalAdvance("Interruptible") + 14);
    label->setWordWrap(true);
    label->setToolTip(plain_tip(plain_message(field_.help)));
    label->setMinimumHeight(fontMetrics().height() + 10);
    row_->addWidget(label, 0, Qt::AlignTop);
}

void FieldEditor::add_heading() {
    if (field_.label.isEmpty()) return;
    auto* heading = new Label(field_.label);
    heading->setFont(scaled_font(1, true));
    heading->setToolTip(plain_tip(plain_message(field_.help)));
    heading->setMinimumWidth(fontMetrics().horizontalAdvance("Interruptible") + 14);
    row_->addWidget(heading);
    column_->setContentsMargins(0, 4, 0, 2);
}

void FieldEditor::add_control(QWidget* control, int stretch) {
    if (control->accessibleName().isEmpty()) control->setAccessibleName(field_.label);
    control->setAccessibleDescription(field_.help);
    row_->addWidget(control, stretch);
}

QVBoxLayout& FieldEditor::body() {
    if (body_ == nullptr) column_->addLayout(body_ = column_layout(nullptr, 0, 3));
    return *body_;
}

FieldEditor* editor_around(QWidget* widget) {
    while (widget != nullptr && qobject_cast<FieldEditor*>(widget) == nullptr) widget = widget->parentWidget();
    return static_cast<FieldEditor*>(widget);
}

FieldEditor* make_editor(Session& session, const Field& field, const Path& path) {
    FieldEditor* editor = construct_editor(session, field, path);
    editor->refresh();
    return editor;
}

}  // namespace ploy::editor
