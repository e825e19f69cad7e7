#pragma once

#include "ploy/body/param.hpp"
#include "ploy/body/parameters.hpp"

namespace ploy::body {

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
