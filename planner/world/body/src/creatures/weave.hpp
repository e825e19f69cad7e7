#pragma once

#include "catalogue.hpp"
#include "ploy/steering/roam.hpp"

namespace ploy::body {

/// The side-to-side swing of a strategy that can move like a snake.
class Weave {
public:
    /// Appends its parameters.
    static Description& describe(Description& description) {
        return description.with({angle_param("weave", "How far it swings either side of its course.", 0, 80),
                                 Param::quantity("wavelength", "The distance covered in one swing there and back.")
                                     .in("units")
                                     .otherwise(4)
                                     .from(0.1)});
    }

    explicit Weave(const Parameters& p)
        : state_(p.cell<steering::WeaveState>()), angle_(p.quantity("weave")), wavelength_(p.quantity("wavelength")) {}

    template <class Behaviour>
    [[nodiscard]] Vec operator()(const Context& c, const steering::Mover<3>& mover, Behaviour behaviour) const {
        const steering::WeaveSettings settings{steering::radians(c(angle_)), c(wavelength_)};
        if (settings.angle == 0 && c[state_].angle == 0) return behaviour(mover).linear;
        return steering::weave(mover, c[state_], settings, behaviour).linear;
    }

private:
    Cell<steering::WeaveState> state_;
    Quantity angle_;
    Quantity wavelength_;
};

}  // namespace ploy::body
