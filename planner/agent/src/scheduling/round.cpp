#include "scheduling/round.hpp"

#include <algorithm>

#include "ploy/agent/detail/refusal.hpp"
#include "scheduling/tick.hpp"
#include "things/claiming.hpp"

namespace ploy::detail {

Round::Round(std::pmr::memory_resource* resource)
    : memory(resource),
      agents_(resource),
      events_(resource),
      changes_(resource),
      reservations_(resource),
      shared_facts_(resource),
      auction_(resource),
      searches_(resource),
      matching_(resource),
      sounds_(resource) {}

Result<> Round::check(const SchedulerOptions& options, double dt) const {
    if (Result<> checked = check_time_step(dt); !checked) return checked;
    if (options.nodes_per_tick == 0) return Error("`nodes_per_tick` must be at least 1");
    if (options.search_bytes < least_search_bytes) return Error("`search_bytes` must be at least 1 MiB");
    if (phase_ == Phase::busy) return Error("a Scheduler cannot tick from inside its own tick");
    return {};
}

void Round::open(const SchedulerOptions& options, double dt, TargetSource& world, Host& host, std::size_t count) {
    close();
    frame_.emplace(Frame{.world = world,
                         .host = host,
                         .workspace = searches_.workspace(0),
                         .dt = dt,
                         .budget = options.nodes_per_tick,
                         .reservations = &reservations_,
                         .shared_facts = &shared_facts_,
                         .jobs = &auction_.board(),
                         .events = &events_});
    phase_ = Phase::busy;
    zones_.emplace(profiler_ = options.profiler);
    events_.serve(count);
    if (frame_->things && count > 1) {
        changes_.update(frame_->things->data().changes);
        frame_->changes = &changes_;
    }
    reservations_.clear();
    shared_facts_.clear();
    auction_.clear();
    searches_.clear(options, count);
}

AgentCore* Round::add(AgentCore* agent, std::size_t position) {
    if (agent && agent->frame) {
        frame_->outcome =
            agent->noted(Error("an agent was skipped: it is listed twice, or is in the middle of another tick"));
        agent = nullptr;
    }
    agents_.push_back(agent);
    if (!agent) return nullptr;
    open_tick(*agent, *frame_);
    if (!agent->targets) return agent;
    agent->targets->claimant = Claimant(position);
    agent->targets->list_claims(reservations_, agent->thing);
    if (agent->near) list_thing_claims(*agent, reservations_);
    if (agent->shared_values) shared_facts_.add(*agent);
    if (agent->planner.bidding() && agent->analysis().teams.has_jobs()) auction_.add(*agent);
    return agent;
}

void Round::open_boards() {
    shared_facts_.sort();
    shared_facts_.settle();
    auction_.open();
}

void Round::search(const SchedulerOptions& options) {
    if (frame_->things) {
        zones_->enter(TickPhase::search);
        reservations_.free_things().build(frame_->things->data(), reservations_.claims(), searches_.claimers());
    }
    zones_->leave();
    searches_.serve(options, auction_, frame_->budget);
    zones_->enter(TickPhase::decide);
    matching_.run(searches_.agents(), reservations_);
    report.search_bytes = searches_.bytes();
    report.waiting = 0;
}

void Round::choose(AgentCore& agent) {
    if (carries_on(agent)) return;
    choose_action(agent);
    if (agent.planner.thinking() && !agent.stopping()) ++report.waiting;
}

Result<> Round::pause(const SchedulerOptions& options) {
    report.nodes = options.nodes_per_tick - frame_->budget;
    zones_->leave();
    phase_ = Phase::decided;
    return std::exchange(frame_->outcome, {});
}

void Round::replace(std::span<Agent* const> agents) {
    agents_.clear();
    for (Agent* agent : agents) lend(&*frame_, *agents_.emplace_back(agent->core()));
}

Result<> Round::act(std::span<const std::optional<RunReport>> reports, std::span<const SideReport> beside) {
    if (phase_ != Phase::decided) return Error("`act` must follow `decide`, once");
    if (!std::ranges::is_sorted(beside, {}, &SideReport::agent) ||
        (!beside.empty() && beside.back().agent >= agents_.size()))
        return Error("the reports in `beside` must be of `decide`'s agents, and in their order");
    const Closer closer{this};
    phase_ = Phase::busy;
    // These deeds are done already, so no strategy of another agent may come between them and their effects.
    for (const SideReport& one : beside) {
        AgentCore* agent = agents_[one.agent];
        if (one.report.commit && agent && agent->sides) commit_side_run(*agent, one.serial);
    }
    for (std::size_t index = 0; index < std::min(reports.size(), agents_.size()); ++index) {
        if (reports[index] && reports[index]->commit && agents_[index]) commit_early(*agents_[index]);
    }
    each_agent<quiet_bytes>(agents_, [&](AgentCore& agent, std::size_t index) {
        enter(TickPhase::act, agent);
        std::span<const SideReport> own;
        if (agent.sides) own = std::ranges::equal_range(beside, index, {}, &SideReport::agent);
        run_action(agent, index < reports.size() && reports[index] ? &*reports[index] : nullptr, own);
    });
    return finish();
}

Result<> Round::finish() {
    zones_->enter(TickPhase::act);
    if (frame_->has_sounds) sounds_.spread(agents_, frame_->world);
    shared_facts_.settle();
    each_agent<2 * cache_line>(agents_, [this](AgentCore& agent, std::size_t index) {
        finish_tick(agent);
        agents_[index] = nullptr;
        close_tick(agent);
    });
    agents_.clear();
    zones_->leave();
    return std::move(frame_->outcome);
}

void Round::close() {
    for (AgentCore* agent : agents_) {
        if (agent && agent->frame == &*frame_) close_tick(*agent);
    }
    agents_.clear();
    zones_.reset();
    phase_ = Phase::between_ticks;
}

}  // namespace ploy::detail
