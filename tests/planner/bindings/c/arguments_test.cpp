// Holds every function that the headers declare against every wrong pointer, size and handle. The list of functions is
// made from the headers, and each one's arguments from their types, so a new function is covered as it is added.
#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <memory>
#include <set>
#include <tuple>

#include "fixture.hpp"

namespace ploy::capi_test {
namespace {

/// `x` is a slot, a part, a state, an action and a goal, so it is a fair name wherever one is asked for.
const std::string all_named_x = R"({"ploy": 1,
  "actions": [{"name": "x", "target": {"kind": "point", "position": [1, 2]}}],
  "goals": [{"name": "x", "perform": ["x"]}],
  "parts": [{"name": "x", "states": [{"name": "x"}]}],
  "agents": [{"name": "x", "slots": [{"name": "x", "part": "x"}]}]})";

template <class T>
concept Handle = requires(T handle) { handle.id; };
template <class T>
concept Sized = requires(T value) { value.size; };

using AllHandles = std::tuple<ploy_name, ploy_file, ploy_blueprint, ploy_agent, ploy_scheduler, ploy_explanation,
                              ploy_recorder, ploy_flock, ploy_crowd_solver, ploy_chain, ploy_tail, ploy_things>;

bool discard(const void* /*bytes*/, std::size_t /*count*/, void* /*data*/) { return true; }

/// A context with a live and a stale handle of every kind.
struct Stock {
    Stock() {
        ploy_context_create(&ploy);
        stale = one_of_each();
        const auto [name, file, blueprint, agent, scheduler, why, recorder, flock, crowd, chain, tail, things] = stale;
        for (const ploy_result result :
             {ploy_file_destroy(ploy, file), ploy_blueprint_destroy(ploy, blueprint), ploy_agent_destroy(ploy, agent),
              ploy_scheduler_destroy(ploy, scheduler), ploy_explanation_destroy(ploy, why),
              ploy_recorder_destroy(ploy, recorder), ploy_flock_destroy(ploy, flock),
              ploy_crowd_solver_destroy(ploy, crowd), ploy_chain_destroy(ploy, chain), ploy_tail_destroy(ploy, tail),
              ploy_things_destroy(ploy, things)}) {
            EXPECT_OK(result);
        }
        // These take the places of the stale ones.
        live = one_of_each();
    }
    Stock(const Stock&) = delete;
    ~Stock() { ploy_context_destroy(ploy); }

    [[nodiscard]] AllHandles one_of_each() const {
        AllHandles made;
        auto& [name, file, blueprint, agent, scheduler, why, recorder, flock, crowd, chain, tail, things] = made;
        const ploy_source source{"x", all_named_x.data(), all_named_x.size()};
        const ploy_vec3 origin{};
        name = ploy_intern(ploy, "x");
        for (const ploy_result result :
             {ploy_file_load_memory(ploy, &source, 1, &file), ploy_blueprint_create(ploy, file, "x", &blueprint),
              ploy_agent_create(ploy, blueprint, nullptr, &agent), ploy_scheduler_create(ploy, 1, &scheduler),
              ploy_agent_explain(ploy, agent, nullptr, &why), ploy_recorder_create(ploy, discard, nullptr, &recorder),
              ploy_recorder_add(ploy, recorder, agent, "x", nullptr), ploy_flock_create(ploy, 0, &flock),
              ploy_flock_add(ploy, flock, &origin, &origin, 1), ploy_crowd_solver_create(ploy, 0, &crowd),
              ploy_chain_create(ploy, 0, 1, &chain), ploy_tail_create(ploy, 0, 1, &tail),
              ploy_things_create(ploy, file, &things)}) {
            EXPECT_OK(result);
        }
        return made;
    }

    /// A value of the type that is not null, stale or of the wrong size. Counts are 1.
    template <class T>
    T fair() {
        using Pointee = std::remove_const_t<std::remove_pointer_t<T>>;
        if constexpr (Handle<T>) {
            return std::get<T>(live);
        } else if constexpr (std::is_same_v<T, const char*>) {
            return path.c_str();
        } else if constexpr (std::is_same_v<T, ploy_write_fn>) {
            return discard;
        } else if constexpr (std::is_function_v<Pointee>) {
            return nullptr;
        } else if constexpr (std::is_pointer_v<T>) {
            using Stored = std::conditional_t<std::is_void_v<Pointee>, char, Pointee>;
            const auto stored = std::make_shared<Stored>();
            if constexpr (Sized<Stored>) stored->size = sizeof(Stored);
            if constexpr (std::is_same_v<Stored, ploy_source>) *stored = {"x", "", 0};
            kept.push_back(stored);
            return stored.get();
        } else if constexpr (std::is_unsigned_v<T>) {
            return T{1};
        } else {
            return T{};
        }
    }

