#include "context.hpp"

#include <atomic>
#include <exception>
#include <functional>
#include <new>

#include "records.hpp"

using namespace ploy::capi;

namespace {

template <class Body>
Refusal outcome_of(const Body& body) noexcept {
    try {
        try {
            body();
            return {PLOY_OK};
        } catch (Refusal& refusal) {
            return std::move(refusal);
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            return {PLOY_ERROR_EXCEPTION, std::string("an exception was thrown: ") + error.what()};
        } catch (...) {
            return {PLOY_ERROR_EXCEPTION, "a callback threw an exception"};
        }
    } catch (...) {
        return {PLOY_ERROR_OUT_OF_MEMORY};
    }
}

using Job = std::function<void(std::size_t index)>;

/// Runs on the game's threads, through whose frames nothing may be thrown.
struct JobBatch {
    const Job& job;
    std::size_t count;
    std::atomic<bool> failed = false;

    static void run(std::uint32_t index, void* data) noexcept {
        JobBatch& batch = *static_cast<JobBatch*>(data);
        if (index < batch.count && outcome_of([&] { batch.job(index); }).code != PLOY_OK) batch.failed = true;
    }
};

}  // namespace

ploy_result ploy_context::run(const char* function, void (*body)(const void*), const void* closure) noexcept {
    if (locked) return PLOY_ERROR_BUSY;
    if (++depth == 1) ++serial;
    Refusal outcome = outcome_of([&] { body(closure); });
    if (outcome.code != PLOY_OK) report(function, outcome);
    while (depth == 1 && handles.has_destroyed()) {
        Refusal late = outcome_of([&] { handles.collect()->take_leave(*this); });
        if (late.code == PLOY_OK || outcome.code != PLOY_OK) continue;
        outcome = std::move(late);
        report(function, outcome);
    }
    // Calls that failed inside callbacks since then have replaced the message.
    if (outcome.code != PLOY_OK) {
        const Scoped quiet(reporting_, true);
        report(function, outcome);
    }
    --depth;
    return outcome.code;
}

void ploy_context::report(const char* function, const Refusal& refusal) noexcept {
    std::string message;
    const auto word = [&] {
        // Mistakes in a file keep the form that editors know how to follow.
        message = refusal.code == PLOY_ERROR_DATA ? refusal.message : function + (": " + refusal.message);
        message_ = message;
    };
    out_of_memory_ = refusal.message.empty() || outcome_of(word).code != PLOY_OK;
    if (!on_error || reporting_) return;
    const Scoped once(reporting_, true);
    outcome_of([&] { on_error(refusal.code, out_of_memory_ ? error_message() : message.c_str(), on_error_data); });
}

const char* ploy_context::error_message() const {
    if (locked)
        return "the context takes no calls from inside a parallel-for, a distance function or a recorder's `write`";
    return out_of_memory_ ? "out of memory" : message_.c_str();
}

ploy::ParallelFor ploy_context::parallel_for() {
    if (!run_jobs) return {};
    return [this](std::size_t count, const Job& job) {
        // A callback may have taken it away since the tick began.
        if (!run_jobs) {
            for (std::size_t index = 0; index < count; ++index) job(index);
            return;
        }
        JobBatch batch{job, count};
        const Scoped lock(locked, true);
        run_jobs(static_cast<std::uint32_t>(count), &JobBatch::run, &batch, run_jobs_data);
        if (batch.failed) throw std::bad_alloc();
    };
}

uint32_t ploy_api_level(void) { return PLOY_API_LEVEL; }

ploy_result ploy_context_create_for_level(uint32_t api_level, ploy_context** created) {
    if (!created) return PLOY_ERROR_NULL;
    if (api_level != PLOY_API_LEVEL) return PLOY_ERROR_INVALID;
    return outcome_of([&] { *created = new ploy_context; }).code;
}

ploy_result ploy_context_destroy(ploy_context* context) {
    const ploy_result allowed = guarded(context, __func__, [&] {
        if (context->depth > 1) refuse(PLOY_ERROR_BUSY, "a context cannot be destroyed from inside its callbacks");
    });
    if (allowed != PLOY_OK) return allowed;
    context->closing = true;
    // One call each, so that a failure in one agent's callbacks costs no other agent its own.
    context->each<AgentRecord>([&](const AgentRecord& record) { ploy_agent_destroy(context, record.handle()); });
    context->each<RecorderRecord>([&](const RecorderRecord& record) { ploy_recorder_destroy(context, {record.id}); });
    delete context;
    return PLOY_OK;
}

ploy_result ploy_context_on_error(ploy_context* context, ploy_error_fn callback, void* user_data) {
    return guarded(context, __func__, [&] {
        context->on_error = callback;
        context->on_error_data = user_data;
    });
}

ploy_result ploy_context_set_parallel_for(ploy_context* context, ploy_parallel_for_fn parallel_for, void* user_data) {
    return guarded(context, __func__, [&] {
        context->run_jobs = parallel_for;
        context->run_jobs_data = user_data;
    });
}

const char* ploy_error_message(const ploy_context* context) {
    return context ? context->error_message()
                   : "there is no context: it is null, or could not be created, as when ploy.h is not the library's";
}

ploy_name ploy_intern(ploy_context* context, const char* text) {
    ploy_name name{};
    guarded(context, __func__, [&] { name = context->names.intern(required_text(text, "text")); });
    return name;
}

const char* ploy_name_text(ploy_context* context, ploy_name name) {
    const char* text = "";
    if (name.id != 0) guarded(context, __func__, [&] { text = context->names.text(name, "name").c_str(); });
    return text;
}
