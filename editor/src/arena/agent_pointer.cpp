#include "arena/agent_pointer.hpp"

#include <QMouseEvent>

namespace ploy::editor {
namespace {

constexpr double pointer_reach = 7;

/// Whether the change is this move, but for where it goes.
bool is_same_move(const Rewind::Change& change, model::SceneEvent move) {
    if (!change.event || !change.event->teleport) return false;
    move.teleport = change.event->teleport;
    return *change.event == move;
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

void AgentPointer::press_at(QPointF pixel) {
    Press press{pixel, canvas_.agent_at(pixel), canvas_.thing_at(pixel)};
    // An agent stands at the thing that it works at, so a second click goes on to the thing.
    const bool holds_agent = !press.agent.empty() && press.agent == playback_.selected();
    if (!press.agent.empty() && !holds_agent) press.thing = Thing::none;
    press.holds = !playback_.is_playing() &&
                  (holds_agent || (press.thing != Thing::none && press.thing == playback_.selected_thing()));
    press_ = std::move(press);
}

void AgentPointer::click() {
    const Press press = *press_;
    if (press.thing != Thing::none) return canvas_.pick_thing(press.thing);
    if (press.agent.empty()) playback_.select_thing(Thing::none);
    canvas_.select_spawn_of(press.agent);
    playback_.select(press.agent);
}

void AgentPointer::drag_to(QPointF pixel) {
    model::SceneEvent move{.tick = playback_.tick(), .agent = press_->agent};
    model::Coordinates place;
    if (const auto agent = playback_.agent(press_->agent)) {
        place = {agent->position.x, agent->position.y, agent->position.z};
    } else if (const auto position = playback_.things()->position(press_->thing)) {
        place.assign(position->begin(), position->end());
        move.thing = playback_.things()->name(press_->thing);
    } else {
        return;
    }
    const QPointF at = canvas_.to_world(pixel);
    place[0] = std::round(at.x() * 100) / 100;
    place[static_cast<std::size_t>(upward_axis(canvas_.projection().viewpoint))] = std::round(at.y() * 100) / 100;
    place.resize(static_cast<std::size_t>(playback_.world()->dimensions()));

    // A drag is one change, however many moves it is made of.
    const auto changes = playback_.rewind()->changes();
    const auto earlier =
        std::ranges::find_if(changes, [&](const Rewind::Change& change) { return is_same_move(change, move); });
    if (earlier != changes.end()) playback_.take_back(static_cast<std::size_t>(earlier - changes.begin()));
    move.teleport = place;
    if (playback_.destination() == playback_.tick()) playback_.change(move);
}

bool AgentPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Home) playback_.set_following(false);
        if (key == Qt::Key_Escape && !canvas_.is_editable()) {
            playback_.select({});
            playback_.select_thing(Thing::none);
        }
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr) return false;
    const QPointF pixel = mouse->position();
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::LeftButton && !canvas_.is_editable()) {
        press_at(pixel);
        return press_->holds;
    }
    // Marks the agent that the menu will be about.
    if (event->type() == QEvent::MouseButtonPress && mouse->button() == Qt::RightButton && !canvas_.is_editable()) {
        if (const std::string agent = canvas_.agent_at(pixel); !agent.empty()) playback_.select(agent);
    }
    if (!press_) return false;
    if (event->type() == QEvent::MouseButtonRelease) {
        if (!press_->moved) click();
        press_.reset();
    } else if (event->type() == QEvent::MouseMove) {
        press_->moved = press_->moved || (pixel - press_->pixel).manhattanLength() > pointer_reach;
        if (!press_->holds || !press_->moved) return false;
        // The floor must stay still under the pointer.
        playback_.set_following(false);
        canvas_.zoom_by(1);
        drag_to(pixel);
    }
    return false;
}

}  // namespace ploy::editor
