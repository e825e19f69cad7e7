#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"
#include "ploy/model/value.hpp"

namespace ploy::cli {

/// Sends all later text but JSON to standard error, to leave standard output to a file that is written there.
void print_to_error_stream();
void print(std::string_view text);
void print_line(std::string_view text = {});
void print_json(const Value& value);
/// Breaks between words to fit a terminal, starting with `lead` and indenting later lines to match.
void print_wrapped(std::string_view lead, std::string_view text);

/// Writes to standard error, one a line. Those that name no file start with `ploy:`.
void report(std::span<const Diagnostic> diagnostics);
/// Reports, and returns `Exit::bad_input`.
Exit refuse(const Error& error);
Exit refuse(std::string message);

/// "1 step", "2 steps".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);
/// With spaces for control characters, which could otherwise drive the terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Rows of text in aligned columns.
class Table {
public:
    enum class Align { left, right };
    struct Column {
        std::string heading;
        Align align = Align::left;
    };

    explicit Table(std::vector<Column> columns);
    void add(std::vector<std::string> row);
    void print() const;

private:
    std::vector<Column> columns_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace ploy::cli
