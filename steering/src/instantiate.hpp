#pragma once

/// Compiles a function template for both dimensions, so that its definition can stay out of the headers
/// and under this library's floating-point flags.
// NOLINTBEGIN(bugprone-macro-parentheses): the name of a template cannot be put in parentheses.
#define PLOY_IN_2D_AND_3D(function)             \
    template decltype(function<2>) function<2>; \
    template decltype(function<3>) function<3>
// NOLINTEND(bugprone-macro-parentheses)
