// The things of a world, and what agents have to do with them.
#include <limits>

#include "ploy/agent/save_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

Distances distances_through(ploy_context& context, const std::shared_ptr<const DistanceCallback>& callback) {
    if (!callback) return {};
    // A paused search may keep these after the game has freed its data.
    return Distances([&context, weak = std::weak_ptr(callback)](const Point& from, const Point& to) {
        const auto given = weak.lock();
        if (!given) return 0.0;
        // On any thread but the one that ticks, the parallel-for has locked it.
        std::optional<Scoped<bool>> lock;
        if (!context.locked) lock.emplace(context.locked, true);
        const ploy_vec3 start = from_point(from);
        const ploy_vec3 end = from_point(to);
        try {
            return given->distance(&start, &end, given->user_data);
        } catch (...) {
            // A search cannot be left half way.
            return std::numeric_limits<double>::infinity();
        }
    });
}

Thing existing_thing(const Things& things, std::uint64_t number) {
    if (things.contains(Thing{number})) return Thing{number};
    refuse(PLOY_ERROR_STALE_HANDLE, "there is no thing " + std::to_string(number) + "; it was removed, or never added");
}

ThingTypeId thing_type_named(const ploy_context& context, const Things& things, ploy_name type) {
    return accept(things.domain().find_thing_type(context.names.text(type, "type")), PLOY_ERROR_UNKNOWN_NAME);
}

FactId fact_of_thing(const ploy_context& context, const Things& things, std::uint64_t thing, ploy_name fact,
                     model::FactType wanted) {
    const std::string& name = context.names.text(fact, "fact");
    const Domain& domain = things.domain();
    const ThingTypeInfo& type = domain[things.type_of(existing_thing(things, thing))];
    const auto short_name = [&](FactId id) { return std::string_view(domain[id].name).substr(type.name.size() + 1); };
    for (const FactId id : type.facts) {
        if (short_name(id) != name && domain[id].name != name) continue;
        check_fact_type(domain[id], wanted);
        return id;
    }
    std::vector<std::string_view> known(type.facts.size());
    std::ranges::transform(type.facts, known.begin(), short_name);
    refuse(PLOY_ERROR_UNKNOWN_NAME, "the thing type " + text::quote(type.name) + " has no fact " + text::quote(name) +
                                        text::suggest(name, known));
}

ploy_result with_things(ploy_context* context, const char* function, ploy_things things, const auto& body) {
    return with<ThingsRecord>(context, function, things, [&](FileThings& own) { body(own.things); });
}

/// The same where the body gives the function's one output, which is checked first.
template <class T>
ploy_result ask_things(ploy_context* context, const char* function, ploy_things things, T* output, const char* argument,
                       const auto& body) {
    return with_things(context, function, things, [&](const Things& own) {
        T& answer = required(output, argument);
        answer = body(own);
    });
}

}  // namespace

ploy_result ploy_things_create(ploy_context* context, ploy_file file, ploy_things* created) {
    return create_record<ThingsRecord>(context, __func__, created, [&] {
        const std::shared_ptr<Contents>& contents = context->get<FileRecord>(file).value;
        return FileThings{contents, Things(accept(contents->builds.get(), PLOY_ERROR_DATA).domain())};
    });
}

ploy_result ploy_things_copy(ploy_context* context, ploy_things things, ploy_things* created) {
    return create_record<ThingsRecord>(context, __func__, created, [&] {
        FileThings copy = context->get<ThingsRecord>(things).value;
        if (copy.callback) {
            copy.callback = std::make_shared<DistanceCallback>(*copy.callback);
            // Not `set_distances`, which would make agents plan again.
            copy.things.edit().distances = distances_through(*context, copy.callback);
        }
        return copy;
    });
}

ploy_result ploy_things_destroy(ploy_context* context, ploy_things things) {
    return guarded(context, __func__, [&] {
        auto& record = context->get<ThingsRecord>(things);
        record.value.callback.reset();
        context->handles.destroy(record);
    });
}

ploy_result ploy_things_add(ploy_context* context, ploy_things things, uint64_t thing, ploy_name type,
                            ploy_vec3 position, const char* name) {
    return with_things(context, __func__, things, [&](Things& own) {
        accept(own.add(Thing{thing}, thing_type_named(*context, own, type), to_point(position), name ? name : ""));
    });
}

