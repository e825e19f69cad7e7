#pragma once

#include <functional>

#include "ploy/body/surroundings.hpp"

class QMenu;
class QSettings;
class QWidget;

namespace ploy::editor {

/// What is drawn over a world.
struct Overlays {
    bool labels = true;
    bool cards = true;
    bool trails = true;
    bool route = true;
    bool patrols = true;
    bool perception = true;
    // These are drawn for the agents that `overlaid_agents` gives.
    bool steering = false;
    bool paths = false;
    bool ranges = false;
    bool neighbours = false;
    bool clusters = false;
    bool joints = false;
    /// The agent that was clicked, which gets a label and a card however many others there are.
    body::Handle watched;

    [[nodiscard]] bool need_annotations() const { return steering || ranges || neighbours || clusters; }
};

/// A switch for each overlay. `overlays` must outlive the menu.
[[nodiscard]] QMenu* overlay_menu(Overlays& overlays, QWidget* parent, const std::function<void()>& changed);

void save_overlays(const Overlays& overlays, QSettings& settings);
/// Those that were never saved stay as they are.
void restore_overlays(Overlays& overlays, const QSettings& settings);

}  // namespace ploy::editor
