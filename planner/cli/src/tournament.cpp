#include "ploy/sim/tournament.hpp"

#include <algorithm>
#include <charconv>
#include <thread>

#include "input.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"
#include "simulate.hpp"
#include "threads.hpp"
#include "tournament_output.hpp"

namespace ploy::cli {
namespace {

constexpr sim::SeedRange default_seeds{0, 999};

struct TournamentArguments {
    std::vector<std::string> files;
    std::optional<std::string> scene;
    std::vector<std::string> builds;
    bool as_written = false;
    std::optional<sim::SeedRange> seeds;
    std::optional<std::uint64_t> threads;
    std::optional<std::uint64_t> replay;
    std::optional<std::string> trace;
    std::optional<std::string> record;
    std::optional<std::string> save;
    bool merge = false;
    bool csv = false;
    bool json = false;
    Loader loader;
};

Option seeds_option(std::optional<sim::SeedRange>& target) {
    const auto store = [&target](const std::string& written) -> Result<> {
        const auto read = [](std::string_view digits, std::uint64_t& seed) {
            const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), seed);
            return error == std::errc{} && stop == digits.data() + digits.size() && seed <= limits::largest_seed;
        };
        const std::string_view both = written;
        const std::size_t dots = both.find("..");
        sim::SeedRange& range = target.emplace();
        if (dots != std::string_view::npos && read(both.substr(0, dots), range.first) &&
            read(both.substr(dots + 2), range.last) && range.first <= range.last) {
            return {};
        }
        return Error("must be a first and a last seed, such as `0..999`, not " + text::quote(written));
    };
    return {"--seeds", "A..B", "Play one fight for each of these seeds (default 0..999)", store};
}

Result<> check_usage(const TournamentArguments& given) {
    if (given.json && given.csv) return Error("give either --json or --csv, not both");
    if ((given.trace || given.record || given.save) && !given.replay)
        return Error("--record, --trace and --save are for one fight; choose it with --replay");
    if (given.replay && (given.seeds || given.csv))
        return Error("--replay shows one fight, so it takes no --seeds or --csv");
    if (given.merge && (given.scene || !given.builds.empty() || given.as_written || given.seeds || given.replay)) {
        return Error("--merge only adds up results, so it takes no option that chooses fights");
    }
    if (!given.merge && given.files.size() > 1)
        return Error("a tournament has one file; to add up results, give --merge");
    return {};
}

Result<sim::Standings> read_standings(const std::string& name) {
    auto bytes = json::read_bytes(to_path(name));
    if (!bytes) return bytes.error();
    const auto value = json::read_value(*std::move(bytes), name);
    if (!value) return value.error();
    return sim::standings_from_value(*value);
}

Result<sim::Standings> merge_standings(const std::vector<std::string>& names) {
    std::optional<sim::Standings> total;
    for (const std::string& name : names) {
        auto one = read_standings(name);
        Error error = one && total ? total->merge(*one).error() : one.error();
        for (Diagnostic& diagnostic : error.diagnostics) diagnostic.location.file = name;
        if (!error.diagnostics.empty()) return error;
        if (!total) total = *std::move(one);
    }
    return std::move(total).value_or(sim::Standings());
}

Result<sim::Standings> play_fights(const Tournament& tournament, const TournamentArguments& arguments) {
    const sim::SeedRange seeds = arguments.seeds.value_or(default_seeds);
    const ParallelFor parallel_for = parallel_for_on(arguments.threads.value_or(std::thread::hardware_concurrency()));
    ProgressBar bar(seeds.size());
    catch_interruptions();
    return tournament.play(seeds, parallel_for, [&bar](std::uint64_t done) {
        bar.show(done);
        return !interrupted();
    });
}

/// The options that play what is left. Threads can leave gaps near the end of what was played.
std::string seeds_left(sim::SeedRange wanted, const std::vector<sim::SeedRange>& played) {
    std::string options;
    const auto add = [&](std::uint64_t first, std::uint64_t last) {
        options +=
            (options.empty() ? "--seeds " : " and --seeds ") + std::to_string(first) + ".." + std::to_string(last);
    };
    for (const sim::SeedRange range : played) {
        if (wanted.first < range.first) add(wanted.first, range.first - 1);
        wanted.first = range.last + 1;
    }
    if (wanted.first <= wanted.last) add(wanted.first, wanted.last);
    return options;
}

Exit show_standings(const sim::Standings& standings, const TournamentArguments& arguments) {
    const sim::SeedRange wanted = arguments.seeds.value_or(default_seeds);
    const bool cut_short = interrupted() && standings.fights() < wanted.size();
    const std::string progress = std::to_string(standings.fights()) + " of " + counted(wanted.size(), "fight");
    if (arguments.json) {
        Value all = sim::to_value(standings);
        if (cut_short) all.set("cut_short", true);
        print_json(all);
    } else if (arguments.csv) {
        print(sim::to_csv(standings) + (cut_short ? ",cut_short,,1\r\n" : ""));
    } else {
        if (cut_short) print_line("This tournament was cut short after " + progress + '.');
        print_standings(standings);
    }
    if (!cut_short) return Exit::yes;
    report(Diagnostics{{.message = "the tournament was cut short after " + progress + "; to play the rest, give " +
                                   seeds_left(wanted, standings.seeds),
                        .severity = Severity::warning}});
    return Exit::interrupted;
}

