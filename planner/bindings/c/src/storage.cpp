#include "ploy/agent/save.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

/// The whole of an API function whose body takes a recorder and an agent's entry in it.
template <class Body>
ploy_result with_followed(ploy_context* context, const char* function, ploy_recorder recorder, ploy_agent agent,
                          const Body& body) {
    return with_agent(context, function, agent, [&](const AgentRecord& /*live*/) {
        auto& record = context->get<RecorderRecord>(recorder).value;
        const auto found = record.agents.find(agent.id);
        if (found == record.agents.end()) refuse_argument(PLOY_ERROR_INVALID, "agent", "is not being recorded");
        body(record, found->second.track);
    });
}

}  // namespace

ploy_result ploy_agent_save(ploy_context* context, ploy_agent agent, const void** bytes, size_t* byte_count) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& record) {
        const void*& first = required(bytes, "bytes");
        std::size_t& count = required(byte_count, "byte_count");
        context->lent_bytes = accept(save(record.agent));
        first = context->lent_bytes.data();
        count = context->lent_bytes.size();
    });
}

ploy_result ploy_agent_restore(ploy_context* context, ploy_agent agent, const void* bytes, size_t byte_count) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const auto saved = elements(static_cast<const std::byte*>(bytes), byte_count, "bytes");
        RestoreResult restored = restore(record.agent, saved, record.contents->builds);
        accept(restored, PLOY_ERROR_DATA);
        record.restore_warnings = std::move(restored.warnings);
        record.ordered.reset();
    });
}

ploy_result ploy_agent_get_restore_warnings(ploy_context* context, ploy_agent agent, const char** text) {
    return ask_agent(context, __func__, agent, text, "text", [&](const AgentRecord& record) {
        std::string lines;
        for (const Diagnostic& warning : record.restore_warnings) lines.append(warning.message).push_back('\n');
        return context->lend(std::move(lines));
    });
}

ploy_result ploy_recorder_create_file(ploy_context* context, const char* path, ploy_recorder* created) {
    return create_record<RecorderRecord>(context, __func__, created, [&] {
        return Recording{accept(Recorder::to_file(required_path(path, "path")), PLOY_ERROR_DATA)};
    });
}

ploy_result ploy_recorder_create(ploy_context* context, ploy_write_fn write, void* user_data, ploy_recorder* created) {
    return create_record<RecorderRecord>(context, __func__, created, [&] {
        if (!write) refuse_argument(PLOY_ERROR_NULL, "write", "is null");
        const auto sink = [=](std::span<const std::byte> bytes) -> Result<> {
            const Scoped lock(context->locked, true);
            try {
                if (write(bytes.data(), bytes.size(), user_data)) return {};
            } catch (...) {
                // The Recorder's destructor writes too, and nothing may be thrown through that.
                return Error("the recording's `write` threw an exception");
            }
            return Error("the recording's `write` failed");
        };
        return Recording{Recorder(sink)};
    });
}

ploy_result ploy_recorder_destroy(ploy_context* context, ploy_recorder recorder) {
    return guarded(context, __func__, [&] {
        auto& record = context->get<RecorderRecord>(recorder);
        context->handles.destroy(record);
        accept(record.value.recorder.finish(), PLOY_ERROR_DATA);
    });
}

ploy_result ploy_recorder_add(ploy_context* context, ploy_recorder recorder, ploy_agent agent, const char* name,
                              const char* team) {
    return with_agent(context, __func__, agent, [&](const AgentRecord& /*live*/) {
        auto& record = context->get<RecorderRecord>(recorder).value;
        const std::string_view shown = required_text(name, "name");
        if (record.agents.contains(agent.id)) refuse_argument(PLOY_ERROR_INVALID, "agent", "is being recorded already");
        const TrackId track = accept(record.recorder.add(shown, team ? team : ""), PLOY_ERROR_DATA);
        record.agents.emplace(agent.id, Recording::Followed{track});
    });
}

ploy_result ploy_recorder_remove(ploy_context* context, ploy_recorder recorder, ploy_agent agent) {
    return with_followed(context, __func__, recorder, agent, [&](Recording& record, TrackId track) {
        accept(record.recorder.remove(track), PLOY_ERROR_DATA);
        record.agents.erase(agent.id);
    });
}

ploy_result ploy_recorder_note(ploy_context* context, ploy_recorder recorder, ploy_agent agent, const char* text) {
    return with_followed(context, __func__, recorder, agent, [&](Recording& record, TrackId track) {
        accept(record.recorder.note(track, required_text(text, "text")), PLOY_ERROR_DATA);
    });
}

ploy_result ploy_recorder_end_tick(ploy_context* context, ploy_recorder recorder, double dt) {
    return with<RecorderRecord>(context, __func__, recorder, [&](Recording& record) {
        if (!detail::check_time_step(dt)) refuse_argument(PLOY_ERROR_INVALID, "dt", "must be from 0 to 1e15 seconds");
        for (auto entry = record.agents.begin(); entry != record.agents.end();) {
            auto& [id, followed] = *entry;
            const auto* live = static_cast<const AgentRecord*>(context->handles.find(id));
            if (!live) {
                accept(record.recorder.remove(followed.track), PLOY_ERROR_DATA);
                entry = record.agents.erase(entry);
                continue;
            }
            if (std::exchange(followed.ticks, live->ticks) != live->ticks) {
                accept(record.recorder.record(followed.track, live->agent), PLOY_ERROR_DATA);
            }
            ++entry;
        }
        if (const Things* things = live_things(*context, record.things))
            accept(record.recorder.record(*things), PLOY_ERROR_DATA);
        accept(record.recorder.end_tick(dt), PLOY_ERROR_DATA);
    });
}
