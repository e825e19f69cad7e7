#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "ploy/core/basics.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "syntax.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace ploy::json {
namespace {

namespace fs = std::filesystem;

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

enum class Access { read, create };

#ifdef _WIN32
Stream open_stream(const fs::path& path, Access access) {
    // The older C runtime has no "x" mode for `_wfopen`.
    const int how = access == Access::read ? _O_RDONLY : _O_WRONLY | _O_CREAT | _O_EXCL;
    int file = -1;
    if (_wsopen_s(&file, path.c_str(), how | _O_BINARY | _O_NOINHERIT, _SH_DENYNO, _S_IREAD | _S_IWRITE) != 0) {
        // Windows calls opening a folder a lack of permission.
        const int cause = errno;
        std::error_code unknown;
        errno = access == Access::read && fs::is_directory(path, unknown) ? EISDIR : cause;
        return nullptr;
    }
    Stream stream(_fdopen(file, access == Access::read ? "rb" : "wb"));
    if (!stream) _close(file);
    return stream;
}
bool reach_disk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
#else
Stream open_stream(const fs::path& path, Access access) {
    return Stream(std::fopen(path.c_str(), access == Access::read ? "rb" : "wbx"));
}
bool reach_disk(std::FILE* stream) { return fsync(fileno(stream)) == 0; }
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

Error file_error(const fs::path& path, std::string message) {
    return Error(Diagnostic{.message = std::move(message), .location = {.file = display_name(path)}});
}

Error unreadable(const fs::path& path, std::error_code cause) {
    if (cause == std::errc::no_such_file_or_directory) return file_error(path, "there is no such file; check its path");
    if (cause == std::errc::is_a_directory) return file_error(path, "this is a folder; name a file in it");
    return file_error(path, "cannot read the file: " + cause.message());
}

Error oversized(const fs::path& path) {
    return Error(Diagnostic{.message = detail::too_large_message(), .location = {display_name(path), 1, 1}});
}

/// Creates a file beside `target` that no one else is writing.
Stream create_beside(const fs::path& target, fs::path& created) {
    constexpr int tries = 100;
    for (int i = 0; i < tries; ++i) {
        created = target.parent_path() / (".ploy-" + std::to_string(i) + ".tmp");
        if (Stream stream = open_stream(created, Access::create); stream || errno != EEXIST) return stream;
    }
    return nullptr;
}

std::error_code replace_file(const fs::path& target, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return std::make_error_code(fs::is_directory(old) ? std::errc::is_a_directory : std::errc::not_supported);
    }
    // Renaming would succeed over a read-only file, which is how some version control says "not checked out".
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return std::make_error_code(std::errc::permission_denied);
    }
    fs::path temporary;
    Stream stream = create_beside(target, temporary);
    if (!stream) return last_error();
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);

    std::error_code error;
    const bool written = bytes.empty() || std::fwrite(&bytes.front(), 1, bytes.size(), stream.get()) == bytes.size();
    if (!written || std::fflush(stream.get()) != 0 || !reach_disk(stream.get())) error = last_error();
    stream.reset();
    if (!error) fs::rename(temporary, target, error);
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

std::string display_name(const fs::path& path) {
    const std::u8string name = path.u8string();
    return {name.begin(), name.end()};
}

Result<std::string> read_bytes(const fs::path& path) {
    const Stream stream = open_stream(path, Access::read);
    if (!stream) return unreadable(path, last_error());
    // The size is only a hint, as a pipe has none.
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(path, no_size);
    if (!no_size && size > limits::file_bytes) return oversized(path);

    std::string bytes(no_size ? 4096 : static_cast<std::size_t>(size) + 1, '\0');
    std::size_t filled = 0;
    while ((filled += std::fread(&bytes[filled], 1, bytes.size() - filled, stream.get())) == bytes.size()) {
        if (filled > limits::file_bytes) return oversized(path);
        bytes.resize(std::min(2 * filled, limits::file_bytes + 1));
    }
    if (std::ferror(stream.get()) != 0) return unreadable(path, last_error());
    bytes.resize(filled);
    return bytes;
}

Result<> write_bytes(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(path, error);
    if (!error) error = replace_file(target, bytes);
    if (error) return file_error(path, "cannot write the file, so it is unchanged: " + error.message());
    return {};
}

}  // namespace ploy::json
