#include "look/widgets.hpp"

#include <QAbstractTextDocumentLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QTextDocument>

#include "document/strings.hpp"

namespace ploy::editor {
namespace {

void collect_stops(const QLayout& layout, std::vector<QWidget*>& stops) {
    for (int i = 0; i < layout.count(); ++i) {
        QLayoutItem* entry = layout.itemAt(i);
        QWidget* widget = entry->widget();
        if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) {
            stops.push_back(widget);
        } else if (const QLayout* inner = widget != nullptr ? widget->layout() : entry->layout()) {
            collect_stops(*inner, stops);
        }
    }
}

class MessageDelegate : public QStyledItemDelegate {
public:
    explicit MessageDelegate(QTreeWidget* list) : QStyledItemDelegate(list), list_(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        list_->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, list_);
        const QPoint corner = option.rect.topLeft() + QPoint(indent(index), 0);
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, {corner + QPoint(-16, 4), QSize(16, 16)});
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, colour(ColourId::text));
        painter->save();
        painter->translate(corner);
        typeset(index)->documentLayout()->draw(painter, context);
        painter->restore();
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {40, qRound(typeset(index)->size().height())};
    }

private:
    static int indent(const QModelIndex& index) {
        return index.column() == 0 ? 20 + 16 * index.data(RowList::depth_role).toInt() : 0;
    }

    [[nodiscard]] std::unique_ptr<QTextDocument> typeset(const QModelIndex& index) const {
        auto text = std::make_unique<QTextDocument>();
        text->setDefaultFont(list_->font());
        text->setHtml(marked_up(index.data().toString()));
        text->setTextWidth(std::max(list_->columnWidth(index.column()) - indent(index), 80));
        return text;
    }

    QTreeWidget* list_;
};

template <class Layout>
Layout* spaced(QWidget* owner, int margin, int spacing) {
    auto* layout = new Layout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

}  // namespace

Label::Label(const QString& text, ColourId colour_id) : colour_id_(colour_id) {
    setTextFormat(Qt::PlainText);
    setText(text);
}

void Label::set_message(const QString& message) {
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setMinimumWidth(1);
    setText(marked_up(capitalised(message)));
}

void Label::set_colour(ColourId colour_id) {
    colour_id_ = colour_id;
    update();
}

void Label::paintEvent(QPaintEvent* event) {
    if (QPalette colours = palette(); colours.color(QPalette::WindowText) != colour(colour_id_)) {
        colours.setColor(QPalette::WindowText, colour(colour_id_));
        colours.setColor(QPalette::Text, colour(colour_id_));
        setPalette(colours);
    }
    QLabel::paintEvent(event);
}

IconLabel::IconLabel(Icon shape, int side) : shape_(shape) { setFixedSize(side, side); }

void IconLabel::set_icon(Icon shape) {
    shape_ = shape;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_icon(painter, shape_, rect(), colour(colour_id_of(shape_)));
}

Picker::Picker(Choices choices, std::function<void(const QString&)> picked, QString blank)
    : choices_(std::move(choices)), blank_(std::move(blank)) {
    setFocusPolicy(Qt::StrongFocus);

    setMinimumContentsLength(2);
    setMaxVisibleItems(20);
    setPlaceholderText("Choose…");
    fill({});
    connect(this, &QComboBox::activated, this, [this, picked = std::move(picked)](int index) {
        const QString chosen = index == 0 && !blank_.isEmpty() ? QString() : itemText(index);
        if (std::exchange(choice_, chosen) != chosen) picked(chosen);
    });
}

void Picker::show_choice(const QString& choice) {
    complete_ = false;
    if (choice == choice_) return;
    choice_ = choice;
    fill({});
}

void Picker::fill(const QStringList& choices) {
    QStringList all = choices;
    if (!choice_.isEmpty() && !all.contains(choice_)) all.prepend(choice_);
    const qsizetype position = choice_.isEmpty() ? -1 : all.indexOf(choice_);
    if (!blank_.isEmpty()) all.prepend(blank_);
    clear();
    addItems(all);
    setCurrentIndex(static_cast<int>(position) + (blank_.isEmpty() ? 0 : 1));
}

QSize Picker::sizeHint() const {
    return {minimumContentsLength() * fontMetrics().horizontalAdvance('0') + 24, fontMetrics().height() + 10};
}

void Picker::showPopup() {
    fill(choices_());
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 28, 420));
    QComboBox::showPopup();
}

void Picker::keyPressEvent(QKeyEvent* event) {
    if (!std::exchange(complete_, true)) fill(choices_());
    QComboBox::keyPressEvent(event);
}