ploy_result ploy_things_move(ploy_context* context, ploy_things things, uint64_t thing, ploy_vec3 position) {
    return with_things(context, __func__, things,
                       [&](Things& own) { accept(own.move(existing_thing(own, thing), to_point(position))); });
}

ploy_result ploy_things_remove(ploy_context* context, ploy_things things, uint64_t thing) {
    return with_things(context, __func__, things, [&](Things& own) { accept(own.remove(existing_thing(own, thing))); });
}

ploy_result ploy_things_contains(ploy_context* context, ploy_things things, uint64_t thing, bool* contained) {
    return ask_things(context, __func__, things, contained, "contained",
                      [&](const Things& own) { return own.contains(Thing{thing}); });
}

ploy_result ploy_things_get_info(ploy_context* context, ploy_things things, uint64_t thing, ploy_thing_info* info) {
    return with_things(context, __func__, things, [&](const Things& own) {
        ploy_thing_info& answer = sized(info, "info");
        const Thing found = existing_thing(own, thing);
        answer = {.size = sizeof(ploy_thing_info),
                  .position = from_point(own.position(found).value_or(Point())),
                  .type = context->names.of(own.domain(), own.type_of(found))};
    });
}

ploy_result ploy_things_get_name(ploy_context* context, ploy_things things, uint64_t thing, const char** text) {
    return ask_things(context, __func__, things, text, "text",
                      [&](const Things& own) { return context->lend(own.name(existing_thing(own, thing))); });
}

ploy_result ploy_things_list(ploy_context* context, ploy_things things, ploy_name type, uint64_t* listed,
                             uint32_t capacity, uint32_t* count) {
    return ask_things(context, __func__, things, count, "count", [&](const Things& own) {
        const auto room = elements(listed, capacity, "listed");
        const ThingTypeId wanted = type.id == 0 ? ThingTypeId() : thing_type_named(*context, own, type);
        if (room.empty()) return static_cast<std::uint32_t>(wanted.valid() ? own.count(wanted) : own.size());
        return write_what_fits(own.all(wanted), room, number_of);
    });
}

ploy_result ploy_things_get_bool(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                 bool* value) {
    return ask_things(context, __func__, things, value, "value", [&](const Things& own) {
        return own.get(Thing{thing}, fact_of_thing(*context, own, thing, fact, model::FactType::boolean)) > 0;
    });
}

ploy_result ploy_things_set_bool(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                 bool value) {
    return with_things(context, __func__, things, [&](Things& own) {
        accept(
            own.set(Thing{thing}, fact_of_thing(*context, own, thing, fact, model::FactType::boolean), value ? 1 : 0));
    });
}

ploy_result ploy_things_get_number(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                   double* value) {
    return ask_things(context, __func__, things, value, "value", [&](const Things& own) {
        return own.get(Thing{thing}, fact_of_thing(*context, own, thing, fact, model::FactType::real));
    });
}

ploy_result ploy_things_set_number(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                   double value) {
    return with_things(context, __func__, things, [&](Things& own) {
        accept(own.set(Thing{thing}, fact_of_thing(*context, own, thing, fact, model::FactType::real), value));
    });
}

ploy_result ploy_things_get_enum(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                 ploy_name* value) {
    return ask_things(context, __func__, things, value, "value", [&](const Things& own) {
        const FactId id = fact_of_thing(*context, own, thing, fact, model::FactType::enumeration);
        return context->names.intern(own.domain()[id].values[static_cast<std::size_t>(own.get(Thing{thing}, id))]);
    });
}

ploy_result ploy_things_set_enum(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                 ploy_name value) {
    return with_things(context, __func__, things, [&](Things& own) {
        const std::string& label = context->names.text(value, "value");
        const FactId id = fact_of_thing(*context, own, thing, fact, model::FactType::enumeration);
        const EnumValue position = accept(own.domain().find_value(id, label), PLOY_ERROR_UNKNOWN_NAME);
        accept(own.set(Thing{thing}, id, static_cast<double>(position.index())));
    });
}

ploy_result ploy_things_set_distances(ploy_context* context, ploy_things things, ploy_distance_fn distance,
                                      void* user_data) {
    return with<ThingsRecord>(context, __func__, things, [&](FileThings& own) {
        own.callback = distance ? std::make_shared<DistanceCallback>(DistanceCallback{distance, user_data}) : nullptr;
        own.things.set_distances(distances_through(*context, own.callback));
    });
}

