#include "recording/index.hpp"

#include <algorithm>
#include <optional>

#include "checksum.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/search/compile.hpp"
#include "recording/behaviour.hpp"
#include "recording/version1.hpp"

namespace ploy::detail::recording {
namespace {

/// About how much memory a copy takes.
std::size_t footprint(const Recording::Moment& moment) {
    const auto bytes = [](const auto& items) { return std::span(items).size_bytes(); };
    return sizeof(moment) + bytes(moment.state.words()) + bytes(moment.places) + bytes(moment.health) +
           bytes(moment.goals) + bytes(moment.overlay.entries()) + bytes(moment.overlay.waits()) + bytes(moment.ruled) +
           bytes(moment.plan) + bytes(moment.plan_things) + bytes(moment.exceptions) + bytes(moment.remembered) +
           bytes(moment.claims) + bytes(moment.avoided) + bytes(moment.beside) +
           bytes(moment.goal_memory.still_wanted) + bytes(moment.goal_memory.taken) + bytes(moment.memories) +
           bytes(moment.beliefs.things) + bytes(moment.beliefs.words);
}

/// Reads the bodies of entries whose checksums are right.
class Indexer {
public:
    Indexer(RecordingData& data, Allowance& allowance) : data_(data), allowance_(allowance) {}

    /// The error says only what is wrong with the entry.
    Result<> read(EntryKind kind, Bytes body) {
        Input in(body);
        if (kind == EntryKind::behaviour) {
            behaviours_.push_back(read_behaviour(in, data_.version, allowance_));
        } else if (kind == EntryKind::build) {
            if (Result<> compiled = add_build(in); !compiled) return compiled;
        } else if (kind == EntryKind::tick) {
            add_tick(in, body);
        } else if (kind == EntryKind::names) {
            add_names(in);
        } else {
            in.take(in.left());
        }
        if (in.left() > 0) in.fail("it is longer than its content");
        if (in.ok()) return {};
        return Error(std::string(in.fault()));
    }

    void end_tracks() {
        for (std::size_t track = 0; track < agents_.size(); ++track) {
            if (!agents_[track].removed) data_.tracks[track].last_tick = this_tick();
        }
    }

private:
    using Record = RecordingData::Record;

    /// A track as of the last record that was read.
    struct TrackState {
        std::optional<Recording::Moment> moment;
        std::size_t bytes_since_snapshot = 0;
        bool removed = false;
    };

    /// The same for the things.
    struct ThingsState {
        ThingsMoment moment;
        /// At least as many as their names have.
        std::size_t letters = 0;
        /// The most memory that they have taken.
        std::size_t largest = 0;
        std::size_t bytes_since_snapshot = 0;
    };

    [[nodiscard]] std::uint32_t this_tick() const { return static_cast<std::uint32_t>(data_.ticks.size() - 1); }

    /// Spends twice the size of the item, since a vector keeps spare room.
    template <class T>
    void append(std::vector<T>& items, T item, Input& in) {
        allowance_.spend(2 * sizeof(T), in);
        items.push_back(std::move(item));
    }

    void add_names(Input& in) {
        // Records are read again on seeking, so their numbers must keep one meaning.
        if (data_.version == 1 || !data_.ticks.empty()) return in.fail("its tables of names come too late");
        data_.names.read(in);
    }

    Result<> add_build(Input& in) {
        const std::size_t number = in.below(behaviours_.size(), "it refers to a behaviour that is not there");
        if (!in.ok()) return {};
        const model::Agent agent = read_build(in, data_.version, behaviours_[number], allowance_);
        if (!in.ok()) return {};
        Result<Domain> domain = compile(behaviours_[number].document, agent);
        if (!domain) return Error("its behaviour is wrong: " + domain.error().diagnostics.front().message);
        data_.builds.push_back(*std::move(domain));
        return {};
    }

    void add_tick(Input& in, Bytes body) {
        const auto dt = std::bit_cast<double>(in.fixed(sizeof(double)));
        if (!check_time_step(dt)) in.fail("its time step is negative or not finite");
        const double before = data_.ticks.empty() ? 0 : data_.ticks.back().time;
        append(data_.ticks, {static_cast<std::size_t>(body.data() - data_.bytes.data()), before + dt}, in);
        std::uint64_t track = 0;
        while (in.left() > 0) data_.version == 1 ? read_version1_record(in) : read_record(in, track);
    }

