#include <algorithm>

#include "cooling.hpp"
#include "places.hpp"
#include "records.hpp"
#include "saving/mind_bytes.hpp"
#include "setbacks.hpp"

namespace ploy::detail {
namespace {

constexpr double most_finite = std::numeric_limits<double>::max();

/// Gives up its flags one at a time, in the order in which they were written.
class Flags {
public:
    explicit Flags(std::uint64_t bits) : bits_(bits) {}
    bool operator()() { return (std::exchange(bits_, bits_ >> 1U) & 1U) != 0; }

private:
    std::uint64_t bits_;
};

class MindReader {
public:
    MindReader(Input& in, Mind& mind) : in_(in), mind_(mind), domain_(mind.domain()) {}

    Unfinished read() {
        read_basics();
        read_facts(mind_.state);
        Flags has = flags();
        mind_.seen = mind_.state;
        if (has()) read_facts(mind_.seen);
        read_goals();
        read_thought();
        if (has()) read_run();
        if (has()) read_extras(mind_.need_extras());
        if (has()) read_search(rest_.search.emplace());
        if (has()) read_setbacks(mind_.need_extras());
        require(!mind_.thought.second_try || !rest_.search || mind_.action().valid(),
                "it weighs finishing an action that it does not run");
        read_news();
        return std::move(rest_);
    }

private:
    void require(bool holds, std::string_view otherwise) {
        if (!holds) in_.fail(otherwise);
    }
    Flags flags() { return Flags(in_.count()); }
    template <class Enum, std::size_t Count>
    Enum choice(const std::array<Enum, Count>& choices) {
        return choices[in_.below(Count, "it holds a choice that does not exist")];
    }
    double amount(double most = most_finite) {
        const double value = in_.number();
        require(value >= 0 && value <= most, "a time or an amount is out of its range");
        return value;
    }
    std::uint32_t count32() {
        const std::uint64_t value = in_.count();
        require(value <= UINT32_MAX, "a count is too large");
        return static_cast<std::uint32_t>(value);
    }
    ActionId action() { return domain_.id_of(in_.id<ActionId>(domain_.actions().size())); }
    GoalId goal() { return in_.id<GoalId>(domain_.goals().size()); }
    template <class ItemId>
    ItemId needed(ItemId id) {
        require(id.valid(), "an action, a goal or a slot is missing");
        return id;
    }
    /// Calls `read_item` for each item of a list, until the first fault.
    template <class Read>
    void list(Read read_item) {
        for (std::size_t left = in_.length(); left > 0 && in_.ok(); --left) read_item();
    }
    Point point() {
        const Point at{in_.number(), in_.number(), in_.number()};
        require(bool(check_position(at)), "a position is out of its range");
        return at;
    }
    Place place() { return {choice(saved_places), point()}; }
    Thing thing() { return Thing{in_.count() - 1}; }

    /// A range may have been narrowed since the save, and then the nearest value stands in, as after a reload.
    void read_facts(State& state) {
        for (std::size_t index = 0; index < domain_.facts().size() && in_.ok(); ++index) {
            const FactInfo& fact = domain_.facts()[index];
            if (!fact.writable()) continue;
            double value = in_.finite();
            if (fact.type == model::FactType::integer) value = std::round(value);
            if (fact.type == model::FactType::integer || fact.type == model::FactType::real) {
                value = std::clamp(value, fact.min, fact.max);
            }
            require(bool(domain_.set(state, FactId(index), value)), "a fact has a value that it cannot hold");
        }
    }

    void read_basics() {
        mind_.time = amount();
        mind_.request_expires = amount(never);
        mind_.thing = thing();
        const ControllerKind controller = choice(saved_controllers);
        mind_.in_control = choice(saved_controllers);
        Flags next = flags();
        mind_.own_controller = next();
        if (mind_.own_controller) mind_.controller = controller;
        mind_.active = next();
        mind_.disturbed = next();
        mind_.halt_due = next();
        mind_.cancel_requested = next();
        mind_.idle_reported = next();
        mind_.requested = action();
        mind_.counters = {in_.count(), in_.count()};
    }

