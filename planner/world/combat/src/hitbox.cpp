#include "catalogue.hpp"
#include "combat.hpp"
#include "payload.hpp"

namespace ploy::body {
namespace {

PhaseExtension::Run load_hitbox(const Parameters& p) {
    return [radius = p.quantity("radius"), ahead = p.quantity("ahead"), payload = PayloadSource(p)](
               Context& c, std::uint32_t& swing) {
        if (swing == 0) swing = c.new_swing();
        const Kinematics& body = c.self.body;
        c.attack({.position = body.position + body.forward * c(ahead),
                  .direction = body.forward,
                  .radius = c(radius),
                  .swing = swing,
                  .payload = payload(c)});
    };
}

}  // namespace

void add_phase_hitboxes(Library& library) {
    Description hitbox(
        "hitbox", "A ball that is live throughout the phase, and hits each victim once.",
        {Param::quantity("radius", "Of the ball.").in("units").otherwise(0.5).from(0),
         Param::quantity("ahead", "How far ahead of the agent's centre it is.").in("units").otherwise(0.5)});
    add_phases(library, PhaseExtension{Param::record(PayloadSource::describe(hitbox)), load_hitbox});
}

}  // namespace ploy::body
