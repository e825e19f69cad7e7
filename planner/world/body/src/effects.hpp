#pragma once

#include "ploy/body/library.hpp"

namespace ploy::body {

/// Refuses numbers that are not finite, and a negative time or scale.
[[nodiscard]] Result<> check_effect(const Effect& effect);

/// A timed effect as a file gives it.
class EffectSource {
public:
    [[nodiscard]] static Param describe(std::string_view help);
    /// Reads the parameter `effect`, which may be left out.
    explicit EffectSource(const Parameters& parameters);
    [[nodiscard]] Effect operator()(const Context& context) const;

private:
    Effect effect_;
    Quantity seconds_;
    Quantity scale_;
    Quantity add_;
};

}  // namespace ploy::body
