#include "recording/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

namespace ploy::detail::recording {
namespace {

Error cannot(std::string_view verb, const std::filesystem::path& path) {
    return error_in(path, "cannot " + std::string(verb) + " the recording: " + std::generic_category().message(errno));
}

}  // namespace

Error error_in(const std::filesystem::path& path, std::string message) {
    const std::u8string name = path.u8string();
    return Error(Diagnostic{.message = std::move(message), .location = {.file = {name.begin(), name.end()}}});
}

Result<Recorder::Sink> file_sink(const std::filesystem::path& path) {
    if (path.u8string().ends_with(u8".ploy.json")) {
        return error_in(path, "a recording would overwrite a Ploy file; give it a name that ends in `.ployrec`");
    }
    auto file = std::make_shared<std::ofstream>(path, std::ios::binary);
    if (!*file) return cannot("write", path);
    return Recorder::Sink([file, path](std::span<const std::byte> bytes) -> Result<> {
        file->write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
        if (file->flush()) return {};
        return cannot("write", path);
    });
}

Result<std::vector<std::byte>> read_start(const std::filesystem::path& path, std::size_t most) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure == std::errc::no_such_file_or_directory) return error_in(path, "there is no such file; check its path");
    if (failure) return error_in(path, "cannot read the recording: " + failure.message());
    std::ifstream file(path, std::ios::binary);
    if (!file) return cannot("read", path);
    std::vector<std::byte> bytes(static_cast<std::size_t>(std::min<std::uintmax_t>(size, most)));
    file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (file.bad()) return cannot("read", path);
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

}  // namespace ploy::detail::recording
