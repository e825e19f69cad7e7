#include <algorithm>

#include "counterparts.hpp"
#include "records.hpp"
#include "saving/mind_bytes.hpp"

namespace ploy::detail {
namespace {

/// The event with ids of the agent's present Domain, unless that lacks what it is about.
std::optional<Event> in_present_terms(const Mind& mind, Event event) {
    if (std::ranges::find(saved_events, event.kind) == saved_events.end()) return std::nullopt;
    const Domain& then = mind.owner->domain_of(event);
    if (then == mind.domain() || event.kind == EventKind::rebuilt) return event;
    const Counterparts same(then, mind.domain());
    if (event.kind == EventKind::cancel) {
        event.action = same(event.action);
        return event.action.valid() ? std::optional(event) : std::nullopt;
    }
    const FactId fact = same(then[event.slot].fact);
    if (!fact.valid()) return std::nullopt;
    const FactInfo& now = mind.domain()[fact];
    const auto state = convert_value(then[then[event.slot].fact], static_cast<double>(event.state.index()), now);
    if (!state) return std::nullopt;
    return Event{.kind = EventKind::part, .slot = now.slot, .state = EnumValue(static_cast<std::size_t>(*state))};
}

class MindWriter {
public:
    MindWriter(const Mind& mind, Output& out) : mind_(mind), out_(out) {}

    void write() {
        write_basics();
        write_facts(mind_.state);
        const bool setbacks =
            mind_.extras && (!mind_.extras->setbacks.empty() || mind_.extras->tried_on != Thing::none);
        flags({mind_.seen != mind_.state, mind_.run.live, bool(mind_.extras), bool(mind_.paused), setbacks});
        if (mind_.seen != mind_.state) write_facts(mind_.seen);
        write_goals();
        write_thought();
        if (mind_.run.live) write_run();
        if (mind_.extras) write_extras(*mind_.extras);
        if (mind_.paused) write_search(*mind_.paused);
        if (setbacks) write_setbacks(*mind_.extras);
        write_news();
    }

private:
    void flags(std::initializer_list<bool> each) {
        std::uint64_t bits = 0;
        unsigned position = 0;
        for (const bool flag : each) bits |= std::uint64_t{flag} << position++;
        out_.count(bits);
    }
    template <class Enum, std::size_t Count>
    void choice(Enum value, const std::array<Enum, Count>& choices) {
        out_.count(static_cast<std::uint64_t>(std::ranges::find(choices, value) - choices.begin()));
    }
    void numbers(std::initializer_list<double> each) {
        for (const double number : each) out_.number(number);
    }
    template <class Ids>
    void ids(const Ids& each) {
        out_.count(each.size());
        for (const auto id : each) out_.id(id);
    }
    void point(const Point& at) { numbers({at[0], at[1], at[2]}); }
    void place(const Place& where) {
        choice(where.status, saved_places);
        point(where.position);
    }
    /// `none` wraps round to the shortest count.
    void thing(Thing handle) { out_.count(static_cast<std::uint64_t>(handle) + 1); }

    /// By value and not as packed, so that a later release may pack them otherwise.
    void write_facts(StateView state) {
        const Domain& domain = mind_.domain();
        for (std::size_t fact = 0; fact < domain.facts().size(); ++fact) {
            if (domain.facts()[fact].writable()) out_.number(domain.get(state, FactId(fact)));
        }
    }

    void write_basics() {
        numbers({mind_.time, mind_.request_expires});
        thing(mind_.thing);
        choice(mind_.controller, saved_controllers);
        choice(mind_.in_control, saved_controllers);
        flags({mind_.own_controller, mind_.active, mind_.disturbed, mind_.halt_due, mind_.cancel_requested,
               mind_.idle_reported});
        out_.id(mind_.requested);
        out_.count(mind_.counters.searches);
        out_.count(mind_.counters.nodes);
    }

    void write_goals() {
        for (const GoalRecord& goal : mind_.goals) {
            out_.count(goal.held);
            out_.id(goal.undone_by);
            choice(goal.standing, saved_standings);
            choice(goal.hopeless, saved_verdicts);
            flags({goal.disabled, goal.stale, goal.drifted, goal.reported, goal.restored, goal.loop_reported});
        }
    }

    void write_thought() {
        const Deliberation& thought = mind_.thought;
        flags({thought.changed, thought.deciding, thought.decided, thought.fresh_plan, thought.plan_works,
               thought.plan_unchecked, thought.projected, thought.second_try, thought.assumed_finish, thought.preempted,
               thought.no_plan_reported, thought.weighed_waits});
        choice(thought.abandoned, saved_partings);
        out_.id(thought.goal);
        out_.id(thought.announced);
        out_.count(thought.waited);
        numbers({thought.wake_at, thought.drift_allowed_at, thought.exhausted_until});
        ids(mind_.plan);
    }

