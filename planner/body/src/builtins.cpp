#include "ploy/body/builtins.hpp"

#include "ploy/body/param.hpp"

namespace ploy {

Registry builtin_registry() {
    using body::Description;
    using body::Param;
    const Param position = Param::point("position", "Where to go.").in("units");
    const Param tag = Param::text("tag", "What to look for.").required();
    Registry registry;
    registry.add(Description("move_to", "Goes to a place and stops there.", {position}).as(Role::strategy));
    registry.add(Description("point", "A fixed place.", {Param(position).required()}).as(Role::target));
    registry.add(Description("nearest", "The nearest agent or thing with a tag.", {tag}).as(Role::target));
    registry.add(Description("enemy", "The nearest enemy.").as(Role::target));
    registry.add(Description("game", "A target that the game supplies.").as(Role::target));
    return registry;
}

}  // namespace ploy
