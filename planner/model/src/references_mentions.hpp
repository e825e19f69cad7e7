#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/registry.hpp"

namespace ploy::model::detail {

/// One place where a name is written.
struct Mention {
    /// A `tie` has only meanings: definitions that must keep one name between them, as an index's values and a list's
    /// must.
    enum class Form { definition, in_text, in_key, tie };

    Form form = Form::in_text;
    Path path;
    /// The string in the document that holds the name at `span`.
    std::string* text = nullptr;
    TextSpan span;
    /// The definitions that it can mean. A definition means itself.
    std::vector<Path> meanings;
    /// It stands in an expression, though what it names could be called by any text.
    bool needs_identifier = false;
};

/// Every stat of one name is the same stat, so they all mean this one path.
[[nodiscard]] Path stat_meaning(std::string_view name);

/// Every definition and every use that is spelt `name`, in the order of the file.
[[nodiscard]] std::vector<Mention> find_mentions(Document& document, std::string_view name, const Registry* registry);

}  // namespace ploy::model::detail
