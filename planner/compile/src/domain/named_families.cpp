#include "ploy/search/families.hpp"

#include "domain/domain_data.hpp"
#include "ploy/model/families.hpp"

namespace ploy {
namespace {

template <class ItemId>
std::vector<ItemId> with_keys(const Domain& domain, std::vector<ItemId> ids) {
    for (ItemId& id : ids) id = domain.id_of(id);
    return ids;
}

}  // namespace

std::vector<ActionId> actions_named(const Domain& domain, std::string_view name) {
    return with_keys(domain, detail::ids_named(domain.data().action_ids, domain.data().action_families, name));
}

std::vector<GoalId> goals_named(const Domain& domain, std::string_view name) {
    return with_keys(domain, detail::ids_named(domain.data().goal_ids, domain.data().goal_families, name));
}

std::string_view family_of(const Domain& domain, ActionId action) {
    return domain.written(action).each ? model::split_member(domain[action].name).family : std::string_view();
}

}  // namespace ploy
