#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ploy/agent/recorder.hpp"

namespace ploy::detail::recording {

[[nodiscard]] Error error_in(const std::filesystem::path& path, std::string message);
[[nodiscard]] Result<Recorder::Sink> file_sink(const std::filesystem::path& path);
/// The first `most` bytes, or all that there are.
[[nodiscard]] Result<std::vector<std::byte>> read_start(const std::filesystem::path& path, std::size_t most);

}  // namespace ploy::detail::recording
