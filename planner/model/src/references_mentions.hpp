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
    enum class Form { definition, in_text, in_key };

    Form form = Form::in_text;
    Path path;
    /// The string in the document that holds the name at `span`.
    std::string* text = nullptr;
    TextSpan span;
    /// The definitions that it can mean. A definition means itself.
    std::vector<Path> meanings;
};

/// Every stat of one name is the same stat, so they all mean this one path.
[[nodiscard]] Path stat_meaning(std::string_view name);

/// Every definition and every use that is spelt `name`, in the order of the file.
[[nodiscard]] std::vector<Mention> find_mentions(Document& document, std::string_view name, const Registry* registry);

}  // namespace ploy::model::detail
