// Cuts each scene out of the samples as a small file that stands alone, since a fuzzer is slow on large ones.
// usage: make-fuzz-seeds FOLDER SAMPLE...
#include <algorithm>
#include <cstdio>
#include <span>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::fuzz {
namespace {

bool scene_runs(const model::Document& document) {
    return !has_errors(validate(document).diagnostics) && !has_errors(check_simulation(document));
}

template <class Item>
void drop_unneeded(model::Document& document, std::vector<Item> model::Document::* list) {
    for (std::size_t left = (document.*list).size(); left > 0; --left) {
        model::Document without = document;
        (without.*list).erase((without.*list).begin() + static_cast<std::ptrdiff_t>(left - 1));
        if (scene_runs(without)) document = std::move(without);
    }
}

void drop_prose(Value& value) {
    if (auto* items = std::get_if<Value::List>(&value.data())) {
        for (Value& item : *items) drop_prose(item);
    } else if (auto* members = std::get_if<Value::Object>(&value.data())) {
        std::erase_if(*members, [](const Member& member) { return member.key == "description"; });
        for (Member& member : *members) drop_prose(member.value);
    }
}

std::string seed_of(model::Document document, const model::Scene& scene) {
    document.scenes = {scene};
    document.editor.reset();
    std::erase_if(document.checks, [&](const model::Check& check) { return check.scene != scene.name; });
    drop_unneeded(document, &model::Document::agents);
    drop_unneeded(document, &model::Document::parts);
    // An item that an agent has without naming it would never be missed.
    if (std::ranges::all_of(document.agents, [](const auto& agent) { return agent.actions && agent.goals; })) {
        drop_unneeded(document, &model::Document::goals);
        drop_unneeded(document, &model::Document::actions);
    }
    drop_unneeded(document, &model::Document::facts);
    Value value = json::to_value(document);
    drop_prose(value);
    return json::write_value(value, json::Layout::one_line);
}

Result<> write_seeds(const std::filesystem::path& sample, const std::filesystem::path& folder) {
    const auto document = load_document(sample);
    if (!document) return document.error();
    for (std::size_t i = 0; i < document->scenes.size(); ++i) {
        const auto file = folder / (sample.stem().stem().string() + '-' + std::to_string(i));
        if (Result<> written = json::write_bytes(file, seed_of(*document, document->scenes[i])); !written)
            return written;
    }
    return {};
}

}  // namespace
}  // namespace ploy::fuzz

int main(int count, char** arguments) {
    if (count < 3) return 2;
    for (const char* sample : std::span(arguments + 2, count - 2)) {
        if (const auto written = ploy::fuzz::write_seeds(sample, arguments[1]); !written) {
            (void)std::fprintf(stderr, "%s\n", written.error().message().c_str());
            return 1;
        }
    }
    return 0;
}