    ploy_context* ploy = nullptr;
    AllHandles live;
    AllHandles stale;
    std::vector<std::shared_ptr<void>> kept;
    /// In a folder that is not there, so nothing is read or written.
    std::string path = "no such folder/x";
};

/// Arguments, counted from the one after the context, that the headers say may be null.
const std::set<std::pair<std::string_view, std::size_t>> optional_arguments{
    {"ploy_context_on_error", 0},
    {"ploy_context_set_walls", 0},
    {"ploy_context_set_parallel_for", 0},
    {"ploy_blueprint_create", 1},
    {"ploy_agent_fit_part", 2},
    {"ploy_agent_get_number_parameter", 2},
    {"ploy_agent_find_plan", 1},
    {"ploy_agent_get_text_parameter", 2},
    {"ploy_agent_explain", 1},
    {"ploy_agent_why_not", 1},
    {"ploy_recorder_add", 3},
    {"ploy_agent_why_not_on", 1},
    {"ploy_agent_why_not_on", 2},
    {"ploy_things_add", 4},
    {"ploy_things_list", 1},
    {"ploy_things_set_distances", 1},
    {"ploy_agent_set_things", 1},
    {"ploy_scheduler_set_things", 1},
    {"ploy_recorder_set_things", 1},
};

class Examiner {
public:
    template <class... Arguments>
    void examine(std::string_view function, ploy_result (*call)(ploy_context*, Arguments...)) {
        function_ = function;
        ++functions;
        const std::tuple<Arguments...> fair{stock_.fair<Arguments>()...};
        EXPECT_EQ(call(nullptr, stock_.fair<Arguments>()...), PLOY_ERROR_NULL) << function;
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (spoil<Arguments>(Index,
                              [&](Arguments wrong) {
                                  auto arguments = fair;
                                  std::get<Index>(arguments) = wrong;
                                  return std::apply([&](Arguments... all) { return call(stock_.ploy, all...); },
                                                    arguments);
                              }),
             ...);
        }(std::index_sequence_for<Arguments...>());
    }

    /// The few functions of another shape have a test of their own.
    void examine(std::string_view function, ...) { others.emplace_back(function); }

    int functions = 0;
    int refusals = 0;
    Texts others;

private:
    template <class T>
    void spoil(std::size_t index, const std::function<ploy_result(T)>& call) {
        const bool needed = !optional_arguments.contains({function_, index}) && !std::is_same_v<T, void*>;
        if constexpr (Handle<T> || std::is_pointer_v<T>) {
            if (needed) expect(call(T{}), PLOY_ERROR_NULL, index, "null");
        }
        if constexpr (Handle<T>) {
            using Other = std::conditional_t<std::is_same_v<T, ploy_tail>, ploy_chain, ploy_tail>;
            const std::uint64_t live = std::get<T>(stock_.live).id;
            expect(call({std::get<Other>(stock_.live).id}), PLOY_ERROR_WRONG_HANDLE, index, ", not a ploy_");
            // As if from another context, and as if from memory that was never written.
            expect(call({live ^ 1ULL << 60U}), PLOY_ERROR_WRONG_HANDLE, index, "not made by this context");
            expect(call({live | 0xFFFFFFU}), PLOY_ERROR_WRONG_HANDLE, index, "`");
            if (!std::is_same_v<T, ploy_name>) {
                expect(call(std::get<T>(stock_.stale)), PLOY_ERROR_STALE_HANDLE, index, "has been destroyed");
            }
        } else if constexpr (Sized<std::remove_pointer_t<T>>) {
            std::remove_const_t<std::remove_pointer_t<T>> wrong{};
            expect(call(&wrong), PLOY_ERROR_INVALID, index, "`sizeof`");
            wrong.size = sizeof wrong + 8;
            expect(call(&wrong), PLOY_ERROR_INVALID, index, "the library that came with your ploy.h");
        }
    }

    void expect(ploy_result result, ploy_result code, std::size_t index, std::string_view words) {
        ++refusals;
        const std::string message = ploy_error_message(stock_.ploy);
        EXPECT_TRUE(result == code && message.starts_with(std::string(function_) + ": ") &&
                    message.find(words) != std::string::npos)
            << function_ << ", argument " << index << ", wanted " << code << " and \"" << words << "\", gave " << result
            << ": " << message;
    }

    Stock stock_;
    std::string_view function_;
};

