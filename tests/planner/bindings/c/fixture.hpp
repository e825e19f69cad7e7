#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "ploy/ploy.h"

#define EXPECT_OK(call) EXPECT_EQ(call, PLOY_OK) << ploy_error_message(ploy)
#define EXPECT_REFUSED(call, code, words)                                                        \
    do {                                                                                         \
        EXPECT_EQ(call, code);                                                                   \
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, std::string(ploy_error_message(ploy))); \
    } while (false)

namespace ploy::capi_test {

inline constexpr double tick_length = 0.1;
using Texts = std::vector<std::string>;

/// A context, and C++ closures behind its callbacks.
class CApi : public testing::Test {
public:
    struct Closures {
        std::function<void(const ploy_action_call&)> start;
        std::function<ploy_progress(const ploy_action_call&)> run;
        std::function<void(const ploy_action_call&, ploy_ending)> stop;
    };

    CApi();
    ~CApi() override;

    [[nodiscard]] ploy_name name(const char* text) const { return ploy_intern(ploy, text); }
    [[nodiscard]] std::string text(ploy_name name) const { return ploy_name_text(ploy, name); }

    /// Each sets `file` and `blueprint`.
    void load(const std::string& json);
    void load_sentry();
    [[nodiscard]] ploy_result reload(const std::string& json) const;
    [[nodiscard]] ploy_agent spawn(void* data = nullptr) const;
    [[nodiscard]] ploy_strategy strategy(Closures closures);
    void bind(const char* action, Closures closures);

    void tick(ploy_agent agent, int count = 1) const;
    [[nodiscard]] ploy_agent_info info(ploy_agent agent) const;
    [[nodiscard]] ploy_slot_info slot(ploy_agent agent, const char* slot_name) const;
    [[nodiscard]] std::uint64_t hash(ploy_agent agent) const;
    [[nodiscard]] Texts list(ploy_agent agent, ploy_list which) const;
    [[nodiscard]] std::vector<ploy_event> events(ploy_agent agent) const;
    /// Runs each job on one of two threads.
    void use_threads();

    ploy_context* ploy = nullptr;
    ploy_file file{};
    ploy_blueprint blueprint{};
    int parallel_runs = 0;

private:
    std::deque<Closures> closures_;
};

/// An agent that always wants to `work`, which takes a second unless it is bound.
inline const std::string worker = R"({"ploy": 1,
  "facts": [{"name": "jobs", "type": "int", "min": 0, "max": 99}, {"name": "tired", "type": "bool"}],
  "actions": [{"name": "work", "duration": 1, "effects": ["jobs += 1"]}],
  "goals": [{"name": "toil", "perform": ["work"]}]})";

}  // namespace ploy::capi_test
