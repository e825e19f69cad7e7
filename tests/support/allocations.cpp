#include "allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#include <sanitizer/allocator_interface.h>
#define PLOY_SANITIZER_OWNS_NEW
#endif
#endif

namespace {

std::atomic<std::size_t> allocation_count;

#ifdef PLOY_SANITIZER_OWNS_NEW
// Relaxed, so that counting orders no threads and hides no race.
[[maybe_unused]] const int counting_hooks = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t) { allocation_count.fetch_add(1, std::memory_order_relaxed); },
    [](const volatile void*) {});
#else
void* allocate_counted(std::size_t size, std::size_t alignment) {
    ++allocation_count;
    alignment = std::max(alignment, alignof(std::max_align_t));
    if (void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment)) return memory;
    throw std::bad_alloc();
}
#endif

}  // namespace

std::size_t ploy::test::allocations() { return allocation_count; }

#ifndef PLOY_SANITIZER_OWNS_NEW
void* operator new(std::size_t size) { return allocate_counted(size, 1); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return allocate_counted(size, 1); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate_counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
#endif
