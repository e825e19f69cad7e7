#include "inspector/line_edit.hpp"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStringListModel>

#include "look/theme.hpp"

namespace ploy::editor {

LineEdit::LineEdit() { setMaxLength(std::numeric_limits<int>::max()); }

void LineEdit::show_text(const QString& text) {
    if (text == this->text()) return;
    setText(text);
    if (!hasFocus()) setCursorPosition(0);
}

void LineEdit::set_unit(const QString& unit) {
    unit_ = unit;
    setTextMargins(0, 0, unit.isEmpty() ? 0 : fontMetrics().horizontalAdvance(unit) + 6, 0);
}

void LineEdit::complete_from(std::function<QStringList()> words) {
    completer_ = new QCompleter(new QStringListModel(this), this);
    completer_->setWidget(this);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    connect(this, &QLineEdit::textEdited, this, [this, words = std::move(words)] { offer_completions(words()); });
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& word) {
        const int start = word_start();
        setSelection(start, cursorPosition() - start);
        insert(word);
    });
}

int LineEdit::word_start() const {
    const QString all = text();
    int start = cursorPosition();
    while (start > 0 && (all[start - 1].isLetterOrNumber() || all[start - 1] == '_' || all[start - 1] == '.')) --start;
    return start;
}

void LineEdit::offer_completions(const QStringList& words) {
    const int start = word_start();
    const QString begun = text().mid(start, cursorPosition() - start);
    if (begun.isEmpty() || words.contains(begun)) return completer_->popup()->hide();
    static_cast<QStringListModel*>(completer_->model())->setStringList(words);
    completer_->setCompletionPrefix(begun);
    completer_->complete();
    // A field that takes a new name must not turn it into an old one on Enter.
    if (!deferred) completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void LineEdit::underline(std::optional<TextSpan> span) {
    if (std::exchange(mistake_, span) != span) update();
}

QSize LineEdit::sizeHint() const { return {32 + textMargins().right(), QLineEdit::sizeHint().height()}; }

bool LineEdit::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return QLineEdit::event(event);
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool history = key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    const bool accepts = key->key() == Qt::Key_Tab || key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    const bool completing =
        completer_ != nullptr && completer_->popup()->isVisible() && completer_->popup()->currentIndex().isValid();
    if ((history && !(deferred && isModified())) || (accepts && completing)) {
        event->ignore();
        return false;
    }
    return QLineEdit::event(event);
}

void LineEdit::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(colour(ColourId::muted));
    painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, unit_);
    if (!mistake_) return;

    const QByteArray bytes = text().toUtf8();
    const int origin = cursorRect().center().x() - fontMetrics().horizontalAdvance(text().left(cursorPosition()));
    const auto x_at = [&](std::size_t offset) {
        return origin + fontMetrics().horizontalAdvance(QString::fromUtf8(bytes.left(static_cast<qsizetype>(offset))));
    };
    const int left = x_at(mistake_->offset);
    const int right = std::min(std::max(x_at(mistake_->offset + mistake_->length), left + 8), width() - 3);
    QPolygonF wave;
    for (int x = std::max(left, 2); x <= right; x += 2)
        wave << QPointF(x, height() - (wave.size() % 2 == 0 ? 3.0 : 5.5));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour(ColourId::error), 1.2));
    painter.drawPolyline(wave);
}

}  // namespace ploy::editor
