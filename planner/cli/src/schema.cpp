#include "ploy/json/schema.hpp"

#include <memory>

#include "input.hpp"
#include "output.hpp"

namespace ploy::cli {

Command schema_command() {
    const auto loader = std::make_shared<Loader>();
    const auto run = [loader] {
        if (const auto read = loader->read_manifests(); !read) return refuse(read.error());
        print_json(json::schema(loader->registry()));
        return Exit::yes;
    };
    return {
        "schema",
        "Print a JSON Schema of Ploy files, for text editors",
        "Name it in a file's `$schema`, and a text editor can complete keys and explain parameters.\n\n"
        "Example:\n  ploy schema --manifest game.json > ploy.schema.json",
        {loader->manifest_option(),
         {"--json", "", "Changes nothing: the output is JSON already", [](const std::string&) { return Result<>(); }}},
        run};
}

}  // namespace ploy::cli