    /// `track` is that of the last record in the tick, and becomes this one's.
    void read_record(Input& in, std::uint64_t& track) {
        const std::size_t kinds = data_.names.size(Table::records);
        if (kinds == 0) return in.fail("it has records, but no table of their names");
        const std::uint64_t head = in.count();
        const std::uint64_t step = head / kinds;
        track = step % 2 == 0 ? track + step / 2 : track - step / 2 - 1;
        const auto kind = data_.names.value<RecordKind>(Table::records, head % kinds, in);
        in.sized([&] {
            if (kind) add_record(in, *kind, track);
        });
    }

    void read_version1_record(Input& in) {
        const std::uint64_t track = version1::read_record_head(in, version1_kinds_);
        for (const RecordKind kind : version1_kinds_) {
            if (in.ok()) add_record(in, kind, track);
        }
    }

    /// The input is at the record's body.
    void add_record(Input& in, RecordKind kind, std::uint64_t number) {
        const std::byte* const tick_body = data_.bytes.data() + data_.ticks.back().offset;
        const Record record{this_tick(), static_cast<std::uint32_t>(in.rest().data() - tick_body), kind};
        if (is_of_things(kind)) return add_things_change(in, record);
        if (kind == RecordKind::add && number == agents_.size()) return add_track(in);
        const auto track = static_cast<std::size_t>(std::min<std::uint64_t>(number, agents_.size()));
        if (track == agents_.size() || agents_[track].removed || kind == RecordKind::add)
            return in.fail("it refers to a track that is not there");
        switch (kind) {
            case RecordKind::remove:
                agents_[track] = {.removed = true};
                data_.tracks[track].last_tick = this_tick();
                return;
            case RecordKind::become: return add_become(in, track, record);
            case RecordKind::waits: return add_waits(in, track, record);
            case RecordKind::event:
                if (read_event(in, data_, event_)) append(data_.happenings, {TrackId(track), record}, in);
                return;
            case RecordKind::note: in.text(); return append(data_.happenings, {TrackId(track), record}, in);
            default: return add_change(in, track, record);
        }
    }

    void add_track(Input& in) {
        append(data_.tracks, {std::string(in.text()), std::string(in.text()), this_tick()}, in);
        append(data_.histories, {}, in);
        append(agents_, {}, in);
    }

    void add_become(Input& in, std::size_t track, Record record) {
        const Domain* build = read_build_number(in, data_.builds);
        if (build == nullptr) return;
        allowance_.spend(footprint(agents_[track].moment.emplace(fresh_moment(*build))), in);
        append(data_.histories[track].changes, record, in);
        append(data_.histories[track].waits, record, in);
        take_snapshot(in, track);
    }

    void add_waits(Input& in, std::size_t track, Record record) {
        if (!agents_[track].moment) return in.fail("an agent waits before it has a build");
        read_waits(in, 0, *agents_[track].moment);
        append(data_.histories[track].waits, record, in);
    }

    void add_change(Input& in, std::size_t track, Record record) {
        constexpr std::size_t snapshot_spacing = 512;
        constexpr std::size_t record_head_bytes = 2;
        TrackState& agent = agents_[track];
        if (!agent.moment) return in.fail("an agent changes before it has a build");
        const std::size_t before = in.left();
        read_change(record.kind, in, data_.names, *agent.moment);
        append(data_.histories[track].changes, record, in);
        if (record.kind == RecordKind::handle && allowance_.spend(decltype(data_.holders)::entry_bytes, in))
            data_.holders.add(agent.moment->thing, record.tick, TrackId(track));
        agent.bytes_since_snapshot += record_head_bytes + before - in.left();
        // A large agent gets fewer snapshots, so that they never take more memory than the bytes that they skip.
        if (agent.bytes_since_snapshot >= std::max(snapshot_spacing, footprint(*agent.moment)))
            take_snapshot(in, track);
    }

    void add_things_change(Input& in, Record record) {
        const std::size_t before = in.left();
        added_.clear();
        read_things_change(record.kind, in, data_.builds, things_.moment, &added_);
        append(data_.thing_changes, record, in);
        if (record.kind == RecordKind::things) things_.letters = 0;
        for (const auto& [thing, label] : added_) {
            if (!allowance_.spend(decltype(data_.thing_labels)::entry_bytes, in)) return;
            data_.thing_labels.add(thing, record.tick, label);
            things_.letters += label.name.size();
        }
        const std::size_t size = things_.moment.footprint() + things_.letters;
        if (size > things_.largest) allowance_.spend(size - std::exchange(things_.largest, size), in);
        things_.bytes_since_snapshot += 1 + before - in.left();
        // A change takes far longer to apply than a thing to copy, so these may take twice the bytes that they skip.
        if (2 * things_.bytes_since_snapshot < size || !allowance_.spend(size, in)) return;
        data_.thing_snapshots.push_back({data_.thing_changes.size(), things_.moment});
        things_.bytes_since_snapshot = 0;
    }

