#pragma once

#include <span>
#include <string>
#include <vector>

namespace ploy::cli {

struct CaseReport {
    std::string name;
    double seconds = 0;
    /// What did not come true. Empty where it passed.
    std::string failure;
    /// The line of the check in its file, where it failed.
    std::size_t line = 0;
};

/// The checks of one file.
struct SuiteReport {
    std::string file;
    /// Why none could run, if none could.
    std::string error;
    std::vector<CaseReport> cases;

    [[nodiscard]] std::size_t failures() const;
};

[[nodiscard]] std::string junit_xml(std::span<const SuiteReport> suites);

}  // namespace ploy::cli
