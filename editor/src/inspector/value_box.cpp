#include "inspector/value_box.hpp"

#include <QRegularExpression>

#include <cmath>

#include "document/strings.hpp"
#include "ploy/core/text.hpp"

namespace ploy::editor {

ValueBox::ValueBox(const std::function<void(const QString&)>& entered, const QString& blank)
    : picked_(new Picker([this] { return choices_; }, entered, blank)), typed_(new LineEdit) {
    auto* row = row_layout(this);
    row->addWidget(picked_);
    row->addWidget(typed_);
    picked_->setAccessibleName("Value");
    typed_->setAccessibleName("Value");
    typed_->setPlaceholderText(blank);
    connect(typed_, &QLineEdit::textEdited, this, entered);
}

void ValueBox::show_value(const std::optional<KnownFact>& fact, const QString& value) {
    choices_ = fact ? values_of(*fact) : QStringList();
    picked_->setHidden(choices_.isEmpty());
    typed_->setHidden(!choices_.isEmpty());
    picked_->show_choice(value);
    // "1.50" stays while it is being typed.
    if (!read_number(value) || read_number(value) != read_number(typed_->text())) typed_->show_text(value);
}

QStringList values_of(const KnownFact& fact) {
    if (fact.type == model::FactType::boolean) return {"true", "false"};
    QStringList values;
    for (const std::string& value : fact.values) values.append(qt(value));
    return values;
}

QString first_value(const KnownFact& fact) { return values_of(fact).value(0, "1"); }

std::optional<model::Literal> read_literal(const std::optional<KnownFact>& fact, const QString& text) {
    if (text == "true" || text == "false") return text == "true";
    if (const auto number = read_number(text)) return *number;
    if (fact && fact->type != model::FactType::enumeration) return std::nullopt;
    return text.toStdString();
}

QString scalar_text(const Value& value) {
    if (value.is_bool()) return value.flag() ? "true" : "false";
    return value.is_number() ? qt(text::number(value.number())) : qt(value.text());
}

std::optional<double> read_number(const QString& text) {
    const auto number = text::parse_number(text.trimmed().replace(',', '.').toStdString());
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<model::Coordinates> read_coordinates(const QString& text) {
    model::Coordinates numbers;
    for (const QString& word : text.split(QRegularExpression("[,;\\s]+"), Qt::SkipEmptyParts)) {
        const auto number = read_number(word);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace ploy::editor
