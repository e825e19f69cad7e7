#include "platform.hpp"

#include <cstdint>
#include <cstdio>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/stat.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#ifdef __MINGW32__
// Windows' shells leave `*.ploy.json` to the program. This asks the runtime to expand it.
int _dowildcard = -1;
#endif

namespace ploy::cli {
namespace {

#ifdef _WIN32
std::string to_utf8(const wchar_t* wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    if (size <= 0) return {};
    std::string text(static_cast<std::size_t>(size), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text.data(), size, nullptr, nullptr);
    text.pop_back();
    return text;
}
#else
std::string to_utf8(const char* text) { return text; }
#endif

std::filesystem::path program_file() {
#if defined(_WIN32)
    constexpr DWORD longest_path = 32'768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
#elif defined(__APPLE__)
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string name(size, '\0');
    return _NSGetExecutablePath(name.data(), &size) == 0 ? name.c_str() : "";
#else
    return "/proc/self/exe";
#endif
}

}  // namespace

#ifdef _WIN32
Utf8Console::Utf8Console() : former_code_page_(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
    // Text mode would write CRLF, so `ploy format FILE > COPY` would not give the canonical form.
    for (std::FILE* stream : {stdout, stderr}) static_cast<void>(_setmode(_fileno(stream), _O_BINARY));
}

Utf8Console::~Utf8Console() {
    std::fflush(stdout);
    std::fflush(stderr);
    SetConsoleOutputCP(former_code_page_);
}

// Windows has no path for a redirected stream.
bool leads_to(std::FILE* /*stream*/, const std::filesystem::path& /*path*/) { return false; }
#else
Utf8Console::Utf8Console() = default;
Utf8Console::~Utf8Console() = default;

bool leads_to(std::FILE* stream, const std::filesystem::path& path) {
    struct stat open{};
    struct stat named{};
    return fstat(fileno(stream), &open) == 0 && stat(path.c_str(), &named) == 0 && !S_ISCHR(open.st_mode) &&
           open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}
#endif

std::vector<std::string> utf8_arguments(int count, std::filesystem::path::value_type** arguments) {
    std::vector<std::string> all;
    for (int i = 1; i < count; ++i) all.push_back(to_utf8(arguments[i]));
    return all;
}

std::filesystem::path program_folder() {
    std::error_code unknown;
    return std::filesystem::canonical(program_file(), unknown).parent_path();
}

}  // namespace ploy::cli