void Picker::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    const QRect room = rect().adjusted(6, 0, -16, 0);
    const QString shown = currentIndex() < 0 ? placeholderText() : currentText();
    painter.setPen(colour(choice_.isEmpty() || !isEnabled() ? ColourId::muted : ColourId::text));
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(shown, Qt::ElideMiddle, room.width()));
}

RowList::RowList(const QStringList& headings) {
    setFrameShape(NoFrame);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setHeaderHidden(headings.isEmpty());
    setHeaderLabels(headings);
    connect(this, &QTreeWidget::itemClicked, this, &RowList::open_row);
}

void RowList::set_hint(const QString& hint) {
    hint_ = hint;
    viewport()->update();
}

void RowList::refill(const std::function<void()>& add_rows) {
    const int scrolled = verticalScrollBar()->value();
    const int row = indexOfTopLevelItem(currentItem());
    clear();
    openers_.clear();
    add_rows();
    if (row >= 0 && hasFocus()) setCurrentItem(topLevelItem(row));
    verticalScrollBar()->setValue(scrolled);
}

QTreeWidgetItem* RowList::add_row(Icon shape, const QStringList& cells, std::function<void()> open) {
    auto* row = new QTreeWidgetItem;
    row->setIcon(0, icon(shape));
    for (int i = 0; i < cells.size(); ++i) {
        row->setText(i, cells[i].simplified());
        if (itemDelegateForColumn(i) == nullptr) row->setToolTip(i, plain_tip(cells[i]));
    }
    addTopLevelItem(row);
    openers_.push_back(std::move(open));
    return row;
}

void RowList::stretch_column(int column) {
    header()->setStretchLastSection(false);
    header()->setResizeContentsPrecision(50);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(column, QHeaderView::Stretch);
}

void RowList::wrap_lines() {
    setUniformRowHeights(false);
    setVerticalScrollMode(ScrollPerPixel);
    setItemDelegateForColumn(columnCount() - 1, new MessageDelegate(this));
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
}

void RowList::open_row(const QTreeWidgetItem* row) {
    const auto index = static_cast<std::size_t>(indexFromItem(row).row());
    if (index >= openers_.size()) return;
    // A copy, because opening a row can refill the list.
    if (const auto open = openers_[index]) open();
}

void RowList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0) return;
    QPainter painter(viewport());
    paint_hint(painter, viewport()->rect(), hint_);
}

void RowList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return open_row(currentItem());
    QTreeWidget::keyPressEvent(event);
}

QToolButton* tool_button(Icon shape, const QString& name, const std::function<void()>& clicked) {
    auto* button = new QToolButton;
    button->setIcon(icon(shape));
    button->setIconSize({16, 16});
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setToolTip(plain_tip(name));
    button->setAccessibleName(name);
    if (clicked) QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QToolButton* text_button(Icon shape, const QString& text, const std::function<void()>& clicked) {
    auto* button = tool_button(shape, text, clicked);
    button->setToolTip({});
    button->setText(plain_caption(text));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QToolButton* menu_button(Icon shape, const QString& text, QMenu* menu) {
    auto* button = text_button(shape, text);
    QObject::connect(button, &QToolButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return button;
}

QVBoxLayout* column_layout(QWidget* owner, int margin, int spacing) {
    return spaced<QVBoxLayout>(owner, margin, spacing);
}

QHBoxLayout* row_layout(QWidget* owner, int margin, int spacing) { return spaced<QHBoxLayout>(owner, margin, spacing); }

void discard_widget(QWidget* widget) {
    if (widget == nullptr) return;
    for (QWidget* inner : widget->findChildren<QWidget*>()) inner->blockSignals(true);
    widget->blockSignals(true);
    // Left alone, the focus would jump to whatever comes next in the window.
    if (QWidget* focused = widget->focusWidget(); focused != nullptr && focused->hasFocus()) focused->clearFocus();
    widget->hide();
    widget->setParent(nullptr);
    widget->deleteLater();
}

void paint_hint(QPainter& painter, const QRect& area, const QString& hint) {
    const int margin = std::max(12, (area.width() - 420) / 2);
    painter.setPen(colour(ColourId::muted));
    painter.setFont(scaled_font(1));
    painter.drawText(area.adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

void order_tabs(QWidget& panel) {
    std::vector<QWidget*> stops;
    collect_stops(*panel.layout(), stops);
    for (std::size_t i = 1; i < stops.size(); ++i) QWidget::setTabOrder(stops[i - 1], stops[i]);
}

}  // namespace ploy::editor
