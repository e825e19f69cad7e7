#include "arena/fight_links.hpp"

#include "document/strings.hpp"
#include "inspector/value_box.hpp"
#include "look/wording.hpp"
#include "session/agent_snapshot.hpp"
#include "timeline/timeline.hpp"

namespace ploy::editor {

QString change_words(const Rewind::Change& change) {
    if (!change.event) return "The file's behaviour was edited here";
    const model::SceneEvent& event = *change.event;
    QStringList deeds;
    for (const model::Assignment& set : event.set)
        deeds.append(qt(set.fact) + " becomes " + scalar_text(from_literal(set.value)));
    for (const model::Fitting& fitting : event.fit) deeds.append(qt(fitting.slot + " is fitted with " + fitting.part));
    for (const std::string& slot : event.detach) deeds.append(qt(slot) + " is taken off");
    if (event.teleport) deeds.append("is moved");
    return qt(event.agent) + ": " + deeds.join(", ");
}

QString refusal_words(const Error& error) { return capitalised(plain_message(qt(error.diagnostics.front().message))); }

QString skipped_words(const Rewind::Change& change, const Error& error) {
    return "Skipped: " + change_words(change) + ". " + refusal_words(error);
}

FightLinks::FightLinks(Session& session, Playback& playback, Timeline& timeline)
    : QObject(&timeline), session_(session), playback_(playback), timeline_(timeline) {
    Document& document = session.document();
    connect(&playback, &Playback::updated, this, &FightLinks::show_moment);
    connect(&playback, &Playback::restarted, this, [this] { supplied_ = {}; });
    connect(&session, &Session::subject_changed, this, [this] {
        const AgentSnapshot* moment = session_.moment();
        if (moment != nullptr && moment->changeable) return;
        if (std::exchange(supplying_, false) && moment == nullptr) playback_.select({});
    });
    // Or coming back to the arena would undo the choice of another agent.
    connect(&session, &Session::question_changed, this, [this] {
        const auto watched = shown_ ? std::nullopt : playback_.agent(playback_.selected());
        if (watched && session_.agent() != nullptr && watched->domain->agent().name != session_.agent()->name)
            playback_.select({});
    });
    // A hidden fight takes an edit only once it is shown again.
    connect(&document, &Document::behaviour_changed, this, [this] {
        if (!shown_ && std::exchange(supplying_, false)) session_.clear_moment();
    });
    connect(&session, &Session::change_requested, this,
            [this](const std::string& agent, const std::vector<model::Assignment>& set) {
                if (!supplying_) return;
                playback_.set_playing(false);
                const Result<> made = playback_.change({.agent = agent, .set = set});
                if (!made) Q_EMIT session_.noted(refusal_words(made.error()));
                supply_moment();
            });

    connect(&document, &Document::changed, this,
            [this] { playback_.set_breakpoints(stored_breakpoints(session_.document())); });
    connect(&playback, &Playback::breakpoints_changed, this, [this] {
        if (playback_.breakpoints() == stored_breakpoints(session_.document())) return;
        session_.document().edit("Change breakpoints",
                                 [this](Edit& edit) { store_breakpoints(edit, playback_.breakpoints()); });
    });

    connect(&playback, &Playback::updated, this, &FightLinks::show_pins);
    connect(&document, &Document::changed, this, &FightLinks::show_pins);
    connect(&document, &Document::selection_changed, this, &FightLinks::show_pins);
    connect(&timeline, &Timeline::pin_pressed, this, [this](std::size_t index) {
        gesture_ = session_.document().begin_gesture();
        session_.document().select({scene_ / "events" / index});
    });
    connect(&timeline, &Timeline::pin_dragged, this, [this](std::size_t index, std::int64_t tick) {
        session_.document().set("Move event", scene_ / "events" / index / "tick", tick, gesture_);
    });
}

void FightLinks::set_scene(const Path& scene, std::uint64_t seed) {
    scene_ = scene;
    seed_ = seed;
    show_pins();
}

void FightLinks::set_shown(bool shown) {
    shown_ = shown;
    supplied_ = {};
    show_moment();
}

void FightLinks::show_moment() {
    // On the way to a far tick, the agent may not have joined yet.
    if (shown_ && playback_.destination() == playback_.tick()) supply_moment();
}

void FightLinks::supply_moment() {
    const auto agent = playback_.agent(playback_.selected());
    if (!agent) {
        if (std::exchange(supplying_, false)) session_.clear_moment();
        return;
    }
    const std::tuple now(playback_.selected(), playback_.tick(), agent->mind->hash());
    if (std::exchange(supplied_, now) == now && supplying_) return;
    supplying_ = true;
    AgentSnapshot moment =
        snapshot_of(*agent->mind, playback_.selected(), playback_.seconds_at(playback_.tick()), true);
    if (scene_ != Path()) moment.scene = playback_.world()->scene().name;
    moment.seed = seed_;
    session_.show_moment(std::move(moment));
}

void FightLinks::show_pins() {
    const Document& document = session_.document();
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
                pins.push_back({change.tick, skipped_words(change, *refusal), Icon::warning});
            } else {
                pins.push_back({change.tick, change_words(change), change.event ? Icon::edit : Icon::code});
            }
        }
    }
    timeline_.set_pins(std::move(pins));
}

}  // namespace ploy::editor
