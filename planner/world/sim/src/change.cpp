#include "ploy/core/text.hpp"
#include "ploy/search/families.hpp"
#include "state.hpp"

// What a scene's events do to an agent.
namespace ploy::sim::detail {
namespace {

template <class Actions, class Goals>
Error no_such_item(std::string_view owner, std::string_view name, const Actions& actions, const Goals& goals) {
    std::vector<std::string_view> known = text::names_of(actions);
    for (const auto& goal : goals) known.emplace_back(goal.name);
    return Error(std::string(owner) + " has no action or goal " + text::quote(name) + text::suggest(name, known));
}

Error ambiguous(std::string_view name) {
    return Error(
        text::quote(name) +
        " names both an action and a goal; rename one of them, so that the event changes only the one that it means");
}

/// Makes each change of one event in turn, and keeps the first mistake.
class EventApplier {
public:
    EventApplier(WorldState& state, Character& character, Path path)
        : state_(state), actor_(character.actor), path_(std::move(path)) {}

    void rebuild(const model::SceneEvent& event) {
        for (std::size_t i = 0; i < event.detach.size(); ++i)
            refit(event.detach[i], std::nullopt, path_ / "detach" / i);
        for (const model::Fitting& fitting : event.fit) refit(fitting.slot, fitting.part, path_ / "fit" / fitting.slot);
        for (std::size_t i = 0; i < event.add.size(); ++i) include(event.add[i], true, path_ / "add" / i);
        for (std::size_t i = 0; i < event.remove.size(); ++i) include(event.remove[i], false, path_ / "remove" / i);
    }

    void alter(const model::SceneEvent& event) {
        for (const model::Assignment& assignment : event.set)
            note(mind().set(assignment), path_ / "set" / assignment.fact);
        for (const model::Damage& damage : event.damage) wear(&Agent::damage, damage, path_ / "damage" / damage.slot);
        for (const model::Damage& repair : event.repair) wear(&Agent::repair, repair, path_ / "repair" / repair.slot);
        for (std::size_t i = 0; i < event.enable.size(); ++i) {
            each_named(event.enable[i], path_ / "enable" / i, [&](auto id) { return mind().enable(id, true); });
        }
        for (std::size_t i = 0; i < event.disable.size(); ++i) {
            each_named(event.disable[i], path_ / "disable" / i, [&](auto id) { return mind().enable(id, false); });
        }
        for (const model::Weight& weight : event.reweight) {
            each_named(weight.name, path_ / "reweight" / weight.name,
                       [&](auto id) { return mind().reweight(id, weight.scale); });
        }
        if (event.request) {
            const auto action = mind().domain().find_action(*event.request);
            note(action ? mind().request(*action) : action.error(), path_ / "request");
        }
        if (event.teleport) {
            const auto position = to_position(state_, *event.teleport, path_ / "teleport");
            note(position ? actor_.teleport(*position) : position.error(), path_);
        }
    }

    [[nodiscard]] const Result<>& result() const { return result_; }

private:
    [[nodiscard]] Agent& mind() const { return actor_.mind(); }

    void note(const Result<>& outcome, const Path& path) {
        if (!outcome && result_) result_ = placed(outcome.error(), path);
    }

    void become(body::FunctionRef<Result<Blueprint>(BuildCache&)> build, const Path& path) {
        const auto species = state_.content->species_cache->species(build);
        if (!species) {
            // The place to mend is this event, wherever the build that it asks for goes wrong.
            Error error = species.error();
            for (Diagnostic& diagnostic : error.diagnostics) diagnostic = {.message = diagnostic.message};
            return note(error, path);
        }
        note(state_.scratch.stage.rebuild(actor_, *species, state_.scratch.surroundings), path);
    }

    void refit(std::string_view slot, std::optional<std::string_view> part, const Path& path) {
        become([&](BuildCache& builds) { return builds.with_part(mind().domain(), slot, part); }, path);
    }

    void include(std::string_view name, bool present, const Path& path) {
        const model::Document& document = state_.content->species_cache->document();
        const bool action = text::item_named(document.actions, name) != nullptr;
        const bool goal = text::item_named(document.goals, name) != nullptr;
        if (action && goal) return note(ambiguous(name), path);
        if (action)
            become([&](BuildCache& builds) { return builds.with_action(mind().domain(), name, present); }, path);
        if (goal) become([&](BuildCache& builds) { return builds.with_goal(mind().domain(), name, present); }, path);
        if (!action && !goal) note(no_such_item("the top of the file", name, document.actions, document.goals), path);
    }

    void wear(Result<> (Agent::*how)(SlotId, double), const model::Damage& damage, const Path& path) {
        const auto slot = mind().domain().find_slot(damage.slot);
        note(slot ? (mind().*how)(*slot, damage.amount) : slot.error(), path);
    }

    template <class Change>
    void each_named(std::string_view name, const Path& path, Change change) {
        const Domain& domain = mind().domain();
        const std::vector<ActionId> actions = actions_named(domain, name);
        const std::vector<GoalId> goals = goals_named(domain, name);
        if (!actions.empty() && !goals.empty()) return note(ambiguous(name), path);
        for (const ActionId action : actions) note(change(action), path);
        for (const GoalId goal : goals) note(change(goal), path);
        if (actions.empty() && goals.empty())
            note(no_such_item("the agent", name, domain.actions(), domain.goals()), path);
    }

    WorldState& state_;
    body::Actor& actor_;
    Path path_;
    Result<> result_;
};

}  // namespace

Result<> change(WorldState& state, Character& character, const model::SceneEvent& event, const Path& path) {
    EventApplier applier(state, character, path);
    applier.rebuild(event);
    applier.alter(event);
    character.actor.read_stats();
    character.refresh_parts();
    if (!applier.result()) return applier.result();
    for (const model::Damage& damage : event.damage)
        state.report(Incident::Kind::damage, character, damage.slot, static_cast<float>(damage.amount));
    for (const model::Damage& repair : event.repair)
        state.report(Incident::Kind::repair, character, repair.slot, static_cast<float>(repair.amount));
    return {};
}

}  // namespace ploy::sim::detail
