#include "look/tab_strip.hpp"

#include <QEvent>
#include <QTabBar>

namespace ploy::editor {
namespace {

class IconShedder : public QObject {
public:
    explicit IconShedder(QTabBar& tabs) : QObject(&tabs), tabs_(tabs), usual_(tabs.iconSize()) {}

    bool eventFilter(QObject* holder, QEvent* event) override {
        if (event->type() != QEvent::Resize) return false;
        // For the holder's own button, and for counts that come and go in titles.
        constexpr int spare = 70;
        tabs_.setIconSize(usual_);
        if (tabs_.sizeHint().width() + spare > static_cast<QWidget*>(holder)->width())
            tabs_.setIconSize({0, usual_.height()});
        return false;
    }

private:
    QTabBar& tabs_;
    QSize usual_;
};

}  // namespace

void shed_icons_when_crowded(QTabBar& tabs, QWidget& holder) { holder.installEventFilter(new IconShedder(tabs)); }

}  // namespace ploy::editor
