#include <algorithm>
#include <array>

#include "body_system.hpp"
#include "perception/recall.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "values.hpp"

// What an agent with `perception` sees: agents of other teams, and things of the types that it must notice.
namespace ploy::body {
namespace {

/// How clear the view is at the edge of `sight_range`. It is 1 at no distance.
constexpr float faintest_view = 0.2F;

bool is_in_view(const Context& context, const Presence& other) {
    const Physique& self = context.self;
    // Without the stat `perceives` sees through obstacles.
    return context.perceives(other) &&
           (self.stat(Stat::sight_range) != unbounded || context.is_clear(self.body.position, other.body.position));
}

/// Of a bare thing. One that stands in an obstacle, as a tree does in its trunk, shows as far out as its `within`.
Vec visible_point(const Context& context, Vec position, float within) {
    constexpr float touching = 0.01F;
    const Vec back = context.self.body.position - position;
    const Vec edge =
        position + steering::direction(back, Vec(0.0F)) * std::min(within + touching, steering::length(back));
    // A line can leave an obstacle that it starts in, but not enter it.
    return !context.is_clear(edge, position) && context.is_clear(position, edge) ? edge : position;
}

/// The nearest that are in view, as many as a memory holds, whatever order they are offered in.
class NearestInView {
public:
    explicit NearestInView(const Context& context) : context_(context) {}

    /// Without an `other`, it is a bare thing.
    void offer(Thing thing, Vec position, const Presence* other, float within = 0) {
        const Glimpse glimpse{steering::distance(context_.self.body.position, position),
                              thing,
                              {position.x, position.y, position.z},
                              other};
        if (count_ == heap_.size() && !is_nearer(glimpse, heap_.front())) return;
        if (!is_in_view(context_,
                        other ? *other : Presence{.body = {.position = visible_point(context_, position, within)}}))
            return;
        if (count_ == heap_.size()) std::ranges::pop_heap(std::span(heap_).first(count_--), is_nearer);
        heap_[count_++] = glimpse;
        std::ranges::push_heap(std::span(heap_).first(count_), is_nearer);
    }

    void show_to(Agent& mind) {
        const std::span<Glimpse> seen = std::span(heap_).first(count_);
        std::ranges::sort_heap(seen, is_nearer);
        const Physique& self = context_.self;
        for (const auto& [distance, thing, position, other] : seen) {
            const Side side = other && other->team == self.team ? Side::ally : Side::enemy;
            stimulate(mind,
                      {.subject = other ? subject_of(*other, side) : Subject{thing},
                       .position = position,
                       .strength = 1 - (1 - faintest_view) * std::min(distance / self.stat(Stat::sight_range), 1.0F)});
        }
    }

private:
    struct Glimpse {
        float distance;
        Thing thing;
        Point position;
        const Presence* other;
    };

    static bool is_nearer(const Glimpse& one, const Glimpse& other) {
        return std::pair(one.distance, one.thing) < std::pair(other.distance, other.thing);
    }

    const Context& context_;
    std::array<Glimpse, most_memories> heap_;
    std::size_t count_ = 0;
};

void look_about(const Context& context, Actor& actor, const Things* things) {
    const Physique& self = context.self;
    const float range = self.stat(Stat::sight_range);
    const std::vector<ThingTypeId>& types = actor.species().data().noticed_types;
    if (!things || !things->suits(actor.mind().domain())) things = nullptr;
    NearestInView view(context);
    context.world.each_near(self.body.position, range, [&](const Presence& other) {
        if (other.handle == self.handle) return;
        const auto* record = things && !types.empty() ? things->data().find(to_thing(other.handle)) : nullptr;
        if ((other.is_agent() && other.team != self.team) ||
            (record && actor.species().data().must_notice(record->type)))
            view.offer(to_thing(other.handle), other.body.position, &other);
    });
    for (std::size_t i = 0; things && i < types.size(); ++i) {
        const auto within = static_cast<float>(
            actor.mind().domain().thing_types()[types[i].index()].within.value_or(default_thing_within));
        things->data().shelves[types[i].index()].tree.for_each_within(
            to_point(self.body.position), range, [&](const ploy::detail::ThingEntry& entry, StateView) {
                const Point& at = entry.key.position;
                const Vec place = context.flat(Vec(at[0], at[1], at[2]));
                if (is_sound(place) && !context.world.find(to_handle(entry.thing)))
                    view.offer(entry.thing, place, nullptr, within);
            });
    }
    view.show_to(actor.mind());
}

/// What has been destroyed or taken is forgotten once the agent can see where it was.
void forget_the_gone(const Context& context, Agent& mind, const Things* things) {
    for (std::size_t index = memories_of(mind).size(); index-- > 0;) {
        const Memory& memory = memories_of(mind)[index];
        const Thing thing = memory.subject.thing;
        if (thing == Thing::none || context.world.find(to_handle(thing)) || (things && things->contains(thing)))
            continue;
        const Presence place{.body = recall(context, memory).body};
        if (is_sound(place) && is_in_view(context, place)) forget(mind, thing);
    }
}

}  // namespace

void BodySystem::look(Actor& actor) const {
    const Context context = context_of(actor);
    if (!actor.stage_state().inactive && actor.physique().stat(Stat::sight_range) > 0) {
        look_about(context, actor, things_);
        forget_the_gone(context, actor.mind(), things_);
    }
    ploy::detail::take_in_signs(actor.mind(), setting_->dt);
}

}  // namespace ploy::body