TEST(Arguments, EveryFunctionRefusesNullStaleAndWrongOnes) {
    Examiner examiner;
#define PLOY_FUNCTION(function) examiner.examine(#function, function);
#include "every_function.inl"
#undef PLOY_FUNCTION
    EXPECT_GT(examiner.functions, 100);
    EXPECT_GT(examiner.refusals, 700);
    EXPECT_EQ(examiner.others, (Texts{"ploy_api_level", "ploy_context_create_for_level", "ploy_error_message",
                                      "ploy_intern", "ploy_name_text"}));
}

TEST(Arguments, AHeaderOfAnotherLevelIsRefused) {
    ploy_context* ploy = nullptr;
    for (const std::uint32_t level : {PLOY_API_LEVEL - 1U, PLOY_API_LEVEL + 1U}) {
        EXPECT_REFUSED(ploy_context_create_for_level(level, &ploy), PLOY_ERROR_INVALID, "ploy.h is not the library's");
        EXPECT_EQ(ploy, nullptr);
    }
}

TEST_F(CApi, TheFunctionsThatGiveNoCodeSurviveWrongArgumentsToo) {
    EXPECT_EQ(ploy_api_level(), PLOY_API_LEVEL);
    EXPECT_EQ(ploy_context_create(nullptr), PLOY_ERROR_NULL);
    EXPECT_STREQ(ploy_error_message(ploy), "");
    EXPECT_NE(std::strstr(ploy_error_message(nullptr), "null"), nullptr);
    EXPECT_EQ(ploy_intern(nullptr, "x").id, 0U);
    EXPECT_REFUSED(ploy_intern(ploy, nullptr).id, 0U, "ploy_intern: `text` is null");
    EXPECT_STREQ(ploy_name_text(nullptr, name("x")), "");
    EXPECT_REFUSED(text({name("x").id + 1}), "", "did not come from `ploy_intern`");
    EXPECT_EQ(text({}), "");
    EXPECT_EQ(text(name("门开")), "门开");
}

TEST_F(CApi, AHandleFromAnotherContextIsRefused) {
    load(worker);
    // One pair of contexts in 65,536 cannot be told apart, so ask two.
    const Stock first;
    const Stock second;
    const auto refuses = [&](const Stock& other) {
        return ploy_blueprint_prepare(other.ploy, blueprint) == PLOY_ERROR_WRONG_HANDLE;
    };
    EXPECT_TRUE(refuses(first) || refuses(second));
}

TEST_F(CApi, AStaleAgentAmongManyIsNamedByItsIndex) {
    load(worker);
    const std::array agents{spawn(), spawn(), spawn()};
    ploy_scheduler scheduler{};
    EXPECT_OK(ploy_scheduler_create(ploy, 1, &scheduler));
    EXPECT_OK(ploy_agent_destroy(ploy, agents[2]));
    EXPECT_REFUSED(ploy_scheduler_tick(ploy, scheduler, agents.data(), 3, 0.1), PLOY_ERROR_STALE_HANDLE, "at index 2");
}

TEST_F(CApi, AStaleHandleStaysStaleWhenItsGenerationsRunOut) {
    ploy_crowd_solver first{};
    EXPECT_OK(ploy_crowd_solver_create(ploy, PLOY_AXES_XY, &first));
    ploy_crowd_solver latest = first;
    for (int generation = 0; generation < (1 << 20) + 2; ++generation) {
        ploy_crowd_solver_destroy(ploy, latest);
        if (ploy_crowd_solver_create(ploy, PLOY_AXES_XY, &latest) != PLOY_OK || latest.id == first.id)
            FAIL() << generation;
    }
    EXPECT_EQ(ploy_crowd_solver_destroy(ploy, first), PLOY_ERROR_STALE_HANDLE);
    EXPECT_OK(ploy_crowd_solver_destroy(ploy, latest));
}

TEST_F(CApi, TheErrorCallbackHearsEachFailureOnce) {
    struct Heard {
        ploy_context* context;
        Texts messages;
    } heard{ploy};
    const auto listen = [](ploy_result code, const char* message, void* data) {
        auto& own = *static_cast<Heard*>(data);
        EXPECT_EQ(ploy_context_destroy(own.context), PLOY_ERROR_BUSY);
        own.messages.push_back(std::to_string(code) + ' ' + message);
    };
    EXPECT_OK(ploy_context_on_error(ploy, listen, &heard));
    EXPECT_REFUSED(ploy_agent_tick(ploy, {}, 1), PLOY_ERROR_NULL, "`agent` is a null ploy_agent");
    EXPECT_EQ(heard.messages, Texts{"1 ploy_agent_tick: `agent` is a null ploy_agent"});
}

}  // namespace
}  // namespace ploy::capi_test
