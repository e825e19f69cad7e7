#include "interruption.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace ploy::cli {
namespace {

using TimePoint = std::chrono::steady_clock::time_point;

/// Zero until the first interruption.
std::atomic<TimePoint> first_interruption;
static_assert(std::atomic<TimePoint>::is_always_lock_free, "a signal handler cannot wait for a lock");

void note_interruption(int signal) {
    const TimePoint now = std::chrono::steady_clock::now();
    TimePoint first;
    // `timeout` and some shells pass one interruption on twice.
    const bool repeated =
        !first_interruption.compare_exchange_strong(first, now) && now - first > std::chrono::seconds(1);
    // Windows forgets a handler once it has run.
    std::signal(signal, repeated ? SIG_DFL : note_interruption);
    if (repeated) std::raise(signal);
}

}  // namespace

void catch_interruptions() {
    for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, note_interruption);
}

bool interrupted() { return first_interruption.load() != TimePoint(); }

}  // namespace ploy::cli
