#pragma once

#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"

namespace ploy {

/// The name, facts, actions, goals, parts and agents of the document that a Domain was compiled from, which its paths
/// lead into. Compiling `domain.agent()` with it gives the same Domain again. It lives as long as the Domain.
[[nodiscard]] const model::Document& behaviour_of(const Domain& domain);

}  // namespace ploy
