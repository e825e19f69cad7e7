#include <algorithm>
#include <map>
#include <set>

#include "compile/build.hpp"
#include "compile/checks.hpp"
#include "compile/scene_things.hpp"

namespace ploy::detail {
namespace {

using text::quote;

/// Events can change an agent's actions and goals, so only loading the scene can check the names of those.
bool names_fact_or_slot(const model::Key& key) {
    return key.refers == model::Refers::fact || key.refers == model::Refers::slot;
}

bool names_any_item(const model::Key& key) {
    return names_fact_or_slot(key) || key.refers == model::Refers::action || key.refers == model::Refers::goal;
}

/// Checks what scenes and checks say about agents.
class SituationChecker {
public:
    SituationChecker(const Source& source, std::span<const std::shared_ptr<DomainData>> domains)
        : source_(source),
          reporter_(source.reporter),
          domains_(domains),
          agent_indices_(index_names(source.document.agents)) {
        if (agent_indices_.empty() && domains.front()) agent_indices_.try_emplace(domains.front()->agent.name, 0);
    }

    void check_scene(const model::Scene& scene, const Path& path) {
        check_ranges(model::ref_to(scene), path, reporter_);
        check_names(names_of(scene.spawns), path / "spawns", "spawn", NameRule::any_text, reporter_);
        check_things(things_of(scene), domains_.front().get(), path, reporter_);
        const NameIndex things = scene.spawns.empty() ? NameIndex() : index_names(scene.things);
        Spawned& spawned = spawned_[&scene];
        for (std::size_t i = 0; i < scene.spawns.size(); ++i) {
            const model::Spawn& spawn = scene.spawns[i];
            const DomainData* domain = domain_of(spawn.agent, path / "spawns" / i);
            if (domain) check_names_in(model::ref_to(spawn), *domain, path / "spawns" / i, names_fact_or_slot);
            if (domain && domain->agent.thing_type && things.contains(spawn.name))
                reporter_.error(
                    path / "spawns" / i / "name",
                    "this agent is a thing to others, and there is another thing of this name; rename one of them");
            spawned.try_emplace(spawn.name, domain);
        }
        if (const Registry* registry = source_.options.registry)
            check_components(model::ref_to(scene), path, *registry, reporter_);
        check_events(scene.events, path / "events", scene, refitted_in(scene.events));
    }

    void check_saved_check(const model::Check& check, const Path& path) {
        check_ranges(model::ref_to(check), path, reporter_);
        check_keys_of_check(check, path, reporter_);
        if (check.scene) return check_scene_check(check, path);
        const DomainData* domain = domain_of(check.agent, path);
        const model::Scene* scene = check.in ? scene_named(*check.in, path / "in") : nullptr;
        if (!domain || (check.in && !scene)) return;
        const SceneThings* things = scene ? &things_of(*scene) : nullptr;
        check_names_in(model::ref_to(check), *domain, path, names_any_item, things);
        // These only make the check fail, so they do not stop the file from being used.
        if (check.expect)
            check_names_in(model::ref_to(*check.expect), *domain, path / "expect", names_any_item, things,
                           Severity::warning);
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

    const model::Scene* scene_named(const std::string& name, const Path& path) {
        const auto& scenes = source_.document.scenes;
        const model::Scene* scene = text::item_named(scenes, name);
        if (!scene) reporter_.unknown(path, "there is no scene", name, scenes, "add it to `scenes`");
        return scene;
    }

    const SceneThings& things_of(const model::Scene& scene) {
        return things_.try_emplace(&scene, source_.document, scene).first->second;
    }

    void check_event_without_agent(const model::SceneEvent& event, const model::Scene& scene, const Path& path) {
        constexpr std::array<std::string_view, 6> for_any{"noise",  "tick",        "description",
                                                          "extras", "add_objects", "remove_objects"};
        constexpr std::array<std::string_view, 4> for_thing{"thing", "set", "teleport", "leave"};
        const model::ConstRef record = model::ref_to(event);
        for (const model::Key& key : record.table().keys) {
            const bool suits_thing = std::ranges::count(for_thing, key.name) > 0;
            if (!record[key].is_given() || std::ranges::count(for_any, key.name) > 0 || (event.thing && suits_thing))
                continue;
            if (event.thing)
                return reporter_.key_error(path / key.name, "an event about a `thing` has no " + quote(key.name) +
                                                                "; move that into another event");
            return reporter_.error(path, "this event has " + quote(key.name) + " but no `agent`; name the spawn" +
                                             (suits_thing ? ", or a `thing`" : ""));
        }
        if (!event.thing && !event.noise && event.add_objects.empty() && event.remove_objects.empty())
            reporter_.error(path, "this event needs an `agent`, a `thing`, a `noise`, or objects to add or remove");
        if (!event.thing) return;
        const std::string* type = things_of(scene).type_of(*event.thing);
        if (!type) {
            reporter_.unknown(path / "thing", "this scene has no thing", *event.thing, scene.things,
                              "add it to `things`");
        } else if (domains_.front()) {
            check_thing_facts(event.set, *type, *domains_.front(), path / "set", reporter_);
        }
    }

    void check_events(const std::vector<model::SceneEvent>& events, const Path& list, const model::Scene& scene,
                      const SpawnNames& refitted) {
        for (std::size_t i = 0; i < events.size(); ++i) {
            const model::SceneEvent& event = events[i];
            const Path path = list / i;
            if (event.agent.empty() || event.thing) {
                check_event_without_agent(event, scene, path);
            } else if (const auto* domain = look_up(spawned_[&scene], event.agent)) {
                if (*domain && !refitted.contains(event.agent))
                    check_names_in(model::ref_to(event), **domain, path, names_fact_or_slot);
            } else {
                reporter_.unknown(path / "agent", "this scene has no spawn", event.agent, scene.spawns,
                                  "add it to `spawns`");
            }
        }
    }

    void check_scene_check(const model::Check& check, const Path& path) {
        const model::Scene* scene = scene_named(*check.scene, path / "scene");
        if (!scene) return;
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
            check_assertion_names(check.asserts[i], Domain(domains_[index ? *index : 0]), things_of(*scene), place,
                                  reporter_);
        }
    }

