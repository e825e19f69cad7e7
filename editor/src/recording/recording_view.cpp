#include "recording/recording_view.hpp"

#include <QFileInfo>
#include <QPainter>

#include "document/strings.hpp"
#include "look/widgets.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/compile.hpp"
#include "recording/recording_map.hpp"
#include "session/agent_snapshot.hpp"
#include "timeline/fact_table.hpp"
#include "timeline/player_panel.hpp"

namespace ploy::editor {
namespace {

class NoticeBar : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(rect(), mixed(colour(ColourId::window), colour(ColourId::warning), 0.18));
    }
};

class RecordedFacts : public FactTable {
public:
    explicit RecordedFacts(RecordingPlayer& player) : FactTable(player), recorded_(player) {}

protected:
    [[nodiscard]] QString position() const override {
        const auto moment = recorded_.moment_of(recorded_.selected());
        if (!moment || !recorded_.loaded()->has_places()) return {};
        QStringList coordinates;
        for (const double value : moment->position) coordinates << QString::number(value, 'f', 1);
        // In a flat world, the two that the map shows.
        if (recorded_.loaded()->extent(2) == 0) {
            coordinates.removeAt(2);
        } else if (recorded_.loaded()->extent(1) == 0) {
            coordinates.removeAt(1);
        }
        return coordinates.join(", ");
    }

private:
    RecordingPlayer& recorded_;
};

QStringList planes() { return {"x and y", "x and z"}; }

AgentSnapshot snapshot_of_recorded(const Recording::Moment& recorded, const std::string& name, double time) {
    AgentSnapshot snapshot{.name = name,
                           .time = time,
                           .domain = recorded.domain,
                           .facts = recorded.state,
                           .position = recorded.origin,
                           .places = recorded.places,
                           .overlay = recorded.overlay,
                           .goal_memory = recorded.goal_memory,
                           .memories = recorded.memories,
                           .goal = recorded.goal,
                           .goal_thing = recorded.goal_thing,
                           .plan = recorded.plan,
                           .plan_things = recorded.plan_things,
                           .action = recorded.action,
                           .beside = recorded.beside,
                           .locked = recorded.locked,
                           .cooling = recorded.cooling,
                           .thinking = recorded.thinking,
                           .approximate = recorded.approximate,
                           .active = recorded.active,
                           .controller = recorded.controller,
                           .max_nodes = std::min(recorded.max_nodes, Query().max_nodes)};
    for (std::size_t goal = 0; goal < recorded.goals.size(); ++goal) {
        if (recorded.goals[goal].status == GoalStatus::disabled) snapshot.switched_off.emplace_back(goal);
        snapshot.goal_weights.push_back({recorded.goals[goal].scale, recorded.goals[goal].extra});
    }
    return snapshot;
}

std::optional<ThingsAround> things_in_recording(const Recording::Outlook& outlook) {
    if (!outlook.things) return std::nullopt;
    const Recording::Moment& moment = outlook.moment;
    ThingsAround around{.things = *outlook.things,
                        .knows_all = moment.knows_all,
                        .exceptions = moment.exceptions,
                        .remembered = moment.remembered,
                        .self = moment.self,
                        .beliefs = moment.beliefs,
                        .avoided = moment.avoided};
    for (const ThingClaim& claim : outlook.claims) {
        if (claim.claimant != outlook.asker) around.claims.push_back(claim);
    }
    return around;
}

/// What the game did to this agent that the explanations cannot take into account.
QStringList blind_spots(const Recording::Outlook& outlook) {
    const Recording::Moment& moment = outlook.moment;
    QStringList lines;
    if (!outlook.things && std::ranges::count(moment.domain.thing_types(), false, &ThingTypeInfo::is_tag) > 0)
        lines << "The game did not record its things, so Plan and Why have none to choose among.";
    if (outlook.lacks_distances) lines << "The game measured travel its own way. Plan and Why go by straight lines.";
    std::vector<std::string_view> ruled;
    ruled.reserve(moment.ruled.size());
    for (const ActionId action : moment.ruled) ruled.emplace_back(moment.domain[action].name);
    if (!ruled.empty()) lines << "The game's code has a rule for " + qt(text::list(ruled)) + ", which Why leaves out.";
    return lines;
}

}  // namespace

RecordingView::RecordingView(Session& session)
    : session_(session),
      map_(new RecordingMap(player_)),
      panel_(new PlayerPanel(player_, map_, new RecordedFacts(player_))),
      title_(new Label),
      notice_bar_(new NoticeBar),
      notice_(new Label) {
    notice_->setAccessibleName("About this recording");
    notice_->setWordWrap(true);
    notice_->setMinimumWidth(1);
    auto* notice_row = row_layout(notice_bar_, 4, 8);
    notice_row->addWidget(new IconLabel(Icon::warning));
    notice_row->addWidget(notice_, 1);
    auto* column = column_layout(this, 0, 0);
    column->addLayout(make_tools());
    column->addWidget(notice_bar_);
    column->addWidget(panel_, 1);
    setFocusProxy(map_);

    map_->on_pick_thing = [this](const std::string& thing) { Q_EMIT session_.thing_picked(thing); };
    connect(&player_, &Player::updated, this, &RecordingView::publish_snapshot);
    connect(&session.document(), &EditorDocument::behaviour_changed, this, [this] {
        compared_.reset();
        offered_.reset();
        publish_snapshot();
    });
}

RecordingView::~RecordingView() {
    // The widgets refer to the player, so they must be destroyed before it.
    player_.disconnect();
    delete panel_;
}

