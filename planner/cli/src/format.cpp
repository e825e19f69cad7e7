#include <algorithm>
#include <memory>

#include "input.hpp"
#include "output.hpp"
#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "samples.hpp"

namespace ploy::cli {
namespace {

struct FormatArguments {
    std::vector<std::string> files;
    bool write = false;
    bool check = false;
    bool drop_comments = false;
    bool json = false;
};

Exit format_file(const std::string& given, const FormatArguments& arguments) {
    // An installed sample may be read in a file's place, but never written.
    const std::filesystem::path path = arguments.write ? to_path(given) : or_sample(to_path(given));
    const std::string name = json::display_name(path);
    const auto bytes = json::read_bytes(path);
    if (!bytes) return refuse(bytes.error());
    const json::File file = json::read_text(*bytes, name);
    if (file.coverage != json::Coverage::complete) return refuse(Error(file.diagnostics));
    const std::string canonical = json::write_text(file.document);

    if (arguments.check) {
        if (canonical == *bytes) return Exit::yes;
        print_line(name + ": not in the canonical form; `ploy format --write` rewrites it");
        return Exit::no;
    }
    if (file.has_comments && !arguments.drop_comments) {
        Diagnostic note{.message =
                            "the canonical form has no comments; move them into `description` keys, or give "
                            "--drop-comments",
                        .location = {.file = name}};
        if (arguments.write) return refuse(Error(note));
        note.severity = Severity::warning;
        report({&note, 1});
    }
    if (!arguments.write) {
        print(canonical);
    } else if (canonical != *bytes) {
        if (const auto written = json::write_bytes(path, canonical); !written) return refuse(written.error());
        print_line(name + ": rewritten");
    }
    return Exit::yes;
}

Exit run_format(const FormatArguments& arguments) {
    if (arguments.write && arguments.check) return refuse("give either --write or --check, not both");
    if (arguments.json && (arguments.write || arguments.check)) {
        return refuse("--write and --check have no JSON output; leave out --json, and use the exit status");
    }
    if (arguments.files.size() > 1 && !arguments.write && !arguments.check) {
        return refuse("only one file can be printed; give --write or --check for several");
    }
    Exit worst = Exit::yes;
    for (const std::string& name : arguments.files) worst = std::max(worst, format_file(name, arguments));
    return worst;
}

}  // namespace

Command format_command() {
    const auto arguments = std::make_shared<FormatArguments>();
    return {"format",
            "Print a file in the canonical form, which the editor saves",
            "A file with mistakes of meaning is formatted; one with wrong syntax, types or keys is refused.\n\n"
            "Example:\n  ploy format --write *.ploy.json",
            {files_argument(arguments->files),
             flag("--write", arguments->write, "Rewrite each file in place; a failure leaves it whole"),
             flag("--check", arguments->check, "Only name the files that would change, and exit with 1 if any would"),
             flag("--drop-comments", arguments->drop_comments, "Allow --write to lose a file's comments"),
             flag("--json", arguments->json, "Changes nothing: a file is JSON already. Not with --write or --check")},
            [arguments] { return run_format(*arguments); }};
}

}  // namespace ploy::cli