    const DomainData* domain_of(const std::optional<std::string>& agent, const Path& item) {
        if (!agent) return domains_.front().get();
        if (const std::size_t* index = look_up(agent_indices_, *agent)) return domains_[*index].get();
        reporter_.unknown(item / "agent", "there is no agent", *agent, source_.document.agents, "add it to `agents`");
        return nullptr;
    }

    /// Checks that the agent has what the `wanted` keys name.
    void check_names_in(model::ConstRef record, const DomainData& domain, const Path& path,
                        bool (*wanted)(const model::Key&), const SceneThings* things = nullptr,
                        Severity severity = Severity::error) {
        const auto check = [&](const model::Key& key, model::ConstRef value, const model::Trail& trail) {
            const bool at_key = key.shape->kind == model::ValueKind::map;
            const std::string_view written = at_key ? trail.key : std::string_view(value.get<std::string>());
            const bool is_own = is_agents_own(domain, key.refers, written);
            const std::string name = things && !is_own ? things->by_type(written) : std::string(written);
            std::string fault;
            if (!is_own && things) fault = fault_of_thing_item(written, key.refers, domain, *things, reporter_);
            if (!is_own && !things && looks_like_thing_item(written, key.refers, domain)) {
                fault = quote(written) + " is a thing's; " +
                        (wanted == names_any_item
                             ? "give the check an `in`, and name one of that scene's things before the dot"
                             : "set it on that thing, or in an event with `thing`");
            }
            if (!is_own && fault.empty()) fault = fault_of_name(domain, key.refers, name);
            if (!fault.empty()) {
                reporter_.add(
                    {.message = std::move(fault), .path = trail.path(), .severity = severity, .at_key = at_key});
            } else if (key.values == model::Refers::value) {
                const FactInfo& fact = domain.facts[look_up(domain.fact_ids, name)->index()];
                if (lacks_values(fact.values)) return;
                const auto number = value_of(fact, value.get<model::Literal>());
                if (!number) reporter_.error(trail.path(), number.error().message());
            }
        };
        model::for_each_value(record, path, wanted, check);
    }

    /// Whether the name is of one of the agent's own items, and not of a thing's.
    static bool is_agents_own(const DomainData& domain, model::Refers refers, std::string_view name) {
        const auto among = [&](const auto& ids, const auto& items) {
            const auto* id = look_up(ids, name);
            return id && !items[id->index()].thing_type.valid();
        };
        if (refers == model::Refers::fact) return among(domain.fact_ids, domain.facts);
        if (refers == model::Refers::action) return among(domain.action_ids, domain.actions);
        if (refers == model::Refers::goal) return among(domain.goal_ids, domain.goals);
        return std::ranges::count(domain.slots, name, &SlotInfo::name) > 0;
    }

    /// Empty if the agent has such an item.
    std::string fault_of_name(const DomainData& domain, model::Refers refers, std::string_view name) {
        const auto unless = [&](bool known, const char* what, const auto& items) {
            if (known) return std::string();
            if (std::string fault = whole_family_fault(items, name); !fault.empty()) return fault;
            const std::string owner = source_.document.agents.empty() ? "there is" : quote(domain.agent.name) + " has";
            return owner + " no " + what + ' ' + quote(name) +
                   reporter_.suggest(name, items, items.empty() ? "add it" : "");
        };
        switch (refers) {
            case model::Refers::fact: return unless(domain.fact_ids.contains(name), "fact", domain.facts);
            case model::Refers::action: return unless(domain.action_ids.contains(name), "action", domain.actions);
            case model::Refers::goal: return unless(domain.goal_ids.contains(name), "goal", domain.goals);
            default: return unless(std::ranges::count(domain.slots, name, &SlotInfo::name) > 0, "slot", domain.slots);
        }
    }

    const Source& source_;
    Reporter& reporter_;
    std::span<const std::shared_ptr<DomainData>> domains_;
    NameIndex agent_indices_;
    std::map<const model::Scene*, Spawned> spawned_;
    std::map<const model::Scene*, SceneThings> things_;
};

}  // namespace

void check_situations(const Source& source, std::span<const std::shared_ptr<DomainData>> domains) {
    const model::Document& document = source.document;
    const Path scenes = Path() / "scenes";
    const Path checks = Path() / "checks";
    SituationChecker checker(source, domains);
    check_names(names_of(document.scenes), scenes, "scene", NameRule::any_text, source.reporter);
    for (std::size_t i = 0; i < document.scenes.size(); ++i) checker.check_scene(document.scenes[i], scenes / i);
    for (std::size_t i = 0; i < document.checks.size(); ++i) checker.check_saved_check(document.checks[i], checks / i);
}

}  // namespace ploy::detail
