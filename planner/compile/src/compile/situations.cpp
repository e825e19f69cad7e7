#include <algorithm>
#include <map>
#include <set>

#include "compile/assertions.hpp"
#include "compile/build.hpp"
#include "compile/components.hpp"
#include "compile/declarations.hpp"

namespace ploy::detail {
namespace {

using text::quote;

/// Checks what scenes and checks say about agents.
class SituationChecker {
public:
    SituationChecker(const Source& source, std::span<const std::shared_ptr<DomainData>> domains)
        : source_(source), reporter_(source.reporter), domains_(domains) {
        const auto& agents = source.document.agents;
        for (std::size_t i = 0; i < agents.size(); ++i) agent_indices_.try_emplace(agents[i].name, i);
        if (agents.empty() && domains.front()) agent_indices_.try_emplace(domains.front()->agent.name, 0);
    }

    void check_scene(const model::Scene& scene, const Path& path) {
        check_amount(scene.tick_rate, path, "tick_rate", Lowest::above_zero, reporter_);
        check_amount(scene.duration, path, "duration", Lowest::zero, reporter_);
        if (scene.dimensions && scene.dimensions != 2 && scene.dimensions != 3) {
            reporter_.error(path / "dimensions", "a scene has 2 or 3 dimensions; use one of those");
        }
        check_item_names(scene.spawns, path / "spawns", "spawn", NameRule::any_text, reporter_);
        Spawned& spawned = spawned_[&scene];
        for (std::size_t i = 0; i < scene.spawns.size(); ++i) {
            spawned.try_emplace(scene.spawns[i].name, check_spawn(scene.spawns[i], path / "spawns" / i));
        }
        for (std::size_t i = 0; i < scene.objects.size(); ++i) {
            ComponentChecker(source_.options.registry, reporter_)
                .check(scene.objects[i], Role::object, path / "objects" / i);
        }
        check_events(scene.events, path / "events", scene, refitted_in(scene.events));
    }

    void check_saved_check(const model::Check& check, const Path& path) {
        check_keys_of_check(check, path, reporter_);
        if (check.scene) return check_scene_check(check, path);
        const DomainData* domain = domain_of(check.agent, path);
        if (!domain) return;
        check_assignments(check.set, *domain, path);
        if (check.goal && !domain->goal_ids.contains(*check.goal)) {
            reporter_.error(path / "goal", lacks(*domain, "goal", *check.goal, domain->goals));
        }
        if (!check.expect) return;
        // These only make the check fail, so they do not stop the file from being used.
        const model::Expectation& expect = *check.expect;
        if (expect.goal && !domain->goal_ids.contains(*expect.goal)) {
            reporter_.warn(path / "expect" / "goal", lacks(*domain, "goal", *expect.goal, domain->goals));
        }
        for (std::size_t i = 0; expect.steps && i < expect.steps->size(); ++i) {
            const std::string& step = (*expect.steps)[i];
            if (domain->action_ids.contains(step)) continue;
            reporter_.warn(path / "expect" / "steps" / i, lacks(*domain, "action", step, domain->actions));
        }
    }

private:
    using Spawned = NameMap<const DomainData*>;
    using SpawnNames = std::set<std::string_view>;

    /// Once parts change, so do the facts. Loading the scene checks what names them against the right build.
    static SpawnNames refitted_in(const std::vector<model::SceneEvent>& events, SpawnNames names = {}) {
        for (const model::SceneEvent& event : events) {
            if (!event.fit.empty()) names.insert(event.agent);
        }
        return names;
    }

    void check_events(const std::vector<model::SceneEvent>& events, const Path& list, const model::Scene& scene,
                      const SpawnNames& refitted) {
        for (std::size_t i = 0; i < events.size(); ++i) {
            const model::SceneEvent& event = events[i];
            const Path path = list / i;
            check_amount(static_cast<double>(event.tick), path, "tick", Lowest::zero, reporter_);
            if (const auto* domain = look_up(spawned_[&scene], event.agent)) {
                if (*domain && !refitted.contains(event.agent)) check_event(event, **domain, path);
            } else {
                reporter_.error(path / "agent", "this scene has no spawn " + quote(event.agent) +
                                                    reporter_.suggest(event.agent, scene.spawns, "add it to `spawns`"));
            }
        }
    }

