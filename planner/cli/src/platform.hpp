#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

// All that the command does differently from one operating system to the next.
namespace ploy::cli {

/// While it lives, standard output and error carry UTF-8 byte for byte.
class Utf8Console {
public:
    Utf8Console();
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console();  // NOLINT(performance-trivially-destructible): not so on Windows

private:
    [[maybe_unused]] unsigned former_code_page_ = 0;
};

/// The arguments of `main` after the program's name, in UTF-8.
[[nodiscard]] std::vector<std::string> utf8_arguments(int count, std::filesystem::path::value_type** arguments);

/// Whether `path` is the pipe or the file that `stream` goes to, as `/dev/stdout` is. Never true of a device.
[[nodiscard]] bool leads_to(std::FILE* stream, const std::filesystem::path& path);

/// The folder of the running program, with links followed. Empty where the system does not tell.
[[nodiscard]] std::filesystem::path program_folder();

}  // namespace ploy::cli
