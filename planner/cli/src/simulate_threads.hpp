#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ploy::cli {

/// A parallel-for on threads of its own. oneTBB comes only as a shared library, and loading that would slow
/// the start of every `ploy plan`.
class Workers {
public:
    /// The calling thread is one of the `count`.
    explicit Workers(std::size_t count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    void operator()(std::size_t count, const std::function<void(std::size_t)>& job);

private:
    void serve();
    void drain();

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    const std::function<void(std::size_t)>* job_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::uint64_t round_ = 0;
    std::size_t busy_ = 0;
    bool closing_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace ploy::cli
