#pragma once

#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/diagnostic.hpp"
#include "ploy/search/detail/names.hpp"

namespace ploy::detail {

/// Collects diagnostics, each once, though a part is compiled for every slot that holds it.
class Reporter {
public:
    void add(Diagnostic diagnostic) {
        if (diagnostic.severity == Severity::error) ++errors_;
        if (full() || !seen_.emplace(diagnostic.path, diagnostic.span, diagnostic.message).second) return;
        if (diagnostic.severity == Severity::error) {
            ++kept_errors_;
        } else if (diagnostics_.size() - kept_errors_ >= limits::mistakes) {
            return;
        }
        if (full()) diagnostic.message = text::too_many_mistakes();
        diagnostics_.push_back(std::move(diagnostic));
    }
    void error(Path path, std::string message, std::optional<TextSpan> span = {}) {
        add({.message = std::move(message), .path = std::move(path), .span = span});
    }
    void key_error(Path path, std::string message) {
        add({.message = std::move(message), .path = std::move(path), .at_key = true});
    }
    void warn(Path path, std::string message) { add(warning_at(std::move(path), std::move(message))); }

    /// Comparing a name with every known one is slow, so a file that is mostly mistakes stops getting suggestions.
    template <class Items>
    [[nodiscard]] std::string suggest(std::string_view name, const Items& known, std::string_view otherwise = {}) {
        constexpr std::size_t most_comparisons = 2'000'000;
        comparisons_ += known.size();
        if (comparisons_ > most_comparisons) return text::suggest(name, {}, otherwise);
        return text::suggest(name, names_of(known), otherwise);
    }

    /// Reports a name that is not among those known. `start` is such as "there is no scene".
    template <class Items>
    void unknown(Path path, const std::string& start, std::string_view name, const Items& known, std::string_view fix) {
        error(std::move(path), start + ' ' + text::quote(name) + suggest(name, known, fix));
    }

    /// Counts repeats too, so a caller can tell whether its own work failed.
    [[nodiscard]] std::size_t errors() const { return errors_; }
    /// No more is kept, so there is no use in looking further.
    [[nodiscard]] bool full() const { return kept_errors_ > limits::mistakes; }
    [[nodiscard]] Diagnostics take() { return std::move(diagnostics_); }

private:
    Diagnostics diagnostics_;
    std::size_t kept_errors_ = 0;
    std::set<std::tuple<Path, std::optional<TextSpan>, std::string>> seen_;
    std::size_t errors_ = 0;
    std::size_t comparisons_ = 0;
};

/// A path that is only put together if there is something to report.
struct LazyPath {
    const Path& item;
    std::string_view key;
    std::optional<std::size_t> index;

    [[nodiscard]] Path get() const {
        const Path member = key.empty() ? item : item / key;
        return index ? member / *index : member;
    }
};

}  // namespace ploy::detail
