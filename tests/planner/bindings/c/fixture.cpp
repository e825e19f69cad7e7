#include "fixture.hpp"

#include <thread>

namespace ploy::capi_test {

CApi::CApi() { EXPECT_OK(ploy_context_create(&ploy)); }

CApi::~CApi() {
    // The tests' closures refer to variables that are gone by now.
    for (Closures& closures : closures_) closures = {};
    ploy_context_destroy(ploy);
}

void CApi::load(const std::string& json) {
    const ploy_source source{"test.ploy.json", json.data(), json.size()};
    EXPECT_OK(ploy_file_load_memory(ploy, &source, 1, &file));
    EXPECT_OK(ploy_blueprint_create(ploy, file, nullptr, &blueprint));
}

void CApi::load_sentry() {
    EXPECT_OK(ploy_file_load(ploy, "samples/sentry.ploy.json", &file));
    EXPECT_OK(ploy_blueprint_create(ploy, file, "sentry", &blueprint));
}

ploy_result CApi::reload(const std::string& json) const {
    const ploy_source source{"test.ploy.json", json.data(), json.size()};
    return ploy_file_reload_memory(ploy, file, &source, 1);
}

ploy_agent CApi::spawn(void* data) const {
    ploy_agent agent{};
    EXPECT_OK(ploy_agent_create(ploy, blueprint, data, &agent));
    return agent;
}

ploy_strategy CApi::strategy(Closures closures) {
    static constexpr auto of = [](const ploy_action_call* call) { return static_cast<Closures*>(call->user_data); };
    ploy_strategy made{.size = sizeof made, .user_data = &closures_.emplace_back(std::move(closures))};
    made.start = [](const ploy_action_call* call) {
        if (of(call)->start) of(call)->start(*call);
    };
    made.stop = [](const ploy_action_call* call, ploy_ending ending) {
        if (of(call)->stop) of(call)->stop(*call, ending);
    };
    if (closures_.back().run) made.run = [](const ploy_action_call* call) { return of(call)->run(*call); };
    return made;
}

void CApi::bind(const char* action, Closures closures) {
    const ploy_strategy made = strategy(std::move(closures));
    EXPECT_OK(ploy_blueprint_on(ploy, blueprint, name(action), &made));
}

void CApi::tick(ploy_agent agent, int count) const {
    for (int done = 0; done < count; ++done) EXPECT_OK(ploy_agent_tick(ploy, agent, tick_length));
}

ploy_agent_info CApi::info(ploy_agent agent) const {
    ploy_agent_info read{.size = sizeof read};
    EXPECT_OK(ploy_agent_get_info(ploy, agent, &read));
    return read;
}

ploy_slot_info CApi::slot(ploy_agent agent, const char* slot_name) const {
    ploy_slot_info read{.size = sizeof read};
    EXPECT_OK(ploy_agent_get_slot_info(ploy, agent, name(slot_name), &read));
    return read;
}

std::uint64_t CApi::hash(ploy_agent agent) const {
    std::uint64_t read = 0;
    EXPECT_OK(ploy_agent_get_hash(ploy, agent, &read));
    return read;
}

Texts CApi::list(ploy_agent agent, ploy_list which) const {
    std::uint32_t count = 0;
    EXPECT_OK(ploy_agent_list(ploy, agent, which, nullptr, 0, &count));
    std::vector<ploy_name> names(count);
    EXPECT_OK(ploy_agent_list(ploy, agent, which, names.data(), count, &count));
    Texts texts;
    for (const ploy_name each : names) texts.push_back(text(each));
    return texts;
}

std::vector<ploy_event> CApi::events(ploy_agent agent) const {
    std::uint32_t count = 0;
    EXPECT_OK(ploy_agent_get_event_count(ploy, agent, &count));
    std::vector<ploy_event> all(count, {.size = sizeof(ploy_event)});
    for (std::uint32_t index = 0; index < count; ++index) {
        EXPECT_OK(ploy_agent_get_event(ploy, agent, index, &all[index]));
    }
    return all;
}

void CApi::use_threads() {
    const auto run = [](std::uint32_t count, ploy_job_fn job, void* job_data, void* user_data) {
        auto& test = *static_cast<CApi*>(user_data);
        ++test.parallel_runs;
        EXPECT_EQ(ploy_context_on_error(test.ploy, nullptr, nullptr), PLOY_ERROR_BUSY);
        const auto every_other = [&](std::uint32_t first) {
            for (std::uint32_t index = first; index < count; index += 2) job(index, job_data);
        };
        std::thread helper(every_other, 0U);
        every_other(1);
        helper.join();
    };
    EXPECT_OK(ploy_context_set_parallel_for(ploy, run, this));
}

}  // namespace ploy::capi_test
