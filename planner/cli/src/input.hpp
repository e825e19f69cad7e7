#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "ploy/explain/checks.hpp"
#include "ploy/json/load.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::cli {

/// An argument, which is UTF-8, as a path.
[[nodiscard]] std::filesystem::path to_path(const std::string& argument);

/// Loads files against the built-in components and those of any `--manifest`.
class Loader {
public:
    [[nodiscard]] Option manifest_option();
    /// Reads the manifests. Call it once, before `load`.
    [[nodiscard]] Result<> read_manifests();
    [[nodiscard]] json::LoadedFile load(const std::string& file) const;
    /// Both steps, for a command that takes one file. The error holds the file's diagnostics.
    [[nodiscard]] Result<json::LoadedFile> load_one(const std::string& file);
    [[nodiscard]] const Registry& registry() const { return registry_; }

private:
    std::vector<std::string> manifests_;
    Registry registry_;
};

/// The things of a file's scenes as they are at tick 0, each worked out when it is first asked for.
class SceneThings {
public:
    /// The file, which must have no errors, and the registry that it was loaded with must outlive it.
    explicit SceneThings(const json::LoadedFile& file, const Registry* registry = nullptr)
        : file_(file), registry_(registry) {}

    /// Null for no scene. It lives as long as this does. Distances are for that agent, or else the first, with the
    /// doors as `set` has them.
    [[nodiscard]] Result<const Things*> in(const std::optional<std::string>& scene,
                                           const std::optional<std::string>& agent = {},
                                           std::span<const model::Assignment> set = {});

private:
    const json::LoadedFile& file_;
    const Registry* registry_;
    /// By scene, agent and doors.
    std::map<std::tuple<std::string, std::string, sim::DoorStates>, Things> known_;
};

/// For a name that was not found, and may be that of a thing although no scene was named.
[[nodiscard]] Error with_hint_of_scene(const Domain& domain, const Things* things, std::string_view name, Error error);

[[nodiscard]] Option max_nodes_option(std::optional<NodeCount>& target);

/// The arguments that `plan` and `explain` share.
struct Question {
    std::string file;
    std::optional<std::string> agent;
    std::optional<std::string> goal;
    std::optional<std::string> scene;
    Point position{};
    std::vector<std::string> settings;
    std::optional<NodeCount> max_nodes;
    double weight = 1;
    bool json = false;
    Loader loader;

    [[nodiscard]] std::vector<Option> options();
    [[nodiscard]] Result<explain::Situation> situation(const json::LoadedFile& loaded) const;
    [[nodiscard]] Query query(const explain::Situation& situation) const;
};

}  // namespace ploy::cli
