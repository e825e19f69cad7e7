// An agent in a game's own loop: the game reports facts and damage, and supplies the code behind the actions.
// Run it from the project's root.
#include <iostream>

#include "ploy/agent/trace.hpp"
#include "ploy/json/load.hpp"

int main() {
    const auto domain = ploy::load_domain("samples/sentry.ploy.json", "sentry");
    if (!domain) {
        std::cerr << domain.error().message() << '\n';
        return 1;
    }
    const auto intruder_alive = domain->fact<bool>("intruder_alive").value();
    const auto left_arm = domain->find_slot("left_arm").value();

    double metres_to_post = 6;
    int intruder_health = 3;

    ploy::Agent sentry(*domain);
    sentry.on("take_post", [&](ploy::ActionContext& action) {
        metres_to_post -= 4 * action.dt();
        return metres_to_post <= 0 ? ploy::done : ploy::running;
    });
    const auto shoot = [&](ploy::ActionContext& action) {
        if (action.elapsed() < 0.25) return ploy::running;
        --intruder_health;
        return ploy::done;
    };
    sentry.on("left_arm.fire", shoot);
    sentry.on("right_arm.fire", shoot);

    for (int tick = 0; tick < 600 && intruder_health > 0; ++tick) {
        if (tick == 150) sentry.damage(left_arm, 25);
        sentry.set(intruder_alive, intruder_health > 0);
        sentry.tick(1.0 / 60);
        for (const auto& event : sentry.events()) std::cout << tick << '\t' << ploy::describe(sentry, event) << '\n';
    }
    std::cout << (intruder_health > 0 ? "The intruder got away.\n" : "The intruder is down.\n");
    return intruder_health > 0 ? 1 : 0;
}
