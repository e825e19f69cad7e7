#include "arena/playback.hpp"

#include "arena/world_painter.hpp"
#include "ploy/agent/trace.hpp"

namespace ploy::editor {
namespace {

std::optional<sim::AgentView> agent_named(const World& world, std::string_view name) {
    for (std::size_t i = 0; i < world.agent_count() && !name.empty(); ++i) {
        if (const sim::AgentView agent = world.agent_at(i); agent.name == name) return agent;
    }
    return std::nullopt;
}

EntryKind entry_kind_of(const sim::Incident& incident) {
    using Kind = sim::Incident::Kind;
    if (incident.kind == Kind::hit || incident.kind == Kind::damage) return EntryKind::hit;
    return incident.kind == Kind::destroyed || incident.kind == Kind::leave ? EntryKind::gone : EntryKind::note;
}

/// Individual agents get their lanes before any crowd's members.
EventLog empty_lanes(const World& world) {
    EventLog event_log;
    for (const bool notable : {true, false}) {
        for (std::size_t i = 0; i < world.agent_count(); ++i) {
            const sim::AgentView agent = world.agent_at(i);
            if (is_individual(world, agent) == notable) event_log.add_lane(agent.name, agent.team_index);
        }
    }
    return event_log;
}

std::size_t changes_before(const Rewind& rewind, std::int64_t tick) {
    const auto changes = rewind.changes();
    return static_cast<std::size_t>(std::ranges::lower_bound(changes, tick, {}, &Rewind::Change::tick) -
                                    changes.begin());
}

/// A Rewind skips an impossible change without reporting it, so the changes of one tick are applied again to a copy, to
/// get their results.
std::vector<Result<>> outcomes_at(const Rewind& rewind, std::int64_t tick) {
    const std::size_t first = changes_before(rewind, tick);
    const auto changes = rewind.changes().subspan(first, changes_before(rewind, tick + 1) - first);
    if (std::ranges::none_of(changes, [](const Rewind::Change& one) { return one.event.has_value(); }))
        return std::vector<Result<>>(changes.size());
    Rewind copy = rewind;
    copy.jump_towards(tick - 1);
    for (std::size_t i = changes.size(); i-- > 0;) {
        if (changes[i].event) (void)copy.take_back(first + i);
    }
    copy.seek(tick);
    std::vector<Result<>> outcomes;
    outcomes.reserve(changes.size());
    for (const Rewind::Change& one : changes) outcomes.push_back(one.event ? copy.change(*one.event) : Result<>());
    return outcomes;
}

}  // namespace

Playback::Loader loader_of(std::shared_ptr<const model::Document> document, const WorldOptions& options) {
    return [document = std::move(document), options] { return World::load(*document, options); };
}

Playback::Loader with_behaviour_of(Playback::Loader start, Playback::Loader edited) {
    return [start = std::move(start), edited = std::move(edited)]() -> Result<World> {
        Result<World> first = start();
        const Result<World> later = edited();
        if (!first || !later) return first ? later.error() : first.error();
        Rewind rewind(*std::move(first));
        if (const Result<> moved = rewind.adopt(*later); !moved) return moved.error();
        return rewind.world();
    };
}

void Playback::fetch(Loader loader, std::function<void(Result<World>&)> receive) {
    loading_ = true;
    loader_.start([this, loader = std::move(loader), receive = std::move(receive)](const LatestJob::Ticket& ticket) {
        ticket.deliver([this, receive, loaded = std::make_shared<Result<World>>(loader())] {
            loading_ = replacing_ = lacks_edit_ = false;
            receive(*loaded);
        });
    });
}

void Playback::load(std::shared_ptr<const model::Document> document, const WorldOptions& options) {
    load(loader_of(std::move(document), options));
}

void Playback::load(Loader loader) {
    if (!std::exchange(replacing_, true)) cancel_seek();
    fetch(std::move(loader), [this](Result<World>& loaded) { install(loaded, {}); });
}

void Playback::reload(Loader loader) {
    if (replacing_ || !rewind_) return load(std::move(loader));
    fetch(std::move(loader), [this](Result<World>& loaded) { replay_with(loaded); });
}

void Playback::revise(Loader edited) {
    if (replacing_ || !rewind_) return load(std::move(edited));
    fetch(std::move(edited), [this](Result<World>& loaded) {
        if (!loaded || !rewind_->adopt(*loaded)) return replay_with(loaded);
        outcomes_.resize(changes_before(*rewind_, tick()));
        Q_EMIT restarted();
        rewritten_from(tick());
    });
}

void Playback::install(Result<World>& loaded, std::span<const model::SceneEvent> changes) {
    failure_ = loaded.error().diagnostics;
    rewind_.reset();
    set_timing(timing_);
    logged_.clear();
    if (loaded) rewind_.emplace(*std::move(loaded), changes);
    outcomes_.clear();
    if (rewind_) record_outcomes();
    choose_annotated();
    begin(rewind_ ? empty_lanes(*world()) : EventLog());
}

void Playback::replay_with(Result<World>& loaded) {
    const std::int64_t now = destination();
    // A half-typed edit must not reset the fight.
    if (!loaded && (now > 0 || !rewind_->changes().empty())) {
        lacks_edit_ = true;
        Q_EMIT updated();
        return;
    }
    std::vector<model::SceneEvent> changes;
    for (const Rewind::Change& change : rewind_->changes()) {
        if (change.event) changes.push_back(*change.event);
    }
    install(loaded, changes);
    if (now > 0) seek(now);
}

void Playback::restart() {
    Player::restart();
    if (on_restart) on_restart();
}

std::optional<sim::AgentView> Playback::agent(std::string_view name) const {
    return rewind_ ? agent_named(*world(), name) : std::nullopt;
}

std::optional<Player::AgentFacts> Playback::facts_of(const std::string& name) const {
    const auto found = agent(name);
    return found ? std::optional(AgentFacts{*found->domain, State(found->facts)}) : std::nullopt;
}

void Playback::set_annotating(bool annotating) {
    if (std::exchange(annotating_, annotating) != annotating) choose_annotated();
}

void Playback::set_annotated(std::vector<std::string> names) {
    if (names == annotated_) return;
    annotated_ = std::move(names);
    choose_annotated();
}

void Playback::set_timing(bool timing) {
    timing_ = timing;
    timings_.clear();
    timed_ticks_ = 0;
}

void Playback::choose_annotated() {
    if (!rewind_) return;
    if (!annotating_ && annotated_.empty()) return rewind_->annotate({});
    rewind_->annotate([all = annotating_, names = annotated_](const sim::AgentView& agent) {
        return all || std::ranges::find(names, agent.name) != names.end();
    });
    if (is_playing() || is_busy() || tick() == 0) return;
    // Agents annotate as they step, so the last tick is run again.
    replay_to_present();
}

Result<> Playback::change(const model::SceneEvent& event) {
    if (!rewind_) return Error("there is no fight to change");
    if (auto made = rewind_->change(event); !made) return made;
    outcomes_.resize(changes_before(*rewind_, tick() + 1) - 1);
    outcomes_.emplace_back();
    cancel_seek();
    rewritten_from(tick());
    return {};
}

Result<> Playback::set_facts(const std::string& agent, std::span<const model::Assignment> set) {
    if (!rewind_) return Error("there is no fight to change");
    const Domain domain = things()->domain();
    model::SceneEvent own{.agent = agent};
    for (const model::Assignment& one : set) {
        const auto found = find_fact(domain, things(), one.fact);
        if (!found || found->thing == Thing::none) {
            own.set.push_back(one);
            continue;
        }
        const std::string name = things()->name(found->thing);
        if (auto made = change({.set = {{one.fact.substr(name.size() + 1), one.value}}, .thing = name}); !made)
            return made;
    }
    return own.set.empty() ? Result<>() : change(own);
}

void Playback::take_back(std::size_t index) {
    const std::int64_t now = destination();
    const std::int64_t made_at = rewind_->changes()[index].tick;
    rewind_->take_back(index);
    outcomes_.resize(std::min(outcomes_.size(), changes_before(*rewind_, made_at)));
    if (made_at < now) Q_EMIT restarted();
    rewritten_from(made_at);
    seek(now);
}

const Error* Playback::refusal(std::size_t index) const {
    return index < outcomes_.size() && !outcomes_[index] ? &outcomes_[index].error() : nullptr;
}

void Playback::record_outcomes() {
    const auto changes = rewind_->changes();
    while (outcomes_.size() < changes.size() && changes[outcomes_.size()].tick <= tick())
        std::ranges::move(outcomes_at(*rewind_, changes[outcomes_.size()].tick), std::back_inserter(outcomes_));
}

void Playback::rewritten_from(std::int64_t tick) {
    record_outcomes();
    logged_.clear();
    forget_from(tick);
    Q_EMIT updated();
}

std::optional<sim::Vec> Playback::followed() const {
    const auto found = following_ ? agent(selected()) : std::nullopt;
    return found ? std::optional(found->position) : std::nullopt;
}

void Playback::set_following(bool following) {
    following_ = following;
    Q_EMIT updated();
}

// In a small world a jump lands early, so that trails and hits have been seen by the time it arrives.
void Playback::jump_towards(std::int64_t tick) {
    constexpr std::size_t small_world = 50;
    const std::int64_t early = tick - (world()->agent_count() <= small_world ? 150 : 0);
    if (tick < this->tick() || early > this->tick()) rewind_->jump_towards(early);
    record_outcomes();
}

void Playback::advance() {
    const Result<> stepped = rewind_->step(
        [this](const World& world) {
            if (world.ticks() > event_log().end()) record(world);
        },
        timing_ ? &timings_ : nullptr);
    timed_ticks_ += timing_ ? 1 : 0;
    if (!stepped) set_notice(QString::fromStdString(stepped.error().diagnostics.front().message));
    record_outcomes();
}

void Playback::record(const World& world) {
    EventLog& event_log = event_log_to_write();
    const std::int64_t tick = world.ticks() - 1;
    const auto record_incidents = [&](bool early) {
        for (const sim::Incident& incident : world.incidents()) {
            if (incident.precedes_decisions() != early) continue;
            const auto agent = world.agent(incident.agent);
            const LaneId lane = event_log.add_lane(incident.agent_name, agent ? agent->team_index : 0);
            event_log.add(lane, tick, entry_kind_of(incident), sim::describe(incident));
            if (entry_kind_of(incident) == EntryKind::gone) event_log.set_goal(lane, tick, {});
        }
    };
    const ThingNames names = world.thing_names();
    record_incidents(true);
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        if (agent.handle.index >= logged_.size()) logged_.resize(agent.handle.index + 1);
        LoggedAgent& logged = logged_[agent.handle.index];
        if (logged.handle != agent.handle) logged = {agent.handle, event_log.add_lane(agent.name, agent.team_index)};
        const GoalId goal = agent.destroyed ? GoalId() : agent.goal;
        // After a rebuild, the same id can be another goal's.
        if (std::exchange(logged.goal, goal) != goal || !agent.mind->events().empty())
            event_log.set_goal(logged.lane, tick,
                               name_of(*agent.domain, names.things, ThingGoal{goal, agent.mind->goal_thing()}));
        for (const Event& event : agent.mind->events()) {
            if (!logged.lane.valid() || !EventLog::shows(event.kind)) continue;
            event_log.add(logged.lane, tick, agent.mind->domain_of(event), event, describe(*agent.mind, event, names),
                          names.things);
        }
    }
    record_incidents(false);
    event_log.set_end(tick + 1);
}

std::optional<sim::Breakpoints::Hit> Playback::test(sim::Breakpoints& breakpoints) const {
    return breakpoints.test(*world());
}

Player::PlotReader Playback::plot_reader() const {
    const auto past = std::make_shared<Rewind>(*rewind_);
    past->set_budget(0);
    past->annotate({});
    return [past, end = event_log().end()](Plot& plot, const std::function<bool()>& wanted) {
        for (past->seek(0); wanted(); past->step()) {
            const std::int64_t tick = past->world().ticks();
            if (const auto found = agent_named(past->world(), plot.agent()))
                plot.put(tick, tick, *found->domain, found->facts);
            if (tick >= end) return;
        }
    };
}

}  // namespace ploy::editor
