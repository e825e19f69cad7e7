#pragma once

#include <filesystem>
#include <string>

#include "ploy/model/registry.hpp"
#include "ploy/model/result.hpp"

namespace ploy::json {

/// Adds the strategies, senses and other components that a game's manifest describes. On an error it adds none.
[[nodiscard]] Result<> read_manifest_file(const std::filesystem::path& path, Registry& registry);
[[nodiscard]] Result<> read_manifest_text(std::string text, std::string name, Registry& registry);

}  // namespace ploy::json
