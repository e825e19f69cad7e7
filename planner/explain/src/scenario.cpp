#include "scenario.hpp"

#include "common.hpp"
#include "known_things.hpp"

namespace ploy::explain::detail {

Scenario::Scenario(const Domain& domain, const Query& query)
    : domain_(&domain), query_(query), start_(start_of(domain, query)) {
    if (query.among.things == nullptr || !query.among.things->suits(domain)) return;
    things_ = *query.among.things;
    if (!query.start.empty()) copy_facts(start_, query.among.bound);
    query_.among.bound = Thing::none;
    recount();
}

Query Scenario::query() const {
    Query query = query_;
    query.start = start_;
    if (things_) query.among.things = &*things_;
    return query;
}

void Scenario::apply(std::span<const Change> changes) {
    for (const Change& change : changes) {
        if (change.thing == Thing::none) {
            domain_->set(start_, change.fact, change.to);
        } else if (things_) {
            things_->set(change.thing, domain_->id_of(change.fact), change.to);
        }
    }
    recount();
}

void Scenario::advance(std::span<const WalkedStep> steps) {
    for (const WalkedStep& taken : steps) {
        if ((*domain_)[taken.step.action].thing_type.valid()) copy_facts(taken.after, taken.step.thing);
    }
    if (!steps.empty()) start_ = steps.back().after;
    recount();
}

void Scenario::add_copies(Thing thing, std::size_t count) {
    if (!things_) return;
    const State facts = start_with(*domain_, query(), thing);
    auto handle = static_cast<std::uint64_t>(Thing::none);
    for (std::size_t i = 0; i < count; ++i) {
        while (things_->contains(Thing{--handle})) continue;
        if (things_->add(Thing{handle}, things_->type_of(thing), things_->position(thing).value_or(Point())))
            copy_facts(facts, Thing{handle});
    }
    recount();
}

void Scenario::copy_facts(StateView state, Thing to) {
    if (!things_) return;
    for (const FactId fact : (*domain_)[things_->type_of(to)].facts) {
        if ((*domain_)[fact].writable()) things_->set(to, domain_->id_of(fact), domain_->get(state, fact));
    }
}

void Scenario::recount() {
    if (things_) things_->recount(*domain_, start_, query_.among.awareness, query_.origin);
}

State start_with(const Domain& domain, const Query& query, Thing thing) {
    State state(start_of(domain, query));
    if (bind_as_known(domain, query, thing, state))
        query.among.things->recount(domain, state, query.among.awareness, query.origin);
    return state;
}

}  // namespace ploy::explain::detail
