#include <algorithm>

#include "ploy/agent/detail/rebinding.hpp"
#include "ploy/json/load.hpp"
#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

namespace {

BuildCache builds_of(json::LoadedFile loaded) {
    if (loaded.domains.empty()) refuse(PLOY_ERROR_DATA, to_string(loaded.diagnostics));
    return BuildCache(std::move(loaded.document));
}

BuildCache builds_from_disk(const char* path) { return builds_of(json::load_file(required_path(path, "path"))); }

BuildCache builds_from_memory(const ploy_source* first, std::uint32_t count) {
    const auto sources = elements(first, count, "sources");
    if (sources.empty()) refuse_argument(PLOY_ERROR_INVALID, "count", "is 0, so there is no source to load");
    std::vector<std::pair<std::filesystem::path, std::span<const char>>> files;
    for (const ploy_source& source : sources) {
        files.emplace_back(required_path(source.path, "sources.path").lexically_normal(),
                           elements(static_cast<const char*>(source.bytes), source.byte_count, "sources.bytes"));
    }
    const auto fetch = [&](const std::filesystem::path& path) -> Result<std::string> {
        const auto found = std::ranges::find_if(files, [&](const auto& file) { return file.first == path; });
        if (found == files.end()) return Error("none of the sources has that path");
        return std::string(found->second.begin(), found->second.end());
    };
    return builds_of(json::load_from(fetch, files.front().first));
}

std::shared_ptr<Contents> share(BuildCache builds) { return std::make_shared<Contents>(Contents{std::move(builds)}); }

/// From `AgentOptions` to `ploy_agent_options`, or back.
template <class To>
To options_as(const auto& from) {
    return {.nodes_per_tick = from.nodes_per_tick,
            .max_nodes = from.max_nodes,
            .weight = from.weight,
            .drift_interval = from.drift_interval,
            .out_of_budget_interval = from.out_of_budget_interval,
            .backoff = from.backoff,
            .wait_for_cheapest = from.wait_for_cheapest};
}

void move_things(FileThings& own) {
    own.warnings.clear();
    for (const std::string& lost : own.things.adopt(accept(own.contents->builds.get(), PLOY_ERROR_DATA).domain()))
        own.warnings += "the reload has dropped " + lost + '\n';
}

void reload_contents(ploy_context& context, Contents& contents, BuildCache builds) {
    if (contents.reloading) refuse(PLOY_ERROR_BUSY, "the file is being reloaded already");
    const Scoped reloading(contents.reloading, true);
    std::vector<std::pair<Blueprint*, Blueprint>> blueprints;
    context.each<BlueprintRecord>([&](BlueprintRecord& record) {
        if (record.value.contents.get() != &contents) return;
        Blueprint& old = record.value.blueprint;
        blueprints.emplace_back(&old, accept(builds.get(old.domain().agent().name), PLOY_ERROR_DATA).inheriting(old));
        accept(detail::check_still_bound(old, blueprints.back().second, detail::Unbound::nothing), PLOY_ERROR_DATA);
    });
    std::vector<Agent*> agents;
    context.each<AgentRecord>([&](AgentRecord& record) {
        if (record.contents.get() != &contents) return;
        agents.push_back(&record.agent);
        record.ordered.reset();
    });

    // The new contents go in first, since a `stop` that the reload causes may make agents or fit parts.
    const auto exchange = [&] {
        std::swap(contents.builds, builds);
        for (auto& [held, other] : blueprints) std::swap(*held, other);
    };
    exchange();
    CallbackHost host(context);
    const Result<> reloaded = detail::reload(agents, contents.builds, &host, detail::Unbound::nothing);
    if (!reloaded) exchange();
    accept(reloaded, PLOY_ERROR_DATA);
    context.each<ThingsRecord>([&](ThingsRecord& record) {
        if (record.value.contents.get() == &contents) move_things(record.value);
    });
}

}  // namespace

ploy_result ploy_file_load(ploy_context* context, const char* path, ploy_file* created) {
    return create_record<FileRecord>(context, __func__, created, [&] { return share(builds_from_disk(path)); });
}

ploy_result ploy_file_load_memory(ploy_context* context, const ploy_source* sources, uint32_t count,
                                  ploy_file* created) {
    return create_record<FileRecord>(context, __func__, created,
                                     [&] { return share(builds_from_memory(sources, count)); });
}

ploy_result ploy_file_reload(ploy_context* context, ploy_file file, const char* path) {
    return with<FileRecord>(context, __func__, file, [&](const auto& contents) {
        reload_contents(*context, *contents, builds_from_disk(path));
    });
}

ploy_result ploy_file_reload_memory(ploy_context* context, ploy_file file, const ploy_source* sources, uint32_t count) {
    return with<FileRecord>(context, __func__, file, [&](const auto& contents) {
        reload_contents(*context, *contents, builds_from_memory(sources, count));
    });
}

ploy_result ploy_file_destroy(ploy_context* context, ploy_file file) {
    return destroy_record<FileRecord>(context, __func__, file);
}

ploy_result ploy_blueprint_create(ploy_context* context, ploy_file file, const char* agent_name,
                                  ploy_blueprint* created) {
    return with<FileRecord>(context, __func__, file, [&](const auto& contents) {
        ploy_blueprint& blueprint = required(created, "created");
        Blueprint made =
            accept(contents->builds.get(std::string_view(agent_name ? agent_name : "")), PLOY_ERROR_UNKNOWN_NAME);
        blueprint = {context->create<BlueprintRecord>(FileBlueprint{contents, std::move(made)}).id};
    });
}

ploy_result ploy_blueprint_destroy(ploy_context* context, ploy_blueprint blueprint) {
    return destroy_record<BlueprintRecord>(context, __func__, blueprint);
}

ploy_result ploy_blueprint_get_options(ploy_context* context, ploy_blueprint blueprint, ploy_agent_options* options) {
    return with_blueprint(context, __func__, blueprint, [&](const Blueprint& own) {
        fill(options, "options", options_as<ploy_agent_options>(own.options()));
    });
}

ploy_result ploy_blueprint_set_options(ploy_context* context, ploy_blueprint blueprint,
                                       const ploy_agent_options* options) {
    return with_blueprint(context, __func__, blueprint, [&](Blueprint& own) {
        accept(own.set_options(options_as<AgentOptions>(sized(options, "options"))));
    });
}

ploy_result ploy_blueprint_prepare(ploy_context* context, ploy_blueprint blueprint) {
    return with_blueprint(context, __func__, blueprint, [](const Blueprint& own) { own.domain().prepare(); });
}
