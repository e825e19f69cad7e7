#include "arena/fight_sync.hpp"

#include "document/strings.hpp"
#include "inspector/value_box.hpp"
#include "look/wording.hpp"
#include "ploy/body/actor.hpp"
#include "session/agent_snapshot.hpp"
#include "timeline/timeline.hpp"

namespace ploy::editor {
namespace {

ThingsAround things_in_fight(const World& world, const sim::AgentView& agent) {
    ThingsAround around = things_around(*agent.mind, world.things());
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView other = world.agent_at(i);
        if (other.handle != agent.handle) around.add_claims(other.mind->thing_claims(), other.mind->thing());
    }
    around.sort_claims();
    if (auto distances = world.distances(agent.handle)) around.distances = *std::move(distances);
    return around;
}

void name_other_agents(const World& world, AgentSnapshot& snapshot) {
    const auto name = [&](Thing thing) {
        if (const auto other = world.agent(body::to_handle(thing)))
            snapshot.agent_names.try_emplace(thing, other->name);
    };
    for (const TakenGoal& taken : snapshot.goal_memory.taken) name(taken.holder);
    for (const Recording::Recollection& memory : snapshot.memories) name(memory.thing);
    if (!snapshot.around) return;
    for (const ThingClaim& claim : snapshot.around->claims) name(claim.holder);
}

}  // namespace

QString change_text(const Rewind::Change& change) {
    if (!change.event) return "The file's behaviour was edited here";
    const model::SceneEvent& event = *change.event;
    QStringList phrases;
    for (const model::Assignment& set : event.set)
        phrases.append(qt(set.fact) + " becomes " + scalar_text(from_literal(set.value)));
    for (const model::Fitting& fitting : event.fit)
        phrases.append(qt(fitting.slot + " is fitted with " + fitting.part));
    for (const std::string& slot : event.detach) phrases.append(qt(slot) + " is taken off");
    if (event.teleport) phrases.append("is moved");
    return qt(event.thing.value_or(event.agent)) + ": " + phrases.join(", ");
}

QString refusal_text(const Error& error) { return capitalised(plain_message(qt(error.diagnostics.front().message))); }

QString skipped_text(const Rewind::Change& change, const Error& error) {
    return "Skipped: " + change_text(change) + ". " + refusal_text(error);
}

FightSync::FightSync(Session& session, Playback& playback, Timeline& timeline)
    : QObject(&timeline), session_(session), playback_(playback), timeline_(timeline) {
    EditorDocument& document = session.document();
    connect(&playback, &Playback::updated, this, &FightSync::show_snapshot);
    connect(&playback, &Playback::restarted, this, [this] { published_ = {}; });
    connect(&session, &Session::snapshot_agent_changed, this, [this] {
        const AgentSnapshot* snapshot = session_.snapshot();
        if (snapshot != nullptr && snapshot->changeable) return;
        if (std::exchange(publishing_, false) && snapshot == nullptr) playback_.select({});
    });
    // Deselect the agent when the user chooses another elsewhere, or returning to the arena would undo that choice.
    connect(&session, &Session::request_changed, this, [this] {
        const auto watched = shown_ ? std::nullopt : playback_.agent(playback_.selected());
        if (watched && session_.agent() != nullptr && watched->domain->agent().name != session_.agent()->name)
            playback_.select({});
    });
    // A hidden fight takes an edit only once it is shown again.
    connect(&document, &EditorDocument::behaviour_changed, this, [this] {
        if (!shown_ && std::exchange(publishing_, false)) session_.clear_snapshot();
    });
    connect(&session, &Session::change_requested, this,
            [this](const std::string& agent, const std::vector<model::Assignment>& set) {
                if (!publishing_) return;
                playback_.set_playing(false);
                const Result<> made = playback_.set_facts(agent, set);
                if (!made) Q_EMIT session_.status_message(refusal_text(made.error()));
                publish_snapshot();
            });

    connect(&document, &EditorDocument::changed, this,
            [this] { playback_.set_breakpoints(stored_breakpoints(session_.document())); });
    connect(&playback, &Playback::breakpoints_changed, this, [this] {
        if (playback_.breakpoints() == stored_breakpoints(session_.document())) return;
        session_.document().edit("Change breakpoints",
                                 [this](Edit& edit) { store_breakpoints(edit, playback_.breakpoints()); });
    });

    connect(&playback, &Playback::updated, this, &FightSync::show_pins);
    connect(&document, &EditorDocument::changed, this, &FightSync::show_pins);
    connect(&document, &EditorDocument::selection_changed, this, &FightSync::show_pins);
    connect(&timeline, &Timeline::pin_pressed, this, [this](std::size_t index) {
        gesture_ = session_.document().begin_gesture();
        session_.document().select({scene_ / "events" / index});
    });
    connect(&timeline, &Timeline::pin_dragged, this, [this](std::size_t index, std::int64_t tick) {
        session_.document().set("Move event", scene_ / "events" / index / "tick", tick, gesture_);
    });
}

void FightSync::set_scene(const Path& scene, std::uint64_t seed) {
    scene_ = scene;
    seed_ = seed;
    show_pins();
}

void FightSync::set_shown(bool shown) {
    shown_ = shown;
    published_ = {};
    show_snapshot();
}

void FightSync::show_snapshot() {
    // During a seek the agent may not have spawned yet.
    if (shown_ && playback_.destination() == playback_.tick()) publish_snapshot();
}

void FightSync::publish_snapshot() {
    const auto agent = playback_.agent(playback_.selected());
    if (!agent) {
        if (std::exchange(publishing_, false)) session_.clear_snapshot();
        return;
    }
    const std::tuple now(playback_.selected(), playback_.tick(), agent->mind->hash() ^ playback_.things()->hash());
    if (std::exchange(published_, now) == now && publishing_) return;
    publishing_ = true;
    AgentSnapshot snapshot =
        snapshot_of(*agent->mind, playback_.selected(), playback_.seconds_at(playback_.tick()), true);
    if (!agent->domain->thing_types().empty()) snapshot.around = things_in_fight(*playback_.world(), *agent);
    name_other_agents(*playback_.world(), snapshot);
    if (scene_ != Path()) snapshot.scene = playback_.world()->scene().name;
    snapshot.seed = seed_;
    session_.show_snapshot(std::move(snapshot));
}

void FightSync::show_pins() {
    const EditorDocument& document = session_.document();
    std::vector<Timeline::Pin> pins;
    if (scene_ != Path()) {
        for (const Value& event : document.at(scene_ / "events").items()) {
            const bool selected = document.is_selected(scene_ / "events" / pins.size());
            const auto tick = static_cast<std::int64_t>(std::clamp(event["tick"].number(), 0.0, 1e15));
            pins.push_back({tick, title_of(ItemKind::event, event), Icon::event, selected, true});
        }
    }
    if (const Rewind* rewind = playback_.rewind()) {
        for (std::size_t i = 0; i < rewind->changes().size(); ++i) {
            const Rewind::Change& change = rewind->changes()[i];
            if (const Error* refusal = playback_.refusal(i)) {
                pins.push_back({change.tick, skipped_text(change, *refusal), Icon::warning});
            } else {
                pins.push_back({change.tick, change_text(change), change.event ? Icon::edit : Icon::code});
            }
        }
    }
    timeline_.set_pins(std::move(pins));
}

}  // namespace ploy::editor