    void read_goals() {
        for (GoalRecord& record : mind_.goals) {
            record = {count32(), goal(), choice(saved_standings), choice(saved_verdicts)};
            Flags next = flags();
            record.disabled = next();
            record.stale = next();
            record.drifted = next();
            record.reported = next();
            record.restored = next();
            record.loop_reported = next();
        }
    }

    void read_thought() {
        Flags next = flags();
        mind_.thought = {.changed = next(),
                         .deciding = next(),
                         .decided = next(),
                         .fresh_plan = next(),
                         .plan_works = next(),
                         .plan_unchecked = next(),
                         .projected = next(),
                         .second_try = next(),
                         .assumed_finish = next(),
                         .preempted = next(),
                         .no_plan_reported = next(),
                         .weighed_waits = next(),
                         .abandoned = choice(saved_partings),
                         .goal = goal(),
                         .announced = goal(),
                         .waited = count32(),
                         .wake_at = amount(never),
                         .drift_allowed_at = amount(never),
                         .exhausted_until = amount(never)};
        list([&] { mind_.plan.push_back(needed(action())); });
        require(mind_.plan.empty() || mind_.thought.goal.valid(), "it has a plan but no goal");
    }

    void read_run() {
        Flags next = flags();
        Run& run = mind_.run;
        run = {
            .live = true, .committed = next(), .in_plan = next(), .target_lost = next(), .effects_impossible = next()};
        next();  // Unused.
        run.began_unsustained = next();
        run.was_sustained = next();
        run.underway = next();
        run.borrowed = next();
        const bool has_say = next();
        if (const bool locked = next(); has_say) run.locked = locked;
        run.action = action();
        run.elapsed = amount();
        run.worked = amount();
        run.cost = in_.finite();
        if (next()) run.lost = thing();
        const std::size_t used = in_.below(run.state.size() + 1, "a strategy's state is too long");
        std::ranges::copy(in_.take(used), run.state.begin());
        require(!run.in_plan || (!mind_.plan.empty() && mind_.plan.front() == run.action),
                "its plan does not begin with the action that it runs");
        const ActionInfo* info = run.action.valid() ? &domain_[run.action] : nullptr;
        require(!run.target_lost || (info && info->target.valid()), "it has lost a target that it never had");
        require(info || mind_.analysis().has_idle, "it idles, but has no `idle`");
        run.binding = info ? mind_.shared().bindings[run.action.index()] : mind_.shared().idle;
        // The end of such an action is noted there.
        if (info && info->max_tries) mind_.need_extras();
    }

    void read_records(Extras& extras) {
        list([&] {
            const ActionId id = needed(action());
            require(extras.records.empty() || extras.records.back().action < id, "its actions are out of order");
            Flags next = flags();
            const ActionRecord record{
                .action = id,
                .failed_goal = goal(),
                .ready_at = amount(never),
                .avoid_until = amount(never),
                .tries = static_cast<int>(in_.below(INT32_MAX, "a count is too large")),
                .failures = static_cast<std::uint8_t>(in_.below(UINT8_MAX, "a count is too large")),
                .disabled = next(),
                .avoided = next(),
                .unsustained = next(),
                .fault_reported = next(),
                .barred = next()};
            extras.records.push_back(record);
            if (record.shunned()) ++extras.shunned;
        });
        if (in_.ok()) list_waits(mind_);
    }

    void read_setbacks(Extras& extras) {
        extras.tried_on = thing();
        if (!domain_[extras.on_trial].target.valid()) extras.tried_on = Thing::none;
        list([&] {
            Flags next = flags();
            const Setback setback{.thing = thing(),
                                  .action = action(),
                                  .failed_goal = goal(),
                                  .avoid_until = amount(never),
                                  .failures = static_cast<std::uint8_t>(in_.below(UINT8_MAX, "a count is too large")),
                                  .avoided = next(),
                                  .had_turn = next()};
            require(domain_[setback.action].target.valid(), "it has failed at a thing with an action that has none");
            require(extras.setbacks.empty() || extras.setbacks.back().thing <= setback.thing,
                    "its things are out of order");
            require(extras.setbacks.size() < most_setbacks, "it has failed at too many things");
            extras.setbacks.push_back(setback);
        });
    }

