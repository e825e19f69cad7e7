#include "ploy/body/builtins.hpp"

#include "catalogue.hpp"
#include "creatures/creatures.hpp"
#include "ploy/agent/controller.hpp"

namespace ploy {

body::Library body::Library::builtin() {
    Library library;
    add_motion(library);
    add_path_following(library);
    add_relative_motion(library);
    add_avoidance(library);
    add_combinations(library);
    add_roaming(library);
    add_flocking(library);
    add_phases(library);
    add_weapons(library);
    add_senses(library);
    add_targets(library);
    add_hunting(library);
    add_traits(library);
    add_chains(library);
    add_crowd(library);
    add_scenery(library);
    for (ComponentSpec& spec : controller_specs()) library.describe(std::move(spec));
    return library;
}

Registry builtin_registry() { return body::Library::builtin().registry(); }

}  // namespace ploy
