#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/model/registry.hpp"
#include "ploy/model/result.hpp"

/// Finding and renaming the uses of a name. Both work on a document that has mistakes.
///
/// A `definition` is the path of something that has a name: a fact, an action, a goal, a part, a state, an agent,
/// a slot, a list, a thing type, a scene, a spawn, a thing, an object with a `name` or a check (`/parts/0/states/1`),
/// a value of an enum or a list (`/facts/2/values/0`), or a stat (`/agents/0/stats/max_speed`). The registry says which
/// parameters of components hold names: expressions, actions, and texts whose unit is `slot` or `tag`.
namespace ploy::model {

struct Use {
    Path path;
    /// Where the name stands in the text at `path`. Left out where it is the last key of `path` that holds it.
    std::optional<TextSpan> span;
    bool operator==(const Use&) const = default;
};

/// In the order of the file.
[[nodiscard]] std::vector<Use> find_uses(const Document& document, const Path& definition,
                                         const Registry* registry = nullptr);

/// Gives a copy in which the definition and all its uses have the new name. Where one use can mean several
/// definitions, as `legs == broken` does when two agents have a slot `legs`, they are all renamed, so that the
/// behaviour stays the same. Refuses a name that is not allowed or is taken.
[[nodiscard]] Result<Document> rename(Document document, const Path& definition, std::string_view name,
                                      const Registry* registry = nullptr);

}  // namespace ploy::model
