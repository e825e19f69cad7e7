#include "inspector/inspector.hpp"

#include <QApplication>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <map>

#include "checks/check_look.hpp"
#include "document/strings.hpp"
#include "inspector/field_editor.hpp"
#include "inspector/origin_notice.hpp"
#include "inspector/preview.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {

Inspector::Inspector(Session& session, const CheckRunner& checks)
    : session_(session),
      checks_(checks),
      icon_(new IconLabel(Icon::file, 18)),
      title_(new Label),
      owner_(text_button(Icon::part, {}, [this] { session_.document().select({owner_of(*shown_)}); })),
      result_(new Label),
      origin_(new OriginNotice(session)),
      scroller_(new QScrollArea),
      content_(column_layout(new QWidget, 8)),
      preview_(new Preview(session)),
      help_(new Label({}, ColourId::muted)) {
    title_->setFont(scaled_font(1.1, true));
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    icon_->setAccessibleName("Item's mark");
    result_->setAccessibleName("Check's result");
    owner_->setMaximumWidth(150);
    auto* header = row_layout(nullptr, 0, 6);
    header->setContentsMargins(8, 4, 8, 2);
    header->addStrut(owner_->sizeHint().height());
    header->addWidget(icon_);
    header->addWidget(title_, 1);
    header->addWidget(result_);
    header->addWidget(owner_);

    content_->addStretch(1);
    scroller_->setWidget(content_->parentWidget());
    scroller_->setWidgetResizable(true);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setFocusPolicy(Qt::NoFocus);
    help_->setContentsMargins(8, 4, 8, 4);
    help_->hide();

    auto* column = column_layout(this, 0, 0);
    column->addLayout(header);
    column->addWidget(origin_);
    column->addWidget(scroller_, 1);
    column->addWidget(help_);
    column->addWidget(preview_);
    setMinimumWidth(300);

    EditorDocument& document = session.document();
    connect(&document, &EditorDocument::replaced, this, [this] { shown_.reset(); });
    connect(&document, &EditorDocument::selection_changed, this, &Inspector::rebuild);
    connect(&document, &EditorDocument::behaviour_changed, this, &Inspector::refresh);
    connect(&session, &Session::analysed, this, &Inspector::show_problems);
    connect(&session, &Session::analysed, this, &Inspector::show_preview);
    connect(&checks, &CheckRunner::changed, this, &Inspector::show_mark);
    connect(qApp, &QApplication::focusChanged, this, &Inspector::follow_focus);
    rebuild();
}

void Inspector::rebuild() {
    const Path item = session_.document().current();
    if (std::exchange(shown_, item) == item) return;
    discard_widget(page_);
    form_ = nullptr;
    if (is_section(item)) {
        page_ = section_page(kind_at(item));
    } else {
        page_ = form_ = make_editor(session_, {.type = FieldType::record, .fields = fields_at(item)}, item);
    }
    content_->insertWidget(0, page_);
    page_->show();
    scroller_->verticalScrollBar()->setValue(0);
    refresh();
    show_problems();
}

void Inspector::refresh() {
    const EditorDocument& document = session_.document();
    const ItemKind kind = kind_at(*shown_);
    const Path owner = owner_of(*shown_);
    show_mark();
    title_->setText(form_ != nullptr ? title_of(kind, document.at(*shown_)) : section_title(kind));
    const QString origin = document.origin(*shown_);
    origin_->show_file(origin);
    page_->setEnabled(origin.isEmpty());
    owner_->setHidden(owner == Path());
    owner_->setIcon(icon(icon_of(kind_at(owner))));
    owner_->setText(plain_caption(title_of(kind_at(owner), document.at(owner))));
    show_preview();
    if (form_ == nullptr) return;
    form_->refresh();
    order_tabs(*form_);
}

void Inspector::show_mark() {
    if (!shown_) return;
    const CheckReport* report = checks_.report_on(*shown_);
    const CheckLook look = report != nullptr ? look_of(report->state) : CheckLook{icon_of(kind_at(*shown_))};
    icon_->set_icon(look.mark);
    result_->setText(look.words);
    result_->set_colour(colour_id_of(look.mark));
    result_->setHidden(report == nullptr);
}

void Inspector::show_preview() {
    if (shown_) preview_->show_near(shown_->contains(kept_in_view_) ? kept_in_view_ : *shown_);
}

QWidget* Inspector::section_page(ItemKind kind) {
    auto* page = new QWidget;
    auto* purpose = new Label({}, ColourId::muted);
    purpose->set_message(type_of(kind).purpose);
    auto* add = new QPushButton(icon(Icon::add), "Add " + QString(type_of(kind).noun));
    connect(add, &QPushButton::clicked, this, [this, kind] { session_.add_and_name(kind, {}); });
    auto* column = column_layout(page, 0, 10);
    column->addWidget(purpose);
    column->addWidget(add, 0, Qt::AlignLeft);
    return page;
}

FieldEditor* Inspector::editor_holding(const Path& path) const {
    if (form_ == nullptr || !shown_->contains(path)) return nullptr;
    FieldEditor* innermost = form_;
    for (FieldEditor* editor : form_->findChildren<FieldEditor*>()) {
        if (editor->path().contains(path) && innermost->path().contains(editor->path())) innermost = editor;
    }
    return innermost;
}

void Inspector::show_problems() {
    if (form_ == nullptr || !session_.is_analysis_current()) return;
    std::map<FieldEditor*, const Diagnostic*> worst;
    for (const Diagnostic& problem : session_.analysis().diagnostics) {
        if (!shown_->contains(problem.path)) continue;
        const Path item = item_holding(problem.path);
        // A part's states have no form of their own in sight, but its other items have.
        if (item != *shown_ && (kind_at(item) != ItemKind::state || owner_of(item) != *shown_)) continue;
        const Diagnostic*& shown = worst[editor_holding(problem.path)];
        if (shown == nullptr || problem.severity < shown->severity) shown = &problem;
    }
    form_->show_problem(worst[form_]);
    for (FieldEditor* editor : form_->findChildren<FieldEditor*>()) editor->show_problem(worst[editor]);
}

void Inspector::focus_on(const Path& path) {
    FieldEditor* editor = editor_holding(path);
    if (!page_->isEnabled() || form_ == nullptr) {
        // All that can be done here is to press a button.
        QWidget* holder = form_ != nullptr ? origin_ : page_;
        return holder->findChild<QPushButton*>()->setFocus(Qt::TabFocusReason);
    }
    if (editor == nullptr) return;
    editor->take_focus();
    if (editor == form_) return;
    // The form has no geometry until its layout has run.
    QMetaObject::invokeMethod(editor, [this, editor] { scroller_->ensureWidgetVisible(editor); }, Qt::QueuedConnection);
}

void Inspector::follow_focus(QWidget* left, QWidget* entered) {
    if (FieldEditor* editor = editor_around(left); editor != nullptr && editor != editor_around(entered)) {
        editor->end_gesture();
    }
    const FieldEditor* editor = isAncestorOf(entered) ? editor_around(entered) : nullptr;
    if (editor != nullptr) {
        kept_in_view_ = editor->path();
        preview_->show_near(kept_in_view_);
    }
    QString help = editor != nullptr ? editor->field().help : QString();
    if (editor != nullptr && editor->definition()) help += " Shift+F12 lists its uses.";
    help_->set_message(help);
    help_->setHidden(help.isEmpty());
}

}  // namespace ploy::editor
