#include "level.hpp"

#include "ploy/json/load.hpp"

namespace lagoon {
namespace {

using namespace ploy;

Result<Controls> find_controls(const Domain& diver) {
    const auto swim = diver.find_action("swim");
    const auto dash = diver.find_action("dash");
    const auto flash = diver.find_action("lamp.flash");
    const auto charge = diver.find_fact("lamp.charge");
    for (const Error& error : {swim.error(), dash.error(), flash.error(), charge.error()}) {
        if (!error.diagnostics.empty()) return Error("the game cannot steer the first spawn: " + error.message());
    }
    if (!diver[*swim].target.valid()) return Error("the game steers by the `target` of `swim`, which has none");
    if (Agent(diver).controller() != ControllerKind::player)
        return Error("the first spawn needs the `player` controller");
    return Controls{*swim, *dash, *flash, *charge};
}

Result<Level> read_level(const model::Document& document, const std::shared_ptr<const body::Library>& library) {
    if (document.scenes.empty() || document.scenes[0].spawns.empty())
        return Error("the game needs a scene with spawns");
    const model::Scene& scene = document.scenes[0];
    const auto scenery = body::load_scenery(scene.objects, library->registry(), Path() / "scenes" / 0 / "objects", 2);
    if (!scenery) return scenery.error();

    body::SpeciesCache species(document, library);
    for (const model::Spawn& spawn : scene.spawns) {
        if (const auto kind = species.get(spawn.agent.value_or("")); !kind) return kind.error();
    }
    const auto controls = find_controls(species.get(scene.spawns[0].agent.value_or(""))->blueprint().domain());
    if (!controls) return controls.error();
    return Level{std::move(species), scene.spawns, *scenery, *controls};
}

}  // namespace

Result<Level> Level::load(const std::filesystem::path& file) {
    // A game would add its own strategies and senses to this.
    const auto library = std::make_shared<const body::Library>(body::Library::builtin());
    const json::LoadedFile loaded = json::load_file(file, {.registry = &library->registry()});
    if (has_errors(loaded.diagnostics)) return Error(loaded.diagnostics);

    Result<Level> level = read_level(loaded.document, library);
    if (level) return level;
    Error error = level.error();
    loaded.source.locate(error.diagnostics);
    return error;
}

}  // namespace lagoon
