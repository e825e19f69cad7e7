#include "arena/agent_pointer.hpp"

#include <QMouseEvent>

namespace ploy::editor {
namespace {

constexpr double pointer_reach = 7;

bool only_moves(const Rewind::Change& change, const std::string& agent, std::int64_t tick) {
    return change.event && change.event->teleport &&
           *change.event == model::SceneEvent{.tick = tick, .agent = agent, .teleport = change.event->teleport};
}

}  // namespace

AgentPointer::AgentPointer(ArenaCanvas& canvas, Playback& playback)
    : QObject(&canvas), canvas_(canvas), playback_(playback) {
    canvas.installEventFilter(this);
    connect(&playback, &Playback::updated, this, [this] {
        const auto agent = playback_.agent(playback_.selected());
        canvas_.overlays.watched = agent ? agent->handle : sim::Handle();
    });
}

void AgentPointer::drag_to(QPointF pixel) {
    const auto agent = playback_.agent(press_->agent);
    if (!agent) return;
    const QPointF at = canvas_.to_world(pixel);
    model::Coordinates place{agent->position.x, agent->position.y, agent->position.z};
    place[0] = std::round(at.x() * 100) / 100;
    place[static_cast<std::size_t>(upward_axis(canvas_.projection().viewpoint))] = std::round(at.y() * 100) / 100;
    place.resize(static_cast<std::size_t>(playback_.world()->dimensions()));

    // A drag is one change, however many moves it is made of.
    const auto changes = playback_.rewind()->changes();
    const auto earlier = std::ranges::find_if(
        changes, [&](const Rewind::Change& change) { return only_moves(change, press_->agent, playback_.tick()); });
    if (earlier != changes.end()) playback_.take_back(static_cast<std::size_t>(earlier - changes.begin()));
    if (playback_.destination() == playback_.tick()) playback_.change({.agent = press_->agent, .teleport = place});
}

bool AgentPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Home) playback_.set_following(false);
        if (key == Qt::Key_Escape && !canvas_.is_editable()) playback_.select({});
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr) return false;
    const QPointF pixel = mouse->position();
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton && !canvas_.is_editable()) {
        press_ = {pixel, canvas_.agent_at(pixel)};
        press_->holds_agent =
            !press_->agent.empty() && press_->agent == playback_.selected() && !playback_.is_playing();
        return press_->holds_agent;
    }
    // Marks the agent that the menu will be about.
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::RightButton && !canvas_.is_editable()) {
        if (const std::string agent = canvas_.agent_at(pixel); !agent.empty()) playback_.select(agent);
    }
    if (!press_) return false;
    if (event->type() == QEvent::MouseButtonRelease) {
        if (!press_->moved) {
            canvas_.select_spawn_of(press_->agent);
            playback_.select(press_->agent);
        }
        press_.reset();
    } else if (event->type() == QEvent::MouseMove) {
        press_->moved = press_->moved || (pixel - press_->pixel).manhattanLength() > pointer_reach;
        if (!press_->holds_agent || !press_->moved) return false;
        // The floor must stay still under the pointer.
        playback_.set_following(false);
        canvas_.zoom_by(1);
        drag_to(pixel);
    }
    return false;
}

}  // namespace ploy::editor
