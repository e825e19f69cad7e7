#pragma once

#include "compile/build.hpp"
#include "compile/translator.hpp"

namespace ploy::detail {

/// Compiles each derived fact after those that it reads, and reports formulas that go round in a circle.
void compile_formulas(const Build& build, DomainData& domain, Scope& scope);

}  // namespace ploy::detail