    void write_run() {
        const Run& run = mind_.run;
        flags({run.committed, run.in_plan, run.target_lost, run.effects_impossible, /*unused*/ false,
               run.began_unsustained, run.was_sustained, run.underway, run.borrowed, run.locked.has_value(),
               run.locked.value_or(false), run.lost != Thing::none});
        out_.id(run.action);
        numbers({run.elapsed, run.worked, run.cost});
        if (run.lost != Thing::none) thing(run.lost);
        std::span<const std::byte> used = run.state;
        while (!used.empty() && used.back() == std::byte{0}) used = used.first(used.size() - 1);
        out_.count(used.size());
        out_.append(used);
    }

    void write_records(const Extras& extras) {
        const auto matters = [&](const ActionRecord& record) { return !is_spent(record, mind_.time); };
        out_.count(static_cast<std::uint64_t>(std::ranges::count_if(extras.records, matters)));
        for (const ActionRecord& record : extras.records) {
            if (!matters(record)) continue;
            out_.id(record.action);
            flags({record.disabled, record.avoided, record.unsustained, record.fault_reported, record.barred});
            // What has run out is left out, since a spent record may or may not have been swept away before its reuse.
            out_.id(record.avoided ? record.failed_goal : GoalId());
            numbers({record.ready_at > mind_.time ? record.ready_at : 0, record.avoided ? record.avoid_until : 0});
            out_.count(static_cast<std::uint64_t>(record.tries));
            out_.count(record.failures);
        }
    }

    void write_setbacks(const Extras& extras) {
        thing(extras.tried_on);
        out_.count(extras.setbacks.size());
        for (const Setback& setback : extras.setbacks) {
            flags({setback.avoided, setback.had_turn});
            thing(setback.thing);
            out_.id(setback.action);
            out_.id(setback.failed_goal);
            out_.number(setback.avoid_until);
            out_.count(setback.failures);
        }
    }

    void write_term(const Term& term) {
        out_.id(term.action);
        flags({term.enabled, term.ruled});
        numbers({term.scale, term.extra});
    }

    void write_extras(const Extras& extras) {
        for (std::size_t slot = 0; slot < extras.health.size(); ++slot) {
            numbers({extras.health[slot], mind_.domain().slots()[slot].health});
        }
        point(extras.position);
        for (const TargetRecord& target : extras.targets) {
            place(target.given.place);
            thing(target.given.thing);
            flags({target.given.stranded, target.claimed, target.taken});
        }
        out_.count(extras.overlay.entries().size());
        for (const Overlay::Entry& entry : extras.overlay.entries()) write_term(Term::of(entry));
        write_records(extras);
        flags({!extras.weights.empty()});
        for (const GoalWeight& weight : extras.weights) numbers({weight.scale, weight.extra});
        out_.id(extras.on_trial);
        out_.count(extras.predictions.size());
        for (const Prediction& prediction : extras.predictions) {
            out_.text(mind_.domain()[prediction.fact].name);
            numbers({prediction.before, prediction.after});
        }
    }

    void write_search(const PendingSearch& pending) {
        out_.id(mind_.thought.searching);
        write_facts(pending.start);
        ids(pending.held);
        point(pending.origin);
        for (const Place& each : pending.places) place(each);
        out_.count(pending.terms.size());
        for (const Term& term : pending.terms) write_term(term);
        out_.count(pending.max_nodes);
        out_.number(pending.weight);
        flags({pending.build_tables, !pending.rival.empty(), !pending.waits.empty()});
        out_.count(pending.spent);
        if (!pending.rival.empty()) ids(pending.rival);
        if (!pending.waits.empty()) out_.count(pending.waits.size());
        for (const Overlay::Wait& wait : pending.waits) {
            out_.id(wait.action);
            out_.number(wait.seconds);
        }
    }

    /// The events that the next tick will report.
    void write_news() {
        std::vector<Event> news;
        for (const Event& event : std::span(mind_.events).subspan(mind_.published)) {
            if (const auto present = in_present_terms(mind_, event)) news.push_back(*present);
        }
        out_.count(news.size());
        for (const Event& event : news) {
            choice(event.kind, saved_events);
            if (event.kind == EventKind::cancel) out_.id(event.action);
            if (event.kind != EventKind::part) continue;
            out_.id(event.slot);
            out_.id(event.state);
        }
    }

    const Mind& mind_;
    Output& out_;
};

}  // namespace

void write_mind(const Mind& mind, Output& out) { MindWriter(mind, out).write(); }

}  // namespace ploy::detail