    void read_terms(Overlay& overlay, std::vector<ActionId>& ruled) {
        ActionId last;
        list([&] {
            const ActionId id = needed(action());
            require(!last.valid() || last < id, "its actions are out of order");
            last = id;
            Flags next = flags();
            const double scale = amount();
            const double extra = amount();
            if (!in_.ok()) return;
            overlay.enable(id, next());
            if (next()) ruled.push_back(id);
            require(bool(overlay.reweight(id, scale, extra)), "a cost is too large");
        });
    }

    void read_extras(Extras& extras) {
        for (std::size_t slot = 0; slot < extras.health.size(); ++slot) {
            const double health = amount();
            const double was_full = amount();
            require(health <= was_full && was_full > 0, "a part has more than its full health");
            const double full = domain_.slots()[slot].health;
            if (in_.ok()) extras.health[slot] = was_full == full ? health : health / was_full * full;
        }
        extras.position = point();
        for (std::size_t index = 0; index < extras.targets.size(); ++index) {
            TargetRecord& target = extras.targets[index];
            target.given = {place(), thing()};
            Flags next = flags();
            target.given.stranded = next();
            target.claimed = next() && mind_.analysis().claimable[index];
            target.taken = next();
        }
        read_terms(extras.overlay, rest_.ruled);
        read_records(extras);
        if (flags()()) extras.weights.resize(mind_.goals.size());
        for (GoalWeight& weight : extras.weights) weight = {amount(), in_.finite()};
        if (const ActionId tried = action(); tried.valid() && domain_[tried].max_tries) extras.on_trial = tried;
        list([&] {
            const std::string_view name = in_.text();
            const auto fact = std::ranges::find(domain_.facts(), name, &FactInfo::name);
            require(fact != domain_.facts().end(), "it predicts a fact that does not exist");
            const FactId id(static_cast<std::size_t>(fact - domain_.facts().begin()));
            extras.predictions.push_back({id, in_.finite(), in_.finite()});
        });
    }

    void read_search(SavedSearch& search) {
        mind_.thought.searching = needed(goal());
        search.start = domain_.initial_state();
        read_facts(search.start);
        list([&] { search.held.push_back(needed(goal())); });
        search.origin = point();
        for (std::size_t left = domain_.targets().size(); left > 0; --left) search.places.push_back(place());
        read_terms(search.overlay, search.ruled);
        search.max_nodes = in_.count();
        search.weight = amount();
        require(search.weight >= 1, "its search has a weight below 1");
        Flags next = flags();
        search.build_tables = next();
        search.spent = in_.count();
        if (next()) list([&] { search.rival.push_back(needed(action())); });
        if (!next()) return;
        list([&] {
            const ActionId id = needed(action());
            const auto waits = search.overlay.waits();
            require(waits.empty() || waits.back().action < id, "its actions are out of order");
            search.overlay.set_wait(id, amount());
        });
    }

    void read_news() {
        list([&] {
            Event event{.kind = choice(saved_events)};
            if (event.kind == EventKind::cancel) {
                event.action = needed(action());
                event.cause = Cause::withdrawn;
            } else if (event.kind == EventKind::part) {
                event.slot = needed(in_.id<SlotId>(domain_.slots().size()));
                if (!in_.ok()) return;
                event.state = needed(in_.id<EnumValue>(domain_[event.slot].above.size()));
            }
            mind_.emit(event);
        });
    }

    Input& in_;
    Mind& mind_;
    const Domain& domain_;
    Unfinished rest_;
};

}  // namespace

Unfinished read_mind(Input& in, Mind& mind) { return MindReader(in, mind).read(); }

}  // namespace ploy::detail
