#pragma once

#include <map>
#include <string>

#include "ploy/json/load.hpp"

namespace ploy::cli {

/// Turns places in a document that has taken in its includes into places in the files as they are written.
class Origins {
public:
    explicit Origins(json::SourceMap source);

    [[nodiscard]] json::Origin of(const Path& path) const;
    /// The place of a located diagnostic within the file that its location names.
    [[nodiscard]] Path path_of(const Diagnostic& diagnostic);

private:
    json::SourceMap source_;
    std::string file_;
    /// For each included file, the places at which including it can fail.
    std::map<std::string, Diagnostics> included_;
};

}  // namespace ploy::cli
