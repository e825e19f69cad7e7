#pragma once

#include "document/names_in_scope.hpp"
#include "inspector/line_edit.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {

/// One value of a fact, in whichever control fits the fact's type.
class ValueBox : public QWidget {
public:
    /// `blank` is the word for no value, where there may be none.
    explicit ValueBox(const std::function<void(const QString&)>& entered, const QString& blank = {});
    void show_value(const std::optional<KnownFact>& fact, const QString& value);
    [[nodiscard]] QString value() const { return typed_->isHidden() ? picked_->choice() : typed_->text(); }

private:
    QStringList choices_;
    Picker* picked_;
    LineEdit* typed_;
};

/// The values to pick from, or none for a number.
[[nodiscard]] QStringList values_of(const KnownFact& fact);
/// A value for a fact that has just been chosen.
[[nodiscard]] QString first_value(const KnownFact& fact);
/// Nothing where the fact is a number and the text is not.
[[nodiscard]] std::optional<model::Literal> read_literal(const std::optional<KnownFact>& fact, const QString& text);
/// A number, a bool or a text, as a field shows it.
[[nodiscard]] QString scalar_text(const Value& value);
/// Also takes a decimal comma.
[[nodiscard]] std::optional<double> read_number(const QString& text);
/// Numbers between commas or spaces. Nothing if there is anything else.
[[nodiscard]] std::optional<model::Coordinates> read_coordinates(const QString& text);

}  // namespace ploy::editor
