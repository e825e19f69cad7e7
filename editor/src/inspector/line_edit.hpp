#pragma once

#include <QLineEdit>
#include <functional>
#include <optional>

#include "ploy/model/diagnostic.hpp"

class QCompleter;

namespace ploy::editor {

/// A field whose text lives in the document, so Undo goes to the document. It can show a unit, complete names
/// and underline a mistake.
class LineEdit : public QLineEdit {
public:
    LineEdit();

    /// Leaves the cursor alone if the text is already this.
    void show_text(const QString& text);
    void set_unit(const QString& unit);
    void complete_from(std::function<QStringList()> words);
    void underline(std::optional<TextSpan> span);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

    /// For a field that writes only when editing ends: until then, Undo is the field's own.
    bool deferred = false;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int word_start() const;
    void offer_completions(const QStringList& words);

    QString unit_;
    QCompleter* completer_ = nullptr;
    std::optional<TextSpan> mistake_;
};

}  // namespace ploy::editor
