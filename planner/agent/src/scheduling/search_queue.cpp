#include "scheduling/search_queue.hpp"

#include <algorithm>

#include "ploy/core/detail/prefetch.hpp"

namespace ploy::detail {
namespace {

/// Smaller shares would pause searches that are about to finish, and each paused one holds kilobytes. A search that has
/// no plan at all after the first may go on up to the second, where the budget is large enough.
constexpr NodeCount least_share = 256;
constexpr NodeCount ample_share = 1024;
/// Jobs for each call of the parallel-for. Each has a workspace, and results do not depend on their number.
constexpr std::size_t most_lanes = 32;

bool wants_turn(const Planner& planner) { return planner.thinking() && !planner.awaits_auction(); }

}  // namespace

SearchQueue::SearchQueue(std::pmr::memory_resource* memory)
    : pool_(memory), lanes_(memory), agents_(memory), waiting_(memory), others_(memory) {
    lanes_.emplace_back(memory).shared_pool = &pool_;
}

Workspace& SearchQueue::workspace(std::size_t lane) {
    while (lanes_.size() <= lane) {
        Workspace& added = lanes_.emplace_back(lanes_.get_allocator().resource());
        added.shared_pool = &pool_;
        added.most_search_bytes = lanes_.front().most_search_bytes;
    }
    return lanes_[lane];
}

void SearchQueue::clear(const SchedulerOptions& options, std::size_t agents) {
    agents_.clear();
    waiting_.clear();
    claimers_ = 0;
    // Enough that a small crowd never grows them, and not so much that a large one pays for it.
    agents_.reserve(std::min<std::size_t>(agents, 1024));
    waiting_.reserve(agents_.capacity());
    // Among many agents some are always searching, so what they spend on proofs would be spent on every tick.
    proof_budget_ =
        std::max(options.nodes_per_tick / std::max<NodeCount>(agents, 1), refining_budget(options.nodes_per_tick));
    // One search leaves room for many small ones.
    for (Workspace& lane : lanes_) lane.most_search_bytes = options.search_bytes / 6 * 5;
}

void SearchQueue::add(AgentCore& agent) {
    if (!agent.planner.thinking() && !agent.planner.wants_refining()) return;
    agents_.push_back(&agent);
    if (agent.near && agent.analysis().claims_nearest) ++claimers_;
    if (agent.planner.thinking()) waiting_.push_back({&agent, agent.planner.wait(), waiting_.size()});
}

void SearchQueue::sort_turns(std::span<Turn> turns) {
    const auto goes_before = [](const Turn& one, const Turn& other) {
        return one.seniority != other.seniority ? one.seniority > other.seniority : one.order < other.order;
    };
    if (!std::ranges::is_sorted(turns, goes_before)) std::ranges::sort(turns, goes_before);
}

std::size_t SearchQueue::reserved_by(const PendingSearch* search) const {
    if (!search) return 0;
    // Its arrays may double in its next turn, and it may have come from the pool with memory to spare.
    const std::size_t bytes = search->bytes();
    return std::max({std::min(2 * bytes, lanes_.front().most_search_bytes), bytes, most_pooled_bytes});
}

void SearchQueue::serve(const SchedulerOptions& options, Auction& auction, NodeCount& budget) {
    profiler_ = options.profiler;
    Zones zones(profiler_, TickPhase::search);
    // Later agents' stops may have changed earlier ones since they joined the queue.
    std::erase_if(waiting_, [](const Turn& turn) { return !turn.agent->planner.thinking() || turn.agent->stopping(); });
    prepare_tables(options.table_nodes_per_tick);
    std::erase_if(waiting_, [](const Turn& turn) { return !wants_turn(turn.agent->planner); });
    // So that a long queue cannot keep jobs from being given out.
    const NodeCount for_auction = auction.is_awaited() ? (budget + 1) / 2 : 0;
    budget -= for_auction;
    relieve_memory(options, budget);
    zones.leave();
    share_budget(options, budget);
    zones.enter(TickPhase::search);
    budget += for_auction;
    auction.run(workspace(), proof_budget_, budget);
    zones.leave();
    refine(refining_budget(options.nodes_per_tick), budget);
    evict(options.search_bytes);
}

/// Spends the budget on the first Domain with lazy tables that is being searched and still lacks them.
void SearchQueue::prepare_tables(NodeCount budget) {
    const Domain* ready = nullptr;
    for (const Turn& turn : waiting_) {
        const Domain& domain = turn.agent->domain();
        if (budget == 0 || (ready && *ready == domain)) continue;
        if (domain.has_lazy_tables() && !domain.prepare(0)) {
            domain.prepare(budget);
            return;
        }
        ready = &domain;
    }
}

/// Equal shares would let all paused searches grow together until they were evicted. So once they fill half of the
/// memory, half of the budget goes to finishing those that have got furthest.
void SearchQueue::relieve_memory(const SchedulerOptions& options, NodeCount& budget) {
    others_.clear();
    std::size_t bytes = 0;
    for (const Turn& turn : waiting_) {
        const PendingSearch* search = turn.agent->planner.paused();
        bytes += reserved_by(search);
        if (search) others_.push_back({turn.agent, search->spent(), turn.order});
    }
    if (bytes <= options.search_bytes / 2) return;
    sort_turns(others_);
    const NodeCount kept = budget / 2;
    for (const Turn& turn : others_) {
        if (budget <= kept) break;
        const SearchShare share{.for_proof = least_share, .for_plan = budget - kept};
        budget -= std::min(budget, turn.agent->planner.deliberate(turn.agent->situation(), workspace(), share));
    }
    std::erase_if(waiting_, [](const Turn& turn) { return !wants_turn(turn.agent->planner); });
}

/// Goes round the queue in waves of equal shares. What one wave leaves unused goes to the next.
void SearchQueue::share_budget(const SchedulerOptions& options, NodeCount& budget) {
    sort_turns(waiting_);
    const NodeCount plan_share = std::clamp(options.nodes_per_tick / 16, least_share, ample_share);
    std::size_t next = 0;
    while (budget > 0 && !waiting_.empty()) {
        const std::size_t unserved = waiting_.size() - next;
        share_.for_proof = std::min(budget, std::max(least_share, std::min(budget, proof_budget_) / unserved));
        share_.for_plan = std::min(budget, std::max(plan_share, budget / unserved));
        const NodeCount affordable = std::min<NodeCount>(unserved, budget / share_.for_plan);
        wave_ = std::span(waiting_).subspan(next, static_cast<std::size_t>(affordable));
        run_wave(options.parallel_for);
        // Whoever gets only the scraps at the end of a tick keeps its place in the queue.
        const bool full_share = share_.for_plan >= std::min(plan_share, options.nodes_per_tick);
        for (const Turn& turn : wave_) {
            budget -= std::min(budget, turn.used);
            if (full_share) turn.agent->planner.note_served();
        }
        next += wave_.size();
        if (next < waiting_.size()) continue;
        std::erase_if(waiting_, [](const Turn& turn) { return !wants_turn(turn.agent->planner); });
        next = 0;
    }
}

void SearchQueue::run_wave(const ParallelFor& parallel_for) {
    wave_lanes_ = parallel_for ? std::min(most_lanes, wave_.size()) : 1;
    if (wave_lanes_ == 1) return run_lane(0);
    static_cast<void>(workspace(wave_lanes_ - 1));
    parallel_for(wave_lanes_, [this](std::size_t lane) { run_lane(lane); });
}

void SearchQueue::run_lane(std::size_t lane) {
    Zones zones(profiler_);
    const std::size_t end = wave_.size() * (lane + 1) / wave_lanes_;
    for (std::size_t index = wave_.size() * lane / wave_lanes_; index < end; ++index) {
        if (index + 1 < end) prefetch(wave_[index + 1].agent, sizeof(AgentCore));
        Turn& turn = wave_[index];
        enter(zones, TickPhase::search, *turn.agent);
        turn.used = turn.agent->planner.deliberate(turn.agent->situation(), lanes_[lane], share_);
    }
}

/// Whoever has had least goes first, since most gains come early.
void SearchQueue::refine(NodeCount allowance, NodeCount& budget) {
    others_.clear();
    for (AgentCore* agent : agents_) {
        if (!agent->planner.wants_refining() || agent->stopping()) continue;
        const PendingSearch* search = agent->planner.refining();
        others_.push_back({agent, unlimited - (search ? search->spent() : 0), others_.size()});
    }
    sort_turns(others_);
    allowance = std::min(allowance, budget);
    Zones zones(profiler_);
    for (const Turn& turn : others_) {
        if (allowance == 0) break;
        enter(zones, TickPhase::search, *turn.agent);
        const NodeCount used =
            std::min(allowance, turn.agent->planner.refine(turn.agent->situation(), workspace(), allowance));
        allowance -= used;
        budget -= used;
    }
}

/// Refinements go first, largest first, and their agents keep the plans that they have. Of the searches that agents
/// wait for, the largest stays, so that one always finishes. The others start again.
void SearchQueue::evict(std::size_t most_bytes) {
    bytes_ = 0;
    for (const AgentCore* agent : agents_) {
        bytes_ += reserved_by(agent->planner.paused()) + reserved_by(agent->planner.refining()) +
                  reserved_by(agent->planner.aside());
    }
    for (const bool waited_for : {false, true}) {
        if (bytes_ <= most_bytes) return;
        others_.clear();
        for (AgentCore* agent : agents_) {
            const PendingSearch* search = waited_for ? agent->planner.paused() : agent->planner.refining();
            if (search) others_.push_back({agent, reserved_by(search), others_.size()});
        }
        sort_turns(others_);
        for (std::size_t i = waited_for ? 1 : 0; i < others_.size() && bytes_ > most_bytes; ++i) {
            Planner& planner = others_[i].agent->planner;
            waited_for ? planner.drop_search(workspace()) : planner.stop_refining(workspace());
            bytes_ -= static_cast<std::size_t>(others_[i].seniority);
        }
    }
}

}  // namespace ploy::detail
