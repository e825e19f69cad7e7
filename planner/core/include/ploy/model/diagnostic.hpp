#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ploy {

/// A place in a document, held as a JSON Pointer such as `/actions/3/preconditions/0`.
class Path {
public:
    Path() = default;
    [[nodiscard]] Path operator/(std::string_view key) const;
    [[nodiscard]] Path operator/(std::size_t index) const;

    [[nodiscard]] const std::string& pointer() const { return pointer_; }
    /// The keys and indices from the top down, unescaped.
    [[nodiscard]] std::vector<std::string> segments() const;
    /// The top of the document is its own parent.
    [[nodiscard]] Path parent() const;
    /// True for this place and everything inside it.
    [[nodiscard]] bool contains(const Path& other) const;
    auto operator<=>(const Path&) const = default;

private:
    std::string pointer_;
};

/// A run of bytes within an expression's text.
struct TextSpan {
    std::size_t offset = 0;
    std::size_t length = 0;
    auto operator<=>(const TextSpan&) const = default;
};

/// Lines and columns count from 1, columns in characters. Line 0 means that the place is not known.
struct SourceLocation {
    std::string file;
    std::size_t line = 0;
    std::size_t column = 0;
    bool operator==(const SourceLocation&) const = default;
};

enum class Severity { error, warning };

struct Diagnostic {
    /// What is wrong, and the likely fix.
    std::string message;
    Path path{};
    /// The part at fault, where `path` leads to an expression.
    std::optional<TextSpan> span{};
    Severity severity = Severity::error;
    /// The fault is the key at `path` and not its value.
    bool at_key = false;
    /// Filled in by the layer that read the file.
    SourceLocation location{};
    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] Diagnostic warning_at(Path path, std::string message);

[[nodiscard]] bool has_errors(std::span<const Diagnostic> diagnostics);
/// `FILE:LINE:COLUMN: message`, leaving out what is not known.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);
/// One line each.
[[nodiscard]] std::string to_string(std::span<const Diagnostic> diagnostics);

}  // namespace ploy
