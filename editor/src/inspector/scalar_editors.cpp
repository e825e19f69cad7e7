
#include <QCheckBox>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QSlider>
#include <array>
#include <cmath>

#include "document/items.hpp"
#include "document/operations.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "inspector/value_box.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

constexpr int slider_notches = 100;

class NameEditor : public FieldEditor {
public:
    NameEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        add_label();
        add_control(line_);
        line_->deferred = true;
        connect(line_, &QLineEdit::editingFinished, this, &NameEditor::commit);
    }

    void refresh() override {
        if (line_->isModified() && line_->hasFocus()) return;
        line_->show_text(qt(value().text()));
        complain({});
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Escape) return FieldEditor::keyPressEvent(event);
        line_->setModified(false);
        refresh();
    }

private:
    void commit() {
        if (!line_->isModified()) return;
        line_->setModified(false);
        const std::string name = line_->text().trimmed().toStdString();
        // A scene's object need not have a name, and giving or dropping one is no renaming.
        if (field().role == Role::object && (value().is_null() || name.empty()))
            return write(name.empty() ? Value() : Value(name));
        const Path definition = last_index(path()) ? path() : path().parent();
        const auto done = rename_item(document(), definition, name, session().registry());
        if (done) return refresh();
        complain(qt(done.error().message()).trimmed());
        line_->setModified(true);
    }

    LineEdit* line_ = new LineEdit;
};

/// One line, written as it is typed: a text, an expression, a number, or either of the last two.
class LineEditor : public FieldEditor {
public:
    LineEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        add_label();
        if (spec.min && spec.max && *spec.max > *spec.min && spec.slides) add_slider();
        add_control(line_, 3);
        line_->set_unit(spec.unit);
        line_->setPlaceholderText(scalar_text(spec.fallback));
        connect(line_, &QLineEdit::textEdited, this, [this](const QString& text) {
            const auto typed = read(text);
            typed ? write(*typed, Pace::continuous) : complain(qt(typed.error().message()).trimmed());
        });
        connect(line_, &QLineEdit::editingFinished, this, &LineEditor::show_value);
        if (spec.type == FieldType::quantity || spec.type == FieldType::expression) {
            line_->complete_from([this] { return NamesInScope(document().model(), path()).words(); });
        }
    }

    void refresh() override {
        if (const auto shown = read(line_->text()); !shown || *shown != value()) show_value();
        if (slider_ == nullptr || slider_->isSliderDown()) return;
        const QSignalBlocker quiet(slider_);
        const double number = value().number(field().fallback.number(*field().min));
        const double share = std::clamp((number - *field().min) / (*field().max - *field().min), 0.0, 1.0);
        slider_->setValue(qRound(std::pow(share, 1 / curve_) * slider_notches));
        slider_->setEnabled(!value().is_text());
    }

    void take_focus() override { line_->setFocus(Qt::TabFocusReason); }

protected:
    void underline(std::optional<TextSpan> span) override { line_->underline(span); }

