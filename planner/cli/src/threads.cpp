#include "threads.hpp"

#include <algorithm>
#include <asio/packaged_task.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <atomic>
#include <future>
#include <memory>
#include <thread>
#include <vector>

namespace ploy::cli {
namespace {

/// oneTBB comes only as a shared library, and loading that would slow the start of every `ploy plan`.
class ThreadPool {
public:
    /// Asio would hang if it started the threads itself and the system refused one.
    explicit ThreadPool(std::size_t size) {
        try {
            while (threads_.size() < size) threads_.emplace_back([this] { pool_.attach(); });
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same results
        }
    }
    ~ThreadPool() {
        pool_.stop();
        for (std::thread& thread : threads_) thread.join();
    }

    void run(std::size_t count, const std::function<void(std::size_t)>& job) {
        std::atomic<std::size_t> next = 0;
        const auto take_jobs = [&] {
            for (std::size_t index = next++; index < count; index = next++) job(index);
        };
        std::vector<std::future<void>> helpers;
        for (std::size_t i = 1; i < std::min(count, threads_.size() + 1); ++i) {
            helpers.push_back(asio::post(pool_, std::packaged_task<void()>(take_jobs)));
        }
        // As a task, so that running out of memory does not unwind this frame while the helpers use it.
        std::packaged_task<void()> own(take_jobs);
        own();
        for (const auto& helper : helpers) helper.wait();
        own.get_future().get();
        for (auto& helper : helpers) helper.get();
    }

private:
    asio::thread_pool pool_{0};
    std::vector<std::thread> threads_;
};

}  // namespace

ParallelFor parallel_for_on(std::size_t threads) {
    if (threads <= 1) return {};
    return [pool = std::make_shared<ThreadPool>(threads - 1)](std::size_t count, const auto& job) {
        pool->run(count, job);
    };
}

}  // namespace ploy::cli