    void check_scene_check(const model::Check& check, const Path& path) {
        const auto& scenes = source_.document.scenes;
        const auto scene = std::ranges::find(scenes, *check.scene, &model::Scene::name);
        if (scene == scenes.end()) {
            return reporter_.error(path / "scene", "there is no scene " + quote(*check.scene) +
                                                       reporter_.suggest(*check.scene, scenes, "add it to `scenes`"));
        }
        SpawnNames rebuilt = refitted_in(check.events, refitted_in(scene->events));
        check_events(check.events, path / "events", *scene, rebuilt);
        for (const auto* events : {&scene->events, &check.events}) {
            for (const model::SceneEvent& event : *events) {
                if (!event.add.empty()) rebuilt.insert(event.agent);
            }
        }
        for (std::size_t i = 0; i < check.asserts.size(); ++i) {
            const Path place = path / "asserts" / i;
            const model::Spawn* spawn = check_assertion(check.asserts[i], *scene, place, reporter_);
            // Only a Domain without mistakes can compile a condition.
            if (spawn == nullptr || rebuilt.contains(spawn->name) || reporter_.errors() > 0) continue;
            const std::size_t* index = spawn->agent ? look_up(agent_indices_, *spawn->agent) : nullptr;
            check_assertion_names(check.asserts[i], Domain(domains_[index ? *index : 0]), place, reporter_);
        }
    }

    template <class Items>
    std::string lacks(const DomainData& domain, const std::string& what, std::string_view name, const Items& known) {
        const std::string owner = source_.document.agents.empty() ? "there is" : quote(domain.agent.name) + " has";
        return owner + " no " + what + ' ' + quote(name) +
               reporter_.suggest(name, known, known.empty() ? "add it" : "");
    }

    const DomainData* domain_of(const std::optional<std::string>& agent, const Path& item) {
        if (!agent) return domains_.front().get();
        if (const std::size_t* index = look_up(agent_indices_, *agent)) return domains_[*index].get();
        reporter_.error(item / "agent", "there is no agent " + quote(*agent) +
                                            reporter_.suggest(*agent, source_.document.agents, "add it to `agents`"));
        return nullptr;
    }

    void check_assignments(const std::vector<model::Assignment>& assignments, const DomainData& domain,
                           const Path& item) {
        for (const auto& [name, literal] : assignments) {
            const FactId* fact = look_up(domain.fact_ids, name);
            if (!fact) {
                reporter_.key_error(item / "set" / name, lacks(domain, "fact", name, domain.facts));
            } else if (lacks_values(domain.facts[fact->index()].values)) {
                continue;
            } else if (const auto value = value_of(domain.facts[fact->index()], literal); !value) {
                reporter_.error(item / "set" / name, value.error().message());
            }
        }
    }

    const DomainData* check_spawn(const model::Spawn& spawn, const Path& path) {
        check_coordinates(spawn.position, path / "position", reporter_);
        check_coordinates(spawn.velocity, path / "velocity", reporter_);
        check_amount(spawn.count, path, "count", Lowest::zero, reporter_);
        check_amount(spawn.spread, path, "spread", Lowest::zero, reporter_);
        const DomainData* domain = domain_of(spawn.agent, path);
        if (domain) check_assignments(spawn.set, *domain, path);
        return domain;
    }

    void check_event(const model::SceneEvent& event, const DomainData& domain, const Path& path) {
        check_assignments(event.set, domain, path);
        for (const auto& [slot, amount] : event.damage) {
            check_amount(amount, path / "damage", slot, Lowest::zero, reporter_);
            if (std::ranges::find(domain.slots, slot, &SlotInfo::name) != domain.slots.end()) continue;
            reporter_.key_error(path / "damage" / slot, lacks(domain, "slot", slot, domain.slots));
        }
    }

    const Source& source_;
    Reporter& reporter_;
    std::span<const std::shared_ptr<DomainData>> domains_;
    NameMap<std::size_t> agent_indices_;
    std::map<const model::Scene*, Spawned> spawned_;
};

}  // namespace

void check_situations(const Source& source, std::span<const std::shared_ptr<DomainData>> domains) {
    const model::Document& document = source.document;
    const Path scenes = Path() / "scenes";
    const Path checks = Path() / "checks";
    SituationChecker checker(source, domains);
    check_item_names(document.scenes, scenes, "scene", NameRule::any_text, source.reporter);
    for (std::size_t i = 0; i < document.scenes.size(); ++i) checker.check_scene(document.scenes[i], scenes / i);
    for (std::size_t i = 0; i < document.checks.size(); ++i) checker.check_saved_check(document.checks[i], checks / i);
}

}  // namespace ploy::detail
