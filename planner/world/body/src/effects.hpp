#pragma once

#include "ploy/body/library.hpp"

namespace ploy::body {

/// Refuses numbers that are not finite, and a negative time or scale.
[[nodiscard]] Result<> check_effect(const Effect& effect);

/// A timed effect as a file gives it, in the parameter `effect`. That may be left out.
using EffectSource = std::function<Effect(const Context&)>;
[[nodiscard]] Param effect_param(std::string_view help);
[[nodiscard]] EffectSource load_effect(const Parameters& parameters);

}  // namespace ploy::body
