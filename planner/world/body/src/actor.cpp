#include "ploy/body/actor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "effects.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/body/library.hpp"
#include "species_data.hpp"
#include "values.hpp"

namespace ploy::body {

Actor::Actor(const Species& species, const Presence& presence, steering::Random random)
    : species_(species), mind_(species.blueprint()) {
    static_cast<Presence&>(physique_) = presence;
    physique_.home = presence.body.position;
    physique_.random = random;
    physique_.cells.assign(species.data().cells);
    if (species.data().uses_knobs) physique_.knobs.edit() = species.data().knobs;
    mind_.set_thing(to_thing(presence.handle));
    mind_.set_team(Team{presence.team.value()});
    read_stats();
}

void Actor::work_out_stats(std::uint32_t which) {
    for (; which != 0; which &= which - 1) {
        const auto i = static_cast<std::size_t>(std::countr_zero(which));
        const Quantity& stat = species_.data().stats.values[i];
        float value = (physique_.stats_given >> i & 1U) != 0 ? value_of(stat, mind_.state()) : stat.constant;
        if (value != unbounded) {
            const float knob = physique_.knobs.empty() ? 1 : physique_.knobs[i];
            if (std::isfinite(knob)) [[likely]] {
                value = std::clamp(value * knob, -unbounded, unbounded);
            } else {
                stage_state_.fault = "the knob of one of its stats is not finite";
            }
            for (const Effect& effect : physique_.effects) {
                if (effect.stats[i]) value = std::clamp(value * effect.scale + effect.add, -unbounded, largest);
            }
            value = std::clamp(value, stat.min, stat.max);
        }
        physique_.stats[i] = value;
    }
}

void Actor::read_stats() {
    constexpr std::uint32_t all = (1U << stat_count) - 1;
    const StatSources& sources = species_.data().stats;
    const std::uint32_t given = physique_.stats_given |= sources.own;
    physique_.stats = sources.fixed;
    const bool at_rest = physique_.effects.empty() &&
                         (physique_.knobs.empty() || std::ranges::all_of(std::span(physique_.knobs).first<stat_count>(),
                                                                         [](float knob) { return knob == 1; }));
    if (const std::uint32_t open = at_rest ? sources.varying | (given & all & ~sources.own) : all; open != 0)
        work_out_stats(open);
    if (physique_.is_inactive()) {
        physique_.stats[static_cast<std::size_t>(Stat::max_speed)] = 0;
        physique_.stats[static_cast<std::size_t>(Stat::max_turn_rate)] = 0;
    }
    physique_.body.radius = physique_.stat(Stat::radius);
    physique_.rank = physique_.stat(Stat::rank);
}

Health Actor::health(SlotId slot) const {
    const auto slots = mind_.domain().slots();
    if (slot.valid()) {
        const SlotInfo& info = mind_.domain()[slot];
        if (!info.part) return {};
        return {static_cast<float>(mind_.health(slot)), static_cast<float>(info.health)};
    }
    if (physique_.hull.full > 0) return physique_.hull;
    Health sum;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const Health part = health(SlotId(i));
        sum = {sum.left + part.left, sum.full + part.full};
    }
    return sum.full > 0 ? sum : Health{1, 1};
}

Health Actor::health(Tag slot_name) const {
    const SlotId id = slot(slot_name);
    return slot_name.valid() && !id.valid() ? Health{} : health(id);
}

SlotId Actor::slot(Tag name) const {
    const std::vector<Tag>& slots = species_.data().slots;
    const auto found = std::ranges::find(slots, name);
    return mind_.domain().id_of(SlotId(static_cast<std::size_t>(found - slots.begin())));
}

Result<> Actor::affect(const Effect& effect) {
    if (Result<> checked = check_effect(effect); !checked) return ploy::detail::noted(mind_, checked);
    physique_.effects.erase_if([&](const Effect& other) { return other.tag == effect.tag; });
    physique_.effects.edit().emplace_back(effect).begun = effect.seconds;
    return {};
}

Result<> Actor::teleport(Vec position) {
    if (!is_sound(position))
        return ploy::detail::noted(mind_, Error("a position must be finite, and within 1e15 of the origin"));
    if (!is_sound(physique_.home)) physique_.home = position;
    physique_.body.position = position;
    physique_.body.velocity = physique_.body.spin = Vec(0.0F);
    physique_.body.remainder = Vec(0.0F);
    physique_.journey.forget_way();
    stage_state_.placed = false;
    stage_state_.is_displaced = true;
    return {};
}

}  // namespace ploy::body
