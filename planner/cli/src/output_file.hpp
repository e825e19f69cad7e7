#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "ploy/model/result.hpp"

namespace ploy::cli {

/// The OUT of an option such as `--trace`: a file, a pipe, a device, or the command's own output or error stream.
class OutputFile {
public:
    /// `what` is such as "the trace". Nothing is opened yet, but if this is standard output, text for people goes to
    /// standard error from here on.
    OutputFile(std::string name, std::string what);

    /// Whether it is a file on disk, or will be one, and not a stream.
    [[nodiscard]] bool is_regular() const;
    /// Empties a regular file.
    [[nodiscard]] Result<> open();
    [[nodiscard]] Result<> write(std::string_view bytes);
    [[nodiscard]] Result<> flush();
    /// In place of the three above. A regular file is replaced in one step.
    [[nodiscard]] Result<> write_whole(std::string_view bytes);

private:
    [[nodiscard]] std::ostream& stream() { return standard_ != nullptr ? *standard_ : file_; }
    [[nodiscard]] Result<> outcome();

    std::string name_;
    std::string what_;
    /// Opening such a stream again would write over what it already holds.
    std::ostream* standard_ = nullptr;
    std::ofstream file_;
};

}  // namespace ploy::cli
