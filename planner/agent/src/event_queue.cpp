#include "event_queue.hpp"

#include <algorithm>
#include <utility>

#include "blueprint_data.hpp"
#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {
namespace {

/// The event with the ids that `domain` has for the same items.
Event in_terms_of(const Domain& domain, Event event) {
    event.action = domain.id_of(event.action);
    event.goal = domain.id_of(event.goal);
    event.other_goal = domain.id_of(event.other_goal);
    event.slot = domain.id_of(event.slot);
    if (event.slot.valid()) event.state = domain.id_of(domain[event.slot].fact, event.state);
    return event;
}

/// One of the events that can happen between two ticks.
struct PendingEvent {
    Event event;

    /// False too if what it is about is gone.
    [[nodiscard]] bool can_be_saved() const {
        if (event.kind == EventKind::part) return event.slot.valid() && event.state.valid();
        return event.kind == EventKind::rebuilt || event.kind == EventKind::forget ||
               (event.kind == EventKind::cancel && event.action.valid());
    }

    void fields(Archive& archive) {
        if (archive.reading()) event.kind = EventKind::rebuilt;
        archive.choice("kind", event.kind, {EventKind::part, EventKind::cancel, EventKind::rebuilt, EventKind::forget});
        if (event.kind == EventKind::forget) archive("thing", event.thing);
        if (event.kind == EventKind::cancel) {
            event.cause = Cause::withdrawn;
            archive("action", event.action);
            if (archive.reading() || event.thing != Thing::none) archive("thing", event.thing);
        }
        if (event.kind == EventKind::part) archive("slot", event.slot);
        if (!event.slot.valid()) return;
        auto state = static_cast<double>(event.state.index());
        if (archive.fact_value("state", archive.domain()[event.slot].fact, state)) {
            event.state = EnumValue(static_cast<std::size_t>(state));
        }
    }
};

}  // namespace

Box<EventList> EventPool::take() {
    Box<EventList> list;
    if (const std::scoped_lock lock(mutex_); !spare_.empty()) {
        list = std::move(spare_.back());
        spare_.pop_back();
    }
    list.ensure(spare_.get_allocator().resource());
    return list;
}

void EventPool::give(Box<EventList>& list) {
    if (list.memory() != spare_.get_allocator().resource()) return;
    Box<EventList> given = std::move(list);
    const std::scoped_lock lock(mutex_);
    if (spare_.size() < most_spare_) spare_.push_back(std::move(given));
}

EventQueue& EventQueue::operator=(const EventQueue& other) {
    if (this == &other) return *this;
    published_ = other.published_;
    era_ = other.era_;
    refusals_due_ = other.refusals_due_;
    grown_ = other.grown_;
    if (other.list_ || list_) {
        EventList& own = list_.ensure(memory_);
        const bool is_kept = own.is_kept;
        own = other.list_.or_empty();
        own.is_kept = own.is_kept || is_kept;
    }
    if (other.rare_) rare();
    rare_ = other.rare_;
    return *this;
}

EventList& EventQueue::list() {
    if (!list_) pool_ ? void(list_ = pool_->take()) : keep_list();
    return *list_;
}

void EventQueue::emit(const Domain& domain, Event event) {
    event.era = era_;
    list().events.emplace_back(in_terms_of(domain, event));
    grown_ = true;
}

void EventQueue::emit_plan(const Domain& domain, Event event, std::span<const ActionId> steps,
                           std::span<const Thing> things) {
    event.first_step = static_cast<std::uint32_t>(list().steps.size());
    event.step_count = static_cast<std::uint32_t>(steps.size());
    emit(domain, event);
    if (!things.empty()) {
        rare().things.resize(event.first_step, Thing::none);
        rare_->things.insert(rare_->things.end(), things.begin(), things.end());
    }
    for (const ActionId step : steps) list_->steps.emplace_back(step);
}

