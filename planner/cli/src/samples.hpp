#pragma once

#include <filesystem>

namespace ploy::cli {

/// Turns `samples/NAME` into the installed sample if the working folder lacks it, and says so on standard error, so
/// that the manual's commands work anywhere. Any other path is returned as it is.
[[nodiscard]] std::filesystem::path or_sample(const std::filesystem::path& path);

}  // namespace ploy::cli
