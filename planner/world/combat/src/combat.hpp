#pragma once

#include "effects.hpp"
#include "ploy/body/library.hpp"

// Each adds one file's components.
namespace ploy::body {

void add_mortal(Library& library);
void add_weapons(Library& library);
void add_enemies(Library& library);
/// Replaces `phases` with one whose phases can have a `hitbox`.
void add_phase_hitboxes(Library& library);

/// What an attack does, as a file gives it.
class PayloadSource {
public:
    /// Appends its parameters.
    static Description& describe(Description& description);
    explicit PayloadSource(const Parameters& parameters);
    [[nodiscard]] Payload operator()(const Context& context) const;

private:
    Quantity damage_;
    Tag slot_;
    Quantity precision_;
    Quantity knockback_;
    EffectSource effect_;
    bool friendly_fire_;
};

}  // namespace ploy::body
