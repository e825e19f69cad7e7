#include "ploy/json/load.hpp"

#include <set>

#include "ploy/core/text.hpp"

namespace ploy {
namespace {

/// Adds mistakes of meaning to those of shape, except about placeholders for values that could not be read.
void add_meaning(json::File& file, const Diagnostics& found) {
    std::set<Path> unread;
    std::set<Path> incomplete;
    for (const Diagnostic& diagnostic : file.diagnostics) {
        if (diagnostic.path == Path()) continue;
        unread.insert(diagnostic.path);
        incomplete.insert(diagnostic.path.parent());
    }
    for (const Diagnostic& diagnostic : found) {
        Path path = diagnostic.path;
        if (path != Path() && incomplete.contains(path)) continue;
        while (path != Path() && !unread.contains(path)) path = path.parent();
        if (path == Path()) file.diagnostics.push_back(diagnostic);
    }
    file.source.locate(file.diagnostics);
}

/// False where checking the meaning would only echo the failure to read something.
bool complete(json::File& file, const std::filesystem::path& path, const json::ByteSource& source = {}) {
    if (file.coverage == json::Coverage::none) return false;
    if (file.document.include.empty()) return true;
    const std::size_t own_mistakes = file.diagnostics.size();
    const auto includes = json::Includes::read(file.document.include, path, source);
    file = includes.merge(std::move(file));
    return file.diagnostics.size() == own_mistakes;
}

Result<Domain> compile_file(json::File file, const std::filesystem::path& path, std::string_view agent,
                            const CompileOptions& options) {
    if (complete(file, path)) {
        auto domain = compile(file.document, agent, options);
        if (domain && file.diagnostics.empty()) return domain;
        add_meaning(file, domain.error().diagnostics);
    }
    return Error(std::move(file.diagnostics));
}

json::LoadedFile validate_file(json::File file, const std::filesystem::path& path, const CompileOptions& options,
                               const json::ByteSource& source = {}) {
    if (!complete(file, path, source)) return {std::move(file), {}};
    Validation validation = validate(file.document, options);
    add_meaning(file, validation.diagnostics);
    if (has_errors(file.diagnostics)) validation.domains.clear();
    return {std::move(file), std::move(validation.domains)};
}

}  // namespace

Result<Domain> load_domain(const std::filesystem::path& path, std::string_view agent, const CompileOptions& options) {
    return compile_file(json::read_file(path), path, agent, options);
}

Result<Domain> load_domain_from_memory(std::string_view text, std::string_view agent, const CompileOptions& options) {
    return compile_file(json::read_text(std::string(text)), {}, agent, options);
}

Result<model::Document> load_document(const std::filesystem::path& path, const CompileOptions& options) {
    json::LoadedFile file = json::load_file(path, options);
    if (has_errors(file.diagnostics)) return Error(std::move(file.diagnostics));
    return std::move(file.document);
}

namespace json {

Result<Domain> LoadedFile::domain(std::string_view agent) const {
    if (domains.empty()) return Error(diagnostics);
    if (agent.empty()) return domains.front();
    std::vector<std::string_view> names;
    for (const Domain& one : domains) {
        if (one.agent().name == agent) return one;
        names.emplace_back(one.agent().name);
    }
    return Error("there is no agent " + text::quote(agent) + text::suggest(agent, names));
}

LoadedFile load_file(const std::filesystem::path& path, const CompileOptions& options) {
    return validate_file(read_file(path), path, options);
}

LoadedFile load_text(std::string text, std::string name, const CompileOptions& options) {
    return validate_file(read_text(std::move(text), std::move(name)), {}, options);
}

LoadedFile load_from(const ByteSource& source, const std::filesystem::path& path, const CompileOptions& options) {
    auto bytes = source(path);
    if (!bytes) return {{.diagnostics = bytes.error().diagnostics}, {}};
    return validate_file(read_text(*std::move(bytes), display_name(path)), path, options, source);
}

}  // namespace json
}  // namespace ploy
