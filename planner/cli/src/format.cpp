#include <algorithm>
#include <memory>

#include "input.hpp"
#include "output.hpp"
#include "ploy/json/write.hpp"

namespace ploy::cli {
namespace {

struct FormatArguments {
    std::vector<std::string> files;
    bool write = false;
    bool check = false;
    bool drop_comments = false;
};

Exit format_file(const std::string& name, const FormatArguments& arguments) {
    const auto bytes = json::read_bytes(to_path(name));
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
        if (const auto written = json::write_bytes(to_path(name), canonical); !written) return refuse(written.error());
        print_line(name + ": rewritten");
    }
    return Exit::yes;
}

Exit run_format(const FormatArguments& arguments) {
    if (arguments.write && arguments.check) return refuse("give either --write or --check, not both");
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
    const Option always_json{"--json", "", "Changes nothing: the output is JSON already",
                             [](const std::string&) { return Result<>(); }};
    return {"format",
            "Print a file in the canonical form, which the editor saves",
            "A file with mistakes of meaning is formatted; one with wrong syntax, types or keys is refused.\n\n"
            "Example:\n  ploy format --write *.ploy.json",
            {files_argument(arguments->files),
             flag("--write", arguments->write, "Rewrite each file in place; a failure leaves it whole"),
             flag("--check", arguments->check, "Only name the files that would change, and exit with 1 if any would"),
             flag("--drop-comments", arguments->drop_comments, "Allow --write to lose a file's comments"), always_json},
            [arguments] { return run_format(*arguments); }};
}

}  // namespace ploy::cli