private:
    void show_value() {
        line_->show_text(scalar_text(value()));
        complain({});
    }

    [[nodiscard]] Result<Value> read(const QString& text) const {
        const FieldType type = field().type;
        if (type == FieldType::text) return text.isEmpty() && !must_have_value() ? Value() : Value(text.toStdString());
        if (text.trimmed().isEmpty()) return Value();
        const auto number = read_number(text);
        if (type == FieldType::expression || (type == FieldType::quantity && !number)) return Value(text.toStdString());
        if (!number) return Error("type a number");
        if (type == FieldType::integer && *number != std::floor(*number)) return Error("type a whole number");
        const double most = type == FieldType::integer ? std::numeric_limits<int>::max() : HUGE_VAL;
        const auto beyond = [](const char* words, double limit) {
            return Error(words + scalar_text(limit).toStdString());
        };
        if (*number < field().min.value_or(-most)) return beyond("the least is ", field().min.value_or(-most));
        if (*number > field().max.value_or(most)) return beyond("the most is ", field().max.value_or(most));
        return json::plain_number(*number);
    }

    /// A wide range is stretched at its low end, so that the default lies near the middle.
    void add_slider() {
        const double share = (field().fallback.number(*field().max) - *field().min) / (*field().max - *field().min);
        curve_ = share > 0 && share < 0.2 ? std::min(-std::log2(share), 6.0) : 1;
        slider_ = new QSlider(Qt::Horizontal);
        slider_->setRange(0, slider_notches);
        slider_->setFocusPolicy(Qt::ClickFocus);
        slider_->setMinimumWidth(30);
        slider_->installEventFilter(this);
        add_control(slider_, 3);
        connect(slider_, &QSlider::sliderPressed, this, &FieldEditor::end_gesture);
        connect(slider_, &QSlider::valueChanged, this, [this](int notches) {
            const double exact =
                *field().min + (*field().max - *field().min) * std::pow(notches / double{slider_notches}, curve_);
            // Through text, so that 0.3 is not saved as 0.30000000000000004.
            const double tidy = field().type == FieldType::integer
                                    ? std::round(exact)
                                    : QString::number(exact, 'g', std::abs(exact) < 100 ? 2 : 3).toDouble();
            write(json::plain_number(std::clamp(tidy, *field().min, *field().max)), Pace::continuous);
        });
    }

    /// Scrolling the inspector must not move a slider that passes under the pointer.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Wheel) event->ignore();
        return event->type() == QEvent::Wheel;
    }

    LineEdit* line_ = new LineEdit;
    QSlider* slider_ = nullptr;
    double curve_ = 1;
};

/// A description, or a game's own JSON.
class ParagraphEditor : public FieldEditor {
public:
    ParagraphEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        add_label();
        add_control(box_);
        box_->setTabChangesFocus(true);
        box_->setUndoRedoEnabled(false);
        box_->setMinimumWidth(40);
        box_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        box_->installEventFilter(this);
        if (spec.type == FieldType::data) box_->setPlaceholderText("JSON");
        connect(box_, &QPlainTextEdit::textChanged, this, [this] {
            fit_height();
            const auto typed = read();
            typed ? write(*typed, Pace::continuous) : complain(qt(typed.error().diagnostics.front().message));
        });
        fit_height();
    }

    void refresh() override {
        if (const auto shown = read(); shown && *shown == value()) return;
        const QSignalBlocker quiet(box_);
        const bool as_json = field().type == FieldType::data && !value().is_null();
        box_->setPlainText(as_json ? qt(json::write_value(value())).trimmed() : qt(value().text()));
        complain({});
        fit_height();
    }

private:
    [[nodiscard]] Result<Value> read() const {
        const QString text = box_->toPlainText();
        if (field().type == FieldType::paragraph) return text.isEmpty() ? Value() : Value(text.toStdString());
        if (text.trimmed().isEmpty()) return Value();
        // Wrapped as deeply as any item lies, so that what passes here is within the file's limit on nesting.
        const std::size_t depth = path().segments().size();
        const auto wrapped = json::read_value(std::string(depth, '[') + text.toStdString() + std::string(depth, ']'));
        auto parsed = json::read_value(text.toStdString());
        return parsed && !wrapped ? wrapped : parsed;
    }

    void fit_height() {
        const QRect needed = fontMetrics().boundingRect(0, 0, std::max(box_->width() - 12, 60), 0, Qt::TextWordWrap,
                                                        box_->toPlainText() + ' ');
        box_->setFixedHeight(std::min(needed.height(), 14 * fontMetrics().lineSpacing()) + 12);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) fit_height();
        if (event->type() != QEvent::ShortcutOverride) return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }

    QPlainTextEdit* box_ = new QPlainTextEdit;
};

class FlagEditor : public FieldEditor {
public:
    FlagEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        add_label();
        add_control(box_, 0);
        row().addStretch();
        box_->setMinimumHeight(fontMetrics().height() + 8);
        connect(box_, &QCheckBox::clicked, this,
                [this](bool on) { write(fallback() == on && !must_have_value() ? Value() : Value(on)); });
    }

    void refresh() override { box_->setChecked(value().flag(fallback().flag())); }

