#include "simulate_threads.hpp"

#include <system_error>

namespace ploy::cli {

Workers::Workers(std::size_t count) {
    for (std::size_t i = 1; i < count; ++i) {
        try {
            threads_.emplace_back([this] { serve(); });
        } catch (const std::system_error&) {
            break;  // Fewer threads give the same results.
        }
    }
}

Workers::~Workers() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::operator()(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    count_ = count;
    next_ = 0;
    ++round_;
    lock.unlock();
    if (count > 1) posted_.notify_all();
    drain();
    lock.lock();
    // A thread that wakes from here on finds no job, so only those already at work are waited for.
    finished_.wait(lock, [&] { return busy_ == 0; });
    job_ = nullptr;
}

void Workers::drain() {
    for (std::size_t index = next_++; index < count_; index = next_++) (*job_)(index);
}

void Workers::serve() {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = 0;;) {
        posted_.wait(lock, [&] { return closing_ || (job_ != nullptr && round_ != seen); });
        if (closing_) return;
        seen = round_;
        ++busy_;
        lock.unlock();
        drain();
        lock.lock();
        if (--busy_ == 0) finished_.notify_one();
    }
}

}  // namespace ploy::cli
