#pragma once

#include <filesystem>
#include <string>

#include "ploy/model/value.hpp"

namespace ploy::json {

/// A path as UTF-8, for messages.
[[nodiscard]] std::string display_name(const std::filesystem::path& path);
/// A value that is written as `2` and not `2.0` where the number is whole.
[[nodiscard]] Value plain_number(double number);

}  // namespace ploy::json
