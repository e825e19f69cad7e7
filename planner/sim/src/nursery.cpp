#include <algorithm>

#include "content.hpp"

namespace ploy::sim::detail {

Nursery::Nursery(const model::Document& document, std::shared_ptr<const body::Library> library, Tables tables)
    : library_(library ? std::move(library) : std::make_shared<const body::Library>(body::Library::builtin())),
      tables_(tables),
      builds_(document, {.registry = &library_->registry()}) {}

Result<body::Species> Nursery::species(std::string_view agent) {
    return species([&](BuildCache& builds) { return builds.get(agent); });
}

Result<body::Species> Nursery::species(body::FunctionRef<Result<Blueprint>(BuildCache&)> build) {
    const std::scoped_lock lock(mutex_);
    const auto blueprint = build(builds_);
    if (!blueprint) return blueprint.error();
    const Domain& domain = blueprint->domain();
    for (const body::Species& known : species_) {
        if (known.blueprint().domain() == domain) return known;
    }
    const auto& agents = document().agents;
    const auto written = std::ranges::find(agents, domain.agent().name, &model::Agent::name);
    auto loaded = body::Species::load(*blueprint, *library_,
                                      Path() / "agents" / static_cast<std::size_t>(written - agents.begin()));
    if (!loaded) return loaded;
    // A table built in mid-run could change which of two equal plans a replay finds.
    if (tables_ == Tables::prepared) domain.prepare();
    species_.push_back(*loaded);
    return loaded;
}

}  // namespace ploy::sim::detail