ploy_result ploy_things_get_hash(ploy_context* context, ploy_things things, uint64_t* hash) {
    return ask_things(context, __func__, things, hash, "hash", [](const Things& own) { return own.hash(); });
}

ploy_result ploy_things_save(ploy_context* context, ploy_things things, const void** bytes, size_t* byte_count) {
    return with_things(context, __func__, things, [&](const Things& own) {
        const void*& first = required(bytes, "bytes");
        std::size_t& count = required(byte_count, "byte_count");
        context->lent_bytes = save(own);
        first = context->lent_bytes.data();
        count = context->lent_bytes.size();
    });
}

ploy_result ploy_things_restore(ploy_context* context, ploy_things things, const void* bytes, size_t byte_count) {
    return with<ThingsRecord>(context, __func__, things, [&](FileThings& own) {
        const RestoreResult restored =
            restore(own.things, elements(static_cast<const std::byte*>(bytes), byte_count, "bytes"));
        accept(restored, PLOY_ERROR_DATA);
        own.warnings.clear();
        for (const Diagnostic& warning : restored.warnings) own.warnings.append(warning.message).push_back('\n');
    });
}

ploy_result ploy_things_get_warnings(ploy_context* context, ploy_things things, const char** text) {
    return with<ThingsRecord>(context, __func__, things, [&](const FileThings& own) {
        const char*& answer = required(text, "text");
        answer = context->lend(own.warnings);
    });
}

ploy_result ploy_agent_set_things(ploy_context* context, ploy_agent agent, ploy_things things) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const Things* given = live_things(*context, checked_things(*context, things));
        if (given && !record.agent.domain().thing_types().empty() && !given->suits(record.agent.domain()))
            refuse_argument(PLOY_ERROR_INVALID, "things", "are of a file with other thing types than the agent's");
        record.among = things;
    });
}

ploy_result ploy_recorder_set_things(ploy_context* context, ploy_recorder recorder, ploy_things things) {
    return with<RecorderRecord>(context, __func__, recorder,
                                [&](Recording& record) { record.things = checked_things(*context, things); });
}

ploy_result ploy_agent_set_thing(ploy_context* context, ploy_agent agent, uint64_t thing) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) { record.agent.set_thing(Thing{thing}); });
}

ploy_result ploy_agent_know_all(ploy_context* context, ploy_agent agent, bool known) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) { record.agent.know_all(known); });
}

ploy_result ploy_agent_know(ploy_context* context, ploy_agent agent, uint64_t thing, bool known) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) { record.agent.know(Thing{thing}, known); });
}

ploy_result ploy_agent_list_step_things(ploy_context* context, ploy_agent agent, uint64_t* listed, uint32_t capacity,
                                        uint32_t* count) {
    return ask_agent(context, __func__, agent, count, "count", [&](const AgentRecord& record) {
        const auto room = elements(listed, capacity, "listed");
        std::ranges::fill(room.first(std::min(room.size(), record.agent.plan().size())), PLOY_NO_THING);
        write_what_fits(record.agent.plan_things(), room, number_of);
        return count_of(record.agent.plan());
    });
}

ploy_result ploy_agent_get_thing_type(ploy_context* context, ploy_agent agent, ploy_list list, ploy_name item,
                                      ploy_name* type) {
    return ask_agent(context, __func__, agent, type, "type", [&](AgentRecord& record) {
        const Domain& domain = record.agent.domain();
        const auto type_of = [&](auto id) { return context->names.of(domain, domain[id].thing_type); };
        switch (list) {
            case PLOY_LIST_FACTS: return type_of(record.fact(item));
            case PLOY_LIST_ACTIONS: return type_of(record.action(item));
            case PLOY_LIST_GOALS: return type_of(record.goal(item));
            default: refuse_argument(PLOY_ERROR_INVALID, "list", "must be that of facts, actions or goals");
        }
    });
}

ploy_result ploy_agent_request_on(ploy_context* context, ploy_agent agent, ploy_name action, uint64_t thing) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) {
        const ActionId id = record.action(action);
        accept(record.agent.request(id, record.known_thing(thing)));
    });
}
