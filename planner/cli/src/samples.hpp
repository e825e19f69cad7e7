#pragma once

#include <filesystem>

namespace ploy::cli {

/// `path`, unless it is `samples/NAME`, which the working folder lacks and which came with the program. The manual's
/// commands then work anywhere. Standard error gets a note of the exchange.
[[nodiscard]] std::filesystem::path or_sample(const std::filesystem::path& path);

}  // namespace ploy::cli
