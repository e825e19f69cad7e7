#include "mind.hpp"

#include <algorithm>

namespace ploy::detail {
namespace {

// Room for a busy tick and a long plan, so that few agents ever grow these.
constexpr std::size_t usual_events = 6;
constexpr std::size_t usual_steps = 12;
constexpr std::size_t usual_cooldowns = 4;

}  // namespace

MindData::MindData(const Blueprint& from, std::pmr::memory_resource* memory)
    : blueprint(from),
      controller(from.data().analysis->controller.kind),
      in_control(controller),
      events(memory),
      state(from.domain().initial_state(), memory),
      seen(from.domain().initial_state(), memory),
      plan(memory),
      goals(from.domain().goals().size(), memory),
      event_steps(memory) {
    events.reserve(usual_events);
    plan.reserve(usual_steps);
    event_steps.reserve(usual_steps);
    const Domain& domain = from.domain();
    const std::size_t cooldowns = from.data().analysis->actions_with_cooldown;
    if (domain.slots().empty() && domain.targets().empty() && cooldowns == 0) return;

    Extras& more = extras.emplace(memory);
    more.records.reserve(std::min(cooldowns, usual_cooldowns));
    more.overlay.reserve_waits(std::min(cooldowns, usual_cooldowns));
    more.health.reserve(domain.slots().size());
    for (const SlotInfo& slot : domain.slots()) more.health.push_back(slot.health);
    more.targets.resize(domain.targets().size());
    const std::vector<Place> places = fixed_places(domain);
    for (std::size_t index = 0; index < places.size(); ++index) more.targets[index].given.place = places[index];
}

Mind::Mind(const Blueprint& from, std::pmr::memory_resource* resource) : MindData(from, resource), memory(resource) {}

void Mind::attach(Agent& handle, Mind* mind) {
    handle.mind_ = mind;
    if (mind) mind->owner = &handle;
}

void Mind::release(Agent& handle) {
    Mind* mind = std::exchange(handle.mind_, nullptr);
    if (!mind) return;
    if (!mind->frame) return mind->destroy();
    mind->orphaned = true;
    attach(mind->guardian, mind);
}

void Mind::destroy() {
    guardian.mind_ = nullptr;
    std::pmr::polymorphic_allocator<>(memory).delete_object(this);
}

void Mind::emit(Event event) {
    const Domain& own = domain();
    event.era = era;
    event.action = own.id_of(event.action);
    event.goal = own.id_of(event.goal);
    event.other_goal = own.id_of(event.other_goal);
    event.slot = own.id_of(event.slot);
    if (event.slot.valid()) event.state = own.id_of(own[event.slot].fact, event.state);
    events.push_back(event);
}

void Mind::drop_published() {
    if (published == 0) return;
    events.erase(events.begin(), events.begin() + published);
    published = 0;
    if (std::ranges::all_of(events, [](const Event& event) { return event.step_count == 0; })) event_steps.clear();
    if (!extras || extras->retired.empty()) return;
    // One more than the oldest event's age, since `rebuilt` is described by comparing its Domain with the one before.
    const std::size_t needed = events.empty() ? 0 : static_cast<std::uint16_t>(era - events.front().era) + 1U;
    auto& retired = extras->retired;
    retired.erase(retired.begin(), retired.end() - static_cast<std::ptrdiff_t>(std::min(needed, retired.size())));
}

}  // namespace ploy::detail
