#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "arguments.hpp"
#include "handles.hpp"
#include "names.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/ploy.h"

struct ploy_context {
    /// Runs the body of an API function: no exception leaves, and what callbacks destroyed is freed when it is safe.
    ploy_result run(const char* function, void (*body)(const void*), const void* closure) noexcept;

    template <class T, class... Arguments>
    T& create(Arguments&&... arguments) {
        if (closing) ploy::capi::refuse(PLOY_ERROR_BUSY, "the context is being destroyed");
        return static_cast<T&>(handles.add(T::kind, std::make_unique<T>(std::forward<Arguments>(arguments)...)));
    }
    template <class T>
    T& get(auto handle, const char* argument = ploy::capi::usual_argument(T::kind)) const {
        return static_cast<T&>(handles.get(handle.id, T::kind, argument));
    }
    /// Also visits those that `visit` creates.
    template <class T, class Visit>
    void each(Visit visit) const {
        for (std::size_t index = 0; index < handles.size(); ++index) {
            if (ploy::capi::Object* object = handles.live_at(index, T::kind)) visit(static_cast<T&>(*object));
        }
    }

    /// Working memory for one array, in a call that runs no callback.
    template <class T>
    std::span<T> scratch(std::size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignof(double));
        const std::size_t bytes = count * sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
        if (scratch_.size() < bytes) scratch_.resize(bytes);
        T* first = reinterpret_cast<T*>(scratch_.data());
        std::uninitialized_default_construct_n(first, count);
        return {first, count};
    }
    const char* lend(std::string text) { return (lent_text_ = std::move(text)).c_str(); }
    /// Empty if the game has given none.
    [[nodiscard]] ploy::ParallelFor parallel_for();
    [[nodiscard]] const char* error_message() const;

    ploy::capi::Handles handles{this};
    ploy::capi::Names names{handles};

    /// How many calls are under way: more than one inside a callback.
    std::size_t depth = 0;
    /// Counts the outermost calls.
    std::uint64_t serial = 0;
    /// Counts the ticks of schedulers.
    std::uint64_t rounds = 0;
    /// The game's code is running at a moment when nothing may change, perhaps on several threads.
    bool locked = false;
    bool closing = false;

    ploy_error_fn on_error = nullptr;
    void* on_error_data = nullptr;
    ploy_parallel_for_fn run_jobs = nullptr;
    void* run_jobs_data = nullptr;
    ploy_distance_fn count_walls = nullptr;
    void* count_walls_data = nullptr;

    std::vector<ploy_name> lent_event_steps;
    std::vector<std::uint64_t> lent_event_things;
    std::vector<ploy_step> lent_plan_steps;
    std::vector<std::byte> lent_bytes;

private:
    void report(const char* function, const ploy::capi::Refusal& refusal) noexcept;

    std::vector<std::byte> scratch_;
    std::string lent_text_;
    std::string message_;
    bool out_of_memory_ = false;
    bool reporting_ = false;
};

namespace ploy::capi {

template <class Body>
ploy_result guarded(ploy_context* context, const char* function, const Body& body) noexcept {
    if (!context) return PLOY_ERROR_NULL;
    return context->run(function, [](const void* closure) { (*static_cast<const Body*>(closure))(); }, &body);
}

// Each of these is the whole of an API function about a Record.

/// `make` gives the value, once it is known that there is somewhere to put the handle.
template <class R, class Handle>
ploy_result create_record(ploy_context* context, const char* function, Handle* created, const auto& make) {
    return guarded(context, function, [&] {
        Handle& handle = required(created, "created");
        handle = {context->create<R>(make()).id};
    });
}

/// `body` takes the value.
template <class R>
ploy_result with(ploy_context* context, const char* function, auto handle, const auto& body) {
    return guarded(context, function, [&] { body(context->get<R>(handle).value); });
}

template <class R>
ploy_result destroy_record(ploy_context* context, const char* function, auto handle) {
    return guarded(context, function, [&] { context->handles.destroy(context->get<R>(handle)); });
}

}  // namespace ploy::capi
