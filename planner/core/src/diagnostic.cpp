#include "ploy/model/diagnostic.hpp"

#include <algorithm>

namespace ploy {

Path Path::operator/(std::string_view key) const {
    const auto is_escaped = [](char letter) { return letter == '~' || letter == '/'; };
    const auto escapes = static_cast<std::size_t>(std::ranges::count_if(key, is_escaped));
    Path child;
    child.pointer_.append(pointer_.size() + 1 + key.size() + escapes, '/');
    auto out = std::ranges::copy(pointer_, child.pointer_.begin()).out + 1;
    for (const char letter : key) {
        *out++ = is_escaped(letter) ? '~' : letter;
        if (is_escaped(letter)) *out++ = letter == '~' ? '0' : '1';
    }
    return child;
}

Path Path::operator/(std::size_t index) const { return *this / std::to_string(index); }

std::vector<std::string> Path::segments() const {
    std::vector<std::string> keys;
    for (std::size_t i = 0; i < pointer_.size(); ++i) {
        if (pointer_[i] == '/') {
            keys.emplace_back();
        } else if (pointer_[i] == '~') {
            keys.back() += pointer_[++i] == '0' ? '~' : '/';
        } else {
            keys.back() += pointer_[i];
        }
    }
    return keys;
}

Path Path::parent() const {
    Path outer;
    if (!pointer_.empty()) outer.pointer_ = pointer_.substr(0, pointer_.rfind('/'));
    return outer;
}

bool Path::contains(const Path& other) const {
    return other.pointer_.starts_with(pointer_) &&
           (other.pointer_.size() == pointer_.size() || other.pointer_[pointer_.size()] == '/');
}

Diagnostic warning_at(Path path, std::string message) {
    return {.message = std::move(message), .path = std::move(path), .severity = Severity::warning};
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& one) { return one.severity == Severity::error; });
}

std::string to_string(const Diagnostic& diagnostic) {
    const SourceLocation& at = diagnostic.location;
    std::string place = at.file;
    const auto extend = [&place](const std::string& more) { place += (place.empty() ? "" : ":") + more; };
    if (at.line > 0) {
        extend(std::to_string(at.line) + ':' + std::to_string(at.column));
    } else if (!diagnostic.path.pointer().empty()) {
        extend(diagnostic.path.pointer());
    }
    if (!place.empty()) place += ": ";
    return place + (diagnostic.severity == Severity::warning ? "warning: " : "") + diagnostic.message;
}

std::string to_string(std::span<const Diagnostic> diagnostics) {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics) lines += (lines.empty() ? "" : "\n") + to_string(diagnostic);
    return lines;
}

}  // namespace ploy
