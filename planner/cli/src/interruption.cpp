#include "interruption.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace ploy::cli {
namespace {

using Moment = std::chrono::steady_clock::time_point;

/// Zero until there has been one.
std::atomic<Moment> first_interruption;
static_assert(std::atomic<Moment>::is_always_lock_free, "a signal handler cannot wait for a lock");

void note_interruption(int signal) {
    const Moment now = std::chrono::steady_clock::now();
    Moment first;
    // `timeout` and some shells pass one interruption on twice.
    const bool insists =
        !first_interruption.compare_exchange_strong(first, now) && now - first > std::chrono::seconds(1);
    // Windows forgets a handler once it has run.
    std::signal(signal, insists ? SIG_DFL : note_interruption);
    if (insists) std::raise(signal);
}

}  // namespace

void catch_interruptions() {
    for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, note_interruption);
}

bool interrupted() { return first_interruption.load() != Moment(); }

}  // namespace ploy::cli
