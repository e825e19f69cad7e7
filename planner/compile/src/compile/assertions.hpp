#pragma once

#include <string_view>

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Checks that a check has only the keys of its own sort, about a plan or about a scene.
void check_keys_of_check(const model::Check& check, const Path& path, Reporter& reporter);
/// Checks all that does not depend on the agent's build. Gives the spawn that it is about, or null.
const model::Spawn* check_assertion(const model::Assertion& assertion, const model::Scene& scene, const Path& path,
                                    Reporter& reporter);
/// These are warnings: they make the check fail, and do not stop the file from being used.
void check_assertion_names(const model::Assertion& assertion, const Domain& domain, const Path& path,
                           Reporter& reporter);

}  // namespace ploy::detail
