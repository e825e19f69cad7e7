// The objects that more than one topic of the API uses.
#pragma once

#include <map>
#include <optional>

#include "context.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/agent/build_cache.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/recorder.hpp"

namespace ploy::capi {

/// A file's contents, which its blueprints and agents keep alive.
struct Contents {
    BuildCache builds;
    bool reloading = false;
};

struct FileRecord : Object {
    static constexpr Kind kind = Kind::file;
    explicit FileRecord(std::shared_ptr<Contents> loaded) : contents(std::move(loaded)) {}

    std::shared_ptr<Contents> contents;
};

struct BlueprintRecord : Object {
    static constexpr Kind kind = Kind::blueprint;
    BlueprintRecord(std::shared_ptr<Contents> from, Blueprint made)
        : contents(std::move(from)), blueprint(std::move(made)) {}

    std::shared_ptr<Contents> contents;
    Blueprint blueprint;
};

/// What the innermost callback that is running for an agent was lent.
struct Loan {
    ActionContext* action = nullptr;
    Hub* hub = nullptr;
    const TargetRequest* request = nullptr;
};

/// The Agent's `thing` is the index of its record, which is how callbacks find their way back here.
struct AgentRecord : Object {
    static constexpr Kind kind = Kind::agent;
    AgentRecord(ploy_context& owner, std::shared_ptr<Contents> from, Agent made, void* game_data)
        : context(owner), agent(std::move(made)), data(game_data), contents(std::move(from)) {}

    [[nodiscard]] static AgentRecord& of(const ploy_context& context, const Agent& agent) {
        return static_cast<AgentRecord&>(*context.handles.at(static_cast<std::size_t>(agent.thing())));
    }
    void sign() { agent.set_thing(Thing{Handles::index_of(id)}); }
    [[nodiscard]] ploy_agent handle() const { return {id}; }
    void take_leave(ploy_context& owner) override;
    /// A time step that the agent will refuse replaces no events.
    void count_tick(double dt) { ticks += detail::check_time_step(dt) ? 1 : 0; }

    /// Of the Domain that the agent has now. A callback may replace it.
    [[nodiscard]] const Glossary& glossary() {
        if (!glossary_ || glossary_->domain != agent.domain()) glossary_ = context.names.glossary(agent.domain());
        return *glossary_;
    }
    // Each refuses a name that the agent lacks, and suggests the nearest.
    [[nodiscard]] FactId fact(ploy_name name);
    [[nodiscard]] ActionId action(ploy_name name);
    [[nodiscard]] GoalId goal(ploy_name name);
    [[nodiscard]] SlotId slot(ploy_name name);

    ploy_context& context;
    Agent agent;
    void* data;
    Loan loan;
    /// How often its events have been replaced.
    std::uint64_t ticks = 0;
    ploy_agent_callbacks callbacks{};
    Diagnostics restore_warnings;
    std::shared_ptr<Contents> contents;
    /// The build that it was last told to take, during the outermost call of this serial number. In a tick it still
    /// has the old one, and a second part must join the first.
    std::optional<std::pair<std::uint64_t, Domain>> ordered;

private:
    std::shared_ptr<const Glossary> glossary_;
};

struct RecorderRecord : Object {
    static constexpr Kind kind = Kind::recorder;
    explicit RecorderRecord(Recorder made) : recorder(std::move(made)) {}

    struct Followed {
        TrackId track;
        /// The agent's, when it was last recorded.
        std::optional<std::uint64_t> ticks;
    };

    Recorder recorder;
    /// By the agent's id.
    std::map<std::uint64_t, Followed> agents;
};

/// Passes an agent's questions on to its `ploy_agent_callbacks`.
class CallbackHost : public Host {
public:
    explicit CallbackHost(ploy_context& context) : context_(context) {}

    Target resolve(const Agent& agent, const TargetRequest& request) override;
    void control(Hub& hub) override;

private:
    ploy_context& context_;
};

/// The whole of an API function whose body takes the agent's record. A refusal also becomes one of its events.
template <class Body>
ploy_result with_agent(ploy_context* context, const char* function, ploy_agent agent, const Body& body) noexcept {
    return guarded(context, function, [&] {
        auto& record = context->get<AgentRecord>(agent.id, "agent");
        try {
            body(record);
        } catch (const Refusal& refusal) {
            if (!refusal.noted) detail::noted(record.agent, Error(refusal.message));
            throw;
        }
    });
}

}  // namespace ploy::capi
