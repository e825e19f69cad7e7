#include "simulate.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <memory>

#include "input.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "ploy/body/library.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "simulate_record.hpp"
#include "simulate_story.hpp"
#include "threads.hpp"

namespace ploy::cli {
namespace {

struct SimulateArguments : Playback {
    std::optional<std::string> scene;
    Loader loader;
};

/// With the fewest digits that give the same float back, so that 0.1 is not 0.10000000149.
Value coordinates_json(sim::Vec point, int dimensions) {
    Value::List list;
    for (int axis = 0; axis < dimensions; ++axis) {
        std::array<char, 32> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), point[axis] + 0.0F).ptr;
        list.push_back(json::plain_number(text::parse_number({digits.data(), end}).value_or(point[axis])));
    }
    return list;
}

Value fact_json(const FactInfo& fact, double value) {
    if (fact.type == model::FactType::enumeration) return fact.values[static_cast<std::size_t>(value)];
    return fact.type == model::FactType::boolean ? Value(value > 0) : json::plain_number(value);
}

Value facts_json(const Domain& domain, StateView state) {
    Value::Object facts;
    for (std::size_t i = 0; i < domain.facts().size(); ++i) {
        const FactInfo& fact = domain.facts()[i];
        if (!fact.thing_type.valid() && fact.kind != FactKind::count)
            facts.push_back({fact.name, fact_json(fact, domain.get(state, FactId(i)))});
    }
    return facts;
}

/// Those of the types that the file declares.
Value things_json(const World& world) {
    const Things& things = world.things();
    Value::List list;
    for (const Thing thing : things.all()) {
        const ThingTypeInfo& type = things.domain()[things.type_of(thing)];
        if (type.is_tag) continue;
        Value::Object facts;
        for (const FactId id : type.facts) {
            const FactInfo& fact = things.domain()[id];
            if (fact.writable())
                facts.push_back({fact.name.substr(type.name.size() + 1), fact_json(fact, things.get(thing, id))});
        }
        const Point at = things.position(thing).value_or(Point{});
        list.emplace_back(
            Value::Object{{"name", things.name(thing)},
                          {"type", type.name},
                          {"position", coordinates_json(sim::Vec(at[0], at[1], at[2]), world.dimensions())},
                          {"facts", std::move(facts)}});
    }
    return list;
}

std::string hash_text(const World& world) { return fmt::format("{:016x}", world.hash()); }

Value world_json(const World& world) {
    Value::List agents;
    for (std::size_t i = 0; i < world.agent_count(); ++i) {
        const sim::AgentView agent = world.agent_at(i);
        agents.emplace_back(Value::Object{{"name", std::string(agent.name)},
                                          {"team", std::string(agent.team)},
                                          {"position", coordinates_json(agent.position, world.dimensions())},
                                          {"velocity", coordinates_json(agent.velocity, world.dimensions())},
                                          {"forward", coordinates_json(agent.forward, world.dimensions())},
                                          {"destroyed", agent.destroyed},
                                          {"facts", facts_json(*agent.domain, agent.facts)}});
    }
    return Value::Object{{"ticks", world.ticks()},
                         {"hash", hash_text(world)},
                         {"winner", world.winner() ? Value(std::string(*world.winner())) : Value()},
                         {"agents", std::move(agents)},
                         {"things", things_json(world)}};
}

/// Each tick is flushed, so a crash loses only the last.
Recorder recorder_into(OutputFile& file) {
    return Recorder([&file](std::span<const std::byte> bytes) {
        const Result<> written = file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        return written ? file.flush() : written;
    });
}

Result<> open_if_named(std::optional<OutputFile>& file, const std::optional<std::string>& name, std::string what) {
    return name ? file.emplace(*name, std::move(what)).open() : Result<>();
}

Result<> check_outputs(const Playback& arguments) {
    const auto same_file = [](const std::string& one, const std::string& other) {
        std::error_code missing;
        // Such as `/dev/null`, which has nothing to overwrite.
        if (std::filesystem::is_character_file(to_path(one), missing)) return false;
        return one == other || std::filesystem::equivalent(to_path(one), to_path(other), missing);
    };
    const auto is_ploy_file = [&](const std::optional<std::string>& out) {
        return out && (out->ends_with(".ploy.json") || same_file(*out, arguments.file));
    };
    if (is_ploy_file(arguments.trace))
        return Error("the trace would overwrite a Ploy file; give `--trace` another name");
    if (is_ploy_file(arguments.record)) {
        return Error("the recording would overwrite a Ploy file; give `--record` another name");
    }
    if (arguments.trace && arguments.record && same_file(*arguments.trace, *arguments.record)) {
        return Error("`--trace` and `--record` name the same file; give one of them another name");
    }
    return {};
}