    void take_snapshot(Input& in, std::size_t track) {
        TrackState& agent = agents_[track];
        RecordingData::History& history = data_.histories[track];
        if (!allowance_.spend(footprint(*agent.moment), in)) return;
        history.snapshots.push_back({history.changes.size(), *agent.moment});
        agent.bytes_since_snapshot = 0;
    }

    RecordingData& data_;
    Allowance& allowance_;
    std::vector<Behaviour> behaviours_;
    /// By track.
    std::vector<TrackState> agents_;
    ThingsState things_;
    // Kept for their capacity.
    std::vector<std::pair<Thing, ThingLabel>> added_;
    Recording::Happening event_;
    std::vector<RecordKind> version1_kinds_;
};

constexpr std::size_t header_bytes = signature.size() + version_bytes;

/// Sets the version. Accepts a header that is cut off, if it is right so far.
Result<> read_header(Bytes bytes, std::uint32_t& version) {
    const Bytes start = bytes.first(std::min(bytes.size(), signature.size()));
    if (!std::ranges::equal(start, std::as_bytes(std::span(signature)).first(start.size()))) {
        return Error("this is not a Ploy recording: it does not begin with `PLOYREC`");
    }
    if (bytes.size() < header_bytes) return {};
    version = static_cast<std::uint32_t>(Input(bytes.subspan(signature.size())).fixed(version_bytes));
    if (version == 0) return Error("the recording is damaged: its version is 0");
    if (version <= Recording::version) return {};
    return Error("this recording is of version " + std::to_string(version) + ", but this Ploy reads up to version " +
                 std::to_string(Recording::version) + "; open it with a newer Ploy");
}

Error damaged(const RecordingData& data, std::size_t entry, std::size_t whole_ticks, std::string_view fault) {
    const std::string place = std::to_string(entry);
    std::string message = "the recording is damaged in the entry at byte " + place + " of " +
                          std::to_string(data.bytes.size()) + ": " + std::string(fault);
    if (whole_ticks > 0) {
        message += "; a copy of its first " + place + " bytes opens, up to tick " + std::to_string(whole_ticks - 1);
    }
    return Error(std::move(message));
}

Error too_costly(const Allowance& allowance) {
    return Error("opening the recording would pass the limit of " + std::to_string(allowance.limit() >> 20U) +
                 " MiB of memory for one of its size; it holds too many agents or builds");
}

}  // namespace

Result<> index_entries(RecordingData& data, Allowance allowance) {
    const Bytes all = data.bytes;
    if (Result<> known = read_header(all, data.version); !known || all.size() < header_bytes) return known;
    if (data.version == 1) data.names = version1::name_tables();
    // After a power cut, a file can end in zeros where its last writes should be.
    std::size_t written = all.size();
    while (all[written - 1] == std::byte{0}) --written;

    Indexer indexer(data, allowance);
    std::uint32_t heads_checksum = crc32(all.first(header_bytes));
    for (std::size_t at = header_bytes; at < all.size();) {
        const std::size_t whole_ticks = data.ticks.size();
        if (!data.cut_off) return damaged(data, at, whole_ticks, "it comes after the end mark");
        if (all.size() - at < head_bytes) break;
        Input head(all.subspan(at, head_bytes));
        const auto kind = static_cast<EntryKind>(head.fixed(1));
        const auto length = static_cast<std::size_t>(head.fixed(field_bytes));
        const std::uint64_t body_checksum = head.fixed(field_bytes);
        heads_checksum = crc32(all.subspan(at, checked_head_bytes), heads_checksum);
        const bool head_is_right = head.fixed(field_bytes) == heads_checksum;
        if (head_is_right && length > all.size() - at - head_bytes) break;

        const Bytes body = all.subspan(at + head_bytes, head_is_right ? length : 0);
        const std::size_t end = at + head_bytes + body.size();
        if (!head_is_right || crc32(body) != body_checksum) {
            if (written < end) break;
            return damaged(data, at, whole_ticks, "its checksum is wrong");
        }
        if (const Result<> read = indexer.read(kind, body); !read) {
            return allowance.exceeded() ? too_costly(allowance)
                                        : damaged(data, at, whole_ticks, read.error().message());
        }
        data.cut_off = kind != EntryKind::end;
        at = end;
    }
    indexer.end_tracks();
    return {};
}

}  // namespace ploy::detail::recording
