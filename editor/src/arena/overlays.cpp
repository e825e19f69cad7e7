#include "arena/overlays.hpp"

#include <QMenu>
#include <QSettings>
#include <array>

namespace ploy::editor {
namespace {

struct OverlaySwitch {
    const char* name;
    bool Overlays::* flag;
    const char* help;
};

constexpr std::array<OverlaySwitch, 12> overlay_switches{{
    {"&Labels", &Overlays::labels, "Each agent's name, action and health, and the names and facts of things"},
    {"&Goals and Damage", &Overlays::cards, "A card for the selected agent, or for both sides of a duel"},
    {"&Trails", &Overlays::trails, "Where agents have just been"},
    {"R&oute", &Overlays::route, "The plan's way among the things, with the numbers of its steps"},
    {"P&atrol Routes", &Overlays::patrols, "The scene's routes, with their pauses"},
    {"P&erception", &Overlays::perception, "What agents with perception see, hear and remember"},
    {"&Steering", &Overlays::steering, "Each strategy's push, and the points that it aims at"},
    {"&Paths", &Overlays::paths, "The corners that an agent has still to pass"},
    {"Sense &Ranges", &Overlays::ranges, "How far it sees, and how far its senses and strategies reach"},
    {"&Neighbours", &Overlays::neighbours, "Those whom it flocks with, counts or gives way to"},
    {"Target &Clusters", &Overlays::clusters, "Groups of food and of danger, with their scores"},
    {"Chain &Joints", &Overlays::joints, "The links of chains and tails"},
}};

QString setting_of(const OverlaySwitch& one) {
    return "overlays/" + QString(one.name).remove('&').replace(' ', '_').toLower();
}

}  // namespace

QMenu* overlay_menu(Overlays& overlays, QWidget* parent, const std::function<void()>& changed) {
    auto* menu = new QMenu(parent);
    menu->setToolTipsVisible(true);
    for (const OverlaySwitch& one : overlay_switches) {
        if (one.flag == &Overlays::steering) menu->addSeparator();
        QAction* action = menu->addAction(one.name);
        action->setToolTip(one.help);
        action->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, action,
                         [&overlays, flag = one.flag, action] { action->setChecked(overlays.*flag); });
        QObject::connect(action, &QAction::triggered, menu, [&overlays, flag = one.flag, changed](bool on) {
            overlays.*flag = on;
            changed();
        });
    }
    return menu;
}

void save_overlays(const Overlays& overlays, QSettings& settings) {
    for (const OverlaySwitch& one : overlay_switches) settings.setValue(setting_of(one), overlays.*one.flag);
}

void restore_overlays(Overlays& overlays, const QSettings& settings) {
    for (const OverlaySwitch& one : overlay_switches)
        overlays.*one.flag = settings.value(setting_of(one), overlays.*one.flag).toBool();
}

}  // namespace ploy::editor
