#include "ploy/agent/recording.hpp"

#include <algorithm>

#include "event_words.hpp"
#include "recording/format.hpp"
#include "recording/index.hpp"

namespace ploy {

namespace format = detail::recording;
using detail::RecordingData;

namespace {

using Record = RecordingData::Record;

/// How many of the records were written by the end of a tick.
std::size_t records_by(std::span<const Record> records, std::int64_t tick) {
    const auto tick_of = [](Record record) { return std::int64_t{record.tick}; };
    return static_cast<std::size_t>(std::ranges::upper_bound(records, tick, {}, tick_of) - records.begin());
}

void apply_change(const RecordingData& data, Record record, std::optional<Recording::Moment>& moment) {
    detail::Input in = data.body_of(record);
    if (record.kind == format::RecordKind::become) {
        moment = format::fresh_moment(*format::read_build_number(in, data.builds));
    } else {
        format::read_change(record.kind, in, data.names, *moment);
    }
}

/// Only damaged bytes have other than one thing for each step.
void match_steps(std::vector<Thing>& things, std::size_t steps) {
    if (!things.empty()) things.resize(steps, Thing::none);
}

/// Sets the waits to what is left of them at the end of the tick.
void count_down_waits(const RecordingData& data, const RecordingData::History& history, std::int64_t tick,
                      Recording::Moment& moment) {
    // Only damaged bytes have an agent wait for the first step of an empty plan.
    if (moment.plan.empty()) moment.cooling = 0;
    match_steps(moment.plan_things, moment.plan.size());
    const bool has_job = moment.goal.valid() && moment.domain[moment.goal].max_agents;
    moment.goal_memory.job = has_job ? ThingGoal{moment.goal, moment.goal_thing} : ThingGoal();
    const Record record = history.waits[records_by(history.waits, tick) - 1];
    if (record.kind == format::RecordKind::become) return;
    detail::Input in = data.body_of(record);
    format::read_waits(in, data.ticks[static_cast<std::size_t>(tick)].time - data.ticks[record.tick].time, moment);
}

/// An agent's Domain just before one of its events: that of its previous event in the tick, or else of the last tick.
std::optional<Domain> domain_before(const Recording& recording, const RecordingData& data, std::size_t index) {
    const auto [track, record] = data.happenings[index];
    if (index > 0) {
        const auto [other_track, other] = data.happenings[index - 1];
        if (other_track == track && other.tick == record.tick && other.kind == format::RecordKind::event) {
            detail::Input in = data.body_of(other);
            return *format::read_build_number(in, data.builds);
        }
    }
    const std::optional<Recording::Moment> last = recording.moment(track, std::int64_t{record.tick} - 1);
    return last ? std::optional(last->domain) : std::nullopt;
}

format::ThingsMoment things_at(const RecordingData& data, std::int64_t tick) {
    if (tick >= std::ssize(data.ticks)) return {};
    const std::size_t changes = records_by(data.thing_changes, tick);
    const auto& snapshot =
        *(std::ranges::upper_bound(data.thing_snapshots, changes, {}, &RecordingData::ThingsSnapshot::changes) - 1);
    format::ThingsMoment moment = snapshot.moment;
    for (std::size_t next = snapshot.changes; next < changes; ++next) {
        detail::Input in = data.body_of(data.thing_changes[next]);
        format::read_things_change(data.thing_changes[next].kind, in, data.builds, moment);
    }
    return moment;
}

/// Makes only the things that the event is about, since making all those of its tick would be slow.
std::string in_words_among_things(const RecordingData& data, const Recording::Happening& happening,
                                  const Domain& domain, const Event& event) {
    const auto tick = static_cast<std::uint32_t>(happening.tick);
    Things things(domain);
    const auto mention = [&](Thing thing) {
        const format::ThingLabel* label = data.thing_labels.find(thing, tick);
        if (label && !things.contains(thing)) things.add(thing, label->type, {}, std::string(label->name));
    };
    mention(event.thing);
    mention(event.claimed);
    std::ranges::for_each(happening.step_things, mention);
    ThingNames names(&things);
    names.holder = [&](Thing handle) {
        const TrackId* track = data.holders.find(handle, tick);
        return track ? data.tracks[track->index()].name : std::string();
    };
    return detail::event_in_words(domain, event, happening.steps, happening.text, happening.step_things, names);
}

std::vector<ThingClaim> claims_at(const Recording& recording, std::int64_t tick) {
    std::vector<ThingClaim> claims;
    for (std::size_t track = 0; track < recording.tracks().size(); ++track) {
        const std::optional<Recording::Moment> moment = recording.moment(TrackId(track), tick);
        if (!moment) continue;
        for (ThingClaim claim : moment->claims) {
            claim.claimant = Claimant(track);
            claim.holder = moment->thing;
            claims.push_back(claim);
        }
    }
    std::ranges::stable_sort(claims, {}, &ThingClaim::thing);
    return claims;
}

}  // namespace

Query Recording::Outlook::query() const {
    Query query{.start = moment.state,
                .overlay = &moment.overlay,
                .origin = moment.origin,
                .places = moment.places,
                // Bytes from elsewhere could ask for a search with no end.
                .max_nodes = std::min(moment.max_nodes, Query().max_nodes),
                .switched_off = switched_off,
                .goal_weights = goal_weights,
                .among = {.things = things ? &*things : nullptr,
                          .awareness = moment.awareness(),
                          .claims = claims,
                          .asker = asker,
                          .avoided = moment.avoided}};
    moment.goal_memory.apply_to(query);
    return query;
}

Result<Recording> Recording::open(std::vector<std::byte> bytes, std::size_t allowance) {
    constexpr std::uint64_t index_per_byte = 8;
    const std::uint64_t limit = index_per_byte * bytes.size() + std::min<std::uint64_t>(allowance, UINT64_MAX / 2);
    auto data = std::make_shared<RecordingData>();
    data->bytes = std::move(bytes);
    if (const Result<> indexed = format::index_entries(*data, detail::Allowance(limit)); !indexed)
        return indexed.error();
    return Recording(std::move(data));
}

bool Recording::cut_off() const { return data_->cut_off; }
std::int64_t Recording::ticks() const { return static_cast<std::int64_t>(data_->ticks.size()); }
std::span<const Recording::Track> Recording::tracks() const { return data_->tracks; }
std::size_t Recording::happening_count() const { return data_->happenings.size(); }

double Recording::time(std::int64_t tick) const {
    const std::int64_t nearest = std::min(tick, ticks() - 1);
    return nearest < 0 ? 0 : data_->ticks[static_cast<std::size_t>(nearest)].time;
}

std::optional<Recording::Moment> Recording::moment(TrackId track, std::int64_t tick) const {
    if (track.index() >= tracks().size() || tick > tracks()[track.index()].last_tick) return std::nullopt;
    const RecordingData::History& history = data_->histories[track.index()];
    const std::size_t changes = records_by(history.changes, tick);
    if (changes == 0) return std::nullopt;
    const auto& snapshot =
        *(std::ranges::upper_bound(history.snapshots, changes, {}, &RecordingData::Snapshot::changes) - 1);
    std::optional<Moment> moment = snapshot.moment;
    for (std::size_t next = snapshot.changes; next < changes; ++next)
        apply_change(*data_, history.changes[next], moment);
    count_down_waits(*data_, history, tick, *moment);
    return moment;
}

void Recording::replay(TrackId track, std::int64_t first, std::int64_t last,
                       const std::function<bool(std::int64_t, const Moment&)>& visit) const {
    if (track.index() >= tracks().size() || first > last) return;
    std::optional<Moment> now = moment(track, first);
    if (now && !visit(first, *now)) return;
    const RecordingData::History& history = data_->histories[track.index()];
    const std::size_t end = records_by(history.changes, last);
    for (std::size_t next = records_by(history.changes, first); next < end; ++next) {
        const Record record = history.changes[next];
        apply_change(*data_, record, now);
        const bool ends_tick = next + 1 == end || history.changes[next + 1].tick != record.tick;
        if (!ends_tick) continue;
        count_down_waits(*data_, history, record.tick, *now);
        if (!visit(record.tick, *now)) return;
    }
}

std::optional<Things> Recording::things(std::int64_t tick) const { return things_at(*data_, tick).things; }

std::optional<Recording::Outlook> Recording::outlook(TrackId track, std::int64_t tick) const {
    std::optional<Moment> agent = moment(track, tick);
    if (!agent) return std::nullopt;
    Outlook found{.moment = *std::move(agent), .asker = Claimant(track.index())};
    for (std::size_t index = 0; index < found.moment.goals.size(); ++index) {
        const Goal& goal = found.moment.goals[index];
        if (goal.status == GoalStatus::disabled) found.switched_off.emplace_back(index);
        found.goal_weights.push_back({goal.scale, goal.extra});
    }
    format::ThingsMoment world = things_at(*data_, tick);
    if (!world.things || !world.things->suits(found.moment.domain)) return found;
    found.things = std::move(world.things);
    found.lacks_distances = world.has_distances;
    found.claims = claims_at(*this, tick);
    return found;
}

Recording::Happening Recording::happening(std::size_t index) const {
    const auto [track, record] = data_->happenings[index];
    detail::Input in = data_->body_of(record);
    Happening found{.track = track, .tick = record.tick};
    if (record.kind == format::RecordKind::note) {
        found.text = in.text();
        return found;
    }
    format::read_event(in, *data_, found);
    match_steps(found.step_things, found.steps.size());
    const auto before = found.event->kind == EventKind::rebuilt ? domain_before(*this, *data_, index) : std::nullopt;
    found.text = before ? detail::rebuild_in_words(*before, *found.domain)
                        : in_words_among_things(*data_, found, *found.domain, *found.event);
    return found;
}

}  // namespace ploy