void EventQueue::refuse(std::string reason) {
    auto& refusals = rare().refusals;
    const auto in_use = [&](std::size_t place) {
        return refusals[place].due || std::ranges::any_of(list_.or_empty().events, [&](const Event& event) {
                   return event.kind == EventKind::refused && event.first_step == place;
               });
    };
    auto place = static_cast<std::size_t>(std::ranges::find(refusals, reason, &Refusal::reason) - refusals.begin());
    const bool known = place < refusals.size();
    if (!known && std::cmp_greater_equal(std::ranges::count_if(refusals, &Refusal::due), most_refusals)) return;
    if (!known && place >= most_refusals) {
        // The last that no event needs makes way, so that the first mistakes are kept.
        std::size_t end = place;
        while (end > 0 && in_use(end - 1)) --end;
        if (end > 0) place = end - 1;
    }
    if (place == refusals.size()) refusals.emplace_back();
    refusals[place] = {std::move(reason), true};
    refusals_due_ = true;
}

void EventQueue::report_refusals() {
    refusals_due_ = false;
    for (std::uint32_t place = 0; place < rare_->refusals.size(); ++place) {
        if (!std::exchange(rare_->refusals[place].due, false)) continue;
        list().events.emplace_back({.kind = EventKind::refused, .era = era_, .first_step = place});
        grown_ = true;
    }
}

void EventQueue::retire(const Domain& domain) {
    rare().retired.push_back(domain);
    ++era_;
}

void EventQueue::drop_published() {
    auto& [events, steps, is_kept] = *list_;
    std::copy(events.begin() + published_, events.end(), events.begin());
    events.resize(events.size() - std::exchange(published_, 0));
    if (std::ranges::all_of(events, [](const Event& event) { return event.step_count == 0; })) steps.clear();
    if (rare_) drop_unused_rare();
    if (events.empty() && !is_kept && pool_) pool_->give(list_);
}

void EventQueue::drop_unused_rare() {
    const auto& [events, steps, is_kept] = *list_;
    if (steps.empty()) rare_->things.clear();
    // One more than the oldest event's age, since `rebuilt` is described by comparing its Domain with the one before.
    const std::size_t needed = events.empty() ? 0 : static_cast<std::uint16_t>(era_ - events[0].era) + 1U;
    auto& retired = rare_->retired;
    retired.erase(retired.begin(), retired.end() - static_cast<std::ptrdiff_t>(std::min(needed, retired.size())));
}

std::span<const ActionId> EventQueue::steps_of(const Event& event) const {
    const std::span<const ActionId> steps = list_.or_empty().steps;
    if (std::size_t{event.first_step} + event.step_count > steps.size()) return {};
    return steps.subspan(event.first_step, event.step_count);
}

std::span<const Thing> EventQueue::things_of(const Event& event) const {
    if (!rare_ || std::size_t{event.first_step} + event.step_count > rare_->things.size()) return {};
    return std::span(rare_->things).subspan(event.first_step, event.step_count);
}

std::string_view EventQueue::refusal_of(const Event& event) const {
    if (event.kind != EventKind::refused || !rare_ || event.first_step >= rare_->refusals.size()) return {};
    return rare_->refusals[event.first_step].reason;
}

const Domain* EventQueue::retired_domain_of(const Event& event) const {
    const std::size_t age = static_cast<std::uint16_t>(era_ - event.era);
    if (age == 0 || !rare_ || age > rare_->retired.size()) return nullptr;
    return &rare_->retired[rare_->retired.size() - age];
}

Diagnostics EventQueue::refusals() const {
    Diagnostics problems;
    for (const Refusal& refusal : rare_.or_empty().refusals) problems.push_back(refused_call(refusal.reason));
    return problems;
}

void EventQueue::fields(Archive& archive) {
    archive.list<PendingEvent>(
        "pending",
        [&](const auto& put) {
            for (const Event& event : std::span(list_.or_empty().events).subspan(published_)) {
                if (const PendingEvent pending{in_terms_of(archive.domain(), event)}; pending.can_be_saved())
                    put(pending);
            }
        },
        [&](const PendingEvent& pending) {
            if (pending.can_be_saved()) emit(archive.domain(), pending.event);
        });
}

}  // namespace ploy::detail
