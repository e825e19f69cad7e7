#pragma once

#include <map>

#include "ploy/explain/checks.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::editor {

/// Runs a file's checks about plans. Those that are `in` one scene share its things. It borrows what it is given.
class PlanChecks {
public:
    PlanChecks(const model::Document& file, std::span<const Domain> domains,
               std::shared_ptr<const body::Library> library)
        : file_(file), domains_(domains), library_(std::move(library)) {}

    /// There must be Domains, so the file is valid.
    [[nodiscard]] Result<explain::CheckResult> run(const model::Check& check, const std::function<bool()>& cancelled);
    [[nodiscard]] Result<explain::Situation> situation_of(const model::Check& check);

private:
    /// Null for a check that is in no scene.
    [[nodiscard]] Result<const Things*> things_for(const model::Check& check);

    const model::Document& file_;
    std::span<const Domain> domains_;
    std::shared_ptr<const body::Library> library_;
    /// By scene and agent, since distances depend on the size of a body, and by doors.
    std::map<std::tuple<std::string, std::string, sim::DoorStates>, Things> by_scene_;
};

}  // namespace ploy::editor
