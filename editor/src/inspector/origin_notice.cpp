#include "inspector/origin_notice.hpp"

#include <QFileInfo>
#include <QPainter>
#include <QPushButton>

#include "document/operations.hpp"
#include "look/widgets.hpp"

namespace ploy::editor {

OriginNotice::OriginNotice(Session& session) : words_(new Label) {
    auto* absorb = new QPushButton("Make editable");
    absorb->setToolTip("Copies everything that is included into this file. Undo takes it back.");
    connect(absorb, &QPushButton::clicked, this, [&session] { absorb_includes(session.document()); });
    auto* open = new QPushButton("Open its file");
    open->setToolTip("Changes made there reach every file that includes it");
    connect(open, &QPushButton::clicked, this, [this, &session] { Q_EMIT session.open_requested(path_); });

    auto* buttons = row_layout(nullptr, 0, 6);
    buttons->addWidget(absorb);
    buttons->addWidget(open);
    buttons->addStretch();
    auto* column = column_layout(this, 8, 6);
    column->addWidget(words_);
    column->addLayout(buttons);
}

void OriginNotice::show_file(const QString& path) {
    path_ = path;
    words_->set_message("Included from `" + QFileInfo(path).fileName() + "`, so it is read-only here.");
    setHidden(path.isEmpty());
}

void OriginNotice::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), mixed(colour(ColourId::window), colour(ColourId::accent), 0.14));
}

}  // namespace ploy::editor
