#include <QApplication>

#include "document/clause.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "inspector/value_box.hpp"

namespace ploy::editor {
namespace {

/// A condition or an effect: pickers while it is simple enough, else text.
class ClauseEditor : public FieldEditor {
public:
    ClauseEditor(Session& owner, const Field& spec, const Path& place)
        : FieldEditor(owner, spec, place),
          kind_(spec.type == FieldType::effect ? ClauseKind::effect : ClauseKind::condition),
          fact_(new Picker([this] { return vocabulary().fact_names(kind_ == ClauseKind::effect); },
                           [this](const QString& name) { choose_fact(name); })),
          operator_(new Picker([this] { return operators(vocabulary().find(fact_->choice().toStdString())); },
                               [this](const QString&) { write_pickers(Pace::once); })),
          value_(new ValueBox([this](const QString&) { write_pickers(Pace::continuous); })),
          as_text_(tool_button(Icon::code, "Edit as text", [this] { switch_mode(); })) {
        add_label();
        fact_->setAccessibleName("Fact");
        fact_->setPlaceholderText("Choose a fact…");
        operator_->setAccessibleName("Operator");
        operator_->setFixedWidth(fontMetrics().horizontalAdvance("==") + 24);
        as_text_->setCheckable(true);
        line_->setPlaceholderText(kind_ == ClauseKind::effect ? "ammo -= 1" : "ammo > 0 and not hidden");
        line_->complete_from([this] { return vocabulary().words(); });
        for (QWidget* control : std::initializer_list<QWidget*>{fact_, operator_, value_, line_}) add_control(control);
        if (!spec.label.isEmpty()) {
            // Beside a label there is no room for three pickers.
            body().addLayout(controls_ = row_layout(nullptr, 0, 3));
            for (QWidget* control : std::initializer_list<QWidget*>{fact_, operator_, value_, line_}) {
                row().removeWidget(control);
                controls_->addWidget(control);
            }
            row().addStretch();
        }
        add_control(as_text_, 0);
        connect(line_, &QLineEdit::textEdited, this, [this](const QString& text) {
            wants_text_ = true;
            write_text(text.toStdString(), Pace::continuous);
        });
    }

    void refresh() override {
        const std::string text(value().text());
        line_->show_text(qt(text));
        // Half-typed text in the value box must not turn the row into a text field.
        if (text == written_ && value_->isAncestorOf(QApplication::focusWidget())) return;

        const auto clause = read_clause(text, kind_);
        const auto fact = clause ? vocabulary().find(clause->fact) : std::nullopt;
        const bool pickable = text.empty() || (fact && fits(*clause, *fact));
        const bool pickers = pickable && !wants_text_;
        fact_->setHidden(!pickers);
        operator_->setHidden(!pickers || !fact || operators(fact).size() == 1);
        value_->setHidden(!pickers || !fact);
        line_->setHidden(pickers);
        as_text_->setChecked(!pickers);
        as_text_->setEnabled(pickable);
        fact_->show_choice(clause ? qt(clause->fact) : QString());
        fact_->setToolTip(plain_tip(qt(text)));
        if (!clause) return;
        operator_->show_choice(qt(clause->op));
        value_->show_value(fact, qt(clause->value));
        // Each gets room in proportion to its words, but short ones line up.
        const auto room_for = [this](const std::string& words) {
            return fontMetrics().horizontalAdvance(qt(words)) + 26;
        };
        controls_->setStretchFactor(fact_, std::max(room_for(clause->fact), room_for("a_rather_long_name")));
        controls_->setStretchFactor(value_, std::max(room_for(clause->value), room_for("a_value")));
    }

protected:
    void underline(std::optional<TextSpan> span) override { line_->underline(span); }

private:
    [[nodiscard]] NamesInScope vocabulary() const { return {document().model(), path()}; }

    [[nodiscard]] QStringList operators(const std::optional<KnownFact>& fact) const {
        const bool number = fact && values_of(*fact).isEmpty();
        if (kind_ == ClauseKind::effect) return number ? QStringList{"+=", "-=", "="} : QStringList{"="};
        if (number) return {">=", ">", "==", "!=", "<", "<="};
        return fact && fact->type == model::FactType::boolean ? QStringList{"=="} : QStringList{"==", "!="};
    }

    [[nodiscard]] bool fits(const Clause& clause, const KnownFact& fact) const {
        const QStringList values = values_of(fact);
        const bool is_bool = clause.value == "true" || clause.value == "false";
        return operators(fact).contains(qt(clause.op)) &&
               (values.isEmpty() ? !is_bool : values.contains(qt(clause.value)));
    }

    void write_text(const std::string& text, Pace pace) {
        written_ = text;
        write(text.empty() && !must_have_value() ? Value() : Value(text), pace);
    }

    void choose_fact(const QString& name) {
        const auto fact = vocabulary().find(name.toStdString());
        if (!fact) return;
        Clause clause{fact->name, operator_->choice().toStdString(), value_->value().toStdString()};
        if (!fits(clause, *fact) || (values_of(*fact).isEmpty() && !read_number(value_->value()))) {
            clause = {fact->name, operators(fact).front().toStdString(), first_value(*fact).toStdString()};
        }
        write_text(write_clause(clause), Pace::continuous);
    }

    void write_pickers(Pace pace) {
        write_text(write_clause({fact_->choice().toStdString(), operator_->choice().toStdString(),
                                 value_->value().toStdString()}),
                   pace);
    }

    void switch_mode() {
        wants_text_ = as_text_->isChecked();
        written_.reset();
        refresh();
        take_focus();
    }

    ClauseKind kind_;
    Picker* fact_;
    Picker* operator_;
    ValueBox* value_;
    QToolButton* as_text_;
    LineEdit* line_ = new LineEdit;
    QHBoxLayout* controls_ = &row();
    bool wants_text_ = false;
    std::optional<std::string> written_;
};

}  // namespace

FieldEditor* make_clause_editor(Session& session, const Field& field, const Path& path) {
    return new ClauseEditor(session, field, path);
}

}  // namespace ploy::editor
