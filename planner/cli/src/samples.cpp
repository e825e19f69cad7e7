#include "samples.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "input.hpp"
#include "output.hpp"
#include "platform.hpp"
#include "ploy/json/load.hpp"

namespace ploy::cli {
namespace {

/// Beside an installed program, or else among the sources that it was built from.
std::filesystem::path samples_folder() {
    std::filesystem::path installed = (program_folder() / to_path(PLOY_INSTALLED_SAMPLES)).lexically_normal();
    std::error_code unknown;
    std::filesystem::path sources = to_path(PLOY_SAMPLES);
    if (std::filesystem::is_directory(installed, unknown) || !std::filesystem::is_directory(sources, unknown)) {
        return installed;
    }
    return sources;
}

Exit list_samples(bool as_json) {
    const std::filesystem::path folder = samples_folder();
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (json::display_name(entry.path()).ends_with(".ploy.json")) files.push_back(entry.path());
    }
    if (files.empty()) return refuse("there are no samples in " + json::display_name(folder) + "; install Ploy again");
    std::ranges::sort(files);

    Value::List listed;
    for (const std::filesystem::path& file : files) {
        const model::Document document = json::read_file(file).document;
        listed.emplace_back(Value::Object{
            {"file", json::display_name(file)}, {"name", document.name}, {"description", document.notes.description}});
        if (as_json) continue;
        print_line("samples/" + json::display_name(file.filename()));
        print_wrapped("    ", document.notes.description.empty() ? document.name : document.notes.description);
    }
    if (as_json) {
        print_json(Value::Object{{"samples", std::move(listed)}});
    } else {
        print_line();
        print_line("They are in " + json::display_name(folder));
    }
    return Exit::yes;
}

}  // namespace

std::filesystem::path or_sample(const std::filesystem::path& path) {
    std::error_code unknown;
    // A project with a `samples` folder of its own means that one, even when the file is missing.
    if (path.parent_path() != "samples" || std::filesystem::exists(path.parent_path(), unknown)) return path;
    std::filesystem::path sample = samples_folder() / path.filename();
    if (!std::filesystem::is_regular_file(sample, unknown)) return path;
    std::fputs(("ploy: using " + printable(json::display_name(sample)) + '\n').c_str(), stderr);
    return sample;
}

Command samples_command() {
    const auto as_json = std::make_shared<bool>(false);
    return {"samples",
            "List the sample files that came with Ploy",
            "In a folder with no `samples` of its own, the other commands read `samples/NAME` from these.\n\n"
            "Example:\n  ploy simulate samples/duel.ploy.json",
            {json_flag(*as_json)},
            [as_json] { return list_samples(*as_json); }};
}

}  // namespace ploy::cli