private:
    [[nodiscard]] Value fallback() const {
        return field().fallback_for ? field().fallback_for(document().at(path().parent())) : field().fallback;
    }

    QCheckBox* box_ = new QCheckBox;
};

class ChoiceEditor : public FieldEditor {
public:
    ChoiceEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        const QString blank = '(' + qt(spec.fallback.text("default")) + ')';
        picker_ = new Picker([this] { return field().choices(document().model(), path()); },
                             [this](const QString& name) { write(name.isEmpty() ? Value() : name.toStdString()); },
                             must_have_value() ? QString() : blank);
        add_label();
        add_control(picker_);
    }

    void refresh() override { picker_->show_choice(scalar_text(value())); }

private:
    Picker* picker_;
};

class LiteralEditor : public FieldEditor {
public:
    LiteralEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        const auto entered = [this](const QString& text) {
            if (text.trimmed().isEmpty()) return write({}, Pace::continuous);
            const auto literal = read_literal(fact(), text);
            literal ? write(from_literal(*literal), Pace::continuous) : complain("type a number");
        };
        box_ = new ValueBox(entered, spec.required ? "" : "(default)");
        add_label();
        add_control(box_);
    }

    void refresh() override {
        box_->show_value(fact(), scalar_text(value()));
        complain({});
    }

private:
    [[nodiscard]] std::optional<KnownFact> fact() const {
        return NamesInScope(document().model(), path()).find(field().fact.empty() ? holding_fact() : field().fact);
    }

    ValueBox* box_;
};

class PointEditor : public FieldEditor {
public:
    PointEditor(Session& owner, const Field& spec, const Path& place) : FieldEditor(owner, spec, place) {
        add_label();
        const bool of_curve = kind_at(item_holding(place)) == ItemKind::curve;
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            const QString letter = of_curve ? std::array{"in", "out", ""}[axis] : QString(QChar("xyz"[axis]));
            axes_[axis] = new LineEdit;
            axes_[axis]->set_unit(letter);
            axes_[axis]->setAccessibleName(spec.label + ' ' + letter);

            add_control(axes_[axis]);
            connect(axes_[axis], &QLineEdit::textEdited, this, [this] {
                const auto typed = read();
                typed ? write(*typed, Pace::continuous) : complain("type a number");
            });
        }
        // A wall has no height.
        const bool is_flat = spec.key == "size" && kind_at(item_holding(place)) == ItemKind::object;
        if ((is_flat || of_curve) && value().items().size() < axes_.size()) axes_.back()->hide();
    }

    void refresh() override {
        if (read() == value()) return;
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            axes_[axis]->show_text(scalar_text(document().at(path() / axis)));
        }
        complain({});
    }

private:
    [[nodiscard]] std::optional<Value> read() const {
        Value::List numbers;
        bool any = must_have_value();
        for (const LineEdit* axis : axes_) {
            const bool blank = axis->text().trimmed().isEmpty();
            const auto number = blank ? 0 : read_number(axis->text());
            if (!number) return std::nullopt;
            if (!blank || numbers.size() < 2) numbers.push_back(json::plain_number(*number));
            any = any || !blank;
        }
        return any ? Value(numbers) : Value();
    }

    std::array<LineEdit*, 3> axes_{};
};

}  // namespace

FieldEditor* make_scalar_editor(Session& session, const Field& field, const Path& path) {
    switch (field.type) {
        case FieldType::name: return new NameEditor(session, field, path);
        case FieldType::paragraph:
        case FieldType::data: return new ParagraphEditor(session, field, path);
        case FieldType::flag: return new FlagEditor(session, field, path);
        case FieldType::choice: return new ChoiceEditor(session, field, path);
        case FieldType::literal: return new LiteralEditor(session, field, path);
        case FieldType::point: return new PointEditor(session, field, path);
        default: return new LineEditor(session, field, path);
    }
}

}  // namespace ploy::editor
