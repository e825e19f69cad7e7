#include "output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "ploy/json/write.hpp"

namespace ploy::cli {
namespace {

constexpr std::size_t wrap_width = 100;

/// Columns on a terminal. fmt tells them only by how much padding it adds, and no text has more columns than bytes.
std::size_t display_width(std::string_view text) {
    const std::size_t padding = fmt::formatted_size("{:{}}", text, text.size()) - text.size();
    return text.size() - padding;
}

std::FILE*& text_stream() {
    static std::FILE* stream = stdout;
    return stream;
}

void print_to(std::FILE* stream, std::string_view text) {
    if (!text.empty()) std::fwrite(&text.front(), 1, text.size(), stream);
}

}  // namespace

void print_to_error_stream() { text_stream() = stderr; }

void print(std::string_view text) { print_to(text_stream(), text); }

void print_line(std::string_view text) { print(printable(text) + '\n'); }

void print_json(const Value& value) { print_to(stdout, json::write_value(value)); }

void print_wrapped(std::string_view lead, std::string_view text) {
    std::string line(lead);
    bool fresh = true;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        if (at < text.size() && text[at] == '`') quoted = !quoted;
        if (at < text.size() && (text[at] != ' ' || quoted)) continue;
        const std::string_view word = text.substr(start, at - start);
        if (!fresh && display_width(line) + 1 + display_width(word) > wrap_width) {
            print_line(line);
            line.assign(display_width(lead), ' ');
            fresh = true;
        }
        line.append(fresh ? "" : " ").append(word);
        fresh = false;
        start = at + 1;
    }
    print_line(line);
}

void report(std::span<const Diagnostic> diagnostics) {
    std::string lines;
    for (const Diagnostic& one : diagnostics) {
        lines += (one.location.file.empty() ? "ploy: " : "") + printable(to_string(one)) + '\n';
    }
    // Keeps the two streams in order where they go to one place.
    std::fflush(stdout);
    std::fputs(lines.c_str(), stderr);
}

Exit refuse(const Error& error) {
    report(error.diagnostics);
    return Exit::bad_input;
}

Exit refuse(std::string message) { return refuse(Error(std::move(message))); }

std::string counted(std::uint64_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return shown;
}

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)), rows_(1) {
    for (const Column& column : columns_) rows_.front().push_back(column.heading);
}

void Table::add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }

void Table::print() const {
    std::vector<std::size_t> widths(columns_.size());
    for (const auto& row : rows_) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
    }
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += columns_[i].align == Align::right ? fmt::format("  {:>{}}", row[i], widths[i])
                                                      : fmt::format("  {:<{}}", row[i], widths[i]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        print_line(line);
    }
}

}  // namespace ploy::cli
