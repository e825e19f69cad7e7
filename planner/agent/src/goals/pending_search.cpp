#include "goals/pending_search.hpp"

#include <algorithm>

namespace ploy::detail {

static void serialize(Archive& archive, Overlay::Wait& wait) {
    archive("action", wait.action);
    archive.amount("seconds", wait.seconds);
}

/// Steps with things are only in searches that cannot be repeated.
static void pass_actions(Archive& archive, std::string_view name, std::pmr::vector<ThingAction>& steps) {
    archive.list<ActionId>(
        name,
        [&](const auto& put) {
            for (const ThingAction& step : steps) put(step.action);
        },
        [&](ActionId action) { steps.push_back({action}); });
}

void PendingSearch::trim() {
    if (bytes() > most_pooled_bytes) search_ = Search(held_.get_allocator().resource());
}

void PendingSearch::pause(const Query& query, std::span<const ThingAction> rival, NodeCount spent, double now) {
    paused_at_ = now;
    goal_ = query.goal;
    goal_thing_ = query.goal_thing;
    const bool walks = query.among.distances && !query.among.distances->is_straight() && !query.places.empty();
    const auto is_count = [](const FactInfo& fact) { return fact.kind == FactKind::count; };
    needs_world_ = search_.is_among_things() || walks ||
                   (query.among.things && std::ranges::any_of(query.among.things->domain().facts(), is_count));
    is_lost_ = false;
    start_.assign(query.start);
    held_.assign(query.held.begin(), query.held.end());
    origin_ = query.origin;
    places_.assign(query.places.begin(), query.places.end());
    terms_.clear();
    waits_.clear();
    if (query.overlay) {
        for (const Overlay::Entry& entry : query.overlay->entries()) terms_.push_back(OverlayTerm::of(entry));
        waits_.assign(query.overlay->waits().begin(), query.overlay->waits().end());
    }
    rival_.assign(rival.begin(), rival.end());
    max_nodes_ = query.max_nodes;
    weight_ = query.weight;
    // Not the largest `size_t`, which differs between platforms.
    max_bytes_ = query.max_bytes == Query().max_bytes ? UINT64_MAX : query.max_bytes;
    tables_ = query.tables;
    progress_.first = {};
    progress_.taken.clear();
    progress_.offered = never;
    spent_ = spent;
}

void PendingSearch::fields(Archive& archive) {
    if (archive.reading()) start_ = archive.domain().initial_state();
    archive("goal", goal_);
    if (archive.reading() || needs_world_) {
        archive("needs_world", needs_world_);
        archive("goal_thing", goal_thing_);
    }
    archive("start", start_);
    archive("held", held_);
    archive("origin", origin_);
    archive("places", places_);
    archive("overlay", terms_);
    archive("waits", waits_);
    pass_actions(archive, "rival", rival_);
    archive("max_nodes", max_nodes_);
    archive.amount("weight", weight_);
    archive("max_bytes", max_bytes_);
    archive.choice("tables", tables_, {TableUse::as_needed, TableUse::build_first, TableUse::if_built});
    archive("first", progress_.first.action);
    pass_actions(archive, "taken", progress_.taken);
    archive.amount("offered", progress_.offered, never);
    archive("spent", spent_);
    archive.require(weight_ >= 1, "its search has a weight below 1");
}

void PendingSearch::repeat(const Domain& domain, const Overlay& rules, NodeCount most_nodes) {
    is_lost_ = needs_world_;
    if (is_lost_) return;
    // Only damaged bytes hold ids that refer to nothing.
    std::erase(held_, GoalId());
    std::erase(rival_, ThingAction());
    std::erase(progress_.taken, ThingAction());
    places_.resize(domain.targets().size());
    Overlay overlay;
    for (const OverlayTerm& term : terms_) {
        if (!term.action.valid()) continue;
        overlay.enable(term.action, term.enabled);
        overlay.reweight(term.action, term.scale, term.extra);
        if (const Overlay::Entry* entry = rules.find(term.action); entry && term.ruled) {
            overlay.set_rule(term.action, entry->rule);
        }
    }
    for (const Overlay::Wait& wait : waits_) {
        if (wait.action.valid()) overlay.set_wait(wait.action, wait.seconds);
    }
    max_nodes_ = std::min(max_nodes_, most_nodes);
    search_.start(domain,
                  {.start = start_,
                   .goal = goal_,
                   .held = held_,
                   .overlay = &overlay,
                   .origin = origin_,
                   .places = places_,
                   .max_nodes = max_nodes_,
                   .max_bytes = static_cast<std::size_t>(std::min<std::uint64_t>(max_bytes_, Query().max_bytes)),
                   .weight = weight_,
                   .tables = tables_});
    spent_ = search_.run(spent_);
}

}  // namespace ploy::detail
