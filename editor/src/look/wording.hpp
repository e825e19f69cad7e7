#pragma once

#include <QRegularExpression>
#include <QString>

namespace ploy::editor {

/// A library message for a place that shows only plain text: its `quoted` names get quotation marks.
[[nodiscard]] inline QString plain_message(QString message) {
    return message.replace(QRegularExpression("`([^`]*)`"), "“\\1”");
}

}  // namespace ploy::editor
