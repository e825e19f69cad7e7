#pragma once

#include "ploy/body/library.hpp"

// Each adds one file's components.
namespace ploy::body {

void add_mortal(Library& library);
void add_weapons(Library& library);
void add_enemies(Library& library);
/// Replaces `phases` with one whose phases can have a `hitbox`.
void add_phase_hitboxes(Library& library);

}  // namespace ploy::body
