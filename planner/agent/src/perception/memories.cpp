#include "perception/memories.hpp"

#include <algorithm>
#include <bit>

#include "clock.hpp"
#include "event_queue.hpp"
#include "ploy/agent/detail/archive.hpp"
#include "ploy/search/detail/things_data.hpp"

namespace ploy::detail {
namespace {

/// What is sensed now comes first, and then what was noticed.
double worth_of(const Memory& memory, double strength) {
    return memory.age == 0 ? 2 + std::min(strength, 1.0) : memory.confidence + (memory.noticed ? 1 : 0);
}

double confidence_at(double age, double span) { return age == 0 ? 1 : age >= nearly(span) ? 0 : 1 - age / span; }

Cause cause_of(Sign how) { return how == Sign::seen ? Cause::seen : how == Sign::heard ? Cause::heard : Cause::told; }

void put_tag(Subject& subject, Label tag) {
    if (std::ranges::count(subject.tags, tag) > 0) return;
    if (const auto free = std::ranges::find(subject.tags, Label::none); free != subject.tags.end()) *free = tag;
}

/// One sign may say less than another: a noise, say, has no team.
void merge_subjects(Subject& known, const Subject& news) {
    if (known == news) return;
    for (const Label tag : news.tags) put_tag(known, tag);
    if (news.side != Side::neither) known.side = news.side;
}

}  // namespace

static void serialize(Archive& archive, Memory& memory) {
    archive("thing", memory.subject.thing);
    auto tags = std::bit_cast<std::array<std::uint64_t, 4>>(memory.subject.tags);
    archive("tags", tags);
    if (archive.reading()) memory.subject.tags = std::bit_cast<std::array<Label, 4>>(tags);
    archive.choice("side", memory.subject.side, {Side::neither, Side::enemy, Side::ally});
    archive("position", memory.position);
    archive.choice("how", memory.how, {Sign::seen, Sign::heard, Sign::told});
    archive.amount("age", memory.age);
    archive.amount("awareness", memory.awareness, 1);
    archive.amount("confidence", memory.confidence, 1);
    archive("noticed", memory.noticed);
}

static void serialize(Archive& archive, Memories::Trace& trace) {
    using enum Memories::Reported;
    archive.amount("seen", trace.rates[0]);
    archive.amount("heard", trace.rates[1]);
    archive.amount("told", trace.rates[2]);
    archive.amount("jolt", trace.jolt);
    archive.amount("strength", trace.strength);
    archive("is_fresh", trace.is_fresh);
    archive.choice("reported", trace.reported, {nothing, suspected, noticed});
    archive("is_missed", trace.is_missed);
}

bool is_same(const Subject& one, const Subject& other) {
    return one.thing == other.thing && (one.thing != Thing::none || one.tags == other.tags);
}

const Memory* Memories::find(Thing thing) const {
    const auto found = std::ranges::find(memories_, thing, [](const Memory& memory) { return memory.subject.thing; });
    return found != memories_.end() && thing != Thing::none ? &*found : nullptr;
}

const Memory* Memories::latest(const MemoryFilter& filter) const {
    const Memory* best = nullptr;
    for (const Memory& memory : memories_) {
        if (filter.passes(memory) &&
            (!best || std::pair(memory.age, -memory.awareness) < std::pair(best->age, -best->awareness)))
            best = &memory;
    }
    return best;
}

std::optional<std::size_t> Memories::place_for(const Memory& newcomer, double strength, const Reporter& reporter) {
    for (Memory& memory : memories_) {
        if (!is_same(memory.subject, newcomer.subject)) continue;
        merge_subjects(memory.subject, newcomer.subject);
        return index_of(memory);
    }
    if (memories_.size() == most_memories) {
        // The margin keeps two that are alike from taking each other's place on every tick.
        constexpr double margin = 0.1;
        const auto worth = [this](const Memory& memory) {
            return worth_of(memory, traces_[index_of(memory)].strength);
        };
        const Memory& faintest = *std::ranges::min_element(memories_, {}, worth);
        if (worth_of(newcomer, strength) <= worth(faintest) + margin) return std::nullopt;
        erase(index_of(faintest), reporter);
    }
    memories_.push_back({.subject = newcomer.subject, .age = never});
    traces_.emplace_back();
    return memories_.size() - 1;
}

void Memories::erase(std::size_t index, const Reporter& reporter) {
    if (traces_[index].reported != Reported::nothing)
        reporter.events.emit(reporter.domain, {.kind = EventKind::forget, .thing = memories_[index].subject.thing});
    memories_.erase(memories_.begin() + static_cast<std::ptrdiff_t>(index));
    traces_.erase(traces_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Memories::sense(const Stimulus& stimulus, const Reporter& reporter) {
    const auto place = place_for({.subject = stimulus.subject}, stimulus.strength, reporter);
    if (!place) return;
    Memory& memory = memories_[*place];
    Trace& trace = traces_[*place];
    if (stimulus.sudden) {
        trace.jolt = std::min(trace.jolt + stimulus.strength, 1.0);
    } else {
        double& rate = trace.rates[static_cast<std::size_t>(stimulus.how)];
        rate = std::max(rate, stimulus.strength);
    }
    // Of one tick's signs, sight is trusted over sound, and then the strongest.
    if (trace.is_fresh && std::pair(memory.how, -trace.strength) < std::pair(stimulus.how, -stimulus.strength)) return;
    memory.position = stimulus.position;
    memory.how = stimulus.how;
    memory.age = 0;
    memory.confidence = 1;
    trace.strength = stimulus.strength;
    trace.is_fresh = true;
    trace.is_missed = false;
}

void Memories::learn(const Memory& told, double span, const Reporter& reporter) {
    const double confidence = confidence_at(told.age, span);
    const auto place = confidence > 0 ? place_for(told, 0, reporter) : std::nullopt;
    if (!place) return;
    Memory& memory = memories_[*place];
    Trace& trace = traces_[*place];
    const bool is_newer = told.age < memory.age;
    // Old news must not keep a team on edge, by going round it.
    if (is_newer || (told.noticed && !memory.noticed)) memory.awareness = std::max(memory.awareness, told.awareness);
    memory.noticed = memory.noticed || told.noticed;
    if (!is_newer) return;
    memory.position = told.position;
    memory.how = Sign::told;
    memory.age = told.age;
    memory.confidence = confidence;
    trace.strength = 0;
    trace.is_missed = false;
}

void Memories::advance(double dt, double decay, double span, const Reporter& reporter) {
    for (std::size_t index = 0; index < memories_.size(); ++index) {
        Memory& memory = memories_[index];
        Trace& trace = traces_[index];
        const double rate = trace.rates[0] + trace.rates[1] + trace.rates[2];
        const double level = std::max(memory.awareness + (rate > 0 ? rate : -decay) * dt, 0.0) + trace.jolt;
        const bool is_sure = level >= nearly(1) && (rate > 0 || trace.jolt > 0);
        const Sign how = memory.noticed && !is_sure ? Sign::told : memory.how;
        memory.awareness = is_sure ? 1 : std::min(level, 1.0);
        memory.noticed = memory.noticed || is_sure;
        if (!trace.is_fresh) memory.age += dt;
        memory.confidence = confidence_at(memory.age, span);
        const Reported stage = memory.noticed ? Reported::noticed : Reported::suspected;
        if (stage != trace.reported) {
            reporter.events.emit(reporter.domain, {.kind = memory.noticed ? EventKind::notice : EventKind::suspect,
                                                   .cause = cause_of(how),
                                                   .thing = memory.subject.thing});
        }
        trace = {.strength = trace.strength, .reported = stage, .is_missed = trace.is_missed};
    }
    forget_if([](const Memory& memory) { return memory.confidence == 0; }, reporter);
}

void Memories::add_tag(const Memory& memory, Label tag) { put_tag(memories_[index_of(memory)].subject, tag); }

void Memories::fields(Archive& archive) {
    archive("memories", memories_);
    archive("traces", traces_);
    if (!archive.reading()) return;
    const auto is_placed = [](const Memory& memory) { return bool(check_position(memory.position)); };
    const bool is_sound = memories_.size() == traces_.size() && memories_.size() <= most_memories &&
                          std::ranges::all_of(memories_, is_placed);
    if (archive.require(is_sound, "its memories are damaged")) return;
    memories_.clear();
    traces_.clear();
}

}  // namespace ploy::detail
