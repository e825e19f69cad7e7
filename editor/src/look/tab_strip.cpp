#include "look/tab_strip.hpp"

#include <QEvent>
#include <QTabBar>
#include <QTabWidget>

namespace ploy::editor {
namespace {

class IconHider : public QObject {
public:
    explicit IconHider(QTabBar& tabs) : QObject(&tabs), tabs_(tabs) {}

    bool eventFilter(QObject* holder, QEvent* event) override {
        if (event->type() == QEvent::Resize) fit_icons(tabs_, *static_cast<QWidget*>(holder));
        return false;
    }

private:
    QTabBar& tabs_;
};

}  // namespace

void fit_icons(QTabBar& tabs, const QWidget& holder) {
    const auto* pages = qobject_cast<const QTabWidget*>(&holder);
    const QWidget* corner = pages != nullptr ? pages->cornerWidget() : nullptr;
    // With no corner: for the holder's own button, and for counts that come and go in titles.
    const int spare = corner != nullptr ? corner->sizeHint().width() : 70;
    const int side = tabs.iconSize().height();
    tabs.setIconSize({side, side});
    if (tabs.sizeHint().width() + spare > holder.width()) tabs.setIconSize({0, side});
}

void hide_icons_when_crowded(QTabBar& tabs, QWidget& holder) { holder.installEventFilter(new IconHider(tabs)); }

}  // namespace ploy::editor
