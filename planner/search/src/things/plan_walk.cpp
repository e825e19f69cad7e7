#include "ploy/search/plan_walk.hpp"

#include "engine/state_space.hpp"
#include "things/stepper.hpp"

namespace ploy {

using namespace detail;

struct PlanWalk::Walker {
    explicit Walker(std::pmr::memory_resource* memory)
        : stepper(memory), state(memory), after(memory), now(memory), next(memory), altered(memory), touched(memory) {}

    [[nodiscard]] bool is_among_things() const { return query.among.things && !domain->thing_types().empty(); }

    [[nodiscard]] KnownThings known_things() const {
        return {*query.among.things, *domain, query.among.awareness, query.origin};
    }

    /// Refers to nothing if there is no such thing.
    ProfileId profile_of(Thing thing) {
        const auto known = std::ranges::find(touched, thing);
        if (known != touched.end()) return altered[static_cast<std::size_t>(known - touched.begin())].to;
        if (const PinnedThing* pinned = stepper.find_pinned(thing)) return pinned->profile;
        const ThingRecord* record = query.among.things->data().find(thing);
        return record ? stepper.profile_of(record->type, known_things().words_of(thing, *record).data()) : ProfileId();
    }

    void alter(Thing thing, ProfileId from, ProfileId to) {
        const auto place = static_cast<std::size_t>(std::ranges::find(touched, thing) - touched.begin());
        if (place == touched.size()) {
            touched.push_back(thing);
            altered.push_back({from});
        }
        altered[place].to = to;
    }

    /// Where the step happens. It is missing if the step has the wrong thing, or one that the agent may not use.
    [[nodiscard]] Place place_for(const ThingAction& step) const {
        constexpr Place missing{Place::Status::missing};
        const ThingTypeId type = type_needed(*domain, step.action, query.among.things);
        if (!type.valid()) {
            const Place* place = place_of(domain->data(), query.places, step.action);
            return step.thing != Thing::none ? missing : place ? *place : Place();
        }
        const KnownThings known = known_things();
        const ThingRecord* record = known.find(step.thing);
        if (!record || record->type.index() != type.index() || std::ranges::count(query.among.avoided, step) > 0)
            return missing;
        return (*domain)[step.action].travels
                   ? Place{Place::Status::at_position, known.key_of(step.thing, *record).position}
                   : Place();
    }

    std::optional<Step> take_among_things(const ThingAction& what) {
        const Place place = place_for(what);
        if (place.status == Place::Status::missing) return std::nullopt;
        const ProfileId profile = (*domain)[what.action].thing_type.valid() ? profile_of(what.thing) : ProfileId();
        const auto outcome = stepper.apply(now.data(), altered, what.action, profile, next.data());
        if (!outcome) return std::nullopt;
        Step step{.action = what.action, .cost = outcome->cost, .thing = what.thing};
        if (!add_overlay_costs(domain->data(), query.overlay, stepper.bound(), cost, step)) return std::nullopt;
        const double work = step.cost - step.wait;
        const Point reached = place.status == Place::Status::at_position ? place.position : position;
        if (!add_travel(domain->data(), distances_of(query).between(position, reached), stepper.bound(), step))
            return std::nullopt;
        const std::span<const ThingClaim> claims = query.among.claims_on(what.thing);
        kept_out = stepper.obstacle(claims, now.data(), altered, what.action, profile);
        if (kept_out) return std::nullopt;
        const double queueing = stepper.wait_for_room(claims, what.action, cost + step.wait + step.travel, work);
        step.wait += queueing;
        step.cost += queueing;

        if (outcome->profile != profile) alter(what.thing, profile, outcome->profile);
        now.swap(next);
        position = reached;
        stepper.bind(now.data(), altered, outcome->profile);
        state.assign(stepper.bound());
        return step;
    }

