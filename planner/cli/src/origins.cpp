#include "origins.hpp"

#include <algorithm>

#include "input.hpp"

namespace ploy::cli {
namespace {

/// Where including a file can fail: at its mistakes of shape and, with no message, at each of its own includes.
Diagnostics possible_mistakes(const std::string& name) {
    json::File file = json::read_file(to_path(name));
    for (std::size_t i = 0; i < file.document.include.size(); ++i) {
        file.diagnostics.push_back({.path = Path() / "include" / i});
    }
    file.source.locate(file.diagnostics);
    return std::move(file.diagnostics);
}

}  // namespace

Origins::Origins(json::SourceMap source) : source_(std::move(source)), file_(source_.locate(Path()).file) {}

json::Origin Origins::of(const Path& path) const { return source_.origin(path).value_or(json::Origin{file_, path}); }

Path Origins::path_of(const Diagnostic& diagnostic) {
    const std::string& file = diagnostic.location.file;
    if (file == file_ || diagnostic.path.parent() != Path() / "include") return of(diagnostic.path).path;

    // What could not be read is not in the document, so the loader gives it the path of the `include` that led to it.
    const auto [entry, added] = included_.try_emplace(file);
    if (added) entry->second = possible_mistakes(file);
    const auto found = std::ranges::find_if(entry->second, [&](const Diagnostic& one) {
        return one.location == diagnostic.location && (one.message.empty() || one.message == diagnostic.message);
    });
    return found == entry->second.end() ? Path() : found->path;
}

}  // namespace ploy::cli
