#pragma once

#include "ploy/body/library.hpp"

// Each adds one file's components, in the order in which the reference lists them.
namespace ploy::body {

void add_motion(Library& library);
void add_path_following(Library& library);
void add_relative_motion(Library& library);
void add_avoidance(Library& library);
void add_combinations(Library& library);
void add_weapons(Library& library);
void add_senses(Library& library);
/// Adds a kind of target, with the parameters that say where travel to it ends.
void add_target(Library& library, Description description, std::function<Finder(const Parameters&)> load);
void add_targets(Library& library);
void add_traits(Library& library);
void add_crowd(Library& library);
void add_scenery(Library& library);

}  // namespace ploy::body
