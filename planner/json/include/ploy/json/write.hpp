#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ploy/model/document.hpp"
#include "ploy/model/result.hpp"
#include "ploy/model/value.hpp"

namespace ploy::json {

/// The one canonical form: UTF-8, keys in a fixed order, and items in their own order, each on lines of its own.
/// The members of `stats`, `set`, `damage` and a component are sorted by name; `extras` stays as it is.
[[nodiscard]] std::string write_text(const model::Document& document);
/// What `write_text` would write, as a value that the paths of diagnostics lead into.
[[nodiscard]] Value to_value(const model::Document& document);

enum class Layout {
    /// As in a Ploy file, ending in a newline.
    readable,
    /// With no newline at all.
    one_line,
};

/// Any value as JSON. A number that is not finite becomes `null`.
[[nodiscard]] std::string write_value(const Value& value, Layout layout = Layout::readable);

/// A value that is written as `2` and not `2.0` where the number is whole.
[[nodiscard]] Value plain_number(double number);

/// Replaces a file in one step, so that a failure leaves the old one whole. Keeps its permissions, and follows links.
[[nodiscard]] Result<> write_bytes(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ploy::json
