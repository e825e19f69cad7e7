#include "ploy/sim/rewind.hpp"

#include <algorithm>
#include <cmath>

#include "state.hpp"

namespace ploy {
namespace {

/// Ticks between snapshots, before any are thinned out.
constexpr std::int64_t snapshot_interval = 16;
/// Thinning looks at each, so small worlds are limited by count.
constexpr std::size_t most_snapshots = 2048;

constexpr std::size_t per_allocation = 16;

template <class Item>
std::size_t bytes_in(const std::vector<Item>& items) {
    return items.empty() ? 0 : items.size() * sizeof(Item) + per_allocation;
}

template <class Item>
std::size_t bytes_in(const body::LazyVector<Item>& items) {
    return items.empty() ? 0 : sizeof(std::vector<Item>) + items.size() * sizeof(Item) + 2 * per_allocation;
}

template <class Value>
std::size_t bytes_in(const body::Lazy<Value>& value) {
    return value.made() ? sizeof(Value) + per_allocation : 0;
}

/// An Agent does not tell its size, so this goes by what it is known to hold, and errs on the high side.
std::size_t bytes_in(const Agent& mind) {
    constexpr std::size_t bare = 512;
    constexpr std::size_t for_places_or_events = 640;
    constexpr std::size_t per_item = 64;
    const Domain& domain = mind.domain();
    const bool has_places = !domain.targets().empty() || !domain.thing_types().empty();
    return bare + (has_places ? for_places_or_events : 0) + (mind.events().empty() ? 0 : for_places_or_events) +
           4 * mind.state().size_bytes() + mind.search_bytes() + 16 * mind.plan().size() +
           per_item * (domain.goals().size() + domain.targets().size() + domain.slots().size() + mind.events().size());
}

std::size_t bytes_in(const body::Physique& self) {
    return bytes_in(self.effects) + bytes_in(self.avoidance) + bytes_in(self.journey.detour) +
           bytes_in(self.journey.arrival) + bytes_in(self.journey.detour->route.corners) +
           bytes_in(self.journey.detour->blockers) + bytes_in(self.habits) + self.cells.size() * sizeof(std::uint64_t) +
           bytes_in(self.knobs) + bytes_in(self.attacks) + bytes_in(self.joints) + bytes_in(self.aftermath) +
           bytes_in(self.aftermath->annotations);
}

std::size_t bytes_in(const sim::detail::WorldState& state) {
    // As if it shared none of its things with the next snapshot.
    constexpr std::size_t per_thing = 256;
    std::size_t bytes = sizeof state + per_thing * state.things.size() + bytes_in(state.characters) +
                        bytes_in(state.items) + state.attacks.bytes() + bytes_in(state.incidents);
    for (const sim::detail::Character& character : state.characters) {
        bytes += bytes_in(character.actor.mind()) + bytes_in(character.actor.physique()) + character.name.size() +
                 bytes_in(character.parts);
    }
    return bytes;
}

}  // namespace

Rewind::Rewind(World start, std::span<const model::SceneEvent> changes) : world_(std::move(start)) {
    keep_snapshot();
    for (const model::SceneEvent& event : changes) {
        Change change;
        change.tick = std::max(event.tick, world_.ticks());
        change.event = event;
        changes_.insert(change_after(change.tick), change);
    }
    make_due_changes();
}

Result<> Rewind::step(const std::function<void(const World&)>& seen, Profiler* profiler) {
    const std::size_t spawned = world_.state_->next_spawn;
    Result<> stepped = world_.step({}, profiler);
    if (world_.state_->next_spawn != spawned) choose_annotated();
    if (seen) seen(world_);
    if (world_.ticks() % snapshot_interval == 0) keep_snapshot();
    make_due_changes();
    return stepped;
}

void Rewind::seek(std::int64_t tick) {
    jump_towards(tick);
    while (world_.ticks() < tick) step();
}

void Rewind::jump_towards(std::int64_t tick) {
    tick = std::max(tick, snapshots_.front().tick);
    if (world_.ticks() > tick || std::prev(snapshot_after(tick))->tick > world_.ticks()) restore(tick);
}

void Rewind::annotate(std::function<bool(const sim::AgentView&)> wanted) {
    annotated_ = std::move(wanted);
    choose_annotated();
}

void Rewind::choose_annotated() {
    world_.annotate(false);
    for (std::size_t i = 0; annotated_ && i < world_.agent_count(); ++i) {
        if (const sim::AgentView agent = world_.agent_at(i); annotated_(agent)) world_.annotate(agent.handle, true);
    }
}

Result<> Rewind::change(const model::SceneEvent& event) {
    Change change;
    change.tick = world_.ticks();
    change.event = event;
    change.event->tick = change.tick;
    return make_and_keep(change);
}

Result<> Rewind::add_thing(const model::SceneThing& thing) {
    Change change;
    change.tick = world_.ticks();
    change.thing = thing;
    return make_and_keep(change);
}

Result<> Rewind::make_and_keep(const Change& change) {
    keep_unchanged_present();
    if (auto made = make(change); !made) return made;
    changes_.insert(change_after(change.tick), change);
    drop_snapshots_after(change.tick);
    return {};
}

Result<> Rewind::adopt(const World& edited) {
    Change change;
    const std::int64_t now = change.tick = world_.ticks();
    change.edited_ = edited.state_->content->species_cache;
    if (auto possible = sim::detail::can_revise(*world_.state_, *change.edited_); !possible) return possible;
    keep_unchanged_present();

    const model::Document* before = &snapshots_.front().world->document();
    for (const Change& one : changes_) {
        if (one.edited_ && one.tick < now) before = &one.edited_->document();
    }
    const bool needed = !sim::detail::behave_alike(*before, edited.document());
    const auto is_replaced = [now](const Change& one) { return one.edited_ && one.tick >= now; };
    const auto place = std::min(std::ranges::find_if(changes_, is_replaced), change_after(now)) - changes_.begin();
    std::erase_if(changes_, is_replaced);
    if (needed) changes_.insert(changes_.begin() + place, change);
    drop_snapshots_after(now);
    restore(now);
    seek(now);
    return {};
}

Result<> Rewind::take_back(std::size_t index) {
    if (index >= changes_.size()) return Error("there is no change number " + std::to_string(index));
    const std::int64_t tick = changes_[index].tick;
    changes_.erase(changes_.begin() + static_cast<std::ptrdiff_t>(index));
    drop_snapshots_after(tick);
    if (world_.ticks() >= tick) restore(tick);
    return {};
}

void Rewind::set_budget(std::size_t bytes) {
    budget_ = bytes;
    thin_snapshots();
}

std::vector<Rewind::Snapshot>::iterator Rewind::snapshot_after(std::int64_t tick) {
    return std::ranges::upper_bound(snapshots_, tick, {}, &Snapshot::tick);
}

std::vector<Rewind::Change>::iterator Rewind::change_after(std::int64_t tick) {
    return std::ranges::upper_bound(changes_, tick, {}, &Change::tick);
}

Result<> Rewind::make(const Change& change) {
    if (change.thing) return world_.add_thing(*change.thing).error();
    if (change.event && change.event->agent.empty()) return world_.apply(*change.event);
    if (!change.event) return sim::detail::revise(*world_.state_, change.edited_);
    const auto agent = world_.find(change.event->agent);
    return agent ? world_.apply(*agent, *change.event) : agent.error();
}

void Rewind::make_due_changes() {
    for (const Change& change : std::ranges::equal_range(changes_, world_.ticks(), {}, &Change::tick))
        (void)make(change);
}

void Rewind::restore(std::int64_t tick) {
    world_ = *std::prev(snapshot_after(tick))->world;
    choose_annotated();
    make_due_changes();
}

void Rewind::keep_snapshot() {
    const auto place = snapshot_after(world_.ticks());
    const bool first = snapshots_.empty();
    if (!first && std::prev(place)->tick == world_.ticks()) return;
    const std::size_t bytes = bytes_in(*world_.state_);
    if (!first && snapshots_.front().bytes + bytes > budget_) return;
    snapshots_.insert(place, {world_.ticks(), bytes, std::make_shared<const World>(world_)});
    bytes_ += bytes;
    thin_snapshots();
}

// So that a change can be taken back, or made another way, without a replay.
void Rewind::keep_unchanged_present() {
    if (!std::ranges::binary_search(changes_, world_.ticks(), {}, &Change::tick)) keep_snapshot();
}

void Rewind::drop_snapshots_after(std::int64_t tick) {
    for (; snapshots_.back().tick > tick; snapshots_.pop_back()) bytes_ -= snapshots_.back().bytes;
}

// The gaps come to grow as the root of the distance: a step back is quick, and no part of a long run is left bare.
void Rewind::thin_snapshots() {
    const auto loss = [this](std::size_t index) {
        const std::int64_t tick = snapshots_[index].tick;
        const std::int64_t before = snapshots_[index - 1].tick;
        const std::int64_t after = index + 1 < snapshots_.size() ? snapshots_[index + 1].tick : 2 * tick - before;
        return static_cast<double>(after - before) /
               std::sqrt(static_cast<double>(std::abs(tick - world_.ticks()) + 1));
    };
    while (snapshots_.size() > 1 && (bytes_ > budget_ || snapshots_.size() > most_snapshots)) {
        std::size_t cheapest = 1;
        double least = loss(cheapest);
        for (std::size_t i = 2; i < snapshots_.size(); ++i) {
            if (const double lost = loss(i); lost < least) std::tie(cheapest, least) = std::pair(i, lost);
        }
        bytes_ -= snapshots_[cheapest].bytes;
        snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(cheapest));
    }
}

}  // namespace ploy
