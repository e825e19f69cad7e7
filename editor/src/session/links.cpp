#include "session/links.hpp"

#include <map>

#include "session/analysis.hpp"
#include "session/step_focus.hpp"

namespace ploy::editor {
namespace {

std::optional<Path> named_in(const EditorDocument& document, const std::optional<Path>& owner, std::string_view key,
                             std::string_view name) {
    if (!owner) return std::nullopt;
    const auto& items = document.at(*owner / key).items();
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i]["name"].text() == name) return *owner / key / i;
    }
    return std::nullopt;
}

template <class Info>
std::optional<Path> find_in_list(const EditorDocument& document, const Domain& domain, const Info& item,
                                 std::string_view key) {
    // The members of a family, such as `take[log]`, are written once.
    const std::string_view name = item.name;
    const auto written = [&](const std::optional<Path>& owner, std::string_view own_name) {
        const auto exact = named_in(document, owner, key, own_name);
        return exact ? exact : named_in(document, owner, key, own_name.substr(0, own_name.rfind('[')));
    };
    const auto after = [&](const std::string& prefix) { return name.substr(std::min(prefix.size() + 1, name.size())); };
    if (item.thing_type.valid()) {
        const std::string& type = domain[item.thing_type].name;
        return written(named_in(document, Path(), "thing_types", type), after(type));
    }
    if (!item.slot.valid()) return written(Path(), name);
    const SlotInfo& slot = domain[item.slot];
    if (item.name == slot.name)
        return named_in(document, named_in(document, Path(), "agents", domain.agent().name), "slots", slot.name);
    return written(named_in(document, Path(), "parts", slot.part.value_or("")), after(slot.name));
}

template <class Info>
const Info* holder_of(std::span<const Info> items, const Path& path) {
    const auto found =
        std::ranges::find_if(items, [&](const Info& item) { return item.path != Path() && item.path.contains(path); });
    return found != items.end() ? &*found : nullptr;
}

std::function<void()> link(Session& session, const Domain& domain, const Path& path, bool to_field) {
    if (path == Path()) return {};
    return [&session, domain, path, to_field] {
        const auto place = place_in_file(session.document(), domain, path);
        if (!place) {
            Q_EMIT session.status_message("The open file has no item of that name.");
        } else if (to_field) {
            session.reveal(*place);
        } else {
            session.document().select({item_holding(*place)});
        }
    };
}

}  // namespace

std::optional<Path> place_in_file(const EditorDocument& document, const Domain& domain, const ActionInfo& item) {
    return find_in_list(document, domain, item, "actions");
}

std::optional<Path> place_in_file(const EditorDocument& document, const Domain& domain, const GoalInfo& item) {
    return find_in_list(document, domain, item, "goals");
}

std::optional<Path> place_in_file(const EditorDocument& document, const Domain& domain, const Path& path) {
    const auto within = [&](const auto& item, std::string_view key) {
        std::optional<Path> place = find_in_list(document, domain, item, key);
        const std::vector<std::string> segments = path.segments();
        for (std::size_t i = item.path.segments().size(); place && i < segments.size(); ++i)
            place = *place / segments[i];
        return place;
    };
    if (const ActionInfo* action = holder_of(domain.actions(), path)) return within(*action, "actions");
    if (const GoalInfo* goal = holder_of(domain.goals(), path)) return within(*goal, "goals");
    const FactInfo* fact = holder_of(domain.facts(), path);
    if (fact != nullptr && fact->kind != FactKind::stat) return within(*fact, "facts");
    return named_in(document, Path(), "agents", domain.agent().name);
}

std::function<void()> link_to_item(Session& session, const Domain& domain, const Path& path) {
    return link(session, domain, path, false);
}

std::function<void()> link_to_field(Session& session, const Domain& domain, const Path& path) {
    return link(session, domain, path, true);
}

std::vector<Path> plan_in_file(const EditorDocument& document, const Domain& domain, const Plan& plan) {
    std::vector<Path> items;
    std::map<ActionId, Path> known;
    for (const Step& step : plan.steps) {
        const auto [entry, is_new] = known.try_emplace(step.action);
        if (is_new) entry->second = place_in_file(document, domain, domain[step.action]).value_or(Path());
        items.push_back(entry->second);
    }
    if (plan.reaches_goal()) items.push_back(place_in_file(document, domain, domain[plan.goal]).value_or(Path()));
    return items;
}

std::vector<Path> shown_plan(Session& session) {
    if (session.step() != nullptr) return session.step()->items;
    const Analysis& answer = *session.answer();
    if (!answer.situation || !answer.plan.reaches_goal()) return {};
    if (answer.snapshot) return plan_in_file(session.document(), answer.situation->domain, answer.plan);
    // By position, so that the plan stays lit while one of its items is being renamed.
    std::vector<Path> items;
    items.reserve(answer.plan.steps.size() + 1);
    for (const Step& step : answer.plan.steps) items.push_back(answer.situation->domain[step.action].path);
    items.push_back(answer.situation->domain[answer.plan.goal].path);
    return items;
}

std::set<Path> disabled_in_file(const EditorDocument& document, const Domain& domain, StateView state) {
    std::set<Path> disabled;
    for (const bool enabled : {false, true}) {
        const auto sort = [&](const auto& info) {
            if (!info.slot.valid() || info.enabled.holds(state) != enabled || (enabled && disabled.empty())) return;
            if (const auto place = place_in_file(document, domain, info))
                enabled ? void(disabled.erase(*place)) : void(disabled.insert(*place));
        };
        std::ranges::for_each(domain.actions(), sort);
        std::ranges::for_each(domain.goals(), sort);
    }
    return disabled;
}

std::set<Path> shown_as_disabled(Session& session) {
    if (session.step() != nullptr) return session.step()->disabled;
    const auto& situation = session.answer()->situation;
    return situation ? disabled_in_file(session.document(), situation->domain, situation->start) : std::set<Path>();
}

}  // namespace ploy::editor