/// The file's own agents, without those that it includes. If that leaves none, the tournament enters them all.
std::vector<std::string> default_builds(const json::File& file) {
    std::vector<std::string> names;
    for (const model::Agent& agent : file.document.agents) {
        if (file.source.origin(Path() / "agents" / names.size())) break;
        names.push_back(agent.name);
    }
    return names;
}

/// Writes a file that stands alone, and whose one scene has this fight's line-up.
Result<> save_fight(model::Document document, const World& fight, std::uint64_t seed, const std::string& name) {
    OutputFile file(name, "the fight");
    std::error_code unknown;
    if (file.is_regular() && std::filesystem::exists(to_path(name), unknown))
        return Error(text::quote(name) + " exists already; give --save another name");
    document.notes.description = "One fight of a tournament. Run it with the seed " + std::to_string(seed) + '.';
    document.scenes = {fight.scene()};
    // They were about other scenes, or about this one with other builds.
    std::erase_if(document.checks, [](const model::Check& check) { return check.scene.has_value(); });
    if (!document.editor) document.editor.emplace();
    document.editor->set("seed", seed);
    return file.write_whole(json::write_text(document));
}

Exit run_tournament(TournamentArguments& arguments) {
    if (const auto usage = check_usage(arguments); !usage) return refuse(usage.error());
    if (arguments.merge) {
        const auto merged = merge_standings(arguments.files);
        return merged ? show_standings(*merged, arguments) : refuse(merged.error());
    }
    const auto file = arguments.loader.load_one(arguments.files.front());
    if (!file) return refuse(file.error());
    if (arguments.builds.empty() && !arguments.as_written) arguments.builds = default_builds(*file);
    const auto tournament =
        Tournament::load(file->document, {arguments.scene.value_or(""), arguments.builds, arguments.as_written,
                                          library_for(arguments.loader.registry())});
    if (!tournament) return refuse_in(*file, tournament.error());
    if (arguments.builds.size() == 1) {
        report(Diagnostics{{.message = text::quote(arguments.builds.front()) +
                                       " is the only build, so it fights itself; enter others with --build",
                            .severity = Severity::warning}});
    }
    if (arguments.replay) {
        auto world = tournament->fight(*arguments.replay);
        if (!world) return refuse_in(*file, world.error());
        if (arguments.save) {
            const auto saved = save_fight(file->document, *world, *arguments.replay, *arguments.save);
            if (!saved) return refuse(saved.error());
        }
        return play_back(*world, file->document,
                         {.file = arguments.files.front(),
                          .seed = arguments.replay,
                          .trace = arguments.trace,
                          .record = arguments.record,
                          .json = arguments.json});
    }
    const auto standings = play_fights(*tournament, arguments);
    return standings ? show_standings(*standings, arguments) : refuse_in(*file, standings.error());
}

}  // namespace

Command tournament_command() {
    const auto arguments = std::make_shared<TournamentArguments>();
    Option files = files_argument(arguments->files);
    files.help = "A Ploy file or, with --merge, results that --json printed";
    return {
        "tournament",
        "Play builds against each other, and report which work",
        "Each team of the scene is filled with one build. A seed decides who meets whom and all that happens,\n"
        "so to replay a fight, give the same --scene and builds again. Ctrl-C prints the results so far.\n\n"
        "Examples:\n  ploy tournament samples/arena.ploy.json\n"
        "  ploy tournament samples/arena.ploy.json --replay 17\n"
        "  ploy tournament samples/arena.ploy.json --seeds 1000..1999 --json > second.json\n"
        "  ploy tournament --merge first.json second.json --csv",
        {std::move(files),
         text_option("--scene", "NAME", arguments->scene, "Where they fight (default: the first scene)"),
         list_option("--build", "AGENT", arguments->builds,
                     "Enter this agent; may be repeated (default: the file's own agents)"),
         flag("--as-written", arguments->as_written, "Keep the scene's own agents, and rank its teams"),
         seeds_option(arguments->seeds),
         count_option("--threads", arguments->threads, "Use N threads (default: one for each core)", 1, most_threads),
         count_option("--replay", arguments->replay, "Tell the fight of seed N, as `ploy simulate` would", 0,
                      limits::largest_seed),
         text_option("--trace", "OUT", arguments->trace, "With --replay, write every event to OUT"),
         text_option("--record", "OUT", arguments->record, "With --replay, write a recording to OUT"),
         text_option("--save", "OUT", arguments->save,
                     "With --replay, write that fight as a Ploy file, for the editor"),
         flag("--merge", arguments->merge, "Add up the results of separate ranges of seeds"),
         flag("--csv", arguments->csv, "Print CSV, for spreadsheets"), arguments->loader.manifest_option(),
         json_flag(arguments->json)},
        [arguments] { return run_tournament(*arguments); }};
}

}  // namespace ploy::cli
