#include "execution/action_channel.hpp"

#include <algorithm>

#include "ploy/agent/detail/archive.hpp"

namespace ploy::detail {

void ActionChannel::begin_run(Phase phase, Binding binding) {
    ActionChannel next;
    next.phase_ = phase;
    next.disturbed_ = disturbed_;
    next.ending_ = ending_;
    next.serial_ = serial_ + 1;
    next.binding_ = std::move(binding);
    if (state_) state_->bytes = {};
    next.state_ = std::move(state_);
    *this = std::move(next);
}

void ActionChannel::start(const PlanStep& step, Binding binding, double cost, bool sustained) {
    begin_run(Phase::starting, std::move(binding));
    step_ = step;
    cost_ = cost;
    if (sustained) return;
    sustain_ = Sustain::not_yet;
    disturb();
}

bool ActionChannel::start_idle(Binding binding) {
    const bool first = !has_idled_;
    begin_run(Phase::idling, std::move(binding));
    has_idled_ = true;
    return first;
}

Binding ActionChannel::end(Ending ending) {
    phase_ = Phase::empty;
    ending_ = ending;
    return std::move(binding_);
}

void ActionChannel::fields(Archive& archive) {
    archive.choice("phase", phase_, {Phase::empty, Phase::idling, Phase::acting, Phase::starting});
    archive("serial", serial_);
    archive("disturbed", disturbed_);
    archive("has_idled", has_idled_);
    if (!busy()) return;
    if (phase_ != Phase::idling) archive("step", step_);
    archive.choice("effects", effects_, {Effects::pending, Effects::applied, Effects::impossible});
    archive.choice("lock", lock_, {Lock::as_in_file, Lock::locked, Lock::unlocked});
    archive.choice("sustain", sustain_, {Sustain::held_at_start, Sustain::not_yet, Sustain::held_later});
    archive("underway", underway_);
    archive("target_lost", target_lost_);
    archive.amount("elapsed", elapsed_);
    archive.amount("worked", worked_);
    archive.amount("cost", cost_);
    if (archive.reading() && !has_place(archive.domain()[step_.action])) {
        step_.chosen = false;
        target_lost_ = false;
        step_.thing = Thing::none;
    }
    // Padding in a strategy's state could differ between equal agents.
    if (archive.hashing()) return;
    std::string used(reinterpret_cast<const char*>(state_.or_empty().bytes.data()), ActionContext::state_bytes);
    used.erase(used.find_last_not_of('\0') + 1);
    archive("state", used);
    if (archive.reading() && !used.empty() &&
        archive.require(used.size() <= ActionContext::state_bytes, "a strategy's state is too long")) {
        std::ranges::copy(std::as_bytes(std::span(used)),
                          state_.ensure(std::pmr::get_default_resource()).bytes.begin());
    }
}

}  // namespace ploy::detail
