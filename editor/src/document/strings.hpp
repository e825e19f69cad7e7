#pragma once

#include <QString>
#include <QStringList>
#include <cmath>
#include <string>
#include <string_view>

namespace ploy::editor {

[[nodiscard]] inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// A tooltip that shows exactly this text. Qt would read markup in a bare string.
[[nodiscard]] inline QString plain_tip(const QString& text) {
    if (text.isEmpty()) return {};
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// Text for a menu or a button, where `&` would mark a shortcut.
[[nodiscard]] inline QString plain_caption(QString text) { return text.replace('&', "&&"); }

[[nodiscard]] inline QString capitalised(QString text) {
    if (!text.isEmpty()) text[0] = text[0].toUpper();
    return text;
}

/// A library message as markup, in which only its `quoted` names stand out.
[[nodiscard]] inline QString marked_up(const QString& message) {
    QString markup;
    bool quoted = false;
    for (const QString& piece : message.toHtmlEscaped().split('`')) {
        markup += quoted ? "<b>" + piece + "</b>" : piece;
        quoted = !quoted;
    }
    return markup.replace('\n', "<br>");
}

/// A cost or a stat at a glance: 6.44, 0.00125, 12000.
[[nodiscard]] inline QString brief_number(double number) {
    return std::abs(number) < 1 ? QString::number(number, 'g', 3)
                                : QString::number(std::round(number * 100) / 100, 'g', 12);
}

/// "1 step", "2 steps".
[[nodiscard]] inline QString counted(std::size_t count, const QString& noun) {
    return QString::number(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace ploy::editor
