#include "saving/signature.hpp"

#include <algorithm>

#include "ploy/core/detail/hasher.hpp"
#include "ploy/search/compile.hpp"

namespace ploy::detail {
namespace {

class Signer {
public:
    template <class... Items>
    void operator()(const Items&... items) {
        (add(items), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return hasher_.value(); }

private:
    void add(double number) { hasher_.number(number); }
    void add(std::string_view letters) {
        hasher_.word(letters.size());
        for (const char letter : letters) hasher_.word(static_cast<unsigned char>(letter));
    }
    void add(const std::string& letters) { add(std::string_view(letters)); }
    void add(const Expression& expression) { add(expression.text()); }
    void add(const model::Quantity& quantity) {
        std::visit([this](const auto& written) { add(written); }, quantity);
    }
    void add(const EffectInfo& effect) { add(effect.value); }
    void add(const model::Stat& stat) { (*this)(stat.name, stat.value); }
    void add(const model::PartState& state) { (*this)(state.above, state.enables, state.stats); }
    void add(const model::Component& component) {
        add(component.kind);
        add_value(component.parameters);
    }
    template <class Tag>
    void add(Id<Tag> id) {
        hasher_.id(id);
    }
    template <class Item>
    void add(const std::optional<Item>& item) {
        hasher_.word(item.has_value());
        if (item) add(*item);
    }
    template <class Item>
    void add(const std::vector<Item>& items) {
        hasher_.word(items.size());
        for (const Item& item : items) add(item);
    }

    void add_value(const Value& value) {
        (*this)(value.flag(), value.number(), value.text());
        for (const Value& item : value.items()) add_value(item);
        // A sum, since saving a file in the editor can put its keys in another order.
        std::uint64_t members = 0;
        for (const Member& member : value.members()) {
            if (member.key == "description") continue;
            Signer signer;
            signer.add(member.key);
            signer.add_value(member.value);
            members += signer.value();
        }
        hasher_.word(members);
    }

    Hasher hasher_;
};

std::string_view kind_of(const std::optional<model::Component>& component) {
    return component ? std::string_view(component->kind) : std::string_view();
}

std::uint64_t tuning_of(const Domain& domain) {
    Signer sign;
    const model::Agent& agent = domain.agent();
    sign(agent.stats, agent.idle, agent.controller, agent.body, agent.commitment, domain.travel_cost());
    // The default signs nothing, so that a save of version 1 still matches its file.
    if (domain.wait_cost() != 1) sign(domain.wait_cost());
    const std::vector<model::Part>& parts = behaviour_of(domain).parts;
    for (const SlotInfo& slot : domain.slots()) {
        const auto part = std::ranges::find(parts, slot.part.value_or(""), &model::Part::name);
        if (part != parts.end()) sign(slot.health, part->states);
    }
    for (const FactInfo& fact : domain.facts()) {
        if (fact.kind == FactKind::stat) continue;
        sign(fact.min, fact.max, fact.value, fact.sense, fact.source == model::FactSource::agent);
    }
    for (const ActionInfo& action : domain.actions()) {
        const auto& backoff = domain.written(ActionId(&action - domain.actions().data())).backoff;
        sign(action.preconditions, action.sustain, action.effects, action.cost, action.claim, action.strategy,
             action.duration, action.cooldown, action.timeout, backoff, action.max_tries, action.interruptible);
        if (action.uses != Channels::whole_agent)
            sign(domain.written(ActionId(&action - domain.actions().data())).uses);
    }
    for (const GoalInfo& goal : domain.goals())
        sign(goal.when, goal.conditions, goal.perform, goal.priority, goal.hold);
    for (const GoalInfo& goal : domain.goals()) {
        if (goal.until_met || goal.max_agents) sign(goal.name, goal.until_met, goal.max_agents);
    }
    for (const FactInfo& fact : domain.facts()) {
        if (fact.shared) sign(fact.name, fact.shared);
    }
    if (agent.ties == model::Ties::cheapest) sign(true);
    for (const TargetInfo& target : domain.targets()) sign(target.component);
    if (const auto& senses = agent.perception)
        sign(senses->of, senses->sight, senses->hearing, senses->decay, senses->memory);
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        const model::Action& action = domain.written(ActionId(i));
        if (action.noise || action.tell) sign(action.name, action.noise, action.tell);
    }
    // A bare tag signs nothing, since a file of version 1 can have those.
    for (const ThingTypeInfo& type : domain.thing_types()) {
        if (!type.is_tag) sign(type.name, type.known, type.capacity, type.within, agent.awareness, agent.thing_type);
    }
    for (const model::Curve& curve : behaviour_of(domain).curves)
        sign(curve.name, curve.points, curve.smooth.value_or(false));
    return sign.value();
}

}  // namespace

Signature signature_of(const Domain& domain) {
    Signer parts;
    for (const SlotInfo& slot : domain.slots()) parts(slot.name, slot.part);
    Signer facts;
    for (const FactInfo& fact : domain.facts()) {
        if (fact.writable()) facts(fact.name, fact.type == model::FactType::boolean, fact.values);
    }
    Signer actions;
    for (const ActionInfo& action : domain.actions()) actions(action.name, kind_of(action.strategy), action.target);
    actions(kind_of(domain.agent().idle));
    Signer goals;
    for (const GoalInfo& goal : domain.goals()) goals(goal.name);
    Signer targets;
    for (const TargetInfo& target : domain.targets()) targets(target.component.kind);
    Signer body;
    body(domain.agent().body);
    return {{parts.value(), facts.value(), actions.value(), goals.value(), targets.value()},
            tuning_of(domain),
            body.value()};
}

std::uint64_t signature_of(const model::Component& component) {
    Signer sign;
    sign(component);
    return sign.value();
}

std::uint64_t layout_signature(const Domain& domain) {
    Signer sign;
    for (const ThingTypeInfo& type : domain.thing_types()) {
        sign(type.name, type.is_tag);
        for (const FactId id : type.facts) {
            const FactInfo& fact = domain[id];
            sign(fact.name, fact.writable(), static_cast<int>(fact.type), fact.values, fact.min, fact.max);
        }
    }
    return sign.value();
}

std::uint64_t run_signature(const Domain& domain, ActionId action) {
    const TargetInfo& target = domain[domain[action].target];
    Signer sign;
    sign(action.valid() ? domain[action].strategy : domain.agent().idle, target.component, domain[target.slot].name);
    // An action may only go on beside those that it could have started beside.
    if (const ActionInfo& info = domain[action]; info.uses != Channels::whole_agent) {
        sign(info.travels, info.claim);
        for (const std::string& channel : *domain.written(action).uses) sign(channel);
    }
    return sign.value();
}

}  // namespace ploy::detail
