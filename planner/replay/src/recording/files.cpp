#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

#include "ploy/agent/recording.hpp"
#include "recording/format.hpp"

// Recordings as files.
namespace ploy {
namespace {

using detail::recording::signature;

Error error_in(const std::filesystem::path& path, std::string message) {
    const std::u8string name = path.u8string();
    return Error(Diagnostic{.message = std::move(message), .location = {.file = {name.begin(), name.end()}}});
}

Error cannot(std::string_view verb, const std::filesystem::path& path) {
    return error_in(path, "cannot " + std::string(verb) + " the recording: " + std::generic_category().message(errno));
}

/// The first `most` bytes, or all that there are.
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

}  // namespace

Result<Recorder> Recorder::to_file(const std::filesystem::path& path) {
    if (path.u8string().ends_with(u8".ploy.json")) {
        return error_in(path, "a recording would overwrite a Ploy file; give it a name that ends in `.ployrec`");
    }
    auto file = std::make_shared<std::ofstream>(path, std::ios::binary);
    if (!*file) return cannot("write", path);
    Recorder recorder([file, path](std::span<const std::byte> bytes) -> Result<> {
        file->write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
        if (file->flush()) return {};
        return cannot("write", path);
    });
    if (!*file) return cannot("write", path);
    return recorder;
}

Result<Recording> Recording::open_file(const std::filesystem::path& path, std::size_t allowance) {
    constexpr std::size_t largest = std::size_t{2} << 30U;
    const bool ours = recognises(path);
    std::error_code unknown;
    if (ours && std::filesystem::file_size(path, unknown) > largest && !unknown) {
        return error_in(path, "the recording passes the limit of 2 GiB; a copy of its first part opens");
    }
    // Its start is enough to refuse a file of another kind.
    auto bytes = read_start(path, ours ? largest : signature.size());
    if (!bytes) return bytes.error();
    auto recording = open(*std::move(bytes), allowance);
    if (!recording) return error_in(path, recording.error().message());
    return recording;
}

bool Recording::recognises(const std::filesystem::path& path) {
    const auto start = read_start(path, signature.size());
    return start && std::ranges::equal(*start, std::as_bytes(std::span(signature)));
}

}  // namespace ploy