void print_ending(const World& world, std::optional<Story>& story) {
    if (!story) return print_json(world_json(world));
    story->conclude(world);
    print_line();
    print_line("Hash of the final state: " + hash_text(world));
}

Exit run_simulate(SimulateArguments& arguments) {
    const auto file = arguments.loader.load_one(arguments.file);
    if (!file) return refuse(file.error());
    auto world = World::load(file->document, {arguments.scene.value_or(""), arguments.seed.value_or(0),
                                              library_for(arguments.loader.registry())});
    return world ? play_back(*world, file->document, arguments) : refuse_in(*file, world.error());
}

}  // namespace

Exit refuse_in(const json::File& file, Error error) {
    // A wrong option, such as `--scene`, is no place in the file.
    if (error.diagnostics.front().path != Path()) file.source.locate(error.diagnostics);
    return refuse(error);
}

Exit play_back(World& world, const model::Document& document, const Playback& arguments) {
    if (const Result<> distinct = check_outputs(arguments); !distinct) return refuse(distinct.error());
    std::optional<OutputFile> recording;
    std::optional<OutputFile> trace;
    Result<> opened = open_if_named(recording, arguments.record, "the recording");
    if (opened) opened = open_if_named(trace, arguments.trace, "the trace");
    if (!opened) return refuse(opened.error());
    std::optional<WorldRecorder> recorder;
    if (recording) recorder.emplace(recorder_into(*recording));
    std::optional<Story> story;
    if (!arguments.json) {
        story.emplace(world, document.name.empty() ? arguments.file : document.name, arguments.seed.value_or(0));
    }
    const ParallelFor parallel_for = parallel_for_on(arguments.threads.value_or(1));

    const std::int64_t length = arguments.ticks ? static_cast<std::int64_t>(*arguments.ticks) : world.length();
    std::string lines;
    bool faulted = false;
    while (world.ticks() < length && (arguments.ticks || !world.decided())) {
        // The step is taken all the same, and its error would come again in every tick.
        if (const Result<> stepped = world.step(parallel_for); !stepped && !std::exchange(faulted, true))
            report(stepped.error().diagnostics);
        if (story) story->tell(world);
        if (const Result<> kept = recorder ? recorder->record(world) : Result<>(); !kept) return refuse(kept.error());
        if (!trace) continue;
        lines.clear();
        world.append_trace(lines);
        if (const Result<> kept = trace->write(lines); !kept) return refuse(kept.error());
    }
    if (const Result<> kept = trace ? trace->flush() : Result<>(); !kept) return refuse(kept.error());
    if (const Result<> kept = recorder ? recorder->finish() : Result<>(); !kept) return refuse(kept.error());
    print_ending(world, story);
    return Exit::yes;
}

std::shared_ptr<const body::Library> library_for(const Registry& registry) {
    body::Library library = body::Library::builtin();
    for (const ComponentSpec& spec : registry.all()) {
        const ComponentSpec* builtin = library.registry().find(spec.role, spec.kind);
        if (!builtin || builtin->help != spec.help) library.describe(spec);
    }
    return std::make_shared<const body::Library>(std::move(library));
}

Command simulate_command() {
    const auto arguments = std::make_shared<SimulateArguments>();
    return {"simulate",
            "Run a scene, and tell what happens",
            "Without --ticks it runs for the scene's `duration`, or until a fight is won. A file with no scene runs\n"
            "its first agent alone at the origin. One file and seed give one hash, on any number of threads.\n\n"
            "Examples:\n  ploy simulate samples/duel.ploy.json --seed 7\n"
            "  ploy simulate samples/crowd.ploy.json --ticks 600 --threads 4 --trace crowd.jsonl --json",
            {file_argument(arguments->file),
             text_option("--scene", "NAME", arguments->scene, "The scene to run (default: the first)"),
             count_option("--ticks", arguments->ticks, "Run exactly N ticks", 0, INT64_MAX),
             count_option("--seed", arguments->seed, "Seed all chance with N (default 0)"),
             count_option("--threads", arguments->threads, "Use N threads (default 1)", 1, most_threads),
             text_option("--trace", "OUT", arguments->trace, "Write every event to OUT, one JSON object a line"),
             text_option("--record", "OUT", arguments->record, "Write a recording for the editor to OUT (.ployrec)"),
             arguments->loader.manifest_option(), json_flag(arguments->json)},
            [arguments] { return run_simulate(*arguments); }};
}

}  // namespace ploy::cli
