#include "window/banners.hpp"

#include <QPainter>
#include <QPushButton>

#include "look/widgets.hpp"
#include "look/wording.hpp"

namespace ploy::editor {

Banners::Banners() { (void)column_layout(this, 0, 0); }

void Banners::post(Topic topic, const QString& message, const std::vector<Reply>& replies) {
    withdraw(topic);
    auto* banner = shown_[topic] = new QWidget;
    auto* words = new Label(plain_message(message));
    words->setWordWrap(true);
    words->setMinimumWidth(1);
    auto* row = row_layout(banner, 6, 8);
    row->addWidget(new IconLabel(Icon::warning, 18));
    row->addWidget(words, 1);
    for (const Reply& reply : replies) {
        auto* button = new QPushButton(reply.text);
        connect(button, &QPushButton::clicked, this, [this, topic, act = reply.act] {
            withdraw(topic);
            if (act) act();
        });
        row->addWidget(button);
    }
    layout()->addWidget(banner);
}

void Banners::withdraw(Topic topic) { discard_widget(std::exchange(shown_[topic], nullptr)); }

void Banners::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), mixed(colour(ColourId::window), colour(ColourId::warning), 0.18));
}

}  // namespace ploy::editor
