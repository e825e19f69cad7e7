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

struct FileBlueprint {
    std::shared_ptr<Contents> contents;
    Blueprint blueprint;
};

using FileRecord = Record<Kind::file, std::shared_ptr<Contents>>;
using BlueprintRecord = Record<Kind::blueprint, FileBlueprint>;

struct DistanceCallback {
    ploy_distance_fn distance = nullptr;
    void* user_data = nullptr;
};

struct FileThings {
    std::shared_ptr<Contents> contents;
    Things things;
    /// Its only owner, so that it is not called once it is dropped from here.
    std::shared_ptr<const DistanceCallback> callback;
    /// Of the last restore or reload, one line each.
    std::string warnings;
};

using ThingsRecord = Record<Kind::things, FileThings>;

/// Refuses a handle that is neither null nor live.
inline ploy_things checked_things(const ploy_context& context, ploy_things things) {
    return {things.id == 0 ? 0 : context.get<ThingsRecord>(things).id};
}

/// For a handle that was checked once. Null if it is null, or they have been destroyed.
inline Things* live_things(const ploy_context& context, ploy_things things) {
    Object* record = things.id == 0 ? nullptr : context.handles.find(things.id);
    return record ? &static_cast<ThingsRecord*>(record)->value.things : nullptr;
}

inline std::uint64_t number_of(Thing thing) { return static_cast<std::uint64_t>(thing); }
inline Point to_point(ploy_vec3 position) { return {position.x, position.y, position.z}; }

inline ploy_vec3 from_point(const Point& point) {
    return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}

/// Refuses a fact of another type. Ints and floats are both numbers here, and are asked for as `real`.
void check_fact_type(const FactInfo& fact, model::FactType wanted);

/// What the innermost callback that is running for an agent was lent.
struct Loan {
    ActionContext* action = nullptr;
    Hub* hub = nullptr;
    const TargetRequest* request = nullptr;
};

struct AgentRecord;

/// Every Agent that a callback is given is one of these, which is how it finds its way back to the record.
struct HeldAgent : Agent {
    HeldAgent(Agent made, AgentRecord& holder) : Agent(std::move(made)), record(holder) {}

    AgentRecord& record;
};

struct AgentRecord : Object {
    static constexpr Kind kind = Kind::agent;
    AgentRecord(ploy_context& owner, std::shared_ptr<Contents> from, Agent made, void* game_data)
        : context(owner), agent(std::move(made), *this), data(game_data), contents(std::move(from)) {}

    [[nodiscard]] static AgentRecord& of(const Agent& agent) { return static_cast<const HeldAgent&>(agent).record; }
    [[nodiscard]] ploy_agent handle() const { return {id}; }
    void take_leave(ploy_context& owner) override {
        if (callbacks.destroyed) callbacks.destroyed(&owner, handle(), data);
    }
    /// A time step that the agent will refuse replaces no events.
    void count_tick(double dt) { ticks += detail::check_time_step(dt) ? 1 : 0; }

    /// Null if it has none, or none that it can use.
    [[nodiscard]] Things* things() const {
        Things* found = live_things(context, among);
        return found && found->suits(agent.domain()) ? found : nullptr;
    }
    /// Refuses a number that is neither PLOY_NO_THING nor one of its things.
    [[nodiscard]] Thing known_thing(std::uint64_t number) const {
        if (number == PLOY_NO_THING || (things() && things()->contains(Thing{number}))) return Thing{number};
        refuse(PLOY_ERROR_STALE_HANDLE, "the agent's things have no thing " + std::to_string(number));
    }

    /// Of the Domain that the agent has now. A callback may replace it.
    [[nodiscard]] const Glossary& glossary() {
        if (!glossary_ || glossary_->domain != agent.domain()) glossary_ = context.names.glossary(agent.domain());
        return *glossary_;
    }
    // Each refuses a name that the agent lacks, and suggests the nearest.
    [[nodiscard]] FactId fact(ploy_name name) { return id_of(name, "fact", &Meaning::fact, &Domain::find_fact); }
    [[nodiscard]] ActionId action(ploy_name name) {
        return id_of(name, "action", &Meaning::action, &Domain::find_action);
    }
    [[nodiscard]] GoalId goal(ploy_name name) { return id_of(name, "goal", &Meaning::goal, &Domain::find_goal); }
    [[nodiscard]] SlotId slot(ploy_name name) { return id_of(name, "slot", &Meaning::slot, &Domain::find_slot); }

    ploy_context& context;
    HeldAgent agent;
    void* data;
    ploy_things among{};
    /// The number of the scheduler's tick that it was last in, or 0 if it has ticked alone since.
    std::uint64_t round = 0;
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
    template <class Id>
    Id id_of(ploy_name name, const char* argument, Id Meaning::* member,
             Result<Id> (Domain::*find)(std::string_view) const) {
        const Id known = context.names.meaning(glossary(), name, argument).*member;
        if (known.valid()) return known;
        return accept((agent.domain().*find)(context.names.text(name, argument)), PLOY_ERROR_UNKNOWN_NAME);
    }

    std::shared_ptr<const Glossary> glossary_;
};

struct Recording {
    struct Followed {
        TrackId track;
        /// The agent's, when it was last recorded.
        std::optional<std::uint64_t> ticks;
    };

    Recorder recorder;
    /// By the agent's id.
    std::map<std::uint64_t, Followed> agents;
    ploy_things things{};
};

using RecorderRecord = Record<Kind::recorder, Recording>;

/// Passes an agent's questions on to its `ploy_agent_callbacks`.
class CallbackHost : public Host {
public:
    explicit CallbackHost(ploy_context& context, ploy_things things = {}) : context_(context), things_(things) {}
    explicit CallbackHost(const AgentRecord& record) : CallbackHost(record.context, record.among) {}

    Things* things() override { return live_things(context_, things_); }
    Target resolve(const Agent& agent, const TargetRequest& request) override;
    void control(Hub& hub) override;
    double walls_between(const Point& noise, const Point& listener) override;

private:
    ploy_context& context_;
    ploy_things things_;
};

ploy_result with_blueprint(ploy_context* context, const char* function, ploy_blueprint blueprint, const auto& body) {
    return with<BlueprintRecord>(context, function, blueprint, [&](FileBlueprint& own) { body(own.blueprint); });
}

/// The whole of an API function whose body takes the agent's record. A refusal also becomes one of its events.
template <class Body>
ploy_result with_agent(ploy_context* context, const char* function, ploy_agent agent, const Body& body) noexcept {
    return guarded(context, function, [&] {
        auto& record = context->get<AgentRecord>(agent);
        try {
            body(record);
        } catch (const Refusal& refusal) {
            if (!refusal.noted) detail::noted(record.agent, Error(refusal.message));
            throw;
        }
    });
}

/// The same where the body gives the function's one output, which is checked first.
template <class T>
ploy_result ask_agent(ploy_context* context, const char* function, ploy_agent agent, T* output, const char* argument,
                      const auto& body) noexcept {
    return with_agent(context, function, agent, [&](AgentRecord& record) {
        T& answer = required(output, argument);
        answer = body(record);
    });
}

}  // namespace ploy::capi
