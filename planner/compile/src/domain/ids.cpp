#include "domain/domain_data.hpp"

#include <memory_resource>
#include <unordered_set>

#include "ploy/core/detail/hasher.hpp"

namespace ploy {
namespace detail {
namespace {

std::uint64_t identity_of(const FactInfo& fact) {
    Hasher hasher;
    hasher.word(NameHash()(fact.name));
    hasher.word(static_cast<std::uint64_t>(fact.type));
    for (const std::string& value : fact.values) hasher.word(NameHash()(value));
    return hasher.value();
}

template <class ItemId, class Item, class Identity>
IdList<ItemId> keyed(const std::vector<Item>& items, Identity identity) {
    IdList<ItemId> list;
    list.ids.reserve(items.size());
    std::pmr::monotonic_buffer_resource arena;
    std::pmr::unordered_set<std::uint32_t> used(&arena);
    if (items.size() > 1) used.reserve(items.size());
    for (const Item& item : items) {
        auto key = static_cast<std::uint32_t>(identity(item));
        // Ids with one key are equal, so no two of a Domain may share one.
        while (key == 0 || (items.size() > 1 && !used.insert(key).second)) ++key;
        list.ids.emplace_back(list.ids.size(), key);
    }
    return list;
}

void key_thing_types(DomainData& domain) {
    Hasher layout;
    for (ThingTypeInfo& type : domain.thing_types) {
        layout.word(NameHash()(type.name));
        for (FactId& id : type.facts) {
            id = domain.own.fact(id);
            const FactInfo& fact = domain.facts[id.index()];
            layout.word(identity_of(fact) + static_cast<std::uint64_t>(fact.kind));
            layout.number(fact.min);
            layout.number(fact.max);
        }
        for (ActionId& action : type.actions) action = domain.own.action(action);
        for (GoalId& goal : type.goals) goal = domain.own.goal(goal);
    }
    domain.things_layout = layout.value();
}

template <class Info, class ItemId>
const Info& item_or_blank(const std::vector<Info>& items, ItemId own) {
    if (own.valid()) [[likely]]
        return items[own.index()];
    static const Info blank;
    return blank;
}

}  // namespace

std::uint64_t hash_of(const Value& value) {
    if (value.is_text()) return NameHash()(value.text());
    Hasher hasher;
    hasher.number(value.number());
    if (value.is_number()) return hasher.value();
    hasher.word(value.flag() ? 1 : 0);
    for (const Value& item : value.items()) hasher.word(hash_of(item));
    for (const Member& member : value.members()) hasher.word(NameHash()(member.key) + hash_of(member.value));
    return hasher.value();
}

void assign_keys(DomainData& domain) {
    const auto by_name = [](const auto& item) { return NameHash()(item.name); };
    OwnIds& own = domain.own;
    own.fact = keyed<FactId>(domain.facts, identity_of);
    own.action = keyed<ActionId>(domain.actions, by_name);
    own.goal = keyed<GoalId>(domain.goals, by_name);
    own.slot = keyed<SlotId>(domain.slots, by_name);
    own.thing_type = keyed<ThingTypeId>(domain.thing_types, by_name);
    own.target = keyed<TargetId>(domain.targets, [&](const TargetInfo& target) {
        Hasher hasher;
        hasher.word(NameHash()(target.component.kind));
        hasher.word(own.slot(target.slot).key());
        hasher.word(hash_of(target.component.parameters));
        return hasher.value();
    });
    own.values.reserve(domain.facts.size());
    for (FactInfo& fact : domain.facts) {
        own.values.push_back(keyed<EnumValue>(fact.values, NameHash()));
        fact.slot = own.slot(fact.slot);
        fact.thing_type = own.thing_type(fact.thing_type);
    }
    for (ActionInfo& action : domain.actions) {
        action.slot = own.slot(action.slot);
        action.thing_type = own.thing_type(action.thing_type);
        action.target = own.target(action.target);
        for (EffectInfo& effect : action.effects) effect.fact = own.fact(effect.fact);
    }
    for (GoalInfo& goal : domain.goals) {
        goal.slot = own.slot(goal.slot);
        goal.thing_type = own.thing_type(goal.thing_type);
        for (ActionId& action : goal.perform) action = own.action(action);
    }
    for (SlotInfo& slot : domain.slots) slot.fact = own.fact(slot.fact);
    for (TargetInfo& target : domain.targets) {
        target.slot = own.slot(target.slot);
        target.among = own.thing_type(target.among);
    }
    key_thing_types(domain);
}

}  // namespace detail

FactId Domain::id_of(FactId id) const { return data_->own.fact(id); }
ActionId Domain::id_of(ActionId id) const { return data_->own.action(id); }
GoalId Domain::id_of(GoalId id) const { return data_->own.goal(id); }
SlotId Domain::id_of(SlotId id) const { return data_->own.slot(id); }
TargetId Domain::id_of(TargetId id) const { return data_->own.target(id); }

ThingTypeId Domain::id_of(ThingTypeId id) const { return data_->own.thing_type(id); }

EnumValue Domain::id_of(FactId fact, EnumValue value) const {
    fact = id_of(fact);
    return fact.valid() ? data_->own.values[fact.index()](value) : EnumValue();
}

const FactInfo& Domain::operator[](FactId id) const { return detail::item_or_blank(data_->facts, id_of(id)); }
const ActionInfo& Domain::operator[](ActionId id) const { return detail::item_or_blank(data_->actions, id_of(id)); }
const GoalInfo& Domain::operator[](GoalId id) const { return detail::item_or_blank(data_->goals, id_of(id)); }
const SlotInfo& Domain::operator[](SlotId id) const { return detail::item_or_blank(data_->slots, id_of(id)); }
const TargetInfo& Domain::operator[](TargetId id) const { return detail::item_or_blank(data_->targets, id_of(id)); }

const ThingTypeInfo& Domain::operator[](ThingTypeId id) const {
    return detail::item_or_blank(data_->thing_types, id_of(id));
}

const model::Action& Domain::written(ActionId id) const {
    static const model::Action blank;
    const ActionId own = id_of(id);
    return own.valid() ? *data_->written_actions[own.index()] : blank;
}

}  // namespace ploy
