#include "domain/domain_data.hpp"

#include <functional>
#include <string>
#include <unordered_set>

#include "ploy/core/text.hpp"

namespace ploy {
namespace detail {
namespace {

void spell_out(const Value& value, std::string& identity) {
    identity.append(value.text()).append(value.flag() ? "!" : " ").append(text::number(value.number())) += '(';
    for (const Value& item : value.items()) spell_out(item, identity);
    for (const Member& member : value.members()) spell_out(member.value, identity.append(member.key));
    identity += ')';
}

std::string identity_of(const FactInfo& fact) {
    std::string identity = fact.name + ' ' + type_phrase(fact.type);
    for (const std::string& value : fact.values) identity += ' ' + value;
    return identity;
}

template <class ItemId, class Item, class Identity>
IdList<ItemId> keyed(const std::vector<Item>& items, Identity identity) {
    IdList<ItemId> list;
    list.ids.reserve(items.size());
    std::unordered_set<std::uint32_t> used(items.size());
    for (const Item& item : items) {
        auto key = static_cast<std::uint32_t>(NameHash()(std::invoke(identity, item)));
        // Ids with one key are equal, so no two of a Domain may share one.
        while (key == 0 || !used.insert(key).second) ++key;
        list.ids.emplace_back(list.ids.size(), key);
    }
    return list;
}

template <class Info, class ItemId>
const Info& item_or_blank(const std::vector<Info>& items, ItemId own) {
    if (own.valid()) [[likely]]
        return items[own.index()];
    static const Info blank;
    return blank;
}

}  // namespace

void assign_keys(DomainData& domain) {
    OwnIds& own = domain.own;
    own.fact = keyed<FactId>(domain.facts, identity_of);
    own.action = keyed<ActionId>(domain.actions, &ActionInfo::name);
    own.goal = keyed<GoalId>(domain.goals, &GoalInfo::name);
    own.slot = keyed<SlotId>(domain.slots, &SlotInfo::name);
    own.target = keyed<TargetId>(domain.targets, [&](const TargetInfo& target) {
        std::string identity = target.component.kind + ' ';
        if (target.slot.valid()) identity += domain.slots[target.slot.index()].name;
        spell_out(target.component.parameters, identity);
        return identity;
    });
    own.values.reserve(domain.facts.size());
    for (FactInfo& fact : domain.facts) {
        own.values.push_back(keyed<EnumValue>(fact.values, std::identity()));
        fact.slot = own.slot(fact.slot);
    }
    for (ActionInfo& action : domain.actions) {
        action.slot = own.slot(action.slot);
        action.target = own.target(action.target);
        for (EffectInfo& effect : action.effects) effect.fact = own.fact(effect.fact);
    }
    for (GoalInfo& goal : domain.goals) {
        goal.slot = own.slot(goal.slot);
        for (ActionId& action : goal.perform) action = own.action(action);
    }
    for (SlotInfo& slot : domain.slots) slot.fact = own.fact(slot.fact);
    for (TargetInfo& target : domain.targets) target.slot = own.slot(target.slot);
}

}  // namespace detail

FactId Domain::id_of(FactId id) const { return data_->own.fact(id); }
ActionId Domain::id_of(ActionId id) const { return data_->own.action(id); }
GoalId Domain::id_of(GoalId id) const { return data_->own.goal(id); }
SlotId Domain::id_of(SlotId id) const { return data_->own.slot(id); }
TargetId Domain::id_of(TargetId id) const { return data_->own.target(id); }

EnumValue Domain::id_of(FactId fact, EnumValue value) const {
    fact = id_of(fact);
    return fact.valid() ? data_->own.values[fact.index()](value) : EnumValue();
}

const FactInfo& Domain::operator[](FactId id) const { return detail::item_or_blank(data_->facts, id_of(id)); }
const ActionInfo& Domain::operator[](ActionId id) const { return detail::item_or_blank(data_->actions, id_of(id)); }
const GoalInfo& Domain::operator[](GoalId id) const { return detail::item_or_blank(data_->goals, id_of(id)); }
const SlotInfo& Domain::operator[](SlotId id) const { return detail::item_or_blank(data_->slots, id_of(id)); }
const TargetInfo& Domain::operator[](TargetId id) const { return detail::item_or_blank(data_->targets, id_of(id)); }

const model::Action& Domain::written(ActionId id) const {
    static const model::Action blank;
    const ActionId own = id_of(id);
    return own.valid() ? *data_->written_actions[own.index()] : blank;
}

}  // namespace ploy