QLayout* RecordingView::make_tools() {
    title_->setAccessibleName("Recording's name");
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title_->setContentsMargins(4, 0, 0, 0);
    viewpoint_ = new Picker(planes, [this](const QString& plane) { map_->set_upward(plane == planes()[0] ? 1 : 2); });
    viewpoint_->setAccessibleName("Axes");
    viewpoint_->setToolTip("The two coordinates that are shown");
    viewpoint_->setMinimumContentsLength(7);
    auto* reload = text_button(Icon::restart, "Reload", [this] { Q_EMIT reload_requested(); });
    reload->setToolTip("Read the file again, with all that the game has written since");
    auto* behaviour = text_button(Icon::graph, "Open Its Behaviour", [this] { Q_EMIT behaviour_requested(); });
    behaviour->setToolTip("Open a copy of the behaviour that the selected agent ran, from inside the recording");

    auto* row = row_layout(nullptr, 4);
    row->addWidget(title_, 1);
    row->addWidget(behaviour);
    row->addWidget(reload);
    row->addWidget(viewpoint_);
    row->addWidget(tool_button(Icon::fit, "Keep everything in view (Home)", [this] { map_->fit(); }));
    row->addWidget(tool_button(Icon::close, "Close the recording", [this] { Q_EMIT close_requested(); }));
    return row;
}

void RecordingView::load(std::shared_ptr<const LoadedRecording> loaded) {
    const bool again = loaded && player_.loaded() != nullptr && player_.loaded()->path == loaded->path;
    const std::int64_t tick = player_.tick();
    if (!again) {
        player_.clear_plots();
        player_.select_thing(Thing::none);
    }
    player_.load(std::move(loaded));
    if (!again) withdraw_snapshot();
    offered_.reset();
    const LoadedRecording* shown = player_.loaded();
    if (shown == nullptr) return player_.select({});

    title_->setText(QFileInfo(shown->path).fileName() + " · " + brief_number(player_.seconds_at(player_.length())) +
                    " s");
    title_->setToolTip(plain_tip(shown->path));
    viewpoint_->setVisible(shown->extent(1) > 0 && shown->extent(2) > 0);
    if (again && shown->track_of(player_.selected()).valid()) {
        map_->fit();
        player_.seek(tick);
    } else {
        start_afresh(*shown);
    }
    publish_snapshot();
}

void RecordingView::start_afresh(const LoadedRecording& loaded) {
    // Engines differ in whether y or z is up. The axis that agents move furthest along is taken as the ground's.
    map_->set_upward(loaded.extent(2) > loaded.extent(1) ? 2 : 1);
    viewpoint_->show_choice(planes()[static_cast<qsizetype>(map_->upward()) - 1]);
    // After a crash, the last moment is the one to look at.
    player_.seek(loaded.recording.cut_off() ? player_.length() : 1);
    const auto agents = player_.agents();
    const auto thinker = std::ranges::find_if(agents, [](const auto& agent) { return !agent.moment.plan.empty(); });
    player_.select(agents.empty() ? ""
                                  : loaded.names[(thinker != agents.end() ? *thinker : agents.front()).track.index()]);
}

void RecordingView::withdraw_snapshot() {
    if (session_.snapshot() != nullptr && !session_.snapshot()->changeable) session_.clear_snapshot();
}

void RecordingView::publish_snapshot() {
    if (!isVisible() || player_.loaded() == nullptr) return;
    const std::pair now(player_.selected(), player_.shown_tick());
    if (std::exchange(offered_, now) == now) return;
    const LoadedRecording& loaded = *player_.loaded();
    const auto outlook = loaded.recording.outlook(loaded.track_of(now.first), now.second);
    show_notices(outlook);
    if (!outlook) return session_.clear_snapshot();
    AgentSnapshot snapshot = snapshot_of_recorded(outlook->moment, now.first, player_.seconds_at(now.second + 1));
    snapshot.around = things_in_recording(*outlook);
    for (const auto& [track, other] : player_.agents()) {
        if (other.thing != Thing::none) snapshot.agent_names.try_emplace(other.thing, loaded.names[track.index()]);
    }
    session_.show_snapshot(std::move(snapshot));
}

bool RecordingView::is_other_behaviour(const Domain& domain) {
    if (!compared_ || compared_->first != domain) {
        const auto items = [](const model::Document& one) {
            return std::tie(one.facts, one.actions, one.goals, one.parts, one.agents, one.thing_types, one.lists,
                            one.curves);
        };
        compared_.emplace(domain, items(behaviour_of(domain)) != items(session_.document().model()));
    }
    return compared_->second;
}

void RecordingView::show_notices(const std::optional<Recording::Outlook>& outlook) {
    QStringList lines;
    if (player_.loaded()->recording.cut_off()) {
        const QString extent = player_.length() == 0
                                   ? "before its first tick"
                                   : "after " + counted(static_cast<std::size_t>(player_.length()), "whole tick");
        lines << "This recording is cut off " + extent + ": the game crashed, or is still running.";
    }
    if (outlook && is_other_behaviour(outlook->moment.domain)) {
        lines << "The open file differs from what was recorded. Why answers for the recorded behaviour.";
    }
    if (outlook) lines << blind_spots(*outlook);
    notice_->set_message(lines.join('\n'));
    notice_bar_->setVisible(!lines.isEmpty());
}

void RecordingView::showEvent(QShowEvent* /*event*/) {
    // So that the arena knows that its agent is no longer the one shown, even if ours has the same name.
    if (session_.snapshot() != nullptr && session_.snapshot()->changeable) session_.clear_snapshot();
    offered_.reset();
    publish_snapshot();
    Q_EMIT sight_changed(true);
}

void RecordingView::hideEvent(QHideEvent* /*event*/) {
    player_.set_playing(false);
    Q_EMIT sight_changed(false);
}

}  // namespace ploy::editor