    const Domain* domain = nullptr;
    Query query;
    Stepper stepper;
    State state;
    State after;
    /// The agent's words, as the Stepper has them.
    Array<Word> now;
    Array<Word> next;
    Array<Alteration> altered;
    /// The thing of each alteration.
    Array<Thing> touched;
    Point position{};
    double cost = 0;
    const ThingClaim* kept_out = nullptr;
};

PlanWalk::PlanWalk(std::pmr::memory_resource* memory)
    : memory_(memory), walker_(std::pmr::polymorphic_allocator<>(memory).new_object<Walker>(memory)) {}

PlanWalk::PlanWalk(const PlanWalk& other) : PlanWalk(other.memory_) { *this = other; }

PlanWalk& PlanWalk::operator=(const PlanWalk& other) {
    if (this != &other) *walker_ = *other.walker_;
    return *this;
}

PlanWalk::~PlanWalk() { std::pmr::polymorphic_allocator<>(memory_).delete_object(walker_); }

void PlanWalk::start(const Domain& domain, const Query& query, double cost) {
    Walker& walker = *walker_;
    walker.domain = &domain;
    walker.query = query;
    walker.state.assign(query.start.empty() ? domain.initial_state().words() : query.start);
    walker.position = query.origin;
    walker.cost = cost;
    walker.kept_out = nullptr;
    if (query.among.things && !query.among.things->suits(domain)) walker.query.among.things = nullptr;
    if (!walker.is_among_things()) return;
    walker.stepper.reset(domain, query, domain.data().search_data->whole_domain().state_bits);
    walker.now.assign(walker.stepper.start().begin(), walker.stepper.start().end());
    walker.next.resize(walker.now.size());
    walker.altered.clear();
    walker.touched.clear();
    walker.state.assign(walker.stepper.bound());
}

std::optional<Step> PlanWalk::take(const ThingAction& step) {
    Walker& walker = *walker_;
    walker.kept_out = nullptr;
    const ActionId action = walker.domain->id_of(step.action);
    std::optional<Step> taken;
    if (action.valid() && walker.is_among_things()) {
        taken = walker.take_among_things({action, step.thing});
    } else if (step.thing == Thing::none) {
        taken =
            take_step(*walker.domain, walker.query, action, walker.state, walker.after, walker.position, walker.cost);
        if (taken) std::swap(walker.state, walker.after);
    }
    if (taken) walker.cost += taken->cost;
    return taken;
}

StateView PlanWalk::state() const { return walker_->state; }
const Point& PlanWalk::position() const { return walker_->position; }
double PlanWalk::cost() const { return walker_->cost; }
const ThingClaim* PlanWalk::kept_out() const { return walker_->kept_out; }

StateView PlanWalk::state_with(Thing thing) {
    Walker& walker = *walker_;
    if (!walker.is_among_things() || thing == Thing::none) return walker.state;
    walker.stepper.bind(walker.now.data(), walker.altered, walker.profile_of(thing));
    return walker.stepper.bound();
}

bool PlanWalk::has_reached_goal(const ThingAction& last) {
    const Domain& domain = *walker_->domain;
    const Query& query = walker_->query;
    if (!query.goal.valid()) return all_hold(query.conditions, state_with(query.goal_thing));
    const GoalInfo& goal = domain[query.goal];
    if (goal.thing_type.valid() && !(query.among.things && query.among.things->contains(query.goal_thing)))
        return false;
    if (!goal.endless) return domain.met(query.goal, state_with(query.goal_thing));
    const bool is_of_same_type = goal.thing_type.valid() && domain[last.action].thing_type == goal.thing_type;
    return std::ranges::count(goal.perform, last.action) > 0 && (!is_of_same_type || last.thing == query.goal_thing);
}

ThingTypeId type_needed(const Domain& domain, ActionId action, const Things* things) {
    const ActionInfo& info = domain[action];
    if (!info.target.valid() || !things) return info.thing_type;
    const ThingTypeId among = domain[info.target].among;
    return things->supplies(among) ? among : ThingTypeId();
}

}  // namespace ploy
