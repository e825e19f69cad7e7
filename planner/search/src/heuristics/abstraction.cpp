#include "heuristics/abstraction.hpp"

#include <cstring>

namespace ploy::detail {
namespace {

// Eight distances, the width of every 64-bit processor's vector registers.
constexpr std::size_t pack_size = 8;

#if defined(__GNUC__) && !defined(PLOY_NO_GENERIC_VECTORS)
using Pack = Distance __attribute__((vector_size(pack_size * sizeof(Distance))));

Pack lesser(Pack a, Pack b) { return a < b ? a : b; }
Pack greater(Pack a, Pack b) { return a < b ? b : a; }
Pack plus(Pack a, Pack b) { return a + b; }
Pack minus(Pack a, Pack b) { return a - b; }
/// `value` where `a < b`, else zero.
Pack where_less(Pack a, Pack b, Pack value) { return (a < b) & value; }
#else
using Pack = std::array<Distance, pack_size>;

template <class Operation>
Pack each_lane(Operation operation) {
    Pack result;
    for (std::size_t i = 0; i < pack_size; ++i) result[i] = static_cast<Distance>(operation(i));
    return result;
}
Pack lesser(Pack a, Pack b) {
    return each_lane([&](std::size_t i) { return std::min(a[i], b[i]); });
}
Pack greater(Pack a, Pack b) {
    return each_lane([&](std::size_t i) { return std::max(a[i], b[i]); });
}
Pack plus(Pack a, Pack b) {
    return each_lane([&](std::size_t i) { return a[i] + b[i]; });
}
Pack minus(Pack a, Pack b) {
    return each_lane([&](std::size_t i) { return a[i] - b[i]; });
}
Pack where_less(Pack a, Pack b, Pack value) {
    return each_lane([&](std::size_t i) { return a[i] < b[i] ? value[i] : 0; });
}
#endif

Pack repeated(Distance value) { return Pack{value, value, value, value, value, value, value, value}; }

Pack load_pack(const Distance* from) {
    Pack pack;
    std::memcpy(&pack, from, sizeof pack);
    return pack;
}

void store_pack(Distance* to, Pack pack) { std::memcpy(to, &pack, sizeof pack); }

bool any_lane(Pack pack) {
    const auto halves = std::bit_cast<std::array<Word, 2>>(pack);
    return (halves[0] | halves[1]) != 0;
}

Distance largest_lane(Pack pack) { return std::ranges::max(std::bit_cast<std::array<Distance, pack_size>>(pack)); }

/// Lowers each entry to the one `change` further on plus its lane's cost, and says whether any fell.
bool relax_block(Distance* entries, std::ptrdiff_t change, const Distance* lane_costs, Pack cost, std::size_t size) {
    Pack fall{};
    for (std::size_t i = 0; i < size; i += lane_group) {
        for (std::size_t k = i; k < i + lane_group; k += pack_size) {
            const Pack before = load_pack(entries + k);
            const Pack after =
                lesser(before, plus(load_pack(entries + k + change), plus(load_pack(lane_costs + k), cost)));
            fall = greater(fall, minus(before, after));
            store_pack(entries + k, after);
        }
    }
    return any_lane(fall);
}

}  // namespace

Abstraction::Abstraction(Pattern projected_onto)
    : pattern(std::move(projected_onto)),
      lane_costs(pattern.block_size()),
      distances_(pattern.entries() + 2 * pattern.block_size(), unreachable),
      changed_(pattern.blocks()) {}

void Abstraction::mark_goal() {
    for (const Transition& transition : transitions) {
        for (const std::uint32_t offset :
             std::span(offsets).subspan(transition.first_offset, transition.offset_count)) {
            const std::size_t block = transition.first_block + offset;
            Distance* entries = &distances_[(block + 1) * pattern.block_size()];
            for (std::size_t lane = 0; lane < pattern.lanes(); ++lane) {
                entries[lane] = std::min(entries[lane], lane_costs[transition.lanes + lane]);
            }
            changed_[block] = clock_;
        }
    }
    transitions.clear();
    lane_costs.resize(pattern.block_size());
}

Effort Abstraction::relax(Transition& transition) {
    const std::size_t size = pattern.block_size();
    const std::uint32_t since = std::exchange(transition.last_run, ++clock_);
    const std::uint32_t now = clock_;
    const Distance* const costs = &lane_costs[transition.lanes];
    const Pack cost = repeated(transition.cost);
    const std::ptrdiff_t change = transition.entry_change;
    Distance* const entries = &distances_[(transition.first_block + 1) * size];
    std::uint32_t* const changed = &changed_[transition.first_block];
    const std::uint32_t* const source_changed = changed + transition.block_change;
    std::size_t relaxed = 0;
    bool fell = false;
    for (const std::uint32_t offset : std::span(offsets).subspan(transition.first_offset, transition.offset_count)) {
        if (source_changed[offset] < since) continue;
        ++relaxed;
        const bool block_fell = relax_block(entries + offset * size, change, costs, cost, size);
        changed[offset] = block_fell ? now : changed[offset];
        fell |= block_fell;
    }
    relaxed_without_change_ = fell ? 0 : relaxed_without_change_ + 1;
    return 8 + transition.offset_count + relaxed * (4 + size / pack_size);
}

Effort Abstraction::sweep() {
    constexpr Effort slice = 20'000;
    Effort effort = 0;
    while (relaxed_without_change_ < transitions.size()) {
        if (effort >= slice) return effort;
        effort += relax(transitions[next_]);
        if (++next_ == transitions.size()) next_ = 0;
    }
    cap_distances();
    return effort + distances_.size() / pack_size;
}

/// A distance too large for the type would look like `unreachable`. If any came within a step of that, all are capped,
/// so that no state is wrongly taken for a dead end.
void Abstraction::cap_distances() {
    constexpr Distance longest_exact = unreachable - max_step_cost;
    Pack longest{};
    for (std::size_t i = 0; i < distances_.size(); i += pack_size) {
        const Pack pack = load_pack(&distances_[i]);
        longest = greater(longest, where_less(pack, repeated(unreachable), pack));
    }
    if (largest_lane(longest) >= longest_exact) {
        for (Distance& distance : distances_) distance = std::min(distance, longest_exact);
    }
    solved_ = true;
}

Effort Abstraction::saturate(const Transition& transition, std::span<Distance> needed) const {
    const std::size_t size = pattern.block_size();
    const Distance* const costs = &lane_costs[transition.lanes];
    const Pack never = repeated(unreachable);
    Pack fall{};
    for (const std::uint32_t offset : std::span(offsets).subspan(transition.first_offset, transition.offset_count)) {
        const Distance* const entries = &distances_[(transition.first_block + offset + 1) * size];
        for (std::size_t k = 0; k < size; k += pack_size) {
            const Pack here = load_pack(entries + k);
            const Pack drop = minus(here, load_pack(entries + k + transition.entry_change));
            fall = greater(fall, where_less(greater(here, load_pack(costs + k)), never, drop));
        }
    }
    Distance& most = needed[transition.action.index()];
    most = std::max(most, largest_lane(fall));
    return 16 + transition.offset_count * (2 + size / pack_size);
}

PatternDatabase Abstraction::take_table() {
    PatternDatabase table = pattern.make_table();
    table.origin = pattern.block_size();
    table.distances = std::move(distances_);
    return table;
}

}  // namespace ploy::detail
