#include "assertions.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"

namespace ploy::sim::detail {
namespace {

std::int64_t nearest_tick(double seconds, const World& world) {
    constexpr double furthest = 1e15;
    return std::llround(std::clamp(seconds * world.tick_rate(), 1.0, furthest));
}

std::string time_in_words(const World& world) {
    return in_hundredths(static_cast<double>(world.ticks()) / world.tick_rate()) + " s";
}

}  // namespace

Watch::Watch(const model::Assertion& assertion, std::size_t index, const World& world)
    : assertion_(assertion),
      index_(index),
      when_(assertion.when.value_or(When::sometime)),
      cast_(world.scene(), assertion.agent),
      probe_(assertion, world.scene()),
      needed_(assertion.at_least ? static_cast<std::size_t>(*assertion.at_least) : cast_.size()),
      first_(nearest_tick(assertion.after.value_or(0), world)),
      last_(assertion.before ? nearest_tick(*assertion.before, world) : world.length()) {}

void Watch::observe(const World& world) {
    if (settled_) return;
    const bool closing = world.ticks() >= last_ || world.decided();
    try_all(world, world.ticks() >= first_ && (closing || when_ != When::at_end));
    if (breach_) return await(world);
    if (when_ == When::sometime && count(true) >= needed_) {
        settled_ = true;
    } else if (when_ != When::sometime && count(false) + needed_ > cast_.size()) {
        fail(world);
    } else if (closing) {
        conclude(world);
    }
}

void Watch::try_all(const World& world, bool counts) {
    if (counts) probe_.look_round(world);
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const AgentView agent = world.agent_at(i);
        if (!cast_.has(agent.name)) continue;
        Member& member = members_[agent.handle];
        if (member.present_at == 0) member = {std::string(agent.name), std::string(agent.team)};
        member.present_at = world.ticks();
        member.destroyed = agent.destroyed;
        if (counts) record(member, probe_.is_true(world, agent));
    }
    // Of one that has left the scene, only its fate is still known.
    using Status = model::Assertion::Status;
    for (auto& [handle, member] : members_) {
        if (!counts || member.present_at == world.ticks()) continue;
        if (assertion_.is == Status::destroyed) record(member, member.destroyed);
        if (assertion_.is == Status::winner) record(member, world.winner() == member.team);
    }
}

void Watch::record(Member& member, bool is_true) const {
    const bool so_far = !std::exchange(member.tried, true) || member.upholds;
    switch (when_) {
        case When::sometime: member.upholds = member.upholds || is_true; break;
        case When::always: member.upholds = so_far && is_true; break;
        case When::never: member.upholds = so_far && !is_true; break;
        case When::at_end: member.upholds = is_true; break;
    }
}

void Watch::conclude(const World& world) {
    // An assertion about nothing would otherwise pass for ever.
    if (count(true) < needed_ || probe_.nonsense()) return fail(world);
    settled_ = true;
}

void Watch::await(const World& world) {
    const bool late = count(true) >= needed_;
    if (late) breach_->actual += "; it comes true only at " + time_in_words(world);
    settled_ = late || world.decided() || world.ticks() >= world.length();
}

void Watch::fail(const World& world) {
    const auto rank = [](const auto& entry) { return entry.second.upholds ? 2 : entry.second.tried ? 0 : 1; };
    // The one that has only now fallen short, if there is one, is the one to look at.
    auto culprit = std::ranges::min_element(members_, {}, rank);
    const bool lasting = when_ == When::always || when_ == When::never;
    for (auto entry = members_.begin(); lasting && entry != members_.end(); ++entry) {
        const auto agent = world.agent(entry->first);
        if (agent && entry->second.tried && probe_.is_true(world, *agent) == (when_ == When::never)) {
            culprit = entry;
            break;
        }
    }
    const bool found = culprit != members_.end() && !culprit->second.upholds;
    Breach& breach = breach_.emplace(
        Breach{index_, world.ticks(), found ? culprit->second.name : assertion_.agent, describe(assertion_)});
    if (const auto reason = probe_.nonsense()) {
        breach.actual = *reason;
    } else if (world.ticks() < first_) {
        breach.actual = (world.decided() ? "the fight is over at " : "the scene ends at ") + time_in_words(world);
    } else if (!found || !culprit->second.tried) {
        breach.actual = text::quote(breach.agent) + " is not in the scene then";
    } else {
        breach.actual = account(world, culprit->first, culprit->second);
    }
    settled_ = when_ != When::sometime || world.decided() || world.ticks() >= world.length();
}

std::string Watch::account(const World& world, Handle handle, const Member& member) {
    const bool awaited = when_ == When::sometime;
    const std::string time = (awaited ? "by " : "at ") + time_in_words(world) + ' ';
    if (cast_.size() > 1 && (awaited || when_ == When::at_end || needed_ < cast_.size())) {
        const std::size_t upholding = awaited || when_ == When::at_end ? count(true) : cast_.size() - count(false);
        return time + "that is true of only " + std::to_string(upholding) + " of " + std::to_string(cast_.size());
    }
    const std::string who = text::quote(member.name) + ' ';
    if (const std::string seen = probe_.shortfall(); awaited && !seen.empty()) return time + who + seen;
    const auto agent = world.agent(handle);
    const std::string gone = member.destroyed ? "is destroyed" : "has left the scene";
    return "at " + time_in_words(world) + ' ' + who + (agent ? probe_.actual(world, *agent) : gone);
}

std::size_t Watch::count(bool upholds) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        members_, [&](const auto& entry) { return entry.second.tried && entry.second.upholds == upholds; }));
}

}  // namespace ploy::sim::detail
