#pragma once

#include <chrono>
#include <cstdint>

#include "ploy/sim/tournament.hpp"

namespace ploy::cli {

void print_standings(const sim::Standings& standings);

/// One line on standard error, if that is a terminal. It is wiped at the end.
class ProgressBar {
public:
    explicit ProgressBar(std::uint64_t total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(std::uint64_t done);

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t total_;
    bool on_terminal_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point shown_;
    std::size_t width_ = 0;
};

}  // namespace ploy::cli
